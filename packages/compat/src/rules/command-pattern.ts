import { matchesWildcard } from './wildcard.ts'

/** The placeholder in a command's text for a value known only at run time, such as a variable. */
export const UNKNOWN = '\0'

const isFlag = (word: string): boolean => /^--?[^-]/.test(word)

/** `-rf` is `-r` and `-f`, and `--force=yes` is `--force`. */
const expandFlags = (words: string[]): string[] =>
  words
    .filter(isFlag)
    .flatMap((word) => (word.startsWith('--') ? [word, word.replace(/=[^]*/, '')] : word.slice(1).split('')))

/** The specifier of a Bash rule. */
export class CommandPattern {
  /** The text before the first wildcard. */
  readonly head: string
  readonly isExact: boolean
  readonly #pattern: string
  /** The pattern without a trailing wildcard word: its executable, flags and operands. */
  readonly #parts: { program: string; flags: string[]; operands: string[] }
  readonly #hasOperators: boolean

  constructor(specifier: string) {
    this.#pattern = specifier.endsWith(':*') ? `${specifier.slice(0, -2).trimEnd()} *` : specifier
    this.isExact = !this.#pattern.includes('*')
    this.head = this.isExact ? this.#pattern : this.#pattern.slice(0, this.#pattern.indexOf('*')).trimEnd()
    this.#hasOperators = /[|;&<>]/.test(specifier)
    const [program = '', ...words] = this.#pattern.replace(/ \*$/, '').split(/\s+/)
    this.#parts = { program, flags: expandFlags(words), operands: words.filter((word) => !isFlag(word)) }
  }

  matches(command: string): boolean {
    if (!command.startsWith(this.head)) return false
    const pattern = this.#pattern
    return matchesWildcard(pattern, command) || (pattern.endsWith(' *') && matchesWildcard(pattern, `${command} `))
  }

  /** Whether the pattern contains a shell operator, as `curl * | sh` does, and matches a part of `script`. */
  matchesAcrossCommands(script: string): boolean {
    if (!this.#hasOperators) return false
    const padOperators = (text: string): string => ` ${text.replace(/[|;&<>()\n]/g, ' $& ')} `.replace(/\s+/g, ' ')
    return matchesWildcard(`*${padOperators(this.#pattern).replaceAll(' * ', ' *')}*`, padOperators(script))
  }

  /** Whether the command could match at run time, or matches once its flags are reordered. */
  couldMatch(words: string[], text: string): boolean {
    const { program, operands } = this.#parts
    const isPartlyUnknown = text.includes(UNKNOWN)
    if (isPartlyUnknown && this.#couldMatchAfterExpansion(text)) return true
    if (words[0] !== program) return false
    const isCandidate = isPartlyUnknown || operands.every((word) => words.includes(word))
    return isCandidate && this.#matchesReordered(words.slice(1))
  }

  #couldMatchAfterExpansion(command: string): boolean {
    const known = command.slice(0, command.indexOf(UNKNOWN))
    const fixed = this.#pattern.replace(/\*[^]*/, '')
    return `${fixed} `.startsWith(known) || (!this.isExact && known.startsWith(fixed))
  }

  #matchesReordered(args: string[]): boolean {
    const isOpenEnded = this.#pattern.endsWith('*')
    const flags = expandFlags(args)
    const hasFlag = (flag: string): boolean => flags.some((other) => matchesWildcard(flag, other))
    if (!this.#parts.flags.every(hasFlag)) return false
    const operands = [...this.#parts.operands]
    for (const [index, word] of args.entries()) {
      if (isFlag(word) || word === '--') continue
      if (operands.length > 0 && word.includes(UNKNOWN)) return true
      if (word === operands[0]) operands.shift()
      else if (operands.length === 0) return isOpenEnded
      // A word after a flag may be that flag's value.
      else if (!isFlag(args[index - 1] ?? '')) return false
    }
    return operands.length === 0 && (isOpenEnded || flags.length === this.#parts.flags.length)
  }
}
