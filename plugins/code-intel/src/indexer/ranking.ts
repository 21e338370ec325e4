import type { Database } from './database.ts'
import { extractSearchTerms } from './terms.ts'

const MAX_CANDIDATES = 100
const MAX_TERMS = 32
/**
 * BM25 scores every chunk that has any of the terms, so the most frequent terms are dropped to stay under this match
 * count.
 */
const MAX_MATCHES = 25_000
/** The usual constant of reciprocal rank fusion. */
const RRF_K = 60
/**
 * Test names describe behaviour and would outrank the code that implements it. This weight lowers them by about ten
 * ranks.
 */
const TEST_WEIGHT = 0.85
const TEST_FILE = /(^|\/)(tests?|__tests__|spec)\/|(^|\/)test_|[._](test|spec)\.|Tests?\.\w+$/

const PASSAGES = 'SELECT path, first, last, title, digest FROM chunks JOIN files ON files.id = chunks.file'
const PATH_FILTER = `(?1 = '' OR path = ?1 OR substr(path, 1, length(?1) + 1) = ?1 || '/')`

export interface Passage {
  path: string
  first: number
  last: number
  /** The names of the definitions that start in the passage. */
  title: string
  digest: string
}

export interface SearchRequest {
  query: string
  /** Restricts results to this file or directory. Empty for the full index. */
  scopePath: string
  embedding?: { model: string; vector: Int8Array } | undefined
}

/** Returns matching passages, best first. */
export function searchPassages(db: Database, { query, scopePath, embedding }: SearchRequest): Passage[] {
  const rankings = [rankByKeywords(db, query, scopePath), embedding ? rankByEmbedding(db, embedding, scopePath) : []]
  const scores = new Map<number, number>()
  for (const ids of rankings) ids.forEach((id, rank) => scores.set(id, (scores.get(id) ?? 0) + 1 / (RRF_K + rank)))
  const mentionsTests = /\b(tests?|specs?)\b|Tests?\b/.test(query)
  const getWeight = ({ path }: Passage): number => (!mentionsTests && TEST_FILE.test(path) ? TEST_WEIGHT : 1)
  return [...scores]
    .flatMap(([id, score]) =>
      db
        .queryAll<Passage>(`${PASSAGES} WHERE chunks.id = ?`, id)
        .map((passage) => ({ passage, score: score * getWeight(passage) })),
    )
    .toSorted((a, b) => b.score - a.score)
    .map(({ passage }) => passage)
}

/** Passages that have no vector from this model yet. */
export function listUnembeddedPassages(db: Database, model: string, limit: number): Passage[] {
  const sql = `${PASSAGES} WHERE NOT EXISTS (SELECT 1 FROM vectors WHERE model = ? AND digest = chunks.digest) LIMIT ?`
  return db.queryAll<Passage>(sql, model, limit)
}

export function storeVectors(db: Database, model: string, vectors: [digest: string, vector: Int8Array][]): void {
  db.runTransaction(() => {
    for (const entry of vectors) db.run('INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)', model, ...entry)
  })
}

function rankByKeywords(db: Database, query: string, scopePath: string): number[] {
  const terms = [...new Set(extractSearchTerms(query).split(' '))].filter(Boolean).slice(0, MAX_TERMS)
  const counted = terms
    .map((term) => `"${term}"`)
    .map((term) => {
      const sql = 'SELECT count(*) AS count FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)'
      return { term, count: db.queryAll<{ count: number }>(sql, term, MAX_MATCHES)[0]?.count ?? 0 }
    })
    .filter(({ count }) => count > 0)
    .toSorted((a, b) => a.count - b.count)
  let matches = 0
  const kept = counted.filter(({ count }) => (matches += count) <= MAX_MATCHES)
  if (kept.length === 0) return []
  const scope = `AND +rowid IN (SELECT chunks.id FROM files JOIN chunks ON files.id = chunks.file WHERE ${PATH_FILTER})`
  const sql = `SELECT rowid AS id FROM words WHERE words MATCH ?2 ${scopePath ? scope : ''} ORDER BY bm25(words, 4, 3, 1) LIMIT ?3`
  return db
    .queryAll<{ id: number }>(sql, scopePath, kept.map(({ term }) => term).join(' OR '), MAX_CANDIDATES)
    .map(({ id }) => id)
}

function rankByEmbedding(
  db: Database,
  { model, vector }: NonNullable<SearchRequest['embedding']>,
  scopePath: string,
): number[] {
  const sql = `SELECT chunks.id, vector FROM chunks JOIN files ON files.id = chunks.file
    JOIN vectors ON model = ?2 AND vectors.digest = chunks.digest WHERE ${PATH_FILTER}`
  const scored: { id: number; score: number }[] = []
  for (const { id, vector: bytes } of db.iterateRows<{ id: number; vector: Uint8Array }>(sql, scopePath, model)) {
    scored.push({ id, score: computeSimilarity(vector, new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length)) })
  }
  const best = scored.filter(({ score }) => score > 0).toSorted((a, b) => b.score - a.score)
  return best.slice(0, MAX_CANDIDATES).map(({ id }) => id)
}

/** Returns the cosine similarity multiplied by the norm of `query`, which is constant across candidates. */
function computeSimilarity(query: Int8Array, other: Int8Array): number {
  let product = 0
  let squares = 0
  for (let index = 0; index < other.length; index++) {
    const value = other[index] ?? 0
    product += value * (query[index] ?? 0)
    squares += value * value
  }
  return product / Math.sqrt(squares || 1)
}
