import { fuzzyFilter } from '@earendil-works/pi-tui'

/**
 * Filters `items` by `query`, best match first: label prefix, all words in the label, all words in the label and
 * detail. Falls back to fuzzy matching.
 */
export function searchItems<Item extends { label: string; detail?: string | undefined }>(
  items: Item[],
  query: string,
): Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean)
  if (words.length === 0) return items
  const containsAllWords = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word))
  const startsWithQuery = (text: string): boolean =>
    [text, text.slice(1)].some((it) => it.toLowerCase().startsWith(words.join(' ')))
  const exact = new Set([
    ...items.filter(({ label }) => startsWithQuery(label)),
    ...items.filter(({ label }) => containsAllWords(label)),
    ...items.filter(({ label, detail = '' }) => containsAllWords(`${label} ${detail}`)),
  ])
  return exact.size > 0 ? [...exact] : fuzzyFilter(items, query, ({ label }) => label)
}
