import { splitMarkdown } from '../markdown/index.ts'
import { buildShellCommand, type Fragment, splitArguments } from './shell-quoting.ts'

export interface TemplateContext {
  /** The argument string as the user typed it. */
  args: string
  argumentNames: readonly string[]
  /** Values for `${NAME}`. */
  variables: Readonly<Record<string, string>>
  /** Codex counts from `$1`, and fills `$NAME` from `NAME=value`. */
  dialect?: 'codex' | undefined
}

/** `command` is undefined if an argument cannot be inserted into `source` as literal text. */
export type TemplatePart = { text: string } | { source: string; command: string | undefined }

const PLACEHOLDER = /(\\{0,2})\$(?:ARGUMENTS\[(\d+)\]|(\d+)(?!\w|[.,]\d)|\{([\w.]+)\}|([A-Za-z_][\w-]*)|\d)/g
const SINGLE_QUOTED = /(?<![\w'])'(?:[^'\n]|\n(?!\n))*'(?!\w)/g

export function fillVariables(text: string, variables: TemplateContext['variables']): string {
  return text.replace(/\$\{([\w.]+)\}/g, (matchText, name: string) => getVariable(variables, name) ?? matchText)
}

/**
 * Splits a skill's `body` into text and `!` commands and substitutes its placeholders. Commands are identified first,
 * so an argument cannot inject one.
 */
export function fillTemplate(body: string, context: TemplateContext): TemplatePart[] {
  const expander = new PlaceholderExpander(context)
  const parts = splitCommands(body).map(({ text, isCommand }): TemplatePart => {
    const fragments = expander.expandToFragments(text)
    if (isCommand) return { source: text, command: buildShellCommand(fragments) }
    return { text: fragments.map((fragment) => (typeof fragment === 'string' ? fragment : fragment.value)).join('') }
  })
  return expander.hasUnusedArguments ? [...parts, { text: `\n\nARGUMENTS: ${context.args}` }] : parts
}

/** Command syntax inside a fenced example or a code span is not executed. */
function splitCommands(body: string): { text: string; isCommand?: true }[] {
  const parts: { text: string; isCommand?: true }[] = []
  let text = ''
  let previousText = ''
  for (const segment of splitMarkdown(body)) {
    const isInline =
      segment.kind === 'span' && (/\s!$/.test(previousText.slice(-2)) || (text === '!' && parts.length === 0))
    if ((isInline && segment.kind === 'span') || (segment.kind === 'fence' && segment.info === '!')) {
      parts.push({ text: isInline ? text.slice(0, -1) : text }, { text: segment.code, isCommand: true })
      text = ''
    } else text += segment.text
    previousText = segment.text
  }
  return [...parts, { text }]
}

class PlaceholderExpander {
  readonly #context: TemplateContext
  readonly #words: string[]
  /** The indexes of the arguments that no placeholder has consumed. */
  readonly #unused: Set<number>
  /** Maps each name to its argument's index and to the offset of the value in that argument. */
  readonly #names = new Map<string, { position: number; start: number }>()

  constructor(context: TemplateContext) {
    this.#context = context
    this.#words = splitArguments(context.args)
    this.#unused = new Set(this.#words.keys())
    const defineName = (name: string, position: number, start: number): void => {
      this.#names.getOrInsert(name, { position, start })
    }
    for (const [position, word] of context.dialect === 'codex' ? this.#words.entries() : []) {
      const equals = word.indexOf('=')
      if (equals > 0) defineName(word.slice(0, equals), position, equals + 1)
    }
    for (const [position, name] of context.argumentNames.entries()) defineName(name, position, 0)
  }

  get hasUnusedArguments(): boolean {
    return this.#unused.size > 0
  }

  expandToFragments(text: string): Fragment[] {
    // In `awk '{print $1}'`, `$1` belongs to the awk program.
    const programs = [...text.matchAll(SINGLE_QUOTED)].filter(
      ([quoted]) => quoted.includes('{') && quoted.includes('}'),
    )
    const fragments: Fragment[] = []
    let offset = 0
    let programIndex = 0
    for (const match of text.matchAll(PLACEHOLDER)) {
      let program = programs[programIndex]
      while (program && program.index + program[0].length <= match.index) program = programs[++programIndex]
      fragments.push(
        text.slice(offset, match.index),
        ...this.#expandPlaceholder(match, program !== undefined && program.index < match.index),
      )
      offset = match.index + match[0].length
    }
    return [...fragments, text.slice(offset)]
  }

  #expandPlaceholder(
    [matchText, slashes = '', indexed, numbered, variable, word]: RegExpExecArray,
    inProgram: boolean,
  ): Fragment[] {
    const { variables, dialect } = this.#context
    if (variable !== undefined) {
      const value = getVariable(variables, variable)
      return value === undefined ? [matchText] : [slashes, { value }]
    }
    const name = word === undefined ? undefined : this.#matchName(word)
    if (word !== undefined && name === undefined) return [matchText]
    if (slashes === '\\') return [matchText.slice(1)]
    if (name !== undefined) return [slashes, this.#expandName(name), word?.slice(name.length) ?? '']
    const position = Number(indexed ?? (inProgram ? undefined : numbered)) - (dialect === 'codex' ? 1 : 0)
    return this.#words[position] === undefined ? [matchText] : [slashes, { value: this.#consumeArgument(position) }]
  }

  /** A name may contain a hyphen, but `$issue-fix` may also be `$issue` followed by text. */
  #matchName(word: string): string | undefined {
    const [stem = ''] = word.split('-', 1)
    return [word, stem].find((name) => name === 'ARGUMENTS' || this.#names.has(name))
  }

  #expandName(name: string): Fragment {
    const location = name === 'ARGUMENTS' ? undefined : this.#names.get(name)
    if (location) return { value: this.#consumeArgument(location.position).slice(location.start) }
    this.#unused.clear()
    return { value: this.#context.args, words: this.#words }
  }

  #consumeArgument(position: number): string {
    this.#unused.delete(position)
    return this.#words[position] ?? ''
  }
}

function getVariable(variables: TemplateContext['variables'], name: string): string | undefined {
  return Object.hasOwn(variables, name) ? variables[name] : undefined
}
