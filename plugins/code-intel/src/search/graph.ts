import { join } from 'node:path'
import { formatCount, UserError } from '@reins/base'
import type { ToolCall, ToolResult } from '@reins/core'
import type { SymbolLocation } from '../indexer/graph.ts'
import { toDisplayPath } from '../paths.ts'
import { type CurrentIndex, getCurrentIndex, resolveIndexedPath } from './current-index.ts'

const DEFAULT_TOKENS = 1500
const [MIN_TOKENS, MAX_TOKENS] = [50, 20_000]
/** Paths and signatures take more tokens than prose does. */
const CHARACTERS_PER_TOKEN = 3
const NOTE_RESERVE_CHARS = 60
const MAX_MAP_SYMBOLS_PER_FILE = 8

interface GraphInput {
  action: 'map' | 'callers' | 'callees' | 'affected'
  symbol?: string
  path?: string
  tokens?: number
}

export async function showGraph(call: ToolCall<GraphInput>): Promise<ToolResult> {
  const { conversation, input } = call
  const path = resolveIndexedPath(call)
  if (input.action !== 'map' && !input.symbol && !path) {
    throw new UserError('bad-input', `${input.action} needs a symbol, or the path of a file.`)
  }
  const index = await getCurrentIndex(call)
  const locations = index.filterDenied(await queryLocations(index, input, path)).map((location) => ({
    ...location,
    path: toDisplayPath(conversation, join(conversation.directory, location.path)),
  }))
  const tokens = Math.min(Math.max(input.tokens || DEFAULT_TOKENS, MIN_TOKENS), MAX_TOKENS)
  const shown = truncateToBudget(locations, tokens * CHARACTERS_PER_TOKEN - NOTE_RESERVE_CHARS)
  const files = Map.groupBy(shown, (location) => location.path)
  const lines = [...files].flatMap(([file, fileLocations]) => [
    file,
    ...fileLocations.toSorted((a, b) => a.line - b.line).map(formatLocationLine),
  ])
  if (shown.length < locations.length) lines.push('[There is more. Raise tokens, or give a path.]')
  return {
    content: lines.join('\n') || 'Nothing found.',
    display: {
      kind: 'summary',
      text: `${formatCount(shown.length, 'location')} in ${formatCount(files.size, 'file')}`,
    },
  }
}

/** Returns the locations for the action, most important first. */
async function queryLocations(
  index: CurrentIndex,
  { action, symbol }: GraphInput,
  path: string,
): Promise<SymbolLocation[]> {
  if (action === 'map') {
    const ranked = await index.request('rankSymbols', path)
    const byFile = Map.groupBy(ranked, (location) => location.path)
    const kept = new Set(
      [...byFile].flatMap(([file, fileLocations]) =>
        file === path ? fileLocations : fileLocations.slice(0, MAX_MAP_SYMBOLS_PER_FILE),
      ),
    )
    return ranked.filter((location) => kept.has(location))
  }
  const selector = { symbol, path }
  if (index.filterDenied(await index.request('findDefinitions', selector)).length === 0) {
    const description = [symbol ? `definition of ${symbol}` : 'definitions', path && `in ${path}`]
      .filter(Boolean)
      .join(' ')
    throw new UserError('no-symbol', `The index has no ${description}. Try semantic_search or Grep.`)
  }
  if (action === 'callers') return index.request('findCallers', selector)
  if (action === 'callees') return index.request('findCallees', selector)
  const dependents = await index.request('findDependents', selector)
  return dependents.map((location) =>
    location.depth > 1 ? { ...location, signature: `${location.signature} (indirect)` } : location,
  )
}

const formatLocationLine = ({ line, signature }: SymbolLocation): string => `${line}\t${signature}`

function truncateToBudget(locations: SymbolLocation[], maxChars: number): SymbolLocation[] {
  const seenPaths = new Set<string>()
  let used = 0
  return locations.filter((location) => {
    used += formatLocationLine(location).length + 1 + (seenPaths.has(location.path) ? 0 : location.path.length + 1)
    seenPaths.add(location.path)
    return used <= maxChars
  })
}
