import { formatCount, spillToDisk } from '@reins/base'
import type { LayoutFunction } from '../panels/scroller.ts'
import type { Screen } from '../screen/screen.ts'
import { takeLast } from '../text/layout.ts'
import { drawEntry, type Entry } from './entry.ts'

/** Older entries are spilled to disk in pages of this size. */
const PAGE_SIZE = 100

/** The finished entries of one conversation. Each is printed to the scrollback once, when it is added. */
export class Transcript {
  hasPrompt = false

  readonly #screen: Screen
  readonly #spillDirectory: string | undefined
  readonly #older: (() => Entry[])[] = []
  readonly #recent: Entry[] = []
  #endsInShortCard = false
  #isReplaying = false

  constructor(screen: Screen, spillDirectory: string | undefined) {
    this.#screen = screen
    this.#spillDirectory = spillDirectory
  }

  add(entry: Entry): void {
    this.storeEntry(entry)
    if (!this.#isReplaying) this.#print(entry)
  }

  /** Prints part of an entry that is still streaming. `storeEntry` later records the complete entry. */
  printPartial(lines: string[]): void {
    if (lines.length === 0) return
    this.#endsInShortCard = false
    this.#screen.print(lines)
  }

  storeEntry(entry: Entry): void {
    this.hasPrompt ||= entry.kind === 'prompt'
    if (this.#recent.push(entry) < 2 * PAGE_SIZE) return
    this.#older.push(spillToDisk(this.#recent.splice(0, PAGE_SIZE), this.#spillDirectory))
  }

  /** Runs `addEntries`, and prints only the last `count` entries that it adds, up to one page. */
  replay(count: number, addEntries: () => void): void {
    this.#isReplaying = true
    addEntries()
    this.#isReplaying = false
    const skipped = this.#older.length * PAGE_SIZE + this.#recent.length - count
    const text = `${formatCount(skipped, 'earlier step')} hidden (Ctrl+O to show).`
    if (skipped > 0 && count > 0) this.#print({ kind: 'notice', level: 'info', text })
    for (const entry of takeLast(this.#recent, count)) this.#print(entry)
  }

  /** Consecutive one-line cards have no gap; every other entry has a blank line before it. */
  getGapBefore(kind: Entry['kind']): string[] {
    return kind === 'call' && this.#endsInShortCard ? [] : ['']
  }

  /** Returns layout functions that draw all current entries expanded. */
  getExpandedLayouts(): { recent: LayoutFunction; older: LayoutFunction[] } {
    const createLayout =
      (readPage: () => Entry[]): LayoutFunction =>
      (renderContext) =>
        readPage().flatMap((entry) => ['', ...drawEntry(entry, { ...renderContext, density: 'detailed' })])
    const recent = [...this.#recent]
    return { recent: createLayout(() => recent), older: this.#older.map(createLayout) }
  }

  #print(entry: Entry): void {
    const lines = drawEntry(entry, this.#screen.renderContext)
    this.#screen.print([...this.getGapBefore(entry.kind), ...lines])
    this.#endsInShortCard = entry.kind === 'call' && lines.length === 1
  }
}
