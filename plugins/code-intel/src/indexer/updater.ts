import { hash } from 'node:crypto'
import { join } from 'node:path'
import { truncateToLine } from '@reins/base'
import { type FileStamp, isSameStamp, readStamp, tryReadSource } from '../source.ts'
import { splitIntoChunks } from './chunks.ts'
import type { Database } from './database.ts'
import { type Outline, OutlineParser } from './outline.ts'
import { extractSearchTerms } from './terms.ts'

const BATCH_SIZE = 100
const MAX_SIGNATURE_LENGTH = 140
/** Only minified or generated code has lines this long on average. */
const MAX_MEAN_LINE_LENGTH = 400

/** The index stores source text, and its worker is not given the API keys. No search needs a token shaped like one. */
const removeKeyLikeTokens = (text: string): string =>
  text.replace(/[\w-]{32,}/g, (token) => ((token.match(/\d+/g)?.length ?? 0) >= 3 ? '…' : token))

interface ParsedFile extends Outline {
  path: string
  stamp: FileStamp
  lines: string[]
}

/** Keeps the index in sync with the files. Paths are relative to the indexed directory. */
export class IndexUpdater {
  readonly #db: Database
  readonly #directory: string
  readonly #outlineParser = new OutlineParser()
  readonly #onProgress: (done: number, total: number) => void
  #stampCache: { version: number | undefined; stamps: Map<string, FileStamp> } | undefined

  constructor(db: Database, directory: string, onProgress: (done: number, total: number) => void) {
    this.#db = db
    this.#directory = directory
    this.#onProgress = onProgress
  }

  /** Updates the index to contain exactly `paths`. */
  async syncFiles(paths: string[]): Promise<void> {
    const [listedPaths, stamps] = [new Set(paths), this.#getStamps()]
    const removedPaths = [...stamps.keys()].filter((path) => !listedPaths.has(path))
    if (removedPaths.length > 0) this.#db.runTransaction(() => removedPaths.forEach((path) => this.#removeFile(path)))
    for (const path of removedPaths) stamps.delete(path)
    await this.updateFiles(paths)
    this.#db.run('DELETE FROM vectors WHERE digest NOT IN (SELECT digest FROM chunks)')
  }

  /** Reindexes the files in `paths` that have changed, and returns their count. */
  async updateFiles(paths: string[]): Promise<number> {
    const stamps = this.#getStamps()
    const changed = paths.flatMap((path) => {
      // Avoids `join`, which is too slow to run on every file before every search.
      const stamp = readStamp(`${this.#directory}/${path}`)
      return isSameStamp(stamps.get(path), stamp) ? [] : { path, stamp }
    })
    for (let done = 0; done < changed.length; done += BATCH_SIZE) {
      if (changed.length > BATCH_SIZE) this.#onProgress(done, changed.length)
      const batch: ParsedFile[] = []
      for (const { path, stamp } of changed.slice(done, done + BATCH_SIZE))
        batch.push(await this.#parseFile(path, stamp))
      this.#db.runTransaction(() => batch.forEach((file) => this.#storeFile(file)))
      for (const { path, stamp } of batch) stamps.set(path, stamp)
    }
    return changed.length
  }

  /** Returns each file's stamp at the time it was indexed, by path. */
  #getStamps(): Map<string, FileStamp> {
    const version = this.#db.dataVersion
    if (!this.#stampCache || this.#stampCache.version !== version) {
      const rows = this.#db.queryAll<{ path: string; stamp: string }>('SELECT path, stamp FROM files')
      this.#stampCache = {
        version,
        stamps: new Map(rows.map(({ path, stamp }) => [path, stamp ? stamp.split(' ').map(Number) : []])),
      }
    }
    return this.#stampCache.stamps
  }

  /** A file that cannot be indexed is stored as empty, so that it is not read again. */
  async #parseFile(path: string, stamp: FileStamp): Promise<ParsedFile> {
    const text = (stamp.length > 0 && tryReadSource(join(this.#directory, path))) || ''
    const lines = removeKeyLikeTokens(text.trimEnd()).split('\n')
    if (!text || text.length > lines.length * MAX_MEAN_LINE_LENGTH) {
      return { path, stamp, lines: [], definitions: [], references: [] }
    }
    return { path, stamp, lines, ...(await this.#outlineParser.parseOutline(path, text)) }
  }

  #storeFile({ path, stamp, lines, definitions, references }: ParsedFile): void {
    const db = this.#db
    this.#removeFile(path)
    const file = db.run('INSERT INTO files (path, stamp) VALUES (?, ?)', path, stamp.join(' '))
    const ids = new Map(
      definitions.map((definition) => {
        const { name, kind, container = null, line } = definition
        const signature = truncateToLine(
          lines[line - 1]?.slice(0, MAX_MEAN_LINE_LENGTH) ?? '',
          MAX_SIGNATURE_LENGTH,
        ).replace(/\s*[{:]$/, '')
        const sql = 'INSERT INTO symbols (file, name, kind, container, line, signature) VALUES (?, ?, ?, ?, ?, ?)'
        return [definition, db.run(sql, file, name, kind, container, line, signature)]
      }),
    )
    for (const { owner, name, isCall, line } of references) {
      db.run(
        'INSERT OR IGNORE INTO refs VALUES (?, ?, ?, ?, ?)',
        file,
        (owner && ids.get(owner)) ?? 0,
        name,
        +isCall,
        line,
      )
    }
    const pathTerms = extractSearchTerms(path.split('/').slice(-2).join(' '))
    for (const { first, last, definitions: chunkDefinitions } of splitIntoChunks(lines, definitions)) {
      const body = lines.slice(first - 1, last).join('\n')
      const title = chunkDefinitions
        .map(({ container, name }) => (container ? `${container}.${name}` : name))
        .join(', ')
      const sql = 'INSERT INTO chunks (file, first, last, title, digest) VALUES (?, ?, ?, ?, ?)'
      const id = db.run(sql, file, first, last, title, hash('sha1', `${path}\n${body}`, 'base64url'))
      const terms = [extractSearchTerms(title), pathTerms, extractSearchTerms(body)]
      db.run('INSERT INTO words (rowid, title, path, body) VALUES (?, ?, ?, ?)', id, ...terms)
    }
  }

  #removeFile(path: string): void {
    const [file] = this.#db.queryAll<{ id: number }>('SELECT id FROM files WHERE path = ?', path)
    if (!file) return
    this.#db.run('DELETE FROM words WHERE rowid IN (SELECT id FROM chunks WHERE file = ?)', file.id)
    for (const table of ['chunks', 'symbols', 'refs']) this.#db.run(`DELETE FROM ${table} WHERE file = ?`, file.id)
    this.#db.run('DELETE FROM files WHERE id = ?', file.id)
  }
}
