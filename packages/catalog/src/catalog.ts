import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, isInside, listAncestorDirectories, stateFor } from '@reins/base'
import type { Project, Settings } from '@reins/config'
import { listAddedDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { assembleDefinitions, type Definitions } from './assemble.ts'
import { type AgentDefinition, listPluginDefinitionPaths, type Skill } from './definitions.ts'
import { CatalogWatcher } from './watcher.ts'
import { listDefinitionDirectories, NESTED_SKILL_DIRECTORIES } from './directories.ts'
import { statWalkEntry } from './walk.ts'

/** A project's skills, commands and agents. */
export class Catalog {
  /** The last loaded definitions. Each load replaces the object, so derived values can be cached by its identity. */
  current: Definitions = { skills: [], agents: [] }

  readonly #ctx: Context
  readonly #project: Project
  readonly #watcher: CatalogWatcher
  readonly #visited = new Set<string>()
  readonly #nested: string[] = []
  #added: readonly string[]
  #declared: unknown
  #loading: Promise<Definitions> | undefined
  /** The settings used by the last load; undefined after invalidation. */
  #loadedSettings: Settings | undefined

  constructor(ctx: Context, project: Project) {
    this.#ctx = ctx
    this.#project = project
    this.#added = listAddedDirectories(project)
    const reportError = (error: unknown): void => project.report({ kind: 'broken', message: getErrorMessage(error) })
    this.#watcher = new CatalogWatcher(
      project,
      () => this.invalidate(),
      () => void this.load().catch(reportError),
    )
  }

  /** Returns the definitions, reloading from disk only after `invalidate` or a settings change. */
  load(): Promise<Definitions> {
    const { settings } = this.#project
    if (!this.#loading || this.#loadedSettings !== settings) this.#loading = this.#reloadAfter(this.#loading)
    this.#loadedSettings = settings
    return this.#loading
  }

  /** Makes the next `load` read the disk. */
  invalidate(): void {
    this.#loadedSettings = undefined
  }

  /** Returns the skill or command in `current` that has `name` as its name or as an alias. */
  findSkill(name: string): Skill | undefined {
    const { skills } = this.current
    return skills.find((skill) => skill.name === name) ?? skills.find(({ aliases }) => aliases.includes(name))
  }

  /**
   * Returns the agent `name` in `current`. A plugin's agent also matches its unqualified name, if that is unambiguous.
   */
  findAgent(name: string): AgentDefinition | undefined {
    const { agents } = this.current
    const suffixMatches = agents.filter((agent) => `:${agent.name}`.toLowerCase().endsWith(`:${name.toLowerCase()}`))
    return agents.find((agent) => agent.name === name) ?? (suffixMatches.length === 1 ? suffixMatches[0] : undefined)
  }

  /** Lists the agents that are not hidden from `conversation`. */
  listVisibleAgents(conversation: Conversation): AgentDefinition[] {
    const subagents = conversation.ctx.get('subagentService')
    return this.current.agents.filter(({ name }) => !subagents?.isAgentHidden(conversation, name))
  }

  /**
   * Returns whether `conversation` may use `skill` under the Agent SDK's `skills` option, which applies only to the main
   * agent. Plugin prefixes are optional in that option.
   */
  isSkillAllowed(conversation: Conversation, skill: Pick<Skill, 'name'>): boolean {
    const names = conversation.parent ? undefined : conversation.client?.declared['skills']
    return !Array.isArray(names) || names.some((name) => skill.name === name || skill.name.endsWith(`:${name}`))
  }

  /**
   * Sets the directories from `--add-dir` and `/add-dir`.
   * @internal
   */
  setAddedDirectories(directories: readonly string[]): void {
    if (directories.join('\0') !== this.#added.join('\0')) this.invalidate()
    this.#added = directories
  }

  /**
   * Sets an SDK client's agents, in the format of `--agents`.
   * @internal
   */
  declareAgents(json: unknown): void {
    if (json !== this.#declared) this.invalidate()
    this.#declared = json
  }

  /**
   * Adds the skills of each subdirectory between the project directory and `file`, excluding `node_modules`.
   * @internal
   */
  discoverNestedSkills(file: string): void {
    const { directory: projectDirectory, report } = this.#project
    for (const directory of listAncestorDirectories(file).slice(1).toReversed()) {
      if (directory === projectDirectory || !isInside(projectDirectory, directory) || this.#visited.has(directory))
        continue
      if (/\/(node_modules|\.claude)$/.test(directory)) return
      this.#visited.add(directory)
      if (!NESTED_SKILL_DIRECTORIES.some((name) => statWalkEntry(join(directory, name), { report }))) continue
      this.#nested.push(directory)
      this.invalidate()
    }
  }

  /** @internal */
  isWatchedPath(file: string): boolean {
    return this.#watcher.paths.some((path) => isInside(path, file))
  }

  /**
   * Keeps `current` in sync with the disk until the returned function is called.
   * @internal
   */
  watch(): () => Promise<void> {
    return this.#watcher.subscribe()
  }

  async #reloadAfter(previousLoad: Promise<unknown> | undefined): Promise<Definitions> {
    // The previous load's error was already delivered to its caller.
    await previousLoad?.catch(() => {})
    const project = this.#project
    const extraDirectories = { added: this.#added, nested: this.#nested }
    const directories = listDefinitionDirectories(
      project,
      extraDirectories,
      listPluginDefinitionPaths(this.#ctx, project),
    )
    const read = await assembleDefinitions(this.#ctx, project, directories, this.#declared)
    if (previousLoad) await this.#ctx.get('definitionReviewService')?.reviewEdits(project, read, this.current)
    this.current = read
    // Skip the plugin caches: installed copies are not edited, and fifty plugins have hundreds of paths to watch.
    const pluginCaches = [project.paths.reinsHome, project.paths.claudeHome].map((home) =>
      join(home, 'plugins', 'cache'),
    )
    const paths = directories.map(({ path }) => path)
    await this.#watcher.setPaths(paths.filter((path) => !pluginCaches.some((store) => isInside(store, path))))
    return this.current
  }
}

const getCatalogState = stateFor((_: Project): { catalog?: Catalog } => ({}))

/** Returns the catalog of a conversation's project. Also accepts a context and a project. */
export function getCatalog({ ctx, project }: { ctx: Context; project: Project }): Catalog {
  return (getCatalogState(project).catalog ??= new Catalog(ctx.root, project))
}
