import { rmSync } from 'node:fs'
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite'
import { hasCode } from '@reins/base'

const SCHEMA = `
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA cache_size = -32000;
CREATE TABLE IF NOT EXISTS files (id INTEGER PRIMARY KEY, path TEXT UNIQUE, stamp TEXT);
CREATE TABLE IF NOT EXISTS symbols (id INTEGER PRIMARY KEY, file INT, name TEXT, kind TEXT, container TEXT, line INT, signature TEXT);
CREATE TABLE IF NOT EXISTS refs (file INT, owner INT, name TEXT, isCall INT, line INT, PRIMARY KEY (file, name, owner, isCall)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS chunks (id INTEGER PRIMARY KEY, file INT, first INT, last INT, title TEXT, digest TEXT);
CREATE TABLE IF NOT EXISTS vectors (model TEXT, digest TEXT, vector BLOB, PRIMARY KEY (model, digest));
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(title, path, body, content='', contentless_delete=1, tokenize='ascii');
CREATE INDEX IF NOT EXISTS symbolsByFile ON symbols (file);
CREATE INDEX IF NOT EXISTS symbolsByName ON symbols (name);
CREATE INDEX IF NOT EXISTS refsByName ON refs (name);
CREATE INDEX IF NOT EXISTS chunksByFile ON chunks (file);`

const BUSY_TIMEOUT_MS = 30_000
/**
 * SQLite result codes that indicate a corrupt file, as opposed to a full disk or a lock. Our own statements cause none
 * of them.
 */
const CORRUPTION_CODES = { ERROR: 1, CORRUPT: 11, CONSTRAINT: 19, MISMATCH: 20, NOTADB: 26 }

export const isCorruptionError = (error: unknown): boolean =>
  // Node throws this for a row with an integer far larger than any that the index stores.
  hasCode(error, 'ERR_OUT_OF_RANGE') ||
  (error instanceof Error &&
    'errcode' in error &&
    Object.values(CORRUPTION_CODES).includes(Number(error.errcode) & 0xff))

export function deleteDatabase(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true })
}

/** The index's SQLite database. Several processes may have it open. */
export class Database {
  readonly #sqlite: DatabaseSync
  readonly #statements = new Map<string, StatementSync>()

  constructor(file: string) {
    this.#sqlite = new DatabaseSync(file, { timeout: BUSY_TIMEOUT_MS })
    try {
      this.#sqlite.exec(SCHEMA)
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** SQLite's `data_version`, which changes whenever another process writes. */
  get dataVersion(): number | undefined {
    return this.queryAll<{ data_version: number }>('PRAGMA data_version')[0]?.data_version
  }

  close(): void {
    this.#sqlite.close()
  }

  queryAll<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#getStatement(sql).all(...values) as Row[]
  }

  iterateRows<Row>(sql: string, ...values: SQLInputValue[]): Iterable<Row> {
    return this.#getStatement(sql).iterate(...values) as Iterable<Row>
  }

  /** Returns the id of the last inserted row. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#getStatement(sql).run(...values).lastInsertRowid)
  }

  runTransaction(operation: () => void): void {
    this.#sqlite.exec('BEGIN IMMEDIATE')
    try {
      operation()
      this.#sqlite.exec('COMMIT')
    } finally {
      if (this.#sqlite.isTransaction) this.#sqlite.exec('ROLLBACK')
    }
  }

  #getStatement(sql: string): StatementSync {
    return this.#statements.getOrInsertComputed(sql, () => this.#sqlite.prepare(sql))
  }
}
