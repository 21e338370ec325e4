import { join, relative } from 'node:path'
import type { DefinitionScope } from '@reins/compat/definitions'
import { isInside, resolvePath } from '@reins/base'
import { Project, readEnv } from '@reins/config'
import type { PluginDefinitionPaths } from '@reins/runtime'

/** A directory that may contain definitions of one kind. */
export interface DefinitionDirectory {
  kind: 'skill' | 'command' | 'agent'
  path: string
  scope: DefinitionScope
  /** Set for another tool's directory, whose conventions differ slightly. */
  tool?: 'codex' | 'other' | undefined
  plugin?: PluginDefinitionPaths
  subdirectory?: string
  /** Set for an untrusted directory. Its symlinks may not resolve outside this path. */
  confinedTo?: string | undefined
}

/** Directories discovered or added since startup. */
export interface ExtraDirectories {
  added: readonly string[]
  /** Ancestor directories of the files that the model has accessed. */
  nested: readonly string[]
}

type BaseLocation = Pick<DefinitionDirectory, 'scope' | 'confinedTo' | 'subdirectory'> & { base: string }

const OTHER_TOOL_DIRECTORIES = ['.agents', '.dsh', '.cursor', '.codex']

export const NESTED_SKILL_DIRECTORIES = ['.claude/skills', '.agents/skills']

/** Lists directories in descending precedence: for duplicate names, the definition in the earlier directory is used. */
export function listDefinitionDirectories(
  project: Project,
  extra: ExtraDirectories,
  plugins: readonly PluginDefinitionPaths[],
): DefinitionDirectory[] {
  const { paths, options, env, root, directory: projectDirectory } = project
  const isSourceEnabled = (source: 'user' | 'project'): boolean =>
    !options.bare && (options.settingSources?.includes(source) ?? true)
  const toProjectLocation = (base: string): BaseLocation => ({
    scope: 'project',
    base,
    confinedTo: project.trusted ? undefined : root,
  })
  const managed: BaseLocation[] = options.bare ? [] : [{ scope: 'managed', base: join(paths.managed, '.claude') }]
  const user = isSourceEnabled('user')
    ? [paths.reinsHome, paths.claudeHome].map((base): BaseLocation => ({ scope: 'user', base }))
    : []
  const directories = isSourceEnabled('project')
    ? project.listConfigDirectories().toReversed().map(toProjectLocation)
    : []
  const added = extra.added.map((base) => toAddedLocation(project, base))
  const local = [...directories, ...added].map((location) => ({ ...location, base: join(location.base, '.claude') }))
  const policy = readEnv(env, 'CLAUDE_CODE_DISABLE_POLICY_SKILLS') ? [] : managed
  const nested = isSourceEnabled('project')
    ? extra.nested.map((base) => ({ ...toProjectLocation(base), subdirectory: relative(projectDirectory, base) }))
    : []
  return [
    ...toDirectories('skill', policy, 'skills'),
    ...toDirectories('command', policy, 'commands'),
    ...toDirectories('skill', [...user, ...local], 'skills'),
    ...toDirectories('command', options.bare ? [] : [...user, ...local], 'commands'),
    ...toDirectories('agent', options.bare ? [] : [...managed, ...local, ...user], 'agents'),
    ...listOtherToolDirectories(project, directories, isSourceEnabled('user')),
    ...NESTED_SKILL_DIRECTORIES.flatMap((name) => toDirectories('skill', nested, name)),
    ...plugins.flatMap(listPluginDefinitionDirectories),
  ].filter((directory) => isPermitted(project, directory))
}

function toDirectories(
  kind: DefinitionDirectory['kind'],
  locations: BaseLocation[],
  name: string,
  tool?: DefinitionDirectory['tool'],
): DefinitionDirectory[] {
  return locations.map(({ base, ...location }) => ({ ...location, kind, path: join(base, name), tool }))
}

/** Adding a directory lets the model work there; it does not make that directory's definitions trusted. */
function toAddedLocation(project: Project, base: string): BaseLocation {
  const isTrusted = isInside(project.root, base)
    ? project.trusted
    : new Project({ ...project.options, cwd: base, settings: undefined, settingSources: [] }, project.paths).trusted
  return { scope: 'added', base, confinedTo: isTrusted ? undefined : base }
}

function listOtherToolDirectories(
  { paths, env }: Project,
  projectLocations: BaseLocation[],
  includeUser: boolean,
): DefinitionDirectory[] {
  const toHomeLocations = (path: string): BaseLocation[] =>
    includeUser ? [{ scope: 'user', base: resolvePath(path, paths.home, paths.home) }] : []
  const codex = toHomeLocations(env['CODEX_HOME'] || '.codex')
  return [
    ...OTHER_TOOL_DIRECTORIES.flatMap((name) => toDirectories('skill', projectLocations, `${name}/skills`, 'other')),
    ...toDirectories('command', projectLocations, '.cursor/commands', 'other'),
    ...toDirectories('command', projectLocations, '.codex/prompts', 'codex'),
    // `~/.dsh` is excluded: Reins never accesses it.
    ...toDirectories(
      'skill',
      [...toHomeLocations('.agents'), ...toHomeLocations('.cursor'), ...codex],
      'skills',
      'other',
    ),
    ...toDirectories('command', toHomeLocations('.cursor'), 'commands', 'other'),
    ...toDirectories('command', codex, 'prompts', 'codex'),
  ]
}

export function listPluginDefinitionDirectories(plugin: PluginDefinitionPaths): DefinitionDirectory[] {
  return (['skill', 'command', 'agent'] as const).flatMap((kind) =>
    plugin[`${kind}s`].map((path): DefinitionDirectory => ({ kind, path, scope: 'plugin', plugin })),
  )
}

function isPermitted({ settings, options }: Project, { kind, scope }: DefinitionDirectory): boolean {
  if (kind !== 'agent' && options.disableSlashCommands) return false
  if (scope === 'managed' || scope === 'plugin') return true
  return !isRestrictedToPlugins(settings, kind === 'agent' ? 'agents' : 'skills')
}

/** Whether managed settings restrict `kind` to plugins and managed definitions. */
export function isRestrictedToPlugins(settings: Project['settings'], kind: 'agents' | 'skills' | 'mcp'): boolean {
  const locked = settings
    .listValues('strictPluginOnlyCustomization')
    .findLast(({ layer }) => layer.scope === 'managed')?.value
  return Array.isArray(locked) ? locked.includes(kind) : locked === true
}
