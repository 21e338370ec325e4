import { formatCount, print, printJson, UserError } from '@reins/base'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import { type Launch, resolveLaunchPath } from '@reins/config'
import * as plugins from '@reins/marketplace/subcommands'
import { formatCommandResult } from '@reins/runtime'
import { type Command, Option } from 'commander'
import { composeLayers } from '../boot/layers.ts'
import { loadBuiltInProfile } from '../boot/profile.ts'
import { createConsentContext } from './plugin-consent.ts'

interface Flags extends plugins.InitOptions {
  scope?: plugins.Scope
  config?: string[]
  profile?: string
  keepData?: boolean
  prune?: boolean
  dryRun?: boolean
  all?: boolean
  json?: boolean
  available?: boolean
  strict?: boolean
}

/** Returns the text to print, unless the action has already printed its output. */
type Action = (context: plugins.ConsentContext, words: string[], flags: Flags) => Promise<string | void> | string | void

type ActionWrapper = (action: Action) => (this: Command) => Promise<void>

const createScopeOption = (): Option =>
  new Option('-s, --scope <scope>', 'settings scope to modify').choices(plugins.SCOPES)
const createYesOption = (): Option => new Option('-y, --yes', 'accept code that runs inside Reins without prompting')
const createProfileOption = (): Option =>
  new Option('--profile <name>', 'profile to manage dsh plugins in (add, remove, update, why)')
const createJsonOption = (): Option => new Option('--json', 'output as JSON')

export function defineCommand(command: Command, launch: Launch): void {
  const wrapAction: ActionWrapper = (action) =>
    async function (this: Command): Promise<void> {
      const text = await action(createConsentContext(launch, this), this.args, this.optsWithGlobals())
      if (text) print(text)
    }
  definePluginCommands(command, wrapAction)
  defineAuthoringCommands(command, wrapAction)
  defineMarketplaceCommands(
    command.command('marketplace').alias('market').description('manage marketplaces'),
    wrapAction,
  )
}

function definePluginCommands(command: Command, wrapAction: ActionWrapper): void {
  command.addOption(createProfileOption())
  command
    .command('list')
    .alias('ls')
    .description('list installed plugins')
    .addOption(createJsonOption())
    .option('--available', 'include plugins available from marketplaces')
    .action(wrapAction(listPlugins))
  command
    .command('install <plugin>')
    .alias('i')
    .description('install NAME or NAME@MARKETPLACE')
    .addOption(createScopeOption())
    .addOption(createYesOption())
    .option('--config <key=value>', 'set a plugin option (repeatable)', (pair, pairs: string[] = []) => [
      ...pairs,
      pair,
    ])
    .action(wrapAction((context, [name = ''], flags) => plugins.installPlugin(context, name, flags)))
  command
    .command('inspect <plugin>')
    .alias('details')
    .description('show the components of a plugin or plugin directory')
    .action(wrapAction((context, [name = '']) => plugins.inspectPlugin(context, name)))
  command
    .command('uninstall <plugin>')
    .aliases(['remove', 'rm'])
    .description('remove a plugin and its data')
    .addOption(createProfileOption())
    .addOption(createScopeOption())
    .addOption(createYesOption().hideHelp())
    .option('--keep-data', 'keep its data and options')
    .option('--prune', 'also remove its unused dependencies')
    .action(wrapAction(uninstallPlugin))
  command
    .command('enable <plugin>')
    .description('enable a plugin')
    .addOption(createScopeOption())
    .action(wrapAction(({ project }, [name = ''], flags) => plugins.enablePlugin(project, name, flags.scope)))
  command
    .command('disable [plugin]')
    .description('disable a plugin')
    .addOption(createScopeOption())
    .option('-a, --all', 'disable all plugins')
    .action(wrapAction(disablePlugin))
  command
    .command('update [plugin]')
    .description('update one plugin, or all plugins')
    .addOption(createProfileOption())
    .addOption(createScopeOption().hideHelp())
    .addOption(createYesOption())
    .action(wrapAction(updatePlugins))
  command
    .command('configure <plugin> [key=value...]')
    .description('set plugin options')
    .action(wrapAction((context, [name = '', ...pairs]) => plugins.configurePlugin(context, name, pairs)))
  command
    .command('prune')
    .alias('autoremove')
    .description('remove unused dependencies')
    .addOption(createYesOption().hideHelp())
    .option('--dry-run', 'list them without removing')
    .action(wrapAction((context, _, flags) => plugins.prunePlugins(context, flags)))
  command
    .command('add <package>')
    .description('add a dsh plugin to a profile')
    .addOption(createProfileOption())
    .addOption(createYesOption())
    .action(
      wrapAction(async (context, [spec = ''], flags) =>
        plugins.changeProfile(context, await resolveProfile(flags), 'add', spec),
      ),
    )
  command
    .command('why <package>')
    .description('explain why a package is installed in a profile')
    .addOption(createProfileOption())
    .action(
      wrapAction(async (context, [spec = ''], flags) =>
        plugins.explainPackage(context, await resolveProfile(flags), spec),
      ),
    )
}

function defineAuthoringCommands(command: Command, wrapAction: ActionWrapper): void {
  command
    .command('init [directory]')
    .alias('new')
    .description('create a TypeScript plugin, named after its directory')
    .option('--description <text>', 'description in the manifest')
    .option('--author <name>', 'author name (default: git config user.name)')
    .option('--author-email <email>', 'author email (default: git config user.email)')
    .addOption(new Option('--with <components...>', 'also create these components').choices(plugins.COMPONENT_NAMES))
    .addOption(new Option('-f, --force', 'ignored: existing files are never overwritten').hideHelp())
    .action(wrapAction((context, [directory = '.'], flags) => plugins.initPlugin(context, directory, flags)))
  command
    .command('types [directory]')
    .description("update a plugin's copy of the @reins/core type declarations")
    .action(wrapAction((context, [directory = '.']) => plugins.updatePluginTypes(context, directory)))
  command
    .command('validate [path]')
    .description('validate a plugin or marketplace')
    .option('--strict', 'treat warnings as errors')
    .action(wrapAction(validatePlugin))
}

function defineMarketplaceCommands(command: Command, wrapAction: ActionWrapper): void {
  command
    .command('add <source>')
    .description('add a marketplace from owner/repo, a git URL, a directory or a JSON URL')
    .addOption(createScopeOption())
    .addOption(new Option('--sparse <paths...>', 'ignored: the latest commit is always fetched in full').hideHelp())
    .action(wrapAction((context, [source = ''], flags) => plugins.addMarketplace(context, source, flags.scope)))
  command
    .command('list')
    .alias('ls')
    .description('list marketplaces')
    .addOption(createJsonOption())
    .action(wrapAction(listMarketplaces))
  command
    .command('update [name]')
    .description('update one marketplace, or all marketplaces')
    .action(wrapAction((context, [name]) => plugins.updateMarketplaces(context, name)))
  command
    .command('remove <name>')
    .alias('rm')
    .description('remove a marketplace and uninstall its plugins')
    .addOption(createScopeOption())
    .action(wrapAction((context, [name = ''], flags) => plugins.removeMarketplace(context, name, flags.scope)))
}

const listPlugins: Action = ({ project }, _, flags) => {
  const installed = plugins.listInstalled(project)
  const available = flags.available ? plugins.listAvailable(project) : undefined
  if (flags.json) return printJson(available ? { installed, available } : installed, 2)
  const tables = [plugins.createPluginTable(installed), ...(available ? [plugins.createAvailableTable(available)] : [])]
  return tables.map((table) => formatCommandResult(table).text).join('\n\n')
}

const listMarketplaces: Action = ({ project }, _, flags) =>
  flags.json
    ? printJson(plugins.listMarketplaces(project), 2)
    : formatCommandResult(plugins.createMarketplaceTable(project)).text

const uninstallPlugin: Action = async (context, [name = ''], flags) => {
  if (flags.profile !== undefined) return plugins.changeProfile(context, await resolveProfile(flags), 'remove', name)
  print(await plugins.uninstallPlugin(context.project, name, flags))
  return flags.prune ? plugins.prunePlugins(context, {}) : undefined
}

const disablePlugin: Action = ({ project }, [name], flags) => {
  if ((name === undefined) !== Boolean(flags.all))
    throw new UserError('usage', 'Specify either a plugin name or --all.')
  return name === undefined ? plugins.disableAllPlugins(project) : plugins.disablePlugin(project, name, flags.scope)
}

const updatePlugins: Action = async (context, [name], flags) =>
  flags.profile === undefined
    ? plugins.updatePlugins(context, name)
    : plugins.changeProfile(context, await resolveProfile(flags), 'update', name ?? '')

async function validatePlugin(
  { project }: plugins.ConsentContext,
  [path = '.']: string[],
  { strict }: Flags,
): Promise<string> {
  const issues = await plugins.validatePluginPath(project, resolveLaunchPath(project.options, path))
  const errorCount = issues.filter(({ kind }) => kind === 'broken').length
  if (errorCount > 0 || (strict && issues.length > 0)) process.exitCode = 1
  const lines = issues.map((issue) => `${issue.kind === 'broken' ? 'error' : 'warning'}: ${formatDiagnostic(issue)}`)
  return [...lines, `${formatCount(errorCount, 'error')}, ${formatCount(issues.length - errorCount, 'warning')}.`].join(
    '\n',
  )
}

async function resolveProfile({ profile: name }: Flags): Promise<plugins.Profile> {
  if (name === undefined) {
    throw new UserError(
      'usage',
      'A dsh plugin requires --profile, such as tui or headless. For a marketplace plugin, use `reins plugin install`.',
    )
  }
  const { layers } = await loadBuiltInProfile(name)
  return { name, composeRows: (manifest) => composeLayers(layers, manifest === undefined ? [] : [manifest]).rows }
}
