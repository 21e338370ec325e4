import { createInterface } from 'node:readline'
import type { Context } from '@deepseek-ai/cordis'
import { print, printWarning, UserError } from '@reins/base'
import { formatDiagnostic } from '@reins/compat/diagnostics'
import { type Flags, type Launch, Project, toLaunchOptions } from '@reins/config'
import * as mcp from '@reins/mcp/subcommands'
import { type Command, Option } from 'commander'
import { addFlags, createProjectFlags } from '../arguments/flags.ts'
import { toBootOptions } from '../boot-options.ts'
import { withHarness } from '../harness.ts'
import { readSecret } from '../read-line.ts'
import { withShutdownSignal } from '../shutdown.ts'

interface AddFlags extends mcp.ServerFlags {
  scope: mcp.Scope
  clientSecret?: boolean
}

export const createScopeOption = (): Option =>
  new Option('-s, --scope <scope>', 'configuration scope').choices(['local', 'project', 'user'])

export function defineCommand(command: Command, launch: Launch): void {
  const getFlags = (): Flags => command.optsWithGlobals()
  const openProject = (): Project => new Project(toLaunchOptions(launch, getFlags()))
  const addServerCommand = (name: string, description: string): Command =>
    command.command(name).description(description).argument('<name>')

  /** Plugins also provide MCP servers, so any command that looks at all servers must boot the harness. */
  async function printWithHarness(work: (ctx: Context, project: Project) => Promise<string>): Promise<void> {
    const project = openProject()
    try {
      print(await withHarness(toBootOptions(launch, getFlags(), 'headless'), (ctx) => work(ctx, project)))
    } finally {
      const issues = project.diagnostics.filter(({ kind }) => kind === 'broken' || kind === 'repaired')
      for (const issue of issues) printWarning(formatDiagnostic(issue))
    }
  }

  async function addServer(name: string, definition: unknown, { scope, clientSecret }: AddFlags): Promise<void> {
    const secret = clientSecret
      ? launch.env['MCP_CLIENT_SECRET'] || (await readSecret('OAuth client secret'))
      : undefined
    if (secret === '')
      throw new UserError('usage', '--client-secret requires a secret: enter it, or set MCP_CLIENT_SECRET.')
    print(await mcp.addServer(openProject(), scope, name, definition, secret))
  }

  addServerCommand('add', 'add a server by URL, or by command after "--"')
    .argument('<command-or-url>')
    .argument('[args...]')
    .addOption(createScopeOption().default('local'))
    .addOption(new Option('-t, --transport <kind>', 'transport type').choices(['stdio', 'http', 'sse']))
    .option('-e, --env <NAME=value...>', 'environment variables for the server')
    .option('-H, --header <headers...>', 'HTTP headers, as "Name: value"')
    .option('--client-id <id>', 'OAuth client ID')
    .option('--client-secret', 'prompt for the OAuth client secret, or read MCP_CLIENT_SECRET')
    .option('--callback-port <port>', 'fixed port for the OAuth redirect')
    .action((name: string, target: string, args: string[], options: AddFlags) =>
      addServer(name, mcp.buildDefinition(target, args, options), options),
    )
  addServerCommand('add-json', 'add a server from a JSON definition')
    .argument('<json>')
    .addOption(createScopeOption().default('local'))
    .option('--client-secret', 'prompt for the OAuth client secret, or read MCP_CLIENT_SECRET')
    .action((name: string, json: string, options: AddFlags) => addServer(name, mcp.parseDefinition(json), options))
  command
    .command('add-from-claude-desktop')
    .description('import servers from Claude Desktop')
    .addOption(createScopeOption().default('local'))
    .action(async ({ scope }: AddFlags) => print(await mcp.importFromDesktop(openProject(), scope)))
  command
    .command('list')
    .description('list servers and check their connections')
    .action(() => printWithHarness(mcp.listServers))
  addServerCommand('get', 'show a server and check its connection').action((name: string) =>
    printWithHarness((ctx, project) => mcp.showServer(ctx, project, name)),
  )
  addServerCommand('remove', 'remove a server')
    .addOption(createScopeOption())
    .action(async (name: string, { scope }: Partial<AddFlags>) =>
      print(await mcp.removeServer(openProject(), name, scope)),
    )
  command
    .command('approve')
    .description('approve a server from .mcp.json')
    .argument('[name]')
    .option('--all', 'approve all pending servers')
    .action((name: string | undefined, { all = false }: { all?: boolean }) => {
      if (all === (name !== undefined)) throw new UserError('usage', 'Specify either a server name or --all.')
      return printWithHarness((ctx, project) =>
        name === undefined ? mcp.approvePending(ctx, project) : mcp.approveServer(ctx, project, name),
      )
    })
  command
    .command('reset-project-choices')
    .description('reset approvals and rejections of .mcp.json servers')
    .action(async () => print(await mcp.resetChoices(openProject())))
  addServerCommand('login', 'sign in to a server')
    .option('--no-browser', 'print the URL without opening a browser')
    .action((name: string, { browser }: { browser: boolean }) =>
      printWithHarness((ctx, project) =>
        mcp.logIn(ctx, project, name, (url, signal) => {
          if (browser) mcp.openInBrowser(url, project.env)
          return promptForRedirectUrl(url, signal)
        }),
      ),
    )
  addServerCommand('logout', 'sign out of a server').action((name: string) =>
    printWithHarness((ctx, project) => mcp.logOut(ctx, project, name)),
  )
  const serve = command.command('serve').description('serve the built-in tools to an MCP client on stdio')
  addFlags(serve, createProjectFlags())
  serve.action(async () => {
    const flags: Flags = serve.optsWithGlobals()
    const options = toLaunchOptions(launch, flags)
    const { serveTools } = await import('@reins/mcp/serve')
    await withShutdownSignal((shutdownSignal) =>
      withHarness(toBootOptions(launch, flags, 'headless'), (ctx) => serveTools(ctx, options, shutdownSignal)),
    )
  })
}

async function promptForRedirectUrl(url: string, signal: AbortSignal): Promise<string> {
  printWarning(`Sign in at:\n${url}\nIf your browser cannot reach this machine, paste the URL that it redirects to.`)
  for await (const line of createInterface({ input: process.stdin, signal })) if (line.trim()) return line
  return ''
}
