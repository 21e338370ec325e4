import { VERSION } from '@reins/base'
import { type Flags, type Launch, throwUnsupported, UNSUPPORTED_FLAGS, UNSUPPORTED_SUBCOMMANDS } from '@reins/config'
import { Command, Option } from 'commander'
import { runDefaultAction } from './start.ts'
import { SUBCOMMANDS } from './subcommands/index.ts'
import { addFlags, createProjectFlags, createRunFlags } from './arguments/flags.ts'
import { rejectSubcommandTypo } from './arguments/typo.ts'

export function createProgram(argv: string[], launch: Launch): Command {
  const program = new Command('reins')
    .description('A coding agent that runs your Claude Code project on any model.')
    .argument('[prompt...]')
    .version(VERSION, '-v, --version', 'show the version')
    .helpOption('-h, --help', 'show this help')
    // Omit the alias of the rule flags so that the help fits in 80 columns.
    .configureHelp({ minWidthToWrap: 24, optionTerm: ({ flags }) => flags.replace(/^--[\w-]+, /, '') })
    .enablePositionalOptions()
    .exitOverride()
    .action((words: string[], flags: Flags) => {
      if (argv.length === 1 && words[0]) rejectSubcommandTypo(words[0], listVisibleSubcommands(program))
      return runDefaultAction(launch, words, flags)
    })
  addFlags(program, { ...createRunFlags(), ...createProjectFlags() })
  addUnsupportedFlags(program)
  if (!isPrintModeInvocation(argv)) addSubcommands(program, launch)
  return program
}

const listVisibleSubcommands = (program: Command): string[] =>
  program
    .createHelp()
    .visibleCommands(program)
    .map((command) => command.name())

/**
 * With `-p`, a subcommand name is a prompt, as in `reins -p doctor`. A `-p` after `--` belongs to another command, such
 * as an MCP server.
 */
function isPrintModeInvocation(argv: string[]): boolean {
  const [first = ''] = argv
  if (Object.entries(SUBCOMMANDS).some(([name, { aliases }]) => name === first || aliases?.includes(first)))
    return false
  const ownArgs = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv
  return ownArgs.includes('-p') || ownArgs.includes('--print')
}

function addUnsupportedFlags(program: Command): void {
  for (const [reason, names] of UNSUPPORTED_FLAGS) {
    for (const name of names) {
      const flagName = name.length === 1 ? `-${name}` : `--${name}`
      program.addOption(new Option(`${flagName} [value]`).hideHelp())
      program.on(`option:${name}`, () => throwUnsupported(flagName, reason))
    }
  }
}

function addSubcommands(program: Command, launch: Launch): void {
  for (const [name, { summary, aliases = [], hidden = false }] of Object.entries(SUBCOMMANDS)) {
    program.command(name, { hidden }).aliases(aliases).description(summary)
  }
  for (const [, names] of UNSUPPORTED_SUBCOMMANDS) for (const name of names) program.command(name, { hidden: true })
  const loadSubcommand = async (command: Command): Promise<void> =>
    (await SUBCOMMANDS[command.name()]?.load())?.defineCommand(command, launch)
  program
    .command('__complete [words...]', { hidden: true })
    .action(async (words: string[]) =>
      (await import('./completions/print.ts')).printCompletions(program, words, loadSubcommand),
    )
  program.hook('preSubcommand', (_program, command) => {
    const unsupported = UNSUPPORTED_SUBCOMMANDS.find(([, names]) => names.includes(command.name()))
    if (unsupported) throwUnsupported(`reins ${command.name()}`, unsupported[0])
    return loadSubcommand(command)
  })
}
