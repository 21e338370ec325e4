import { tokenizeQuery } from '@reins/base'

const IDENTIFIER = /[\p{L}\p{N}_]{1,100}/gu
const MAX_CACHE_SIZE = 100_000

/** Identifiers repeat, so each is split only once. */
const termCache = new Map<string, string>()

/**
 * Returns the space-separated search terms of `text`. A compound identifier yields its words and also the full
 * identifier.
 */
export function extractSearchTerms(text: string): string {
  if (termCache.size > MAX_CACHE_SIZE) termCache.clear()
  return (text.match(IDENTIFIER) ?? []).map((word) => termCache.get(word) ?? splitIdentifier(word)).join(' ')
}

function splitIdentifier(word: string): string {
  const parts = tokenizeQuery(word)
  const isCompound = /[a-z\d][A-Z]|[^_]_+[^_]|[A-Z]{2}[a-z]/.test(word)
  const terms = (isCompound ? [...parts, word.replaceAll('_', '').toLowerCase()] : parts).join(' ')
  // Copies the strings, because a V8 substring retains its parent string, which here is a file's full content.
  termCache.set(Buffer.from(word).toString(), Buffer.from(terms).toString())
  return terms
}
