/** Literal command text, or a value that must reach the command as literal text in any quoting context. */
export type Fragment = string | { value: string; words?: string[] }

type Quoting = 'plain' | 'single' | 'double' | 'comment' | 'unknown'

/** Whether `text` contains only characters with no special meaning in a shell or in a language that a shell invokes. */
const isShellSafe = (text: string): boolean => /^[\w@%+=:,./\u0080-\uffff-]*$/.test(text)

/** Commands and array subscripts that evaluate their arguments as code again, which defeats any quoting. */
const REEVALUATING_SYNTAX =
  /(?<![\w./-])(eval|let|ssh|declare|trap|watch)\s|\b(sh|bash|zsh|dash|su|python[\d.]*|node|perl|ruby|php)\s+(-[\w-]+\s+){0,4}(-[a-z]*[cepr]|--eval)\s|\[\[[^\n]{0,200}-(eq|ne|lt|le|gt|ge|v)\s|\w\[[^\]\s]{0,200}\]\+?=/

/** The `unknown` state represents syntax that this scanner does not track, such as a here-document or arithmetic. */
const TOKEN = /\\[^]|\$\$|\$\{\w+\}|<<<|<<|\$?\(\(|\$[({['"]|(?<![^\s;&|(])#|\bcase\b|['"`()\n]/g

/** Splits `text` into arguments as a shell would, without expansion. An unclosed quote is a literal character. */
export function splitArguments(text: string): string[] {
  const part = /"((?:[^"\\]|\\[^])*)"|(?<!\w)'([^']*)'|\\([\s"'])|(\s+)|[^]/g
  const words: string[] = []
  let word: string | undefined
  for (const [matchText, double, single, escaped, space] of `${text} `.matchAll(part)) {
    if (space === undefined)
      word = (word ?? '') + (double?.replace(/\\(["\\])/g, '$1') ?? single ?? escaped ?? matchText)
    else if (word !== undefined) {
      words.push(word)
      word = undefined
    }
  }
  return word === undefined ? words : [...words, word.trimEnd()]
}

/**
 * Joins `fragments` into a command, quoting each value for its context. Returns undefined if a value cannot be quoted
 * safely.
 */
export function buildShellCommand(fragments: Fragment[]): string | undefined {
  const source = fragments.map((fragment) => (typeof fragment === 'string' ? fragment : 'x')).join('')
  const tokens = [...source.matchAll(TOKEN)].toReversed()
  const quotingStack: Quoting[] = REEVALUATING_SYNTAX.test(source) ? ['unknown'] : []
  let text = ''
  let offset = 0
  for (const fragment of fragments) {
    if (typeof fragment === 'string') {
      text += fragment
      offset += fragment.length
      continue
    }
    while ((tokens.at(-1)?.index ?? Infinity) < offset) updateQuotingStack(quotingStack, tokens.pop()?.[0] ?? '')
    const isStandalone = /^\s?x\s?$/.test(source.slice(Math.max(0, offset - 1), offset + 2))
    // A preceding backslash or dollar sign would change the meaning of the inserted opening quote.
    const isTainted = /(?<!\\)(\\\\)*[\\$]$/.test(source.slice(Math.max(0, offset - 64), offset))
    const quoted = quoteValue(fragment, isTainted ? 'unknown' : (quotingStack.at(-1) ?? 'plain'), isStandalone)
    if (quoted === undefined) return undefined
    text += quoted
    offset++
  }
  return text
}

function updateQuotingStack(quotingStack: Quoting[], token: string): void {
  const quoting = quotingStack.at(-1) ?? 'plain'
  if (quoting === 'unknown') return
  if (quoting === 'single' || quoting === 'comment') {
    if (token.endsWith(quoting === 'single' ? "'" : '\n')) quotingStack.pop()
  } else if (token === '$(') quotingStack.push('plain')
  else if (/^(`|\$\(\(|\$[{[])$/.test(token)) quotingStack.push('unknown')
  else if (quoting === 'double') {
    if (token === '"' || token === '$"') quotingStack.pop()
  } else if (token === ')') quotingStack.pop()
  else if (token === '(') quotingStack.push('plain')
  else if (token === "'") quotingStack.push('single')
  else if (token === '"') quotingStack.push('double')
  else if (token === '#') quotingStack.push('comment')
  else if (/^(<<|\(\(|\$['"])$/.test(token) || (token === 'case' && quotingStack.length > 0))
    quotingStack.push('unknown')
}

function quoteValue(
  { value, words }: Exclude<Fragment, string>,
  quoting: Quoting,
  isStandalone: boolean,
): string | undefined {
  if (isShellSafe(value)) return value
  const escapeSingleQuotes = (text: string): string => text.replaceAll("'", "'\\''")
  const quoteWord = (text: string): string =>
    text !== '' && isShellSafe(text) ? text : `'${escapeSingleQuotes(text)}'`
  switch (quoting) {
    case 'plain':
      return (isStandalone && words ? words : [value]).map(quoteWord).join(' ')
    case 'single':
      return escapeSingleQuotes(value)
    case 'double':
      return value.replace(/["$`\\]/g, '\\$&')
    case 'comment':
      return ''
    case 'unknown':
      return undefined
  }
}
