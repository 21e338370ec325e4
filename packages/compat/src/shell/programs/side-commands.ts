import { UNKNOWN } from '../../rules/index.ts'
import { splitGitCommand } from './git.ts'
import { getProgramName, ParsedOptions } from '../options.ts'
import type { WrappedCommand } from './wrappers.ts'

/** Returns the commands that a command runs in addition to its own work. */
export function listSideCommands(words: string[]): WrappedCommand[] {
  const program = getProgramName(words)
  const args = words.slice(1)
  const wrapStrictly = (inner: WrappedCommand['inner'], directory?: string): WrappedCommand => ({
    kind: 'strict',
    inner,
    directory,
  })
  switch (program) {
    case 'find':
      return listFindActions(args)
    case 'git':
      return listGitSideCommands(words).map((inner) => ({ kind: 'runner', inner }))
    case 'trap':
      return new ParsedOptions(args).operands
        .slice(0, -1)
        .slice(0, 1)
        .filter((text) => text !== '-')
        .map((text) => wrapStrictly(text, UNKNOWN))
    case 'source':
    case '.':
      return /^(?:\0$|\/dev\/|\/proc\/)/.test(new ParsedOptions(args).operands[0] ?? '') ? [wrapStrictly(UNKNOWN)] : []
    case 'mapfile':
    case 'readarray':
    case 'compgen':
      return new ParsedOptions(args).has('-C -W') ? [wrapStrictly(UNKNOWN)] : []
    case 'alias':
    case 'enable':
    case 'fc':
    case 'parallel':
      return args.length > 0 ? [wrapStrictly(UNKNOWN)] : []
    case 'hash':
      return new ParsedOptions(args).has('-p') ? [wrapStrictly(UNKNOWN)] : []
    default:
      return []
  }
}

const MAX_FIND_ACTIONS = 50

function listFindActions(args: string[]): WrappedCommand[] {
  const actions = [...args.entries()].filter(([, arg]) => /^-(?:exec|ok)(?:dir)?$/.test(arg))
  if (actions.length > MAX_FIND_ACTIONS) return [{ kind: 'strict', inner: UNKNOWN }]
  return actions.map(([index, action]) => {
    const rest = args.slice(index + 1)
    const end = rest.findIndex((word, position) => word === ';' || (word === '+' && rest[position - 1] === '{}'))
    const inner = rest.slice(0, end < 0 ? undefined : end).map((word) => word.replaceAll('{}', UNKNOWN))
    return { kind: 'plain', inner, directory: action.endsWith('dir') ? UNKNOWN : undefined }
  })
}

/** The git settings whose value is executed, or that include other config files. */
const GIT_EXECUTING_SETTINGS =
  /^(?:alias\.|include|pager\.|filter\.|credential\.|help\.autocorrect)|(?:pager|editor|command|cmd|external|textconv|fsmonitor|program|driver)=/i

function listGitSideCommands(words: string[]): WrappedCommand['inner'][] {
  const { options, command } = splitGitCommand(words)
  const [, subcommand, ...args] = command
  const settings = options.getValues('-c --config-env').filter((setting) => !/=(?:cat|true|false|)$/.test(setting))
  const getOperandsAfter = (word: string): string[] =>
    args.includes(word) ? new ParsedOptions(args.slice(args.indexOf(word) + 1), { isOrdered: true }).operands : []
  if (command.length < words.length)
    return settings.some((setting) => GIT_EXECUTING_SETTINGS.test(setting) || setting.startsWith(UNKNOWN))
      ? [UNKNOWN]
      : []
  if (subcommand === 'rebase') return new ParsedOptions(args, { valued: '-x --exec' }).getValues('-x --exec')
  if (subcommand === 'config')
    return args.some((arg) => /^alias\./i.test(arg)) && !args.includes('--get') ? [UNKNOWN] : []
  const inner =
    subcommand === 'bisect' ? getOperandsAfter('run') : subcommand === 'submodule' ? getOperandsAfter('foreach') : []
  return inner.length > 1 ? [inner] : inner
}
