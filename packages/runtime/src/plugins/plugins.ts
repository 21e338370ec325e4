import type { Context } from '@deepseek-ai/cordis'
import type { LanguageServer } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'

/** An enabled plugin. Paths are absolute. */
export interface ActivePlugin {
  /** The plugin's identifier, `name@marketplace`. */
  id: string
  /** The name in the plugin's manifest. */
  name: string
  /** The plugin's directory, which an update replaces. */
  root: string
  /** The plugin's data directory, which persists across updates. */
  data: string
  /** The directory added to the PATH of the model's commands. */
  bin: string | undefined
  /** Files or directories of workflow scripts. */
  workflows: string[]
  /** The plugin's language servers, with placeholders substituted and the plugin's variables in `env`. */
  languageServers: LanguageServer[]
  /** The agent that the conversation runs as, unless the user chooses one. */
  agent: string | undefined
  /** The values of the plugin's `userConfig`, including secrets. */
  options: Record<string, string>
}

/** A plugin of the official marketplace, or one that the user installed, as plain data. */
export interface CatalogueEntry {
  /** The plugin's identifier, `name@marketplace`. */
  id: string
  /** The plugin's name. */
  name: string
  /** The name of the marketplace that lists the plugin. */
  marketplace: string
  /** The plugin's version, if it declares one. */
  version: string | undefined
  /** The plugin's description. */
  description: string
  /**
   * `active` if enabled in this conversation, `inactive` if installed but disabled, `available` if official and not
   * installed, and `blocked` if the organisation's policy or safe mode disables it.
   */
  state: 'active' | 'inactive' | 'available' | 'blocked'
  /** The digest of the plugin's files. For a plugin that Reins installed, it is the one in the lock file. */
  digest: string
  /** Whether the plugin has code that runs inside Reins. */
  hasCode: boolean
}

/** Loads and unloads plugins for one conversation, without fetching or writing anything. */
export interface PluginControl {
  /** Lists the official and installed plugins, each with its state in `conversation`, or only `idOrName`. */
  listPlugins(conversation: Conversation, idOrName?: string): CatalogueEntry[]
  /**
   * Describes the plugin without running it: one line per hook, server, executable, pre-approved tool and code module.
   */
  inspect(conversation: Conversation, id: string): Promise<string[]>
  /**
   * Enables `plugin` for `conversation`. Rejects if its files no longer match `digest`, and rolls back if its code
   * fails to start.
   */
  load(conversation: Conversation, plugin: Pick<CatalogueEntry, 'id' | 'digest'>): Promise<void>
  /** Disables the plugin `id` for `conversation`. Resolves when its tools, listeners, hooks and servers are removed. */
  unload(conversation: Conversation, id: string): Promise<void>
}

/** The arguments that `reins eval` passes to the `forge` plugin. */
export interface EvalCall {
  /** The command-line arguments after `reins eval`. */
  words: string[]
  /** Aborts when the user interrupts the command. */
  signal: AbortSignal
  /** Shows one `line` of progress to the user. */
  progress(line: string): void
}

/** The result of `reins eval`. */
export interface EvalAnswer {
  /** False if a task failed or a result regressed. */
  ok: boolean
  /** The report to print. */
  text: string
}

/**
 * Lists the plugins that are enabled for a conversation, or for a context and a project. Returns the same array until
 * the next `project.reload`.
 */
export function activePlugins({ ctx, project }: { ctx: Context; project: Project }): readonly ActivePlugin[] {
  return ctx.get('pluginService')?.getComponents(project).plugins ?? []
}

/** Returns the API that loads and unloads plugins, or undefined in a profile without the marketplace. */
export async function getPluginControl(ctx: Context): Promise<PluginControl | undefined> {
  return ctx.get('pluginService')?.getControl()
}
