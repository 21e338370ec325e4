import { formatCount, spillBytesToDisk } from '@reins/base'

const PLACEHOLDER_PATTERN = /\[(?:Pasted text #\d+ \+\d+ lines?|Image #\d+)\]/g
const INLINE_LIMITS = { lines: 6, characters: 800 }

export interface PastedImage {
  name: string
  bytes: Buffer
}

/**
 * A submitted message. `draft` is the editor text with its placeholders, used to restore the editor if the message is
 * withdrawn.
 */
export interface Message {
  draft: string
  text: string
  images: PastedImage[]
}

/** Stores large pastes and images, each represented in the editor by a short placeholder label. */
export class PastePlaceholders {
  readonly #texts = new Map<string, string>()
  readonly #images = new Map<string, { name: string; read: () => Buffer }>()

  /**
   * Returns `text` if it is small, or else its placeholder. Text with a tab is collapsed too, because the editor would
   * convert tabs to spaces.
   */
  collapseText(text: string): string {
    const lineCount = text.trimEnd().split('\n').length
    if (lineCount <= INLINE_LIMITS.lines && text.length <= INLINE_LIMITS.characters && !text.includes('\t')) return text
    const label = `[Pasted text #${this.#texts.size + 1} +${formatCount(lineCount, 'line')}]`
    this.#texts.set(label, text)
    return label
  }

  /**
   * Returns a placeholder for the image. The history may restore it at any time, so the image is kept, spilled to
   * `directory`.
   */
  addImage({ name, bytes }: PastedImage, directory: string | undefined): string {
    const label = `[Image #${this.#images.size + 1}]`
    this.#images.set(label, { name, read: spillBytesToDisk(bytes, directory) })
    return label
  }

  /** Returns the placeholder at the end of `text`, if any. */
  findTrailingLabel(text: string): string | undefined {
    const label = text.slice(text.lastIndexOf('['))
    return this.#texts.has(label) || this.#images.has(label) ? label : undefined
  }

  expandDraft(draft: string): Message {
    const images = [...new Set(draft.match(PLACEHOLDER_PATTERN))]
      .flatMap((label) => this.#images.get(label) ?? [])
      .map(({ name, read }) => ({ name, bytes: read() }))
    return { draft, text: draft.replace(PLACEHOLDER_PATTERN, (label) => this.#texts.get(label) ?? label), images }
  }

  getPastes(draft: string): Record<string, string> {
    return Object.fromEntries([...this.#texts].filter(([label]) => draft.includes(label)))
  }

  /** Imports a draft from an earlier run, renumbering its placeholders. Its images are dropped. */
  importDraft(draft: string, pastes: Record<string, string>): string {
    return draft.replace(PLACEHOLDER_PATTERN, (label) => this.collapseText(pastes[label] ?? ''))
  }
}
