import { type ListingEntry, searchDefinitions } from '@reins/base'
import { fitListing, formatListingLine } from '@reins/catalog'
import type { Conversation } from '@reins/runtime'

export const SEARCH_TOOL = 'CatalogSearch'

const MAX_SUGGESTIONS = 5
const SUGGESTION_LENGTH = 300

export interface ListingLimits {
  budget: number
  maxLength: number
}

/**
 * Tracks which definitions of one kind a conversation's model has been sent. After the first listing, only changes are
 * sent.
 */
export class ListingTracker {
  readonly #conversation: Conversation
  /** Such as "Skills". */
  readonly #title: string
  readonly #suggested = new Set<string>()
  #sentDescriptions: Map<string, string> | undefined
  #initialListing = ''

  constructor(conversation: Conversation, title: string) {
    this.#conversation = conversation
    this.#title = title
  }

  sendListing(entries: readonly ListingEntry[], limits: ListingLimits): void {
    const previous = this.#sentDescriptions
    const current = (this.#sentDescriptions = new Map(entries.map(({ name, description }) => [name, description])))
    if (!previous) {
      this.#initialListing = this.#formatListing(this.#title, entries, limits)
      // A resumed conversation already has the listing.
      if (entries.length > 0 && !this.#conversation.listReminders().includes(this.#initialListing))
        this.#conversation.remind(this.#initialListing)
      return
    }
    const changed = entries.filter(({ name, description }) => previous.get(name) !== description)
    const removed = [...previous.keys()].filter((name) => !current.has(name)).map((name) => ({ name, description: '' }))
    if (changed.length > 0)
      this.#conversation.remind(this.#formatListing(`${this.#title}, new or changed`, changed, limits))
    if (removed.length > 0) this.#conversation.remind(this.#formatListing(`${this.#title}, removed`, removed, limits))
  }

  /** Sends the descriptions of the entries that match `prompt`, if the listing omitted them. */
  suggestMatches(entries: readonly ListingEntry[], prompt: string): void {
    const lines = searchDefinitions(entries, prompt, MAX_SUGGESTIONS)
      .map((entry) => formatListingLine(entry, SUGGESTION_LENGTH))
      .filter((line) => !this.#suggested.has(line) && !this.#initialListing.includes(line))
    for (const line of lines) this.#suggested.add(line)
    if (lines.length > 0) this.#conversation.remind(`${this.#title} that may fit this prompt:\n${lines.join('\n')}`)
  }

  #formatListing(title: string, entries: readonly ListingEntry[], { budget, maxLength }: ListingLimits): string {
    const { text, isPartial } = fitListing(entries, budget, maxLength)
    return `${title}${isPartial ? ` (truncated: ${SEARCH_TOOL} finds and describes any of them)` : ''}:\n${text}`
  }
}
