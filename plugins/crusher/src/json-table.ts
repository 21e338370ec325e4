import type { Entry } from './entry.ts'

/** A JSON value whose scalars and keys are source text, which preserves the formatting of numbers and escapes. */
interface JsonNode {
  /** The scalar, or the opening bracket. */
  token: string
  /** Set on a member of an object. */
  key: string | undefined
  children: JsonNode[]
  line: number
  column: number
}

const MIN_ROWS = 5
const MAX_DEPTH = 100
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}\n]|[^\s,:[\]{}]+/g
const CLOSING_BRACKETS: Record<string, string> = { '[': ']', '{': '}' }

/**
 * Rewrites the arrays of objects in a JSON document as tables. Each cell is a JSON value, and an empty cell is an
 * absent key. Returns undefined if `text` is not JSON or has no such array.
 */
export function tabulateJson(text: string): Entry[] | undefined {
  const root = parseJson(text)
  if (!root) return undefined
  const entries: Entry[] = []
  let current: Entry
  const startEntry = ({ line, column }: JsonNode, prefix: string): void => {
    current = { kind: 'text', text: prefix, firstLine: line, lastLine: line, column }
    entries.push(current)
  }

  function writeNode(node: JsonNode): void {
    const columns = findColumns(node)
    current.text += node.token
    if (columns) {
      current.text += `table of ${node.children.length} objects, empty cell = no such key; keys: ${columns.join()}`
      for (const row of node.children) {
        const cells = new Map(row.children.map((member) => [member.key, formatCompact(member)]))
        startEntry(row, columns.map((key) => cells.get(key) ?? '').join())
      }
      startEntry(node.children.at(-1) ?? node, '')
    } else {
      for (const [index, child] of node.children.entries()) {
        current.text += `${index > 0 ? ',' : ''}${child.key ? `${child.key}:` : ''}`
        writeNode(child)
      }
    }
    current.text += CLOSING_BRACKETS[node.token] ?? ''
  }

  startEntry(root, '')
  writeNode(root)
  return entries.length > 1 ? entries : undefined
}

/** Returns the keys of an array's objects, if a table can represent them and at least half of its cells are filled. */
function findColumns({ token, children: rows }: JsonNode): string[] | undefined {
  if (token !== '[' || rows.length < MIN_ROWS) return undefined
  const columns = new Set<string>()
  let cellCount = 0
  for (const row of rows) {
    const keys = new Set(row.children.map(({ key }) => key ?? ''))
    // A cell cannot contain both values of a duplicate key.
    if (row.token !== '{' || keys.size < row.children.length) return undefined
    for (const key of keys) columns.add(key)
    cellCount += keys.size
  }
  return cellCount > 0 && 2 * cellCount >= columns.size * rows.length ? [...columns] : undefined
}

function formatCompact({ token, children }: JsonNode): string {
  const members = children.map((child) => `${child.key ? `${child.key}:` : ''}${formatCompact(child)}`)
  return `${token}${members.join()}${CLOSING_BRACKETS[token] ?? ''}`
}

/** `JSON.parse` only validates: it would round large integers, reorder numeric keys and drop duplicate keys. */
function parseJson(text: string): JsonNode | undefined {
  try {
    JSON.parse(text)
  } catch {
    return undefined
  }
  const roots: JsonNode[] = []
  const ancestors: JsonNode[] = []
  let key: string | undefined
  let line = 1
  let lineStart = 0
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const parent = ancestors.at(-1)
    if (token === '\n') {
      line++
      lineStart = index + 1
    } else if (token === ']' || token === '}') ancestors.pop()
    else if (parent?.token === '{' && key === undefined) key = token
    else {
      const node = { token, key, children: [], line, column: index - lineStart + 1 }
      ;(parent?.children ?? roots).push(node)
      key = undefined
      if ((token === '[' || token === '{') && ancestors.push(node) > MAX_DEPTH) return undefined
    }
  }
  return roots[0]
}
