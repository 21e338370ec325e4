import { basename, dirname } from 'node:path'
import { reportCaseVariants } from '@reins/base'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import type { Project } from '@reins/config'
import { createConfinedWalk } from './confinement.ts'
import { readAgent, readSkill } from './definition-files.ts'
import type { AgentDefinition, Provenance, Skill } from './definitions.ts'
import { restrictUntrustedAgent, restrictUntrustedSkill } from './untrusted.ts'
import type { ParseCache } from './parse-cache.ts'
import type { DefinitionDirectory } from './directories.ts'
import { findFilesRecursively, listWalkEntries, statWalkEntry, type WalkEntry, type WalkOptions } from './walk.ts'

const SKILL_FILE = 'SKILL.md'

/** Loads definitions from directories. Each real path is read once, and an invalid file does not affect the others. */
export class DefinitionLoader {
  readonly skills: Skill[] = []
  readonly agents: AgentDefinition[] = []

  readonly #project: Project
  readonly #cache: ParseCache | undefined
  readonly #seen = new Set<string>()
  readonly #counts = { skill: 0, command: 0, agent: 0 }

  /** `cache` is used only for plugins' files. */
  constructor(project: Project, cache?: ParseCache) {
    this.#project = project
    this.#cache = cache
  }

  async load(source: DefinitionDirectory): Promise<void> {
    const { kind, path, plugin, scope, confinedTo } = source
    const isLocal = scope === 'project' || scope === 'added'
    const walk = isLocal ? createConfinedWalk(this.#project, confinedTo) : { report: this.#project.report }
    const files = kind === 'skill' ? listSkillFiles(source, walk) : findFilesRecursively(path, '.md', walk)
    for (const { path: file, realPath, name } of files) {
      // Two plugins may share a directory.
      const key = `${plugin?.name}\0${kind}\0${realPath}`
      if (this.#seen.has(key) || name.toLowerCase() === 'readme.md') continue
      this.#seen.add(key)
      if (++this.#counts[kind] > LIMITS.definitionsOfOneKind) {
        const message = `There are over ${LIMITS.definitionsOfOneKind} ${kind}s, so the rest were skipped.`
        return walk.report({ kind: 'broken', file: path, message })
      }
      const report: Report = (diagnostic) => walk.report({ file, ...diagnostic })
      await (kind === 'agent' ? this.#addAgent(file, source, report) : this.#addSkill(file, source, report))
    }
  }

  async #addSkill(file: string, source: DefinitionDirectory, report: Report): Promise<void> {
    const parsed = await readSkill(file, report, source.plugin && this.#cache)
    if (!parsed) return
    const { subdirectory, tool } = source
    const provenance = this.#getProvenance(file, source)
    const isCommand = source.kind === 'command'
    const directory = dirname(file)
    const names = isCommand ? deriveCommandNames(file, source) : deriveSkillNames(directory, parsed.label, source)
    const skill: Skill = Object.assign(parsed, provenance, names, {
      kind: isCommand ? ('command' as const) : ('skill' as const),
      directory: isCommand ? undefined : directory,
      globs: isCommand ? undefined : parsed.globs,
      // In Cursor and Codex, only the user runs a command.
      isForModel: parsed.isForModel && !(isCommand && tool),
      dialect: tool === 'codex' ? tool : undefined,
      variables: { ...provenance.variables, CLAUDE_SKILL_DIR: directory },
      subdirectory,
    })
    if (skill.shell === 'powershell') report({ kind: 'unsupported', message: 'Its ! commands need PowerShell.' })
    this.skills.push(skill.isUntrusted ? restrictUntrustedSkill(skill, report) : skill)
  }

  async #addAgent(file: string, source: DefinitionDirectory, report: Report): Promise<void> {
    const { plugin } = source
    const provenance = this.#getProvenance(file, source)
    const parsed = await readAgent(file, provenance, report, plugin && this.#cache)
    if (!parsed) return
    const agent = Object.assign(parsed, provenance)
    if (plugin) {
      agent.name = [plugin.name, ...getNameSegments(file, source).slice(0, -1), agent.name].join(':')
      for (const key of ['hooks', 'mcpServers', 'permissionMode'] as const) {
        if (agent[key] !== undefined) report({ kind: 'ignored', message: `A plugin's agent may not set "${key}".` })
        agent[key] = undefined
      }
    }
    this.agents.push(agent.isUntrusted ? restrictUntrustedAgent(agent, report) : agent)
  }

  #getProvenance(file: string, { scope, plugin, confinedTo }: DefinitionDirectory): Provenance {
    const variables = { CLAUDE_PROJECT_DIR: this.#project.directory, ...plugin?.variables }
    return { scope, file, plugin: plugin?.name, variables, isUntrusted: confinedTo !== undefined }
  }
}

function listSkillFiles({ path, plugin, tool }: DefinitionDirectory, walk: WalkOptions): WalkEntry[] {
  const start = statWalkEntry(path, walk)
  if (!start) reportCaseVariants(path, walk.report)
  if (!start?.isDirectory) return start && isSkillFile(start) ? [start] : []
  const topLevelEntries = listWalkEntries(start, walk)
  const rootSkillFile = plugin && findSkillFile(topLevelEntries)
  if (rootSkillFile) return [rootSkillFile]
  const files: WalkEntry[] = []
  const directories = new Map(topLevelEntries.map((entry) => [entry.realPath, entry]))
  for (const directory of directories.values()) {
    if (!directory.isDirectory || directories.size > LIMITS.filesInSkill) continue
    const entries = listWalkEntries(directory, walk)
    const file = findSkillFile(entries)
    if (file) files.push(file)
    // Other tools group skills in subdirectories. In Claude Code, moving a skill into a subdirectory disables it.
    else if (tool) for (const entry of entries) directories.set(entry.realPath, entry)
    else walk.report({ kind: 'ignored', file: directory.path, message: `With no ${SKILL_FILE}, this is not a skill.` })
  }
  return files
}

const isSkillFile = ({ name, isDirectory }: WalkEntry): boolean =>
  !isDirectory && name.toLowerCase() === SKILL_FILE.toLowerCase()

/** Entries are sorted, so `SKILL.MD` would otherwise precede the exact name. */
const findSkillFile = (entries: WalkEntry[]): WalkEntry | undefined =>
  entries.find(({ name }) => name === SKILL_FILE) ?? entries.find(isSkillFile)

/** Replaces separators, because a name must be a single word to be typed as a command. */
const toCommandWord = (name: string): string => name.replace(/[\s/\p{Cc}]+/gu, '-')

const getNameSegments = (file: string, { path }: DefinitionDirectory): string[] =>
  (file.slice(path.length + 1) || basename(file)).slice(0, -'.md'.length).split('/').map(toCommandWord)

function deriveCommandNames(file: string, source: DefinitionDirectory): Pick<Skill, 'name' | 'aliases'> {
  const segments = getNameSegments(file, source)
  const unqualifiedName = segments.join(':')
  const aliases = [
    unqualifiedName,
    ...segments.slice(-1),
    ...(source.tool === 'codex' ? [`prompts:${unqualifiedName}`] : []),
  ]
  return withAliases(source.plugin ? `${source.plugin.name}:${unqualifiedName}` : unqualifiedName, aliases)
}

function deriveSkillNames(
  path: string,
  label: string | undefined,
  { plugin }: DefinitionDirectory,
): Pick<Skill, 'name' | 'aliases'> {
  // An installed plugin's directory name changes with each update.
  const directory =
    plugin && path === plugin.variables['CLAUDE_PLUGIN_ROOT'] ? plugin.name : toCommandWord(basename(path))
  const unqualifiedName = label === undefined || toCommandWord(label) !== label ? directory : label
  // A label must not impersonate a plugin's skill.
  if (!plugin) return withAliases(directory, unqualifiedName.includes(':') ? [] : [unqualifiedName])
  return withAliases(`${plugin.name}:${unqualifiedName.replace(`${plugin.name}:`, '')}`, [
    `${plugin.name}:${directory}`,
    unqualifiedName,
    directory,
  ])
}

function withAliases(name: string, aliases: string[]): Pick<Skill, 'name' | 'aliases'> {
  return { name, aliases: [...new Set(aliases)].filter((other) => other !== name) }
}
