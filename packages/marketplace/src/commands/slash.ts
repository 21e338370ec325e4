import { parseArgs } from 'node:util'
import { formatCount, getErrorMessage, resolvePath, stripControlCharacters, UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import type { CommandResult } from '@reins/runtime'
import { getPluginRegistry } from '../load/registry.ts'
import { configurePlugin, inspectPlugin, prunePlugins, updateMarketplaces, updatePlugins } from '../manage/actions.ts'
import type { ConsentContext } from '../manage/context.ts'
import { installPlugin } from '../manage/install.ts'
import { createMarketplaceTable, createPluginTable, listInstalled } from '../manage/listing.ts'
import { addMarketplace, removeMarketplace } from '../manage/marketplaces.ts'
import { uninstallPlugin } from '../manage/removal.ts'
import { disablePlugin, enablePlugin } from '../manage/enablement.ts'
import { type Scope, SCOPES } from '../settings.ts'
import { validatePluginPath } from '../review/validate.ts'
import { browsePlugins } from './browser.ts'
import type { PluginSession } from './session.ts'

const USAGE =
  'Use /plugin install|uninstall|enable|disable|update|inspect|configure NAME, /plugin list, or /plugin marketplace add|list|update|remove.'

const ALIASES: Record<string, string> = {
  i: 'install',
  ls: 'list',
  rm: 'remove',
  details: 'inspect',
  market: 'marketplace',
}

interface Request {
  /** The argument after the action. A path may contain spaces. */
  subject: string | undefined
  scope: Scope | undefined
  keepData: boolean | undefined
}

type Change = (context: ConsentContext, request: Request) => Promise<string>

function requireSubject({ subject }: Request): string {
  if (subject === undefined) throw new UserError('usage', USAGE)
  return subject
}

const uninstall: Change = ({ project }, request) => uninstallPlugin(project, requireSubject(request), request)

const CHANGES = new Map<string, Change>([
  ['install', (context, request) => installPlugin(context, requireSubject(request), request)],
  ['uninstall', uninstall],
  ['remove', uninstall],
  ['enable', ({ project }, request) => enablePlugin(project, requireSubject(request), request.scope)],
  ['disable', ({ project }, request) => disablePlugin(project, requireSubject(request), request.scope)],
  ['update', (context, { subject }) => updatePlugins(context, subject)],
  ['configure', (context, request) => configurePlugin(context, requireSubject(request), [])],
  ['prune', (context) => prunePlugins(context, {})],
  ['marketplace add', (context, request) => addMarketplace(context, requireSubject(request), request.scope)],
  ['marketplace update', (context, { subject }) => updateMarketplaces(context, subject)],
  ['marketplace remove', (context, request) => removeMarketplace(context, requireSubject(request), request.scope)],
])

export async function runPluginCommand(
  session: PluginSession,
  args: string,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { project } = session.conversation
  // Another Reins process may have installed a plugin since the last load.
  project.reload()
  const { action, request, enabledFilter } = parsePluginCommand(args)
  const change = CHANGES.get(action)
  if (change) return session.applyChange(signal, (context) => change(context, request))
  switch (action) {
    case 'help':
      return { kind: 'text', text: USAGE }
    case 'list':
      return createPluginTable(listInstalled(project).filter(({ enabled }) => enabled === (enabledFilter ?? enabled)))
    case 'marketplace':
    case 'marketplace list':
      return createMarketplaceTable(project)
    case 'inspect':
      return { kind: 'text', text: await inspectPlugin({ project, signal }, requireSubject(request)) }
    case 'validate': {
      const issues = await validatePluginPath(
        project,
        resolvePath(request.subject ?? '.', project.directory, project.paths.home),
      )
      const text = stripControlCharacters(issues.map(formatDiagnostic).join('\n')) || 'Validation passed.'
      return { kind: 'text', text, isError: issues.some(({ kind }) => kind === 'broken') }
    }
    default:
      if (action.startsWith('marketplace ')) throw new UserError('usage', USAGE)
      return browsePlugins(session, args, signal)
  }
}

export async function reloadPlugins(session: PluginSession): Promise<CommandResult> {
  await session.reload()
  const { skills, agents } = getCatalog(session.conversation).current
  const countPluginDefinitions = (definitions: readonly { plugin?: string | undefined }[]): number =>
    definitions.filter(({ plugin }) => plugin).length
  const { active } = getPluginRegistry(session.conversation.project)
  return {
    kind: 'text',
    text: `Reloaded ${formatCount(active.length, 'plugin')}, with ${formatCount(countPluginDefinitions(skills), 'skill')} and ${formatCount(countPluginDefinitions(agents), 'agent')}.`,
  }
}

function parsePluginCommand(line: string): { action: string; request: Request; enabledFilter: boolean | undefined } {
  const args = [...line.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word)
  const { values, positionals } = parseFlags(args)
  const scope = SCOPES.find((each) => each === values.scope)
  if (values.scope !== undefined && !scope)
    throw new UserError('usage', `Invalid scope: expected one of ${SCOPES.join(', ')}.`)
  const words = positionals.map((word) => (Object.hasOwn(ALIASES, word) ? ALIASES[word] : word))
  const length = words[0] === 'marketplace' ? 2 : 1
  return {
    action: words.slice(0, length).join(' '),
    request: { subject: positionals.slice(length).join(' ') || undefined, scope, keepData: values['keep-data'] },
    enabledFilter: values.enabled ?? (values.disabled ? false : undefined),
  }
}

function parseFlags(args: string[]): {
  values: { scope?: string; 'keep-data'?: boolean; enabled?: boolean; disabled?: boolean }
  positionals: string[]
} {
  const flag = { type: 'boolean' } as const
  try {
    const options = { scope: { type: 'string', short: 's' }, 'keep-data': flag, enabled: flag, disabled: flag } as const
    return parseArgs({ args, options, allowPositionals: true })
  } catch (cause) {
    throw new UserError('usage', `${getErrorMessage(cause).split('. ')[0]}. ${USAGE}`, { cause })
  }
}
