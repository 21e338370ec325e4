import type { Database } from './database.ts'

const MAX_ROWS = 2000
const MAX_DEPTH = 3

const SYMBOLS =
  'SELECT symbols.id, file, path, name, container, line, signature FROM symbols JOIN files ON files.id = file'

export interface SymbolLocation {
  path: string
  line: number
  signature: string
}

interface SymbolRow extends SymbolLocation {
  id: number
  file: number
  name: string
  container: string | null
}

/** Selects a symbol by name (`save` or `Store.save`), all symbols of a file, or one symbol of one file. */
export interface SymbolSelector {
  symbol?: string | undefined
  path?: string | undefined
}

export function findDefinitions(db: Database, { symbol, path }: SymbolSelector): SymbolRow[] {
  const [name, container] = symbol?.split(/\.|::|(?<!^|\.)#/).toReversed() ?? []
  const found = name
    ? db.queryAll<SymbolRow>(`${SYMBOLS} WHERE name = ?`, name)
    : db.queryAll<SymbolRow>(`${SYMBOLS} WHERE path = ?`, path ?? '')
  const matches = found.filter((item) => !path || item.path === path)
  if (!container) return matches
  const members = matches.filter((item) => item.container === container)
  if (members.length > 0) return members
  // In Go, Rust and C++ a method may be declared outside its type.
  const topLevel = matches.filter((item) => !item.container)
  const mentioningContainer = topLevel.filter(({ signature }) => signature.split(/\W+/).includes(container))
  return mentioningContainer.length > 0
    ? mentioningContainer
    : topLevel.filter(({ file }) => listReferencedNames(db, file).has(container))
}

const listReferencedNames = (db: Database, file: number): Set<string> =>
  new Set(db.queryAll<{ name: string }>('SELECT name FROM refs WHERE file = ?', file).map(({ name }) => name))

/** Returns the call sites of the selected symbols, each with the caller's signature. */
export function findCallers(db: Database, selector: SymbolSelector): SymbolLocation[] {
  const uses = findUsages(db, findDefinitions(db, selector)).filter(({ isCall }) => isCall)
  return uses.map(({ path, line, owner }) => ({ path, line, signature: owner?.signature ?? '(top level)' }))
}

/** Returns the definitions that the selected symbols call. */
export function findCallees(db: Database, selector: SymbolSelector): SymbolLocation[] {
  const found = findDefinitions(db, selector)
    .slice(0, MAX_ROWS)
    .flatMap(({ id, file }) =>
      db
        .queryAll<{ name: string }>(
          'SELECT name FROM refs WHERE file = ? AND owner = ? AND isCall ORDER BY line',
          file,
          id,
        )
        .flatMap(({ name }) => resolveName(db, file, name)),
    )
  return [...new Map(found.map((callee) => [callee.id, callee])).values()]
}

/** Returns the transitive dependents of the selected symbols, nearest first. */
export function findDependents(db: Database, selector: SymbolSelector): (SymbolLocation & { depth: number })[] {
  let frontier = findDefinitions(db, selector)
  const seen = new Set<number | string>(frontier.map(({ id }) => id))
  const found: (SymbolLocation & { depth: number })[] = []
  for (let depth = 1; depth <= MAX_DEPTH && found.length < MAX_ROWS; depth++) {
    const uses = findUsages(db, frontier)
    frontier = []
    for (const { path, line, owner } of uses) {
      if (seen.has(owner?.id ?? path)) continue
      seen.add(owner?.id ?? path)
      found.push({ path, line, signature: owner?.signature ?? '(top level)', depth })
      if (owner) frontier.push(owner)
    }
  }
  return found
}

interface Usage {
  path: string
  line: number
  isCall: number
  owner: SymbolRow | undefined
}

function findUsages(db: Database, targets: SymbolRow[]): Usage[] {
  const uses: Usage[] = []
  for (const [name, sameNameTargets] of Map.groupBy(targets, (target) => target.name)) {
    const sql = 'SELECT file, path, line, isCall, owner FROM refs JOIN files ON files.id = file WHERE name = ?'
    const rows = db.queryAll<Omit<Usage, 'owner'> & { file: number; owner: number }>(sql, name)
    const targetIds = new Set(sameNameTargets.map(({ id }) => id))
    const candidates = db.queryAll<SymbolRow>(`${SYMBOLS} WHERE name = ?`, name)
    for (const [file, inFile] of Map.groupBy(rows, (row) => row.file)) {
      if (uses.length >= MAX_ROWS) return uses
      if (!resolveName(db, file, name, candidates).some(({ id }) => targetIds.has(id))) continue
      for (const row of inFile) {
        uses.push({ ...row, owner: db.queryAll<SymbolRow>(`${SYMBOLS} WHERE symbols.id = ?`, row.owner)[0] })
      }
    }
  }
  return uses
}

/**
 * Returns the definitions that `name` may refer to in `file`. If there are several, it keeps the file's own and the
 * members of types that the file references.
 */
function resolveName(
  db: Database,
  file: number,
  name: string,
  candidates = db.queryAll<SymbolRow>(`${SYMBOLS} WHERE name = ?`, name),
): SymbolRow[] {
  if (candidates.length <= 1) return candidates
  const referencedNames = listReferencedNames(db, file)
  const hasOwn = candidates.some((item) => item.file === file && !item.container)
  return candidates.filter(
    (item) => item.file === file || (item.container ? referencedNames.has(item.container) : !hasOwn),
  )
}
