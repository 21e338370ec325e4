import { escapeInvisibleCharacters, formatCount, stripControlCharacters, truncateToLine } from '@reins/base'
import { formatDiagnostic, type Report } from '@reins/compat/diagnostics'
import type { Project } from '@reins/config'
import { type Plugin, readPlugin } from '../load/plugin.ts'
import { computeFingerprints } from '../store/digest.ts'
import { inspectComponents, type Inspection, type PluginComponent } from './inspection.ts'

export const FULL_ACCESS_WARNING =
  'A plugin with code, like a !!js value in a patch, runs inside Reins with your full rights. No rule or sandbox limits it.'

const MAX_NAMES = 20

/** These kinds are summarized on one line. Anything that runs is always shown in full. */
const SUMMARIZED_KINDS: ReadonlySet<PluginComponent['kind']> = new Set(['Skill', 'Agent', 'Option', 'Requires'])

/** Escapes a plugin's text, so that it can neither control the terminal nor spoof a line of the review. */
export const escapePluginText = (text: string): string =>
  escapeInvisibleCharacters(text).replaceAll('\n', '\\n').replaceAll('\t', '\\t')

const formatComponent = ({ kind, text }: PluginComponent): string => `${kind}: ${escapePluginText(text)}`

const shortenDigest = (digest: string): string => digest.slice(0, 'sha256:'.length + 12)

export interface Provenance {
  from?: string | undefined
  commit?: string | undefined
  digest?: string | undefined
}

/** Describes all of a plugin's components, one per line. */
export async function describePlugin(project: Project, plugin: Plugin, provenance: Provenance = {}): Promise<string[]> {
  const { components, tokens, issues } = await inspectWithIssues(project, plugin)
  const summarized = [
    ...Map.groupBy(
      components.filter(({ kind }) => SUMMARIZED_KINDS.has(kind)),
      ({ kind }) => kind,
    ),
  ]
  const lines = [
    ...components.filter(({ kind }) => !SUMMARIZED_KINDS.has(kind)).map(formatComponent),
    ...summarized.map(
      ([kind, group]) => `${kind.replace(/s?$/, 's')}: ${formatNameList(group.map(({ text }) => text))}`,
    ),
    ...issues,
    formatTokenCost(tokens, components),
  ]
  const description = plugin.description && stripControlCharacters(truncateToLine(plugin.description, 300))
  const heading = escapePluginText([plugin.id, plugin.version].filter(Boolean).join(' '))
  return [heading, ...[description, formatProvenance(provenance), ...lines].filter(Boolean).map((line) => `  ${line}`)]
}

/** Describes the differences between the installed copy and the new one. */
export async function describeUpdate(
  project: Project,
  before: Plugin,
  after: Plugin,
  provenance: Provenance,
): Promise<string[]> {
  const [oldInspection, newInspection] = [
    await inspectWithIssues(project, before),
    await inspectWithIssues(project, after),
  ]
  const [oldLines, newLines] = [
    new Set(oldInspection.components.map(formatComponent)),
    new Set(newInspection.components.map(formatComponent)),
  ]
  const [oldFiles, newFiles] = [computeFingerprints(before.root), computeFingerprints(after.root)]
  const changed = [...new Set([...oldFiles.keys(), ...newFiles.keys()])].filter(
    (name) => oldFiles.get(name) !== newFiles.get(name),
  )
  const changes = [
    ...[...oldLines.difference(newLines)].map((line) => `- ${line}`),
    ...[...newLines.difference(oldLines)].map((line) => `+ ${line}`),
  ]
  const lines = [
    formatProvenance(provenance),
    ...(changes.length > 0 ? changes : ['It declares the same hooks, servers, executables and tools as before.']),
    ...newInspection.issues.filter((issue) => !oldInspection.issues.includes(issue)),
    // A hook's script can change while its command does not, so files that may run are listed first.
    `${formatCount(changed.length, 'file')} changed: ${formatNameList(changed.toSorted((a, b) => Number(a.endsWith('.md')) - Number(b.endsWith('.md'))))}`,
    formatTokenCost(newInspection.tokens, newInspection.components) +
      (oldInspection.tokens === newInspection.tokens ? '' : ` It was ${oldInspection.tokens}.`),
  ]
  const versions =
    before.version === after.version ? [after.version] : [before.version ?? 'unversioned', '→', after.version]
  return [escapePluginText([after.id, ...versions].join(' ').trim()), ...lines.map((line) => `  ${line}`)]
}

/** Also returns a line for each problem that disables one of the plugin's components. */
async function inspectWithIssues(project: Project, plugin: Plugin): Promise<Inspection & { issues: string[] }> {
  const issues = new Set<string>()
  const report: Report = (issue) => {
    if (issue.kind !== 'broken' && issue.kind !== 'unsupported' && !issue.weakensGuard) return
    issues.add(`Problem: ${escapePluginText(formatDiagnostic(issue).replaceAll(`${plugin.root}/`, ''))}`)
  }
  readPlugin(plugin, report)
  return { ...(await inspectComponents(project, plugin, report)), issues: [...issues] }
}

function formatNameList(names: string[]): string {
  const more = names.length > MAX_NAMES ? [`and ${names.length - MAX_NAMES} more`] : []
  return escapePluginText([...names.slice(0, MAX_NAMES), ...more].join(', ')) || 'none'
}

function formatProvenance({ from, commit, digest }: Provenance): string {
  const parts = [from, commit && `commit ${commit.slice(0, 12)}`, digest && shortenDigest(digest)].filter(Boolean)
  return parts.length > 0 ? `From: ${escapePluginText(parts.join(', '))}` : ''
}

function formatTokenCost(tokens: number, components: PluginComponent[]): string {
  const mayAddMore = components.some(
    ({ kind }) => kind === 'Hook' || kind === 'MCP server' || kind === 'In-process code',
  )
  return `Tokens: about ${tokens} in each request${mayAddMore ? ', plus whatever its hooks, servers or code add' : ''}.`
}
