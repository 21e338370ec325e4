import type { Argument, Command, Option } from 'commander'

/**
 * Candidate words with descriptions, or the kind of path that the shell should complete itself. Installed completion
 * scripts read the `kind` values.
 */
export type Suggestions = { kind: 'words'; words: [word: string, note: string][] } | { kind: 'files' | 'folders' }

/** The parser state after a prefix of the command line. */
interface ParserState {
  command: Command
  /** The number of positional arguments so far. */
  argumentCount: number
  /** The option that would consume the next word. */
  flag?: Option | undefined
  /** Whether that option requires a value, even one that starts with a dash. */
  isValueRequired?: boolean
  /** After `--`. */
  isLiteral?: boolean
}

/**
 * Returns completions for the last of `words`, the arguments after `reins`. They are derived from the commander
 * definitions, so they cannot drift. `loadSubcommand` adds a subcommand's definition.
 */
export async function suggestCompletions(
  program: Command,
  words: string[],
  loadSubcommand: (command: Command) => Promise<void>,
): Promise<Suggestions> {
  let state: ParserState = { command: program, argumentCount: 0 }
  for (const word of words.slice(0, -1)) {
    const next = advanceParser(state, word)
    if (next.command !== state.command && state.command === program) await loadSubcommand(next.command)
    state = next
  }
  const currentWord = words.at(-1) ?? ''
  // In `--flag=value`, each shell's script keeps the part before the value.
  const [, name, value] = /^(--[^=]+)=(.*)/s.exec(currentWord) ?? []
  const all =
    name && !state.isLiteral ? suggestValues(findOption(state.command, name)) : listCandidates(state, currentWord)
  if (all.kind !== 'words') return all
  return { kind: 'words', words: all.words.filter(([word]) => word.startsWith(value ?? currentWord)) }
}

function advanceParser(
  { command, argumentCount, flag, isValueRequired, isLiteral }: ParserState,
  word: string,
): ParserState {
  if (isLiteral) return { command, argumentCount: argumentCount + 1, isLiteral }
  if (flag && (isValueRequired || !word.startsWith('-')))
    return { command, argumentCount, flag: flag.variadic ? flag : undefined }
  if (word === '--') return { command, argumentCount, isLiteral: true }
  if (word.startsWith('-')) {
    const option = findOption(command, word)
    return option?.required || option?.optional
      ? { command, argumentCount, flag: option, isValueRequired: option.required }
      : { command, argumentCount }
  }
  const subcommand = command.commands.find((other) => [other.name(), ...other.aliases()].includes(word))
  return subcommand && argumentCount === 0
    ? { command: subcommand, argumentCount: 0 }
    : { command, argumentCount: argumentCount + 1 }
}

function listCandidates(
  { command, argumentCount, flag, isValueRequired, isLiteral }: ParserState,
  currentWord: string,
): Suggestions {
  const help = command.createHelp()
  if (currentWord.startsWith('-') && !isValueRequired && !isLiteral) {
    const options = help.visibleOptions(command)
    const words = options.flatMap((one) =>
      listOptionNames(one).map((word): [string, string] => [word, one.description]),
    )
    return { kind: 'words', words }
  }
  if (flag) return suggestValues(flag)
  const subcommands = argumentCount === 0 && !isLiteral ? help.visibleCommands(command) : []
  if (subcommands.length > 0) return { kind: 'words', words: subcommands.map((one) => [one.name(), one.description()]) }
  const last = command.registeredArguments.at(-1)
  return suggestValues(command.registeredArguments[argumentCount] ?? (last?.variadic ? last : undefined))
}

const listOptionNames = ({ short, long }: Option): string[] => [short, long].filter((word) => word !== undefined)

const findOption = (command: Command, word: string): Option | undefined =>
  command.options.find((option) => listOptionNames(option).includes(word))

/** The placeholder in the help text, such as `<dir>`, determines whether the value is a path. */
function suggestValues(parameter: Option | Argument | undefined): Suggestions {
  const name = parameter && ('flags' in parameter ? /[<[].*/.exec(parameter.flags)?.[0] : parameter.name())
  if (/\b(dirs?|directory)\b/.test(name ?? '')) return { kind: 'folders' }
  if (/\b(files?|paths?|source|command|args)\b/.test(name ?? '')) return { kind: 'files' }
  return { kind: 'words', words: (parameter?.argChoices ?? []).map((choice) => [choice, '']) }
}
