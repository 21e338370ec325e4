import { delimiter, resolve } from 'node:path'
import { findExecutables, readTextOrReport } from '@reins/base'
import { expandAliases, isShellBuiltin, listCommandNames } from '@reins/compat/shell'
import { getCommandPath, listEnvironmentFiles } from '../../command-environment.ts'
import { getScopeCwd, type PermissionScope } from '../../scope.ts'
import { getUserFunction, type UserFunction } from './functions.ts'
import { getShellSnapshot, type ShellSnapshot } from './snapshot.ts'

const MAX_ALIAS_EXPANSIONS = 1000
/** The Bash tool runs this command itself. */
const EMULATED_COMMAND = /^apply_?patch$/
/** Text that may put another program on PATH, or define a function. */
const MAY_CHANGE_LOOKUP = /\bPATH\+?=|\b(?:source|eval|function)\s|(?:^|[\s;&|(])\.\s|\(\)/

/** A command, with the meaning that the user's start-up files give to its names. */
export interface ResolvedCommand {
  /** The command as it was written. */
  source: string
  /** The command with its aliases expanded. */
  expanded: string
  /**
   * The text that runs: `expanded`, or `source` if PATH may change before an alias is reached. Each alias is then
   * defined as a function, so that a program of that name takes precedence.
   */
  executed: string
  /** The aliases that were expanded, with their text. */
  aliases: Map<string, string>
  functions: UserFunction[]
  /** The aliases and functions that the command only asks about, as with `command -v`. */
  queriedNames: string[]
  /** The names that are neither builtins nor on PATH, nor defined by the start-up files. */
  missingNames: string[]
  /** Undefined if the command did not need the start-up files. */
  snapshot?: ShellSnapshot
}

/** Returns `source` as a command in which no name has a definition of the user's. */
export const toLiteralCommand = (source: string): ResolvedCommand => ({
  source,
  expanded: source,
  executed: source,
  aliases: new Map(),
  functions: [],
  queriedNames: [],
  missingNames: [],
})

/** Reads the user's start-up files only if `source` names something that is neither a builtin nor on PATH. */
export async function resolveCommand(source: string, scope: PermissionScope): Promise<ResolvedCommand> {
  const names = listCommandNames(source)
  const ownNames = new Set(names.filter(({ role }) => role === 'definition').map(({ name }) => name))
  const directories = getCommandPath(scope).split(delimiter)
  const env = { PATH: directories.map((directory) => resolve(getScopeCwd(scope), directory)).join(delimiter) }
  const lookups = new Map<string, boolean>()
  const isUnknown = (name: string): boolean =>
    lookups.getOrInsertComputed(
      name,
      () =>
        !isShellBuiltin(name) &&
        !EMULATED_COMMAND.test(name) &&
        !ownNames.has(name) &&
        findExecutables(name, env).length === 0,
    )
  if (!names.some(({ name }) => isUnknown(name))) return toLiteralCommand(source)

  const snapshot = await getShellSnapshot(scope)
  const aliases = new Map<string, string>()
  let expansionCount = 0
  const expanded = expandAliases(source, (name) => {
    const text = snapshot.aliases.get(name)
    if (text === undefined || !isUnknown(name) || ++expansionCount > MAX_ALIAS_EXPANSIONS) return undefined
    aliases.set(name, text)
    return text
  })
  const unknownNames = listCommandNames(expanded).filter(({ name }) => isUnknown(name))
  const listNames = (role: string): string[] => [
    ...new Set(unknownNames.filter((each) => each.role === role).map(({ name }) => name)),
  ]
  const functions = listNames('call')
    .filter((name) => snapshot.functions.has(name))
    .map((name) => getUserFunction(name, snapshot, isUnknown))
  // An alias that calls a function of its own name cannot be a function too.
  const mayChangeLookup = (): boolean =>
    !functions.some(({ name }) => aliases.has(name)) &&
    [expanded, ...listEnvironmentFiles(scope).map((file) => readTextOrReport(file, () => {}) ?? '')].some((text) =>
      MAY_CHANGE_LOOKUP.test(text),
    )
  return {
    source,
    expanded,
    executed: aliases.size > 0 && mayChangeLookup() ? source : expanded,
    aliases,
    functions,
    queriedNames: listNames('query').filter((name) => snapshot.functions.has(name) || snapshot.aliases.has(name)),
    missingNames: listNames('call').filter((name) => !snapshot.functions.has(name)),
    snapshot,
  }
}
