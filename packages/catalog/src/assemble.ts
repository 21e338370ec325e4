import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { parseAgentJson, parseSkill } from '@reins/compat/definitions'
import type { Report } from '@reins/compat/diagnostics'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import { type Project, readEnv } from '@reins/config'
import type { AgentDefinition, BundledDefinitions, Provenance, Skill } from './definitions.ts'
import { ParseCache } from './parse-cache.ts'
import { DefinitionLoader } from './loader.ts'
import type { DefinitionDirectory } from './directories.ts'
import { removeSharedSkills } from './shared-skills.ts'

const BUNDLED_PROVENANCE: Provenance = { scope: 'bundled', file: 'Reins', variables: {}, isUntrusted: false }

/** The active definitions in descending precedence, one per name. */
export interface Definitions {
  skills: readonly Skill[]
  agents: readonly AgentDefinition[]
}

/** Loads and merges all definitions. `declared` contains an SDK client's agents, in the format of `--agents`. */
export async function assembleDefinitions(
  ctx: Context,
  project: Project,
  directories: DefinitionDirectory[],
  declared: unknown,
): Promise<Definitions> {
  const cache = new ParseCache(project.paths)
  const loader = new DefinitionLoader(project, cache)
  for (const directory of directories) await loader.load(directory)
  cache.save()
  const bundled: BundledDefinitions = { skills: new Map(), agents: [] }
  ctx.emit('reins/bundled-definitions', project, bundled)
  const skills = [...qualifyNestedSkills(loader.skills), ...(await loadBundledSkills(project, bundled))]
  const agents = [
    ...loader.agents.filter(({ scope }) => scope === 'managed'),
    ...parseDeclaredAgents(declared),
    ...parseDeclaredAgents(parseAgentsFlag(project.options.agents)),
    ...loader.agents.filter(({ scope }) => scope !== 'managed'),
    ...bundled.agents.map((agent) => ({ ...agent, ...BUNDLED_PROVENANCE })),
  ]
  const overrides = new Map(Object.entries(project.settings.get('skillOverrides')))
  return {
    skills: removeSharedSkills(deduplicateByName(skills, project.report), directories).map((skill) =>
      applySkillOverride(skill, overrides.get(skill.name)),
    ),
    agents: deduplicateByName(agents, project.report),
  }
}

async function loadBundledSkills(
  { options, env, settings, report }: Project,
  { skills }: BundledDefinitions,
): Promise<Skill[]> {
  const isDisabled = settings.get('disableBundledSkills') || readEnv(env, 'CLAUDE_CODE_DISABLE_BUNDLED_SKILLS')
  if (isDisabled || options.bare || options.disableSlashCommands) return []
  const parsed = await Promise.all(
    [...skills].map(async ([name, text]) => ({ name, file: await parseSkill(text, report) })),
  )
  return parsed.flatMap(({ name, file }) =>
    file ? { ...file, ...BUNDLED_PROVENANCE, kind: 'skill', name, aliases: [] } : [],
  )
}

/** Prefixes a subdirectory's skill whose name is already used, so it stays available as `apps/web:deploy`. */
function qualifyNestedSkills(skills: Skill[]): Skill[] {
  const taken = new Set<string>()
  return skills.map((skill) => {
    const { name, subdirectory } = skill
    const isTaken = taken.has(name)
    taken.add(name)
    return subdirectory && isTaken ? { ...skill, name: `${subdirectory}:${name}`, aliases: [] } : skill
  })
}

function deduplicateByName<Definition extends Provenance & { name: string }>(
  definitions: Definition[],
  report: Report,
): Definition[] {
  const byName = new Map<string, Definition>()
  for (const definition of definitions) {
    const { name, file, scope } = definition
    const existing = byName.get(name)
    if (!existing) byName.set(name, definition)
    else if (scope !== 'bundled') {
      report({ kind: 'ignored', file, message: `${existing.file} also has the name "${name}", and takes precedence.` })
    }
  }
  return [...byName.values()]
}

function applySkillOverride(skill: Skill, override: Skill['override']): Skill {
  if (override === undefined || skill.plugin) return skill
  const isForModel = skill.isForModel && (override === 'on' || override === 'name-only')
  return { ...skill, override, isForModel, isForUser: skill.isForUser && override !== 'off' }
}

function parseAgentsFlag(text: string | undefined): unknown {
  const { value, issue } = parseLooseJson(text ?? '')
  if (issue) throw new UserError('broken-json', `--agents:${issue.line}: ${issue.message}`)
  return value
}

/** The user declared these agents explicitly, so an invalid one throws instead of being skipped. */
function parseDeclaredAgents(json: unknown): AgentDefinition[] {
  if (json === undefined || json === null) return []
  if (!isRecord(json)) throw new UserError('bad-agents', '--agents takes a JSON object of agents by name.')
  return Object.entries(json).flatMap(([name, fields]) => {
    const agent = parseAgentJson(name, fields, ({ message }) => {
      throw new UserError('bad-agents', `--agents, "${name}": ${message}`)
    })
    return agent ? { ...agent, ...BUNDLED_PROVENANCE, scope: 'flag', file: '--agents' } : []
  })
}
