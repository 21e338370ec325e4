import { stemWord, tokenizeQuery, WORD } from './search-terms.ts'

/** The name and description of a skill or agent, as listed to the model. */
export interface ListingEntry {
  name: string
  description: string
}

interface RankingOptions {
  tokenize: (text: string) => string[]
  /** How much more a match in the name counts than one in the description. */
  nameWeight: number
  /** Also matches, with a lower weight, the words that a term begins or misspells by one character. */
  isApproximate?: boolean
}

const MAX_QUERY_LENGTH = 4000
const [MIN_PREFIX_LENGTH, PREFIX_WEIGHT] = [3, 0.375]
const [MIN_FUZZY_LENGTH, FUZZY_WEIGHT] = [5, 0.45]

/** Returns the `limit` best matches for the natural-language `query`, ranked by BM25. */
export function searchDefinitions<Entry extends ListingEntry>(
  entries: readonly Entry[],
  query: string,
  limit: number,
): Entry[] {
  const terms = [...new Set(tokenizeQuery(query.slice(0, MAX_QUERY_LENGTH)))]
  if (terms.length === 0) return []
  const anyTerm = new RegExp(terms.join('|'), 'i')
  const candidates = entries.filter(({ name, description }) => anyTerm.test(name) || anyTerm.test(description))
  const stems = new Map<string, string>()
  const tokenize = (text: string): string[] =>
    (text.match(WORD) ?? []).map((word) => stems.getOrInsertComputed(word, stemWord))
  return rankByBm25(candidates, terms, { tokenize, nameWeight: 2 }).slice(0, limit)
}

/**
 * Returns the entries that match any of `terms`, best first. `tokenize` may return empty strings, which are ignored.
 * This runs before the first request, where building a library's index would cost several times the single query.
 */
export function rankByBm25<Entry extends ListingEntry>(
  entries: readonly Entry[],
  terms: string[],
  { tokenize, nameWeight, isApproximate }: RankingOptions,
): Entry[] {
  const hits = entries.map((entry) => ({ entry, score: 0, matched: new Set<string>() }))
  for (const field of ['name', 'description'] as const) {
    const fieldWeight = field === 'name' ? nameWeight : 1
    const texts = hits.map((hit) => {
      const words = tokenize(hit.entry[field])
      const distinct = new Set(words)
      distinct.delete('')
      return { hit, words, distinct }
    })
    const meanLength = texts.reduce((sum, { distinct }) => sum + distinct.size, 0) / texts.length
    const vocabulary = isApproximate ? [...new Set(texts.flatMap(({ words }) => words))] : undefined
    const variants = terms.flatMap((term) =>
      (vocabulary ?? [term]).flatMap((word) => {
        const weight = fieldWeight * weighMatch(term, word)
        return weight > 0 ? { term, word, weight } : []
      }),
    )
    for (const { term, word, weight } of variants) {
      const matchingTexts = texts.filter(({ distinct }) => distinct.has(word))
      for (const { hit, words, distinct } of matchingTexts) {
        const count = words.filter((other) => other === word).length
        hit.score += weight * computeBm25(count, distinct.size / meanLength, matchingTexts.length, texts.length)
        hit.matched.add(term)
      }
    }
  }
  return hits
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score * b.matched.size - a.score * a.matched.size)
    .map(({ entry }) => entry)
}

/** Returns 1 if `word` equals `term`, less if `term` is a prefix or a misspelling of it, and otherwise 0. */
function weighMatch(term: string, word: string): number {
  if (word === term) return 1
  const { length } = word
  if (term.length >= MIN_PREFIX_LENGTH && word.startsWith(term))
    return (PREFIX_WEIGHT * length) / (length + 0.3 * (length - term.length))
  return term.length >= MIN_FUZZY_LENGTH && isOneEditApart(term, word) ? (FUZZY_WEIGHT * length) / (length + 1) : 0
}

function isOneEditApart(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false
  let index = 0
  while (index < a.length && a[index] === b[index]) index++
  const suffixLength = Math.max(a.length, b.length) - index - 1
  return a.slice(a.length - suffixLength) === b.slice(b.length - suffixLength)
}

/** Computes BM25+ with the usual constants, for a term that occurs in `matchingCount` of `total` documents. */
function computeBm25(termFrequency: number, relativeLength: number, matchingCount: number, total: number): number {
  const inverseFrequency = Math.log(1 + (total - matchingCount + 0.5) / (matchingCount + 0.5))
  return inverseFrequency * (0.5 + (termFrequency * 2.2) / (termFrequency + 1.2 * (0.3 + 0.7 * relativeLength)))
}
