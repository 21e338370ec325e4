import { posix } from 'node:path'

/** Splits a whitespace-separated table. */
export const splitWords = (list = ''): string[] => list.split(/\s+/).filter(Boolean)

export const getProgramName = (words: string[]): string => posix.basename(words[0] ?? '').toLowerCase()

/** Whether a command names the standard executable, rather than a file in the project. */
export const isSystemProgram = ([name = '']: string[]): boolean => /^(?:(?:\/usr)?\/bin\/)?[^/A-Z]+$/.test(name)

/** Programs accept any prefix of a long flag as an abbreviation. */
const abbreviates = (arg: string, flag: string): boolean =>
  arg === flag || (arg.startsWith('--') && arg.length > 2 && flag.startsWith(arg))

/**
 * Whether any of `args` could be one of `flags`, regardless of its position and of how the other arguments are parsed.
 */
export function mentionsFlag(args: string[], flags: string | undefined): boolean {
  const isFlag = (arg: string, flag: string): boolean =>
    flag.length === 2 ? /^-\w/.test(arg) && arg.includes(flag.slice(1)) : abbreviates(arg.replace(/=[^]*/, ''), flag)
  return splitWords(flags).some((flag) => args.some((arg) => isFlag(arg, flag)))
}

export interface OptionSyntax {
  /** The flags that take a value. If any is listed, all must be. */
  valued?: string | undefined
  /** Short flags with an optional attached value. */
  joined?: string
  /** The first operand ends the flags. */
  isOrdered?: boolean
}

/**
 * Command-line arguments, parsed as getopt does. Node's `parseArgs` supports neither abbreviations nor optional
 * attached values.
 */
export class ParsedOptions {
  readonly flags: { name: string; value?: string | undefined }[] = []
  readonly operands: string[] = []
  /** An abbreviated flag may have consumed the next argument as its value. */
  isAmbiguous = false

  constructor(args: string[], syntax: OptionSyntax = {}) {
    const valued = splitWords(syntax.valued)
    const rest = args.values()
    for (const arg of rest) {
      if (arg === '--') this.operands.push(...rest)
      else if (!/^-./s.test(arg)) this.operands.push(arg, ...(syntax.isOrdered ? rest : []))
      else if (arg.startsWith('--')) this.#addLong(arg, valued, rest)
      else this.#addShort(arg, valued, splitWords(syntax.joined), rest)
    }
  }

  has(flags: string | undefined): boolean {
    return this.#findFlags(flags).length > 0
  }

  hasOnly(flags: string | undefined): boolean {
    const known = splitWords(flags)
    return this.flags.every(({ name }) => known.includes(name))
  }

  getValues(flags: string | undefined): string[] {
    return this.#findFlags(flags).flatMap(({ value }) => value ?? [])
  }

  #findFlags(flags: string | undefined): ParsedOptions['flags'] {
    const requested = splitWords(flags)
    return this.flags.filter(({ name }) => requested.some((flag) => abbreviates(name, flag)))
  }

  #addLong(arg: string, valued: string[], rest: Iterator<string, undefined>): void {
    const equals = arg.indexOf('=')
    if (equals >= 0) this.flags.push({ name: arg.slice(0, equals), value: arg.slice(equals + 1) })
    else if (valued.includes(arg)) this.flags.push({ name: arg, value: rest.next().value })
    else {
      this.isAmbiguous ||= valued.some((flag) => flag.startsWith(arg))
      this.flags.push({ name: arg })
    }
  }

  #addShort(arg: string, valued: string[], joined: string[], rest: Iterator<string, undefined>): void {
    for (let index = 1; index < arg.length; index++) {
      const [name, tail] = [`-${arg.charAt(index)}`, arg.slice(index + 1)]
      if (valued.includes(name)) return void this.flags.push({ name, value: tail || rest.next().value })
      if (joined.includes(name)) return void this.flags.push({ name, value: tail })
      this.flags.push({ name })
    }
  }
}
