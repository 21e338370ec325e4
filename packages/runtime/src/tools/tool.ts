import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import { type InferArgs, type ParameterSchemaSpec, parameterSchemaSpecToJsonSchema } from '@deepseek-ai/dsh-tools'
import type { Conversation } from '../conversation/conversation.ts'
import type { ToolDisplay } from '../conversation/display.ts'
import { listInputIssues, parseToolInput } from './input.ts'

export type ToolInput = Record<string, unknown>

/**
 * The resources that a call would access, by `kind`: `none`, `read` or `write` (`path`), `shell` (`command`), `fetch`
 * (`url`), `other`. Permission checks use this instead of tool names. Paths are absolute.
 */
export type Access =
  /** Accesses nothing outside the conversation. Only a rule that names the tool can block it. */
  | { kind: 'none'; name?: string }
  /** A file, or with `search` everything under a directory. A search must exclude denied files itself. */
  | { kind: 'read'; path: string; search?: boolean }
  | { kind: 'write'; path: string }
  /** `sandbox` is `inside` if the command will run sandboxed, and `escape` if the model asked to leave the sandbox. */
  | {
      kind: 'shell'
      command: string
      sandbox?: 'inside' | 'escape' | undefined
      /** @internal No shell runs: the tool authorizes each effect itself, so only deny and ask rules apply. */
      isEmulated?: boolean
    }
  | { kind: 'fetch'; url: string }
  /** Anything else, which needs a rule or an approval. `name` is what a pattern such as `Skill(name)` matches. */
  | { kind: 'other'; name?: string; readOnly?: boolean }

/** The result of a tool call. */
export interface ToolResult {
  /** The content sent to the model. */
  content: string | ContentBlock[]
  /** Whether the call failed. */
  isError?: boolean
  /** The `tool_response` for hooks, in Claude Code's format. A getter is evaluated only on demand. */
  response?: unknown
  /** How front ends show the result, such as a diff or a summary. */
  display?: ToolDisplay | undefined
  /** The execution time, excluding the wait for approval. Set after the tool has run. */
  durationMs?: number
  /** The exit code of a command that ran to completion. */
  exitCode?: number | undefined
  /**
   * A private file with the complete output, secrets masked, if `content` is only a part of it. The Read tool may open
   * it.
   */
  outputFile?: string | undefined
}

/** One call of a tool. */
export interface ToolCall<Input = ToolInput> {
  /** The call's ID, as in the `tool-start` event. */
  id: string
  /** The tool that is called. */
  tool: Tool
  /** The validated input, including any changes by hooks or the user. */
  input: Input
  /** The calling conversation: the main one or a subagent. */
  conversation: Conversation
  /** Aborts when the call is interrupted. */
  signal: AbortSignal
  /** @internal Hooks that match this tool name also run. */
  hookAlias?: string | undefined
}

/** A tool that the model can call. Create one with `defineTool`, and register it with `registerTools`. */
export interface Tool<Input = ToolInput> {
  /** The name that the model calls, and that permission rules and hooks match. */
  name: string
  /**
   * Tells the model what the tool does. A function must return the same text throughout a conversation, or the prompt
   * cache is invalidated.
   */
  description: string | ((conversation: Conversation) => string)
  /** The JSON Schema of the input. */
  parameters: Record<string, unknown>
  /** If true, the schema is sent only after ToolSearch or `conversation.tools.load` loads the tool. */
  deferred?: boolean
  /** Validates the model's arguments. Throws a `UserError` for invalid input. */
  parse(input: unknown): Input
  /**
   * Returns whether `input` needs no repair. Defaults to whether `parse` accepts it.
   * @internal
   */
  isValid?(input: ToolInput): boolean
  /** @internal Corrects a validated `input` against the file system, before hooks and rules receive it. */
  resolveInput?(input: ToolInput, conversation: Conversation): Promise<ToolInput>
  /** Returns whether `conversation` has this tool. Defaults to true. */
  isEnabled?(conversation: Conversation): boolean
  /** @internal Returns whether the model is told of this tool. A call runs either way. Defaults to true. */
  isListed?(conversation: Conversation): boolean
  /**
   * @internal The tool as which each effect of a call passes `runCallGroup`. Tool lists select this tool by that name,
   * and hooks receive those calls instead of this one.
   */
  delegatesTo?: string
  /** @internal Lists the absolute paths that a call changes through `runCallGroup`. */
  listEditedPaths?(input: Input, conversation: Conversation): string[]
  /**
   * Returns whether a call with `input` may run concurrently with the other parallel calls of one reply. Defaults to
   * false.
   */
  isParallel?(input: Input): boolean
  /** Returns the resources that a call would access, which determine its permission checks. */
  access(input: Input, conversation: Conversation): Access
  /** Describes a call in a few words, without the tool's name. */
  summary(input: Input, conversation: Conversation): string
  /** Returns the call's effect, for the approval prompt. */
  preview?(call: ToolCall<Input>): Promise<ToolDisplay | undefined> | ToolDisplay | undefined
  /** Executes an authorized call. A thrown error is sent to the model as an error result. */
  run(call: ToolCall<Input>): Promise<ToolResult> | ToolResult
  /** Returns the text that the model receives for a `response` that a hook rewrote. */
  render?(response: unknown): string | undefined
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Emitted while a call is authorized. A listener denies the call, in every mode, by returning a reason. */
    'reins/veto'(call: ToolCall): Promise<string | undefined> | string | undefined
    /** Emitted after a call is authorized. The call runs when all listeners have finished. */
    'reins/tool-starting'(call: ToolCall): Promise<void> | void
    /** Emitted when a started call and its hooks have finished, whatever the outcome. */
    'reins/tool-ended'(call: ToolCall): void
    /**
     * Emitted after a call has run. Listeners run serially and may modify `result` before it is added to the history.
     */
    'reins/tool-result'(call: ToolCall, result: ToolResult): Promise<void> | void
  }
}

type ToolSpec<Parameters extends ParameterSchemaSpec> = Omit<Tool<InferArgs<Parameters>>, 'parameters' | 'parse'> & {
  parameters: Parameters
}

/** Creates a tool whose JSON Schema, validation and input type are all derived from `spec.parameters`. */
export function defineTool<const Parameters extends ParameterSchemaSpec>(spec: ToolSpec<Parameters>): Tool {
  const schema = parameterSchemaSpecToJsonSchema(spec.parameters)
  return {
    ...spec,
    parameters: { ...schema },
    parse: (input) => parseToolInput(spec.name, schema, input),
    isValid: (input) => listInputIssues(schema, input).length === 0,
  }
}
