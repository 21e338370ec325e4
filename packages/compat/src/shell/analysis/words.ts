import type { Assignment, ParameterExpansionPart, SyntaxNode, Word, WordPart } from 'unbash'
import { UNKNOWN } from '../../rules/index.ts'
import type { VariableTracker } from './variable-tracker.ts'
import { type Budget, ITEM_COST } from './budget.ts'
import type { Glob, ShellContext } from '../command.ts'
import { escapeLiteral, expandBraces, expandTilde, isGlob, mayContainBraceList, unescapeWord } from './expansion.ts'

/** `$(cat <<'END' … END)`, the usual way to pass a commit message. */
const QUOTED_TEXT = /^\$\(cat <<\s*'(\w+)'\n([^]*?)\n\1\n\s*\)$/

/** Expands words statically, without running anything. */
export class WordExpander {
  /** The number of reads of variables whose value is unknown. */
  variableReads = 0
  /** Some text would run a command if it were evaluated again. */
  containsCode = false
  /** Bash does not nest double quotes when it expands braces, so it runs `y` in `"${x:-"{$,}(y)"}"`. */
  hasAmbiguousBraces = false

  readonly #context: ShellContext
  readonly #variables: VariableTracker
  readonly #budget: Budget
  readonly #visit: (node: SyntaxNode, directories: string[]) => void

  /** `visit` is called with each part that may contain commands. */
  constructor(
    context: ShellContext,
    variables: VariableTracker,
    budget: Budget,
    visit: (node: SyntaxNode, directories: string[]) => void,
  ) {
    this.#context = context
    this.#variables = variables
    this.#budget = budget
    this.#visit = visit
  }

  /** Returns the arguments that `word` expands to, and appends its globs to `globs`. */
  expandToArguments(word: Word, directories: string[], globs: Glob[] = []): string[] {
    this.hasAmbiguousBraces ||= word.parts?.some(hasNestedQuotes) === true && mayContainBraceList(word.text)
    const alternatives = expandBraces(this.#flatten(word, directories, true), this.#budget)
    return alternatives.flatMap((alternative) => {
      // An unquoted word that expands to nothing produces no argument.
      if (alternative === '' && !/['"]/.test(word.text)) return []
      // The quotes may belong to another alternative, as in `{,'rm'}`.
      if (alternative === '' && /^[^{]*\{.*,/s.test(word.text)) return UNKNOWN
      const pattern = expandTilde(alternative, this.#context.home)
      if (!isGlob(pattern) || pattern.includes(UNKNOWN)) return unescapeWord(pattern)

      const matches = directories.flatMap((directory) =>
        this.#context.glob ? (this.#context.glob(pattern, directory) ?? UNKNOWN) : [],
      )
      this.#budget.addWork(matches.length * ITEM_COST)
      globs.push({ pattern: unescapeWord(pattern), matches })
      return matches.length > 0 ? [...new Set(matches)] : unescapeWord(pattern)
    })
  }

  /** Expands `word` in a context without word splitting or globbing. */
  expandToString(word: Pick<Word, 'text' | 'parts'>, directories: string[]): string {
    return unescapeWord(expandTilde(this.#flatten(word, directories, false), this.#context.home))
  }

  expandAssignedValue({ value, append, index }: Assignment, directories: string[]): string {
    if (value.type === 'Word' && !append && !index) return this.expandToString(value, directories)
    if (value.type === 'Word') this.expandToString(value, directories)
    else for (const word of value.elements) this.expandToArguments(word, directories)
    return UNKNOWN
  }

  #flatten({ text, parts }: Pick<Word, 'text' | 'parts'>, directories: string[], isSplit: boolean): string {
    const word = parts
      ? parts.map((part) => this.#expandPart(part, directories, isSplit)).join('')
      : stripLineContinuations(text)
    this.#budget.addWork(ITEM_COST + word.length)
    this.containsCode ||= /\$[({]|`/.test(unescapeWord(word))
    return word
  }

  #expandPart(part: WordPart, directories: string[], isSplit: boolean): string {
    const expandParts = (parts: readonly WordPart[]): string =>
      parts.map((each) => this.#expandPart(each, directories, isSplit)).join('')
    switch (part.type) {
      case 'Literal':
        return stripLineContinuations(part.text)
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return escapeLiteral(part.value)
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts
          .map((each) =>
            each.type === 'Literal' ? escapeLiteral(each.value) : this.#expandPart(each, directories, false),
          )
          .join('')
      case 'Glob':
        return part.parts ? `[${expandParts(part.parts)}]` : part.text
      case 'BraceExpansion':
        return part.parts ? `{${expandParts(part.parts)}}` : stripLineContinuations(part.text)
      default: {
        const value = this.#resolveExpansion(part, directories)
        this.#budget.addWork(ITEM_COST + (value?.length ?? 0))
        return value === undefined || (isSplit && /[\s*?[]/.test(value)) ? UNKNOWN : escapeLiteral(value)
      }
    }
  }

  #resolveExpansion(part: WordPart, directories: string[]): string | undefined {
    const cwd = directories.length === 1 ? directories[0] : undefined
    if (part.type === 'SimpleExpansion' || (part.type === 'ParameterExpansion' && isPlainParameter(part))) {
      const name = part.text.replace(/^\$\{?|\}$/g, '')
      const known = this.#variables.known.get(name)
      if (known !== undefined) return known
      if (name !== '?' && name !== 'PWD') this.variableReads++
      return name === 'HOME' ? this.#context.home : name === 'PWD' ? cwd : this.#getInheritedValue(name)
    }
    if (part.type === 'ParameterExpansion' && this.#context.env) {
      const { parameter, prefix, index, operation } = part
      const hasDefault = operation?.type === 'Default' && operation.operator === ':-' && !prefix && !index
      if (hasDefault && /^[A-Z]\w*$/.test(parameter) && !this.#variables.isSet(parameter)) {
        const fallback = this.expandToString(operation.operand, directories)
        return this.#getInheritedValue(parameter) || fallback
      }
    }
    if (part.type === 'ParameterExpansion') this.variableReads++
    this.#visit(part, directories)
    if (part.text === '$(pwd)') return cwd
    if (part.type === 'ProcessSubstitution') {
      // It expands to the path of a pipe, which is treated like these devices. An empty substitution can expand to
      // nothing.
      return part.script?.commands.length ? (part.operator === '<' ? '/dev/stdin' : '/dev/stdout') : undefined
    }
    const [, end, text] = QUOTED_TEXT.exec(part.text) ?? []
    return text?.split('\n').some((line) => line.startsWith(end ?? '')) ? undefined : text?.replace(/(?<!\n)\n+$/, '')
  }

  #getInheritedValue(name: string): string | undefined {
    const { env = {} } = this.#context
    return Object.hasOwn(env, name) && !this.#variables.isSet(name) ? env[name] : undefined
  }
}

const stripLineContinuations = (text: string): string => text.replace(/\\[^]/g, (pair) => (pair === '\\\n' ? '' : pair))

function hasNestedQuotes(part: WordPart): boolean {
  if (part.type === 'ParameterExpansion') return part.text.includes('"')
  return 'parts' in part && part.parts?.some(hasNestedQuotes) === true
}

const isPlainParameter = ({ prefix, index, operation }: ParameterExpansionPart): boolean =>
  !prefix && !index && !operation
