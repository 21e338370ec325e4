import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash'
import { checkLimit } from './analysis/budget.ts'
import { splitWords } from './options.ts'

const BUILTINS = new Set(
  splitWords(`. : [ alias bg bind break builtin caller cd command compgen complete compopt continue declare dirs disown
    echo enable eval exec exit export false fc fg getopts hash help history jobs kill let local logout mapfile popd
    printf pushd pwd read readarray readonly return set shift shopt source suspend test time times trap true type
    typeset ulimit umask unalias unset wait`),
)
const DIRECTORY_BUILTIN = /^(?:cd|pushd|popd)$/

export const isShellBuiltin = (name: string): boolean => BUILTINS.has(name)

/** A name that the shell itself looks up, unlike the operand of `xargs` or `npx`. */
export interface CommandName {
  name: string
  /** `call` runs the name, `query` is an operand of `type` or `command -v`, and `definition` defines a function. */
  role: 'call' | 'query' | 'definition'
  /** The name's effects on the shell end with a subshell. */
  isInSubshell: boolean
  /** The command, if its name is unquoted and its positions refer to the script's text. */
  command?: Command | undefined
}

/** Lists the literal command names in `source`. Returns none if `source` is too large to analyze. */
export function listCommandNames(source: string): CommandName[] {
  const names: CommandName[] = []
  const visit = (node: SyntaxNode, isInSubshell: boolean, hasOwnSource: boolean, depth: number): void => {
    checkLimit('syntaxDepth', depth)
    if (node.type === 'Function') names.push({ name: node.name.value, role: 'definition', isInSubshell })
    if (node.type === 'Command' && node.name) {
      const { text, value } = node.name
      const operands = node.args.map((argument) => argument.text.replace(/^(['"]?)\\?(.*)\1$/, '$2'))
      const command = text === value && !hasOwnSource ? node : undefined
      names.push({ name: value, role: 'call', isInSubshell, command })
      if (/^(?:builtin|command)$/.test(value) && DIRECTORY_BUILTIN.test(operands[0] ?? ''))
        names.push({ name: 'cd', role: 'call', isInSubshell })
      if (value === 'type' || (value === 'command' && /^-[vV]$/.test(operands[0] ?? '')))
        for (const name of operands) names.push({ name, role: 'query', isInSubshell })
    }
    const isForked = isInSubshell || node.type === 'Subshell' || 'script' in node
    const isReparsed = hasOwnSource || ('source' in node && node.source !== undefined && depth > 0)
    forEachChild(node, (child) => void visit(child, isForked, isReparsed, depth + 1))
  }
  try {
    checkLimit('characters', source.length)
    checkLimit('hereDocuments', source.split('<<').length - 1)
    visit(parse(source), false, false, 0)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    return []
  }
  return names.filter(({ name }) => /^[^-\s/$`'"\\|&;()<>=][^\s/$`'"\\|&;()<>=]*$/.test(name))
}

/** Whether bash would reject `source`, as it does much of zsh's syntax. */
export const hasSyntaxError = (source: string): boolean => Boolean(parse(source).errors?.length)

/** Whether `names` include a call that changes the working directory of the shell that runs them. */
export const changesDirectory = (names: CommandName[]): boolean =>
  names.some(({ name, role, isInSubshell }) => role === 'call' && !isInSubshell && DIRECTORY_BUILTIN.test(name))

/**
 * Replaces each alias in `source` with its text, as an interactive bash does. `findAlias` returns the text of a name,
 * and is called once for each replacement.
 */
export function expandAliases(
  source: string,
  findAlias: (name: string) => string | undefined,
  activeNames: string[] = [],
): string {
  const replacements = listCommandNames(source).flatMap(({ command }) => {
    const edits: { pos: number; end: number; text: string }[] = []
    for (const word of command?.name ? [command.name, ...command.args] : []) {
      const alias = activeNames.includes(word.text) ? undefined : findAlias(word.text)
      if (alias === undefined) break
      edits.push({ pos: word.pos, end: word.end, text: expandAliases(alias, findAlias, [...activeNames, word.text]) })
      // After an alias that ends in a blank, such as `sudo `, the next word may be an alias too.
      if (!/[ \t]$/.test(alias)) break
    }
    return edits
  })
  return replacements
    .toSorted((a, b) => b.pos - a.pos)
    .reduce((script, { pos, end, text }) => script.slice(0, pos) + text + script.slice(end), source)
}
