import { forEachChild, parse, type SyntaxNode } from 'unbash'
import { checkLimit } from './analysis/budget.ts'
import { mayContainBraceList } from './analysis/expansion.ts'

// The parser follows bash 5.2, the first version that parses a substitution to find its end. Bash 3.2, which macOS
// ships, only counts quotes and parentheses, and the versions between them approximate the grammar.

type Substitution = Extract<SyntaxNode, { script: unknown }>

interface Edit {
  pos: number
  end: number
  text: string
  /** Without this edit an old version reports a syntax error, which runs nothing. */
  isOperator?: boolean
}

/** A here-document, a comment, a `case` pattern, or quoting that old versions process before they find the end. */
const MISPARSED_IN_SUBSTITUTION = /(?<!<)<<(?!<)|(?:^|[\s;&|()<>`])#|\bcase\b|\\\n|\$['"]/

/**
 * Rewrites `source` so that bash 3.2 and later run it as the parser reads it.
 * Returns `source` itself if it needs no change. Throws a `RangeError` if it is nested too deeply.
 */
export function rewriteForLegacyBash(source: string): string {
  checkLimit('hereDocuments', source.split('<<').length - 1)
  return applyEdits(source, listEdits(parse(source), source, false, 0))
}

/** Whether an old bash could run other commands than those in `script`, if it is given the text unchanged. */
export function isVersionDependent(script: SyntaxNode, source: string): boolean {
  return listEdits(script, source, false, 0).some(({ isOperator }) => !isOperator)
}

function applyEdits(source: string, edits: Edit[]): string {
  const sorted = edits.toSorted((a, b) => a.pos - b.pos)
  const pieces = sorted.map(({ pos, text }, index) => source.slice(sorted[index - 1]?.end ?? 0, pos) + text)
  return pieces.join('') + source.slice(sorted.at(-1)?.end ?? 0)
}

/** `isInBraceList` is true if a word that contains `node` may undergo brace expansion. */
function listEdits(node: SyntaxNode, source: string, isInBraceList: boolean, depth: number): Edit[] {
  checkLimit('syntaxDepth', depth)
  if ('script' in node) return listSubstitutionEdits(node, source, isInBraceList, depth)
  if (node.type === 'AnsiCQuoted' && /\\[uUc]/.test(node.text)) {
    return [{ pos: node.pos, end: node.end, text: `$'${encodeOctal(node.value)}'` }]
  }
  const edits = listOperatorEdits(node, source)
  const mayExpand = isInBraceList || (node.type === 'Word' && mayContainBraceList(node.text))
  forEachChild(node, (child) => void edits.push(...listEdits(child, source, mayExpand, depth + 1)))
  return edits
}

/** Replaces `&>>` and `|&`, which bash 4 introduced. */
function listOperatorEdits(node: SyntaxNode, source: string): Edit[] {
  if (node.type === 'Redirect' && node.operator === '&>>') {
    return [
      { pos: node.pos, end: node.pos + 1, text: ' ', isOperator: true },
      { pos: node.end, end: node.end, text: ' 2>&1', isOperator: true },
    ]
  }
  if (node.type !== 'Pipeline') return []
  return node.operators.flatMap((operator, index) => {
    const pos = source.indexOf('|', node.commands[index]?.end)
    return operator === '|&' && source[pos + 1] === '&'
      ? [{ pos, end: pos + 2, text: ' 2>&1 |', isOperator: true }]
      : []
  })
}

/** Encodes the script of a substitution so that it contains no character that affects where the substitution ends. */
function listSubstitutionEdits(node: Substitution, source: string, isInBraceList: boolean, depth: number): Edit[] {
  const { script, text, pos, end } = node
  if (!script || text.startsWith('${')) return []
  const [start, stop] = script.source === undefined ? [script.pos, script.end] : [0, script.source.length]
  const scriptSource = script.source ?? source
  const edits = listEdits(script, scriptSource, false, depth + 1)
  const body = scriptSource.slice(start, stop)
  // Bash 3.2 does not nest double quotes when it expands braces, so it splits `"$(echo "{a,b}")"` into two words.
  const isMisparsed =
    MISPARSED_IN_SUBSTITUTION.test(body) || text.startsWith('((', 1) || (isInBraceList && text.includes('"'))
  // Backquotes would remove the backslashes of a replacement.
  if (!isMisparsed && (edits.length === 0 || !text.startsWith('`'))) return edits
  const rewritten = applyEdits(
    body,
    edits.map((edit) => ({ ...edit, pos: edit.pos - start, end: edit.end - start })),
  )
  const opener = node.type === 'ProcessSubstitution' ? node.operator : '$'
  // The substitution that decodes the script sets `$?` to 0. With `&&`, restoring it does not trigger `set -e`.
  const restoreStatus = /\$\{?\?/.test(body) ? '(exit $?) && :; ' : ''
  return [{ pos, end, text: `${opener}(eval -- "${restoreStatus}$(printf -- '${encodeOctal(rewritten)}')")` }]
}

function encodeOctal(text: string): string {
  return text.replace(/[^\w -]+/g, (run) =>
    Array.from(Buffer.from(run), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  )
}
