import { readText, resolveRealPath, stateFor, statIfPresent } from '@reins/base'
import type { Conversation } from '@reins/runtime'

/** Distinguishes the notes that a conversation can know about from those written elsewhere while it ran. */
class KnownNotes {
  /** When the notes were last sent to the model. */
  recalledAt = 0
  /** The texts that this conversation wrote, by real path. */
  readonly #texts = new Map<string, string>()

  add(file: string, text: string): void {
    this.#texts.set(resolveRealPath(file), text.trim())
  }

  isChangedElsewhere(file: string): boolean {
    const isNewer = (statIfPresent(file)?.mtimeMs ?? 0) > this.recalledAt
    return isNewer && readText(file)?.trim() !== this.#texts.get(resolveRealPath(file))
  }
}

export const getKnownNotes = stateFor((_: Conversation) => new KnownNotes())
