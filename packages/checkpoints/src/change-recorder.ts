import { randomUUID } from 'node:crypto'
import { createAttributor } from './attribution.ts'
import type { Change } from './entries.ts'
import { type FileState, isSameState } from './file-state.ts'
import type { Journal } from './journal.ts'
import type { RunningCommand } from './running-command.ts'
import type { Difference } from './scan/nodes.ts'
import { forEachInSlices } from './scan/time-slice.ts'

/** When a scan started. Whatever the next scan finds has happened since. */
export interface ScanTime {
  seq: number
  time: number
  /** From `performance.now()`, which orders events that have the same `time`. */
  monotonicTime: number
}

export const createScanTime = (seq: number): ScanTime => ({ seq, time: Date.now(), monotonicTime: performance.now() })

/** Converts scan results to journal entries, except for the writes that an edit or a rewind recorded itself. */
export class ChangeRecorder {
  readonly #journal: Journal
  /** The resulting state of each such write. Undefined while the write is in progress. */
  readonly #ownWrites = new Map<string, { state: FileState | undefined; monotonicTime: number }>()

  constructor(journal: Journal) {
    this.#journal = journal
  }

  recordOwnWrite(path: string, state: FileState | undefined): void {
    this.#ownWrites.set(path, { state, monotonicTime: performance.now() })
  }

  async recordDifferences(
    differences: Difference[],
    root: string,
    running: RunningCommand[],
    since: ScanTime,
  ): Promise<void> {
    const attribute = createAttributor(differences, running, since.time)
    const changes: Change[] = []
    await forEachInSlices(differences, (difference) => {
      const { path, before, after, isIgnored } = difference
      if (this.#isOwnWrite(difference, since)) return
      const attribution = attribute(difference)
      if (attribution.by !== 'other') this.#journal.saveContent(before)
      const change = { id: randomUUID(), seq: since.seq, path, folder: root, before: before.state, after }
      changes.push({ type: 'change', ...change, ...attribution, isIgnored: isIgnored || undefined })
    })
    this.#journal.append(changes)
  }

  #isOwnWrite({ path, after }: Difference, since: ScanTime): boolean {
    const write = this.#ownWrites.get(path)
    if (!write) return false
    return write.state === undefined || (write.monotonicTime > since.monotonicTime && isSameState(write.state, after))
  }
}
