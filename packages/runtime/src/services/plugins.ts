import type { Project } from '@reins/config'
import type { HookSource } from '../hooks/sources.ts'
import type { LoaderEntry } from '../loader/boot.ts'
import type { ActivePlugin, PluginControl } from '../plugins/plugins.ts'
import type { PluginServers } from '../servers/index.ts'

/** The component paths of an enabled plugin. Each is absolute, and may be a directory or a single definition file. */
export interface PluginDefinitionPaths {
  name: string
  skills: string[]
  commands: string[]
  agents: string[]
  outputStyles: string[]
  /**
   * Variables such as `CLAUDE_PLUGIN_ROOT` and `user_config.KEY`. Excludes secrets, because the model reads the values.
   */
  variables: Record<string, string>
}

/** What a project's enabled plugins contribute. */
export interface PluginComponents {
  plugins: readonly ActivePlugin[]
  directories: readonly PluginDefinitionPaths[]
  hooks: readonly HookSource[]
  servers: readonly PluginServers[]
}

/** Provided by `@reins/marketplace`. */
export interface PluginService {
  /** Mounts the code of the project's plugins. Call it before a conversation or a doctor run starts. */
  activate(project: Project): Promise<void>
  /** Returns the same object until the next `project.reload`. */
  getComponents(project: Project): PluginComponents
  getControl(): Promise<PluginControl>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    pluginService: PluginService
    /**
     * Each official plugin's loader entries as parsed at build time, so that start-up does not load the YAML parser.
     */
    officialPluginEntries: Record<string, LoaderEntry[]>
  }
}
