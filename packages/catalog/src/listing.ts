import { type ListingEntry, truncateToLine } from '@reins/base'

/** Shorter descriptions give the model too little to choose by. */
const MIN_DESCRIPTION_LENGTH = 100

export interface Listing {
  text: string
  /** Entries were truncated or omitted, so the model needs the search tool. */
  isPartial: boolean
}

/** Approximates a token count for cost listings; a real tokenizer would take half a second to load. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4)

export function formatListingLine({ name, description }: ListingEntry, maxLength: number): string {
  return description ? `- ${name}: ${truncateToLine(description.slice(0, maxLength * 2), maxLength)}` : `- ${name}`
}

/**
 * Fits `entries` into `budget` characters: in full, else with the longest descriptions truncated, else as names only.
 */
export function fitListing(entries: readonly ListingEntry[], budget: number, maxLength: number): Listing {
  const computeSize = (length: number): number =>
    entries.reduce((sum, { name, description }) => sum + name.length + 5 + Math.min(length, description.length), 0)
  let length = maxLength
  const minLength = Math.min(maxLength, MIN_DESCRIPTION_LENGTH)
  if (computeSize(minLength) <= budget) {
    while (computeSize(length) > budget) length = Math.max(minLength, Math.floor(length * 0.9))
    return { text: entries.map((entry) => formatListingLine(entry, length)).join('\n'), isPartial: length < maxLength }
  }
  // Names without descriptions are less useful, so they get half of the budget.
  let remainingChars = budget / 2
  const names = entries.map(({ name }) => name).filter((name) => (remainingChars -= name.length + 2) >= 0)
  const omittedCount = entries.length - names.length
  return { text: [...names, ...(omittedCount > 0 ? [`and ${omittedCount} more`] : [])].join(', '), isPartial: true }
}
