import { dirname, join } from 'node:path'
import {
  editJsonFile,
  type JsonEdit,
  listDirectory,
  readText,
  readTextOrReport,
  reportCaseVariants,
  resolvePath,
  UserError,
} from '@reins/base'
import type { Report } from '@reins/compat/diagnostics'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import type { Project } from '../project/project.ts'
import { getSourceLocation, Settings, type SettingsLayer } from './settings.ts'
import { extractRestrictiveSettings, splitUntrusted } from './untrusted.ts'

export type SettingsFile = Pick<SettingsLayer, 'scope' | 'file' | 'base'>

/** The sentence that tells the user how to trust the project. Append it to an error that trust would resolve. */
export const TRUST_HINT = 'Run `reins trust add .` to trust this project.'

/** Lists every candidate settings file, existing or not, in ascending precedence. Excludes `--settings`. */
export function listSettingsFiles(project: Project): SettingsFile[] {
  const { paths, options } = project
  const listProjectFiles = (scope: 'project' | 'local', name: string): SettingsFile[] =>
    project.listConfigDirectories().map((base) => ({ scope, base, file: join(base, '.claude', name) }))
  const dropIns = join(paths.managed, 'managed-settings.d')
  const managed = listDirectory(dropIns).filter((name) => /^[^.].*\.json$/.test(name))
  const files: SettingsFile[] = [
    ...[paths.claudeHome, paths.reinsHome].map((base) => ({
      scope: 'user' as const,
      base,
      file: join(base, 'settings.json'),
    })),
    ...listProjectFiles('project', 'settings.json'),
    ...listProjectFiles('local', 'settings.local.json'),
    ...[join(paths.managed, 'managed-settings.json'), ...managed.map((name) => join(dropIns, name))].map((file) => ({
      scope: 'managed' as const,
      base: paths.managed,
      file,
    })),
  ]
  const enabledScopes = new Set([...(options.settingSources ?? ['user', 'project', 'local']), 'managed'])
  return files.filter(({ scope }) => enabledScopes.has(scope))
}

export function loadSettings(project: Project, previous: Settings | undefined): Settings {
  for (const directory of project.listConfigDirectories())
    for (const name of ['.claude', '.claude/workflows', '.mcp.json'])
      reportCaseVariants(join(directory, name), project.report)
  const layers = listSettingsFiles(project).flatMap((source) => {
    reportCaseVariants(source.file, project.report)
    const text = readEffectiveText(
      project,
      source.file,
      previous?.layers.find(({ file }) => file === source.file)?.text,
    )
    if (text === undefined) return []
    const layer = parseLayer(source, text, project.report)
    const fromProject = source.scope === 'project' || source.scope === 'local'
    return [fromProject && !project.trusted ? restrictUntrustedLayer(layer, project.report) : layer]
  })
  const flagIndex = layers.filter(({ scope }) => scope !== 'managed').length
  return new Settings(layers.toSpliced(flagIndex, 0, ...loadFlagLayer(project)), project.report)
}

/**
 * Returns the file that Reins writes for `scope`. The user scope is in the Reins home, because `~/.claude` is never
 * written.
 */
export function getWritableSettingsFile(project: Project, scope: 'user' | 'project' | 'local'): string {
  if (scope === 'user') return join(project.paths.reinsHome, 'settings.json')
  if (project.listConfigDirectories().length === 0) {
    throw new UserError(
      'no-project',
      'The home directory is not a project. Use the user scope, or start Reins in a project.',
    )
  }
  return join(project.root, '.claude', scope === 'local' ? 'settings.local.json' : 'settings.json')
}

/** Edits one settings file and reloads the project. */
export async function editSettings(
  project: Project,
  scope: 'user' | 'project' | 'local',
  plan: (data: Record<string, unknown>) => JsonEdit[],
): Promise<void> {
  await editJsonFile(getWritableSettingsFile(project, scope), plan, scope === 'user' ? 0o600 : 0o644)
  project.reload()
}

/**
 * Keeps the `previous` text if the file is now invalid JSON, so that a partial save or a typo does not drop its
 * restrictions.
 */
function readEffectiveText(
  { pinnedSettings, report }: Project,
  file: string,
  previous: string | undefined,
): string | undefined {
  if (pinnedSettings.has(file)) return pinnedSettings.get(file)
  const text = readTextOrReport(file, (diagnostic) => report({ ...diagnostic, weakensGuard: true }))
  if (text === undefined || previous === undefined || text === previous) return text
  const { value, issue } = parseLooseJson(text)
  if (!issue && isRecord(value)) return text
  const fix = 'Its previous settings remain in effect until that is fixed.'
  report({
    kind: 'broken',
    file,
    line: issue?.line ?? 1,
    message: issue?.message ?? 'Expected a JSON object.',
    fix,
  })
  return previous
}

function parseLayer(source: SettingsFile, text: string, report: Report): SettingsLayer {
  const { value = {}, issue } = parseLooseJson(text)
  if (!issue && isRecord(value)) return { ...source, text, data: value, pendingTrust: {} }
  // In Shift-JIS, GBK and Big5, the last byte of a character can be a backslash, which would escape a closing quote.
  const recovered = parseLooseJson(text.replaceAll('\uFFFD\\', '\uFFFD')).value
  const restrictions = extractRestrictiveSettings(isRecord(recovered) ? recovered : {})
  report({
    kind: 'broken',
    file: source.file,
    line: issue?.line ?? 1,
    message: issue?.message ?? 'Expected a JSON object.',
    fix: `The file is ignored until that is fixed${Object.keys(restrictions).length > 0 ? ', apart from its deny and ask rules' : ''}.`,
    weakensGuard: true,
  })
  return { ...source, text, data: restrictions, pendingTrust: {} }
}

function restrictUntrustedLayer(layer: SettingsLayer, report: Report): SettingsLayer {
  const { data, pendingTrust } = splitUntrusted(layer.data)
  for (const [key, value] of Object.entries(pendingTrust)) {
    const paths = key === 'permissions' && isRecord(value) ? Object.keys(value).map((inner) => [key, inner]) : [[key]]
    for (const path of paths)
      report({ kind: 'held', ...getSourceLocation(layer, path), message: path.join('.'), fix: TRUST_HINT })
  }
  return { ...layer, data, pendingTrust }
}

/** The user passed `--settings` explicitly, so an invalid value throws instead of being skipped. */
function loadFlagLayer({ options, directory, paths }: Project): SettingsLayer[] {
  if (options.settings === undefined) return []
  const isInline = options.settings.trimStart().startsWith('{')
  const file = isInline ? '--settings' : resolvePath(options.settings, options.cwd, paths.home)
  const text = isInline ? options.settings : readText(file)
  if (text === undefined) throw new UserError('no-settings', `The settings file ${file} does not exist.`)
  const layer = parseLayer(
    { scope: 'flag', file, base: isInline ? directory : dirname(file) },
    text,
    ({ line, message }) => {
      throw new UserError('broken-json', `${file}:${line}: ${message}`)
    },
  )
  return [layer]
}
