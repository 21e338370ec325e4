import type { Behavior } from '@reins/compat/rules'
import type { FileUse } from '@reins/compat/shell'
import type { PermissionMode, Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'
import type { HookOutcome } from '../hooks/fire.ts'
import type { ToolCall } from '../tools/tool.ts'

/** The decision that the permission rules and the mode make for a call. */
export interface CallExplanation {
  /** `review` defers to the auto mode classifier. */
  kind: 'allow' | 'ask' | 'deny' | 'review'
  /** Why, as a complete sentence. */
  reason: string
  /** The rule that decided, if any. `specifier` is the part of `text` in parentheses. */
  rule?: { behavior: Behavior; text: string; specifier?: string | undefined } | undefined
  /** The rules or mode that would avoid the prompt next time. Undefined if the call always needs approval. */
  always?: { rules: string[] } | { mode: PermissionMode } | undefined
}

/** The statically known effects of a shell script. */
export interface ScriptOutline {
  /** The simple commands of the script, including those in substitutions. */
  commands: {
    /**
     * The executable and its arguments, expanded and without wrappers. NUL represents text that is unknown until run
     * time.
     */
    words: string[]
    /** The variants that deny rules match: with each wrapper, with base names, and without git's global options. */
    variants: string[][]
  }[]
  /** The absolute paths that the script is known to read or write. */
  files: { how: FileUse['operation']; path: string }[]
  /** Whether the script modifies nothing. */
  isReadOnly: boolean
  /** Why the script could also run arbitrary other commands, as a sentence fragment. */
  opaqueReason: string | undefined
}

/**
 * Permission rules, modes and approvals: `ctx.permissions`. Every profile has it. A `scope` is a conversation, or a
 * project, which acts as a new conversation in it.
 */
export interface PermissionService {
  /** Returns the decision for a `call` written in rule syntax, such as `Bash(git push)`. Hooks do not run. */
  explainCall(scope: Conversation | Project, call: string): Promise<CallExplanation>
  /** Returns whether a deny rule covers every call of `toolName`, which is then not offered to the model. */
  isToolDenied(scope: Conversation | Project, toolName: string): boolean
  /** Converts the Read or Edit rules with `behavior` to absolute globs. Credential files count as denied to Read. */
  listRuleGlobs(scope: Conversation | Project, behavior: Behavior, family: 'Read' | 'Edit'): string[]
  /** Returns the real paths of the working directory, then of the additional ones. */
  getWorkingDirectories(scope: Conversation | Project): string[]
  /** Returns whether a setting limits reads or writes to the working directories. */
  isLimitedToWorkingDirectories(project: Project, access: 'read' | 'write'): boolean
  /** Returns whether the agent could have written the executable at `path`, whose name then cannot be trusted. */
  isAgentWritable(conversation: Conversation, path: string): boolean
  /** Returns whether git can run in `directory` without executing code chosen by an untrusted repository. */
  isGitSafe(project: Project, directory: string): Promise<boolean>
  /** Parses the shell script `command` as the permission check does, without running it. */
  outlineCommand(conversation: Conversation, command: string): Promise<ScriptOutline>
  /** Lists the files that `call` is statically known to write. A script or an interpreter may write others. */
  listWrittenFiles(call: ToolCall): Promise<string[]>
  /**
   * Writes a file other than the one that a call was authorized for, without an approval prompt. Throws a `UserError`
   * if a deny rule matches `path`, or if the file is read-only or reached through a symlink.
   */
  writeCompanionFile(conversation: Conversation, path: string, text: string): Promise<void>
  /**
   * Runs `work` when no other prompt of the conversation or its subagents is open. Wrap each prompt through
   * `conversation.host` in it.
   */
  withApprovalLock<Result>(
    call: Pick<ToolCall, 'conversation' | 'signal'>,
    work: () => Promise<Result>,
  ): Promise<Result>
  /**
   * Returns `call` with its final `input`, or throws a `UserError` with the reason for the denial.
   * @internal
   */
  authorizeToolCall(call: ToolCall, preToolUse: HookOutcome): Promise<ToolCall>
  /** @internal */
  getInitialMode(project: Project): PermissionMode
  /**
   * Lists the working directories other than the project's own.
   * @internal
   */
  listAddedDirectories(conversation: Conversation): string[]
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    permissions: PermissionService
  }
}
