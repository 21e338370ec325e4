import { stateFor } from '@reins/base'
import type { Handler } from '@reins/compat/hooks'
import type { SettingsScope } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'

/** The hooks defined by one file or one caller. */
export interface HookSource {
  /**
   * An `agent`'s hooks apply to its conversation alone, and all others to subagents too. `session` is for callbacks.
   */
  scope: SettingsScope | 'plugin' | 'skill' | 'agent' | 'session'
  /** The defining file's path, or a display name. */
  file: string
  /** The unvalidated value of the `hooks` key. */
  hooks: unknown
  /** The file's JSON text, so that a diagnostic can name the line. */
  text?: string | undefined
  /** The project directory that the hooks belong to, if different from the launch directory. */
  base?: string | undefined
  /** Placeholders such as `CLAUDE_PLUGIN_ROOT`, also exported as environment variables. */
  variables?: Record<string, string> | undefined
  /** A plugin's options, for `${user_config.KEY}` and `CLAUDE_PLUGIN_OPTION_KEY`. */
  options?: Record<string, string> | undefined
  /** The hooks are disabled until the project is trusted. */
  isUntrusted?: boolean | undefined
  /** Managed settings enable this plugin, so its hooks run wherever managed ones do. */
  forced?: boolean | undefined
}

/**
 * Runs a handler type that another feature provides, with placeholders already substituted. Returns the tool's text or
 * the agent's final answer, and throws if there is none.
 */
export type HookRunner = (
  handler: Handler<'agent' | 'mcp_tool'>,
  conversation: Conversation,
  signal: AbortSignal,
) => Promise<string>

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** A listener returns the function that runs hook handlers of `type`. */
    'reins/hook-runner'(type: 'agent' | 'mcp_tool'): HookRunner | undefined
  }
}

/** Returns the sources that `addHooks` added to a conversation, by file. */
export const getAddedHooks = stateFor((_conversation: Conversation) => new Map<string, HookSource>())

/**
 * Adds the hooks of a skill, agent or caller, replacing any from the same file. Returns a function that removes them.
 */
export function addHooks(conversation: Conversation, source: HookSource): () => void {
  const added = getAddedHooks(conversation).set(source.file, source)
  return () => void (added.get(source.file) === source && added.delete(source.file))
}
