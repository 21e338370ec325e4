import { createRequire } from 'node:module'
import { Language, Parser, Query, type QueryMatch } from 'web-tree-sitter'
import { findGrammar, type Grammar } from './languages.ts'

const PARSE_TIMEOUT_MS = 5000
const MAX_NAME_LENGTH = 200

/** Line numbers are 1-based. */
export interface Definition {
  name: string
  kind: string
  /** The line of the name. With annotations, `first` may be earlier. */
  line: number
  first: number
  last: number
  /** The name of the enclosing definition. */
  container: string | undefined
}

export interface Reference {
  name: string
  line: number
  isCall: boolean
  /** The innermost enclosing definition. */
  owner: Definition | undefined
}

export interface Outline {
  definitions: Definition[]
  /** Only the first call and the first use of a name in each definition. */
  references: Reference[]
}

interface LanguageParser {
  parser: Parser
  query: Query
}

/** Extracts definitions and references. Each grammar is loaded on first use. */
export class OutlineParser {
  readonly #parsers = new Map<string, Promise<LanguageParser>>()
  #runtime: Promise<void> | undefined

  async parseOutline(path: string, text: string): Promise<Outline> {
    const grammar = findGrammar(path)
    if (!grammar) return buildOutline([], text)
    const languageParser = this.#parsers.getOrInsertComputed(grammar.name, () => this.#loadGrammar(grammar))
    const { parser, query } = await languageParser
    const deadline = performance.now() + PARSE_TIMEOUT_MS
    const options = { progressCallback: () => performance.now() > deadline }
    // Without a reset, the parser would resume a parse that timed out.
    parser.reset()
    const tree = parser.parse(text, null, options)
    try {
      return buildOutline(tree ? query.matches(tree.rootNode, options) : [], text)
    } finally {
      tree?.delete()
    }
  }

  async #loadGrammar({ name, query }: Grammar): Promise<LanguageParser> {
    await (this.#runtime ??= Parser.init())
    const file = createRequire(import.meta.url).resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`)
    const language = await Language.load(file)
    return { parser: new Parser().setLanguage(language), query: new Query(language, query) }
  }
}

interface NameCapture {
  role: string
  name: string
  line: number
  start: number
  /** The offset of the name. */
  nameOffset: number
  extent?: { end: number; first: number; last: number }
}

function buildOutline(matches: QueryMatch[], text: string): Outline {
  const nameCaptures = matches
    .flatMap((match) => toNameCapture(match, text) ?? [])
    .toSorted((a, b) => a.start - b.start || getRolePriority(a) - getRolePriority(b))
  const outline: Outline = { definitions: [], references: [] }
  const seenOffsets = new Set<number>()
  const top = { definition: undefined, end: Infinity, seen: new Set<string>() }
  const scopeStack: { definition: Definition | undefined; end: number; seen: Set<string> }[] = [top]
  for (const { role, name, line, start, nameOffset, extent } of nameCaptures) {
    // Several patterns may match one name. The most specific is sorted first.
    if (seenOffsets.has(nameOffset)) continue
    seenOffsets.add(nameOffset)
    while ((scopeStack.at(-1) ?? top).end <= start) scopeStack.pop()
    const { definition: owner, seen } = scopeStack.at(-1) ?? top
    if (extent) {
      const definition = { name, kind: role, line, first: extent.first, last: extent.last, container: owner?.name }
      outline.definitions.push(definition)
      scopeStack.push({ definition, end: extent.end, seen: new Set() })
    } else if (!seen.has(role + name)) {
      seen.add(role + name)
      outline.references.push({ name, line, isCall: role === 'call', owner })
    }
  }
  return outline
}

const getRolePriority = ({ role }: NameCapture): number => ['constant', 'call', 'use'].indexOf(role)

function toNameCapture({ captures }: QueryMatch, text: string): NameCapture | undefined {
  const outerCapture = captures.find(({ name }) => name !== 'name')
  const nameNode = captures.find(({ name }) => name === 'name')?.node ?? outerCapture?.node
  if (!outerCapture || !nameNode) return undefined
  const { node, name: role } = outerCapture
  const name = text.slice(nameNode.startIndex, Math.min(nameNode.endIndex, nameNode.startIndex + MAX_NAME_LENGTH))
  const capture = {
    role,
    name,
    line: nameNode.startPosition.row + 1,
    start: node.startIndex,
    nameOffset: nameNode.startIndex,
  }
  if (nameNode === node) return capture
  return {
    ...capture,
    extent: { end: node.endIndex, first: node.startPosition.row + 1, last: node.endPosition.row + 1 },
  }
}
