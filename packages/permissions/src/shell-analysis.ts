import type { Script } from '@reins/compat/shell'
import type { Project } from '@reins/config'
import type { Conversation, ScriptOutline } from '@reins/runtime'
import type { PermissionScope } from './scope.ts'
import type { ResolvedCommand } from './shell/user-shell/resolve.ts'

const resolvedCommands = new WeakMap<object, Promise<ResolvedCommand>>()

/**
 * Resolves the user's aliases and functions in `command`. The result is kept with the call's `input`, so that the call
 * runs what was checked and approved, even if PATH has changed since.
 */
export function resolveShellCommand(
  scope: PermissionScope,
  command: string,
  input: object = {},
): Promise<ResolvedCommand> {
  return resolvedCommands.getOrInsertComputed(input, async () =>
    (await import('./shell/user-shell/resolve.ts')).resolveCommand(command, scope),
  )
}

/** Resolves the command of a call. Only Bash runs the user's aliases and functions. */
export async function resolveCallCommand(
  scope: PermissionScope,
  command: string,
  { tool, input }: { tool: string; input: object },
): Promise<ResolvedCommand> {
  if (tool === 'Bash') return resolveShellCommand(scope, command, input)
  return (await import('./shell/user-shell/resolve.ts')).toLiteralCommand(command)
}

/** Whether git can run in `directory` without executing code chosen by an untrusted repository. */
export async function isGitSafe(project: Project, directory: string): Promise<boolean> {
  return (await import('./shell/git-safety.ts')).isGitSafe(project, directory, false)
}

/** Parses a shell command as the permission check does, with globs expanded. */
export async function parseCommand(conversation: Conversation, command: string): Promise<Script> {
  return (await import('./shell/index.ts')).parseScriptInScope(
    await resolveShellCommand(conversation, command),
    conversation,
  )
}

/** Returns the permission check's simplified view of a script, for a plugin's own checks. */
export async function outlineCommand(conversation: Conversation, command: string): Promise<ScriptOutline> {
  return (await import('./shell/outline.ts')).createScriptOutline(
    conversation,
    await resolveShellCommand(conversation, command),
  )
}
