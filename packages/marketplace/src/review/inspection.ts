import { basename, relative } from 'node:path'
import { getErrorMessage, getMarkdownStem, listDirectory, readMarkdown } from '@reins/base'
import { estimateTokens, findFilesRecursively, formatListingLine, loadPluginDefinitions } from '@reins/catalog'
import type { Report } from '@reins/compat/diagnostics'
import { type Handler, parseHooks } from '@reins/compat/hooks'
import { parseOutputStyle } from '@reins/compat/instructions'
import { isRecord } from '@reins/compat/json'
import { parseLanguageServers } from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import type { LoaderEntry } from '@reins/runtime/boot'
import { extractHooks } from '../load/components.ts'
import { flattenRows, readPatchRows } from '../load/patch.ts'
import type { Plugin } from '../load/plugin.ts'
import { hasNpmLockFile } from '../store/digest.ts'
import { createFileReporter } from '../store/json.ts'

/** The maximum length of a description in the model's listing. */
const MAX_LISTING_LENGTH = 1536

/** One component of a plugin. */
export interface PluginComponent {
  kind:
    | 'In-process code'
    | 'Hook'
    | 'MCP server'
    | 'Language server'
    | 'Executable'
    | 'Pre-approved tool'
    | 'Workflow'
    | 'Packages'
    | 'Main agent'
    | 'Output style'
    | 'Skill'
    | 'Agent'
    | 'Option'
    | 'Requires'
    | 'Unsupported'
  text: string
}

export interface Inspection {
  components: PluginComponent[]
  /** An estimate of the tokens that its listings and a forced output style add to each request. */
  tokens: number
}

const toComponents = (kind: PluginComponent['kind'], texts: string[]): PluginComponent[] =>
  texts.map((text) => ({ kind, text }))

/** Lists a plugin's components without running any. Diagnostics go to `report`. */
export async function inspectComponents(project: Project, plugin: Plugin, report: Report): Promise<Inspection> {
  const { name, root, paths, configs } = plugin
  const { skills, agents } = await loadPluginDefinitions(
    project,
    { name, ...paths, variables: { CLAUDE_PLUGIN_ROOT: root } },
    report,
  )
  const styles = await readOutputStyles(plugin, report)
  const listed = [...skills.filter(({ isForModel }) => isForModel), ...agents].map((each) =>
    formatListingLine(each, MAX_LISTING_LENGTH),
  )
  const forced = styles.flatMap(({ isForced, prompt }) => (isForced ? prompt : []))
  const workflows = paths.workflows.flatMap((path) => findFilesRecursively(path, '.js', { report }))
  const options = plugin.options.map(({ key, isSensitive, isRequired }) =>
    [key, isRequired && '(required)', isSensitive && '(secret)'].filter(Boolean).join(' '),
  )
  return {
    tokens: estimateTokens([...listed, ...forced].join('\n')),
    components: [
      ...toComponents('In-process code', describeCode(plugin, report)),
      ...configs.hooks.flatMap((config) =>
        listHookComponents(extractHooks(config), '', createFileReporter(config.file, report)),
      ),
      ...skills.flatMap((skill) =>
        listHookComponents(skill.hooks, ` (with ${skill.name})`, createFileReporter(skill.file, report)),
      ),
      ...configs.mcpServers.flatMap(({ data }) => toComponents('MCP server', describeServers(data))),
      ...configs.lspServers.flatMap(({ file, data }) =>
        toComponents(
          'Language server',
          parseLanguageServers(data, createFileReporter(file, report)).map(({ name: server, command, args, env }) =>
            formatServer(server, { command, args, ...(Object.keys(env).length > 0 && { env }) }),
          ),
        ),
      ),
      ...toComponents('Executable', plugin.bin === undefined ? [] : listDirectory(plugin.bin)),
      ...skills.flatMap((skill) =>
        toComponents(
          'Pre-approved tool',
          skill.allowedTools.map((rule) => `${rule} (with ${skill.name})`),
        ),
      ),
      ...toComponents(
        'Workflow',
        workflows.map(({ path }) => relative(root, path)),
      ),
      ...toComponents('Packages', hasNpmLockFile(root) ? ['from its npm lock file, without install scripts'] : []),
      ...toComponents('Main agent', plugin.agent === undefined ? [] : [plugin.agent]),
      ...toComponents(
        'Output style',
        styles.map(({ label, isForced }) => (isForced ? `${label} (always on)` : label)),
      ),
      ...toComponents(
        'Skill',
        skills.map((skill) => skill.name),
      ),
      ...toComponents(
        'Agent',
        agents.map((agent) => agent.name),
      ),
      ...toComponents('Option', options),
      ...toComponents(
        'Requires',
        plugin.dependencies.map((dependency) => [dependency.name, dependency.range].filter(Boolean).join(' ')),
      ),
      ...toComponents('Unsupported', plugin.unsupported),
    ],
  }
}

function describeCode({ patch }: Plugin, report: Report): string[] {
  if (patch === undefined) return []
  try {
    return flattenRows(readPatchRows(patch)).map(describeRow)
  } catch (error) {
    report({ kind: 'broken', message: getErrorMessage(error) })
    return [`${basename(patch)}, which cannot be read`]
  }
}

/** Formats a plugin entry as its module name, followed by its other fields. */
export function describeRow({ id: _id, name, group, config, ...rest }: LoaderEntry): string {
  const fields = { ...rest, ...(!group && config !== undefined && { config }) }
  const json = JSON.stringify(fields, (_key, value) =>
    isRecord(value) && '__jsExpr' in value ? `!!js ${String(value['__jsExpr'])}` : value,
  )
  return json === '{}' ? name : `${name} ${json}`
}

function listHookComponents(raw: unknown, suffix: string, report: Report): PluginComponent[] {
  if (raw === undefined) return []
  const { hooks, issues } = parseHooks(raw)
  for (const { path: _path, ...problem } of issues) report(problem)
  const lines = hooks.map(
    ({ event, matcher, handler }) => `${[event, matcher].join(' ').trim()}${suffix}: ${describeHandler(handler)}`,
  )
  return toComponents('Hook', lines)
}

/** Formats a hook handler in full, because the user must review it. */
function describeHandler(handler: Handler): string {
  if (handler.type === 'command') return [handler.command, ...(handler.args ?? []).map(quoteArgument)].join(' ')
  const { type, timeout: _timeout, statusMessage: _message, ...fields } = handler
  return `${type} ${JSON.stringify(fields)}`
}

function describeServers(data: Record<string, unknown>): string[] {
  const { mcpServers, ...others } = data
  const servers = [...Object.entries(others), ...(isRecord(mcpServers) ? Object.entries(mcpServers) : [])]
  // A server that is itself named `mcpServers` is ambiguous, so both interpretations are shown.
  const isServer = isRecord(mcpServers) && typeof (mcpServers['command'] ?? mcpServers['url']) === 'string'
  return [...servers, ...(isServer ? [['mcpServers', mcpServers] as const] : [])].flatMap(([name, fields]) =>
    isRecord(fields) ? formatServer(name, fields) : [],
  )
}

function formatServer(name: string, { command, args, url, type: _type, ...rest }: Record<string, unknown>): string {
  const words = [command, args, url].flat().flatMap((value) => (value === undefined ? [] : quoteArgument(value)))
  return `${name}: ${[...words, ...(Object.keys(rest).length > 0 ? [JSON.stringify(rest)] : [])].join(' ')}`
}

const quoteArgument = (value: unknown): string =>
  typeof value === 'string' && /^[^\s"']+$/.test(value) ? value : JSON.stringify(value)

async function readOutputStyles(
  { paths }: Plugin,
  report: Report,
): Promise<{ label: string; isForced: boolean; prompt: string }[]> {
  const styles = []
  for (const { path } of paths.outputStyles.flatMap((directory) =>
    findFilesRecursively(directory, '.md', { report }),
  )) {
    const style = await parseOutputStyle(
      readMarkdown(path, report) ?? '',
      getMarkdownStem(path),
      createFileReporter(path, report),
    )
    if (style) styles.push({ label: style.name, isForced: style.isForced ?? false, prompt: style.text })
  }
  return styles
}
