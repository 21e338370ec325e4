import { searchDefinitions, tokenizeQuery } from '@reins/base'
import type { Capability } from '@reins/core'

const MAX_TERMS = 20
const MAX_SEARCHED_LENGTH = 1000
/** Tokenizing dominates the time of BM25, so only this many top candidates are ranked by it. */
const MAX_CANDIDATES = 40
/** Words that name a kind of capability, and so would match hundreds of unrelated ones. */
const KIND_WORDS = /\b(?:tool|skill|command|agent|mcp|server|plugin|capabilit(?:y|ie))s?\b/gi

export interface Ranking {
  /** Best first. Each has at least half of the query's words. */
  hits: Capability[]
  /** Matches with fewer than half of the query's words. */
  related: Capability[]
}

export function rankCapabilities(capabilities: Capability[], query: string): Ranking {
  const exactMatches = capabilities.filter(({ ref }) => ref === query)
  if (exactMatches.length > 0) return { hits: exactMatches, related: [] }
  const specific = query.replace(KIND_WORDS, ' ')
  const words = tokenizeQuery(specific).length > 0 ? specific : query
  const terms = [...new Set(tokenizeQuery(words))].slice(0, MAX_TERMS)
  const entries = capabilities.map((capability) => ({
    capability,
    name: capability.ref,
    description: capability.description.slice(0, MAX_SEARCHED_LENGTH),
  }))
  const ranking: Ranking = { hits: [], related: [] }
  for (const { capability, name, description } of searchDefinitions(
    selectCandidates(entries, terms),
    words,
    MAX_CANDIDATES,
  )) {
    const shared = new Set(tokenizeQuery(`${name} ${description}`)).intersection(new Set(terms))
    ranking[shared.size * 2 >= terms.length ? 'hits' : 'related'].push(capability)
  }
  return ranking
}

/** Returns the top candidates by inverse document frequency. A match in the name counts twice. */
function selectCandidates<Entry extends { name: string; description: string }>(
  entries: Entry[],
  terms: string[],
): Entry[] {
  const scores = new Map<Entry, number>()
  for (const term of terms) {
    // Matches the start of a word, also in camelCase. A term contains only letters and digits, so it needs no escaping.
    const start = new RegExp(`(?<![a-z])${term}|${term.charAt(0).toUpperCase()}${term.slice(1)}|${term.toUpperCase()}`)
    const matches = entries.filter(({ name, description }) => start.test(name) || start.test(description))
    const rarity = Math.log(1 + entries.length / matches.length)
    for (const entry of matches) scores.set(entry, (scores.get(entry) ?? 0) + rarity * (start.test(entry.name) ? 2 : 1))
  }
  return [...scores]
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, MAX_CANDIDATES)
    .map(([entry]) => entry)
}
