import type { Database } from './database.ts'
import type { SymbolLocation } from './graph.ts'

const DAMPING = 0.85
const ITERATIONS = 15
/** A name defined in more files than this, such as `toString`, is too ambiguous to count as a reference. */
const MAX_DEFINITIONS_PER_NAME = 5
const MAX_SYMBOLS = 5000

interface FileNode {
  path: string
  /** The file's weight in the PageRank personalization vector. */
  bias: number
  rank: number
  uses: NameNode[]
}

interface NameNode {
  symbols: { id: number; file: FileNode; container: string | null }[]
  /** The rank that flows through this name. */
  flow: number
}

/**
 * Ranks symbols by PageRank over the references between files. `focus` is a file or directory path, or empty for the
 * full index.
 */
export function rankSymbols(db: Database, focus: string): SymbolLocation[] {
  const files = new Map<number, FileNode>()
  for (const { id, path } of db.iterateRows<{ id: number; path: string }>('SELECT id, path FROM files')) {
    const bias = +(!focus || path === focus || path.startsWith(`${focus}/`))
    files.set(id, { path, bias, rank: bias, uses: [] })
  }
  const names = buildReferenceGraph(db, files)
  for (let iteration = 0; iteration < ITERATIONS; iteration++) propagateRank([...files.values()], names)
  const scored = names.flatMap(({ symbols, flow }) =>
    // Every symbol gets a fraction of its file's rank, so that an unreferenced entry point is still listed.
    symbols.map(({ id, file }) => ({ id, score: (flow + file.rank / 100) / symbols.length + (focus ? file.bias : 0) })),
  )
  const sql = 'SELECT path, line, signature FROM symbols JOIN files ON files.id = file WHERE symbols.id = ?'
  return scored
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, MAX_SYMBOLS)
    .flatMap(({ id }) => db.queryAll<SymbolLocation>(sql, id))
}

function buildReferenceGraph(db: Database, files: Map<number, FileNode>): NameNode[] {
  const names = new Map<string, NameNode>()
  // Overloads and constructors count once.
  const symbols = 'SELECT min(id) AS id, file, name, container FROM symbols GROUP BY file, name'
  for (const row of db.iterateRows<{ id: number; file: number; name: string; container: string | null }>(symbols)) {
    const [node, file] = [names.get(row.name) ?? { symbols: [], flow: 0 }, files.get(row.file)]
    if (file) node.symbols.push({ id: row.id, file, container: row.container })
    names.set(row.name, node)
  }
  const uses = 'SELECT file, group_concat(name, char(31)) AS list FROM refs GROUP BY file'
  for (const { file, list } of db.iterateRows<{ file: number; list: string }>(uses)) {
    const [referencingFile, used] = [files.get(file), new Set(list.split('\x1f'))]
    // `list.add(x)` does not count as a reference to a method `add` unless the file also references its type.
    const isReferenced = ({ container }: { container: string | null }): boolean => !container || used.has(container)
    for (const name of used) {
      const node = names.get(name)
      if (!node || node.symbols.length > MAX_DEFINITIONS_PER_NAME || !node.symbols.some(isReferenced)) continue
      if (node.symbols.every((symbol) => symbol.file !== referencingFile)) referencingFile?.uses.push(node)
    }
  }
  return [...names.values()]
}

function propagateRank(files: FileNode[], names: NameNode[]): void {
  for (const name of names) name.flow = 0
  for (const file of files) {
    for (const name of file.uses) name.flow += file.rank / file.uses.length
    file.rank = (1 - DAMPING) * file.bias
  }
  for (const { symbols, flow } of names) {
    for (const { file } of symbols) file.rank += (DAMPING * flow) / symbols.length
  }
}
