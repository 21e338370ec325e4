import * as fs from 'node:fs'
import { dirname, join } from 'node:path'
import { readText, replaceFile, statIfPresent, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { getBackupsDirectory, getContentsDirectory, getSnapshotsDirectory } from '@reins/runtime'
import { ContentStore } from './content-store.ts'
import { type Change, Entry, type Rewind } from './entries.ts'
import { computeDigest, type FileState, type Snapshot } from './file-state.ts'

const FORMAT_VERSION = 1
const MAX_JOURNAL_BYTES = 256 * 1024 * 1024

/** Each line starts with its newline, so a torn write never corrupts the next line. */
const formatLine = (entry: Entry): string => `\n${JSON.stringify({ version: FORMAT_VERSION, ...entry })}`

/** Every change that a conversation and its subagents made to a file, with the content from before it. */
export class Journal {
  readonly backupsDirectory: string

  readonly #file: string
  readonly #contents: ContentStore
  /** The path of each backup by its digest. */
  readonly #backups = new Map<string, string>()
  #cachedEntries: WeakRef<Entry[]> | undefined
  #isKnownFormat = false

  constructor(recordDirectory: string, reinsHome: string) {
    this.#file = join(getSnapshotsDirectory(recordDirectory), 'journal.jsonl')
    this.#contents = new ContentStore(getContentsDirectory(recordDirectory))
    this.backupsDirectory = getBackupsDirectory(reinsHome)
  }

  get entries(): Entry[] {
    const entries = this.#cachedEntries?.deref() ?? this.#readEntries()
    this.#cachedEntries = new WeakRef(entries)
    return entries
  }

  get changes(): Change[] {
    return this.entries.filter((entry) => entry.type === 'change')
  }

  get lastRewind(): Rewind | undefined {
    return this.entries.findLast((entry) => entry.type === 'rewind')
  }

  /** The last rewind, if it was interrupted and no other work has followed. */
  get unfinishedRewind(): Rewind | undefined {
    const last = this.lastRewind
    return last?.isUnfinished && this.changes.findLast(({ by }) => by !== 'other')?.by === 'rewind' ? last : undefined
  }

  /** With `flush`, the entries survive a power loss. */
  append(entries: Entry[], flush = false): void {
    if (entries.length === 0) return
    if (!this.#isKnownFormat) this.#readEntries()
    this.#cachedEntries = undefined
    fs.mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 })
    fs.appendFileSync(this.#file, entries.map(formatLine).join(''), { mode: 0o600, flush })
  }

  saveContent({ state, bytes }: Snapshot, flush = false): void {
    if (state && bytes) this.#contents.save(state.digest, bytes, flush)
  }

  /** Saves what a rewind is about to overwrite or delete, under `name`. No size limit evicts a backup. */
  saveBackup(name: string, bytes: Buffer, flush: boolean): void {
    const file = join(this.backupsDirectory, name)
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
    fs.writeFileSync(file, bytes, { mode: 0o600, flush })
  }

  /** Undefined if the content was never saved, was evicted, or is damaged. */
  readContent({ digest }: NonNullable<FileState>): Buffer | undefined {
    for (const file of [this.#contents.getPath(digest), this.#backups.get(digest)]) {
      const bytes = file && statIfPresent(file) ? fs.readFileSync(file) : undefined
      if (bytes && computeDigest(bytes) === digest) return bytes
    }
    return undefined
  }

  /**
   * Initializes a fork's journal from `original`. Changes made after `forkSeq` are still on disk, so they are recorded
   * as made just before it.
   */
  inheritFrom(original: Journal, forkSeq: number): void {
    this.#contents.linkContentsFrom(original.#contents)
    const entries = original.entries.map((entry) => ({ ...entry, seq: Math.min(entry.seq, forkSeq - 1) }))
    replaceFile(this.#file, entries.map(formatLine).join(''))
    this.#cachedEntries = undefined
  }

  /** Appends the entries that `fork` has recorded since it was forked from this journal, as made at `seq`. */
  mergeFork(fork: Journal, seq: number): void {
    const knownIds = new Set(this.entries.map(({ id }) => id))
    const added = fork.entries.filter(({ type, id }) => type !== 'rewind' && !knownIds.has(id))
    this.#contents.linkContentsFrom(fork.#contents)
    this.append(added.map((entry) => ({ ...entry, seq })))
  }

  #readEntries(): Entry[] {
    const entries = new Map<string, Entry>()
    for (const line of (readText(this.#file, MAX_JOURNAL_BYTES) ?? '').split('\n').map(parseLine)) {
      if (isRecord(line) && Number(line['version']) > FORMAT_VERSION) {
        throw new UserError('newer-format', `${this.#file} was written by a newer Reins. Update Reins to use it.`)
      }
      const entry = Entry.safeParse(line).data
      if (entry) entries.set(entry.id, entry)
      if (entry?.type === 'change' && entry.before && entry.backup)
        this.#backups.set(entry.before.digest, join(this.backupsDirectory, entry.backup))
    }
    this.#isKnownFormat = true
    return [...entries.values()]
  }
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line)
  } catch {
    return undefined
  }
}
