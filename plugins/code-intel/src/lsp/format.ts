import { truncateToLine } from '@reins/base'
import { type Conversation, isReadDenied, mayRead } from '@reins/core'
import type {
  DocumentSymbol,
  Hover,
  Location,
  LocationLink,
  Position,
  SymbolInformation,
} from 'vscode-languageserver-protocol'
import { toDisplayPath } from '../paths.ts'
import { tryReadSource } from '../source.ts'
import { parseFileUri } from './documents.ts'
import { LINE_END } from './target.ts'

const MAX_LINE_LENGTH = 160

/** Indexed by LSP `SymbolKind` minus 1. */
const SYMBOL_KINDS =
  'file module namespace package class method property field constructor enum interface function variable constant string number boolean array object key null member struct event operator parameter'.split(
    ' ',
  )
/** Symbols declared inside these kinds are omitted from a file's outline. */
const KINDS_WITH_LOCALS = ['method', 'constructor', 'function']

export interface SourceLocation {
  uri: string
  start: Position
  /** Shown instead of the line's text. */
  label?: string
}

export type Locations = Location | (Location | LocationLink)[] | null

export const formatSymbolLabel = ({ kind, name }: { kind: number; name: string }): string =>
  `${SYMBOL_KINDS[kind - 1] ?? 'symbol'} ${truncateToLine(name, MAX_LINE_LENGTH)}`

export const parseLocations = (found: Locations): SourceLocation[] =>
  [found ?? []]
    .flat()
    .map((item) =>
      'targetUri' in item
        ? { uri: item.targetUri, start: item.targetSelectionRange.start }
        : { uri: item.uri, start: item.range.start },
    )

export function isDenied(conversation: Conversation, uri: string): boolean {
  const path = parseFileUri(uri)
  return path !== undefined && isReadDenied(conversation, path)
}

/**
 * Formats `locations` grouped by file. Denied files are omitted, and a line is quoted only from a file that Read may
 * open without approval.
 */
export function formatLocations(conversation: Conversation, locations: SourceLocation[]): string[] {
  return [...Map.groupBy(locations, ({ uri }) => uri)].flatMap(([uri, fileLocations]) => {
    if (isDenied(conversation, uri)) return []
    const path = parseFileUri(uri)
    const lines = path && mayRead(conversation, path) ? tryReadSource(path)?.split(LINE_END) : undefined
    const rows = fileLocations
      .toSorted((a, b) => a.start.line - b.start.line || a.start.character - b.start.character)
      .map(({ start: { line, character }, label }) =>
        `${line + 1}:${character + 1}\t${label ?? truncateToLine(lines?.[line] ?? '', MAX_LINE_LENGTH)}`.trimEnd(),
      )
    return [path ? toDisplayPath(conversation, path) : uri, ...new Set(rows)]
  })
}

export function formatOutline(symbols: (DocumentSymbol | SymbolInformation)[], indent = ''): string[] {
  const getStart = (symbol: DocumentSymbol | SymbolInformation): Position =>
    'location' in symbol ? symbol.location.range.start : symbol.selectionRange.start
  return symbols
    .toSorted((a, b) => getStart(a).line - getStart(b).line)
    .flatMap((symbol) => {
      const { line, character } = getStart(symbol)
      const showsChildren = 'children' in symbol && !KINDS_WITH_LOCALS.includes(SYMBOL_KINDS[symbol.kind - 1] ?? '')
      const childLines = showsChildren ? formatOutline(symbol.children ?? [], `${indent}  `) : []
      return [`${line + 1}:${character + 1}\t${indent}${formatSymbolLabel(symbol)}`, ...childLines]
    })
}

export function formatHover(hover: Hover | null): string[] {
  const parts = [hover?.contents ?? []].flat().map((part) => (typeof part === 'string' ? part : part.value))
  const text = parts.join('\n').trim()
  return text ? text.split('\n') : []
}
