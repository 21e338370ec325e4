// The worker thread that owns the index. It handles one request at a time.
import { parentPort, workerData } from 'node:worker_threads'
import { getErrorMessage } from '@reins/base'
import type { FileScan } from '../listing.ts'
import { Database, deleteDatabase, isCorruptionError } from './database.ts'
import { findCallees, findCallers, findDefinitions, findDependents } from './graph.ts'
import { rankSymbols } from './importance.ts'
import { DirectorySnapshot } from './directory-snapshot.ts'
import { registerIndex } from './cleanup.ts'
import { listUnembeddedPassages, searchPassages, storeVectors } from './ranking.ts'
import { IndexUpdater } from './updater.ts'

export interface IndexLocation {
  directory: string
  file: string
}

export type WorkerMessage =
  | { kind: 'progress'; done: number; total: number }
  | { kind: 'result'; id: number; value: unknown }
  | { kind: 'failure'; id: number; message: string }

export type Operations = ReturnType<typeof createOperations>

interface Request {
  id: number
  name: keyof Operations
  args: unknown[]
}

const { directory, file }: IndexLocation = workerData
const postToParent = (message: WorkerMessage): void => parentPort?.postMessage(message)

let opened: { db: Database; operations: Operations } | undefined
let listing: { files: string[]; snapshot: DirectorySnapshot } | undefined
let queue = Promise.resolve()

function createOperations(db: Database) {
  const updater = new IndexUpdater(db, directory, (done, total) => postToParent({ kind: 'progress', done, total }))
  return {
    /** Updates the index to contain exactly the files of `scan`. */
    async syncFiles(scan: FileScan): Promise<void> {
      listing = { files: scan.files, snapshot: new DirectorySnapshot(directory, scan) }
      await updater.syncFiles(scan.files)
    },
    /** Reindexes changed files. Returns false if files may have been added or removed, which requires a new scan. */
    async refreshFiles(): Promise<boolean> {
      if (!listing?.snapshot.isCurrent()) return false
      await updater.updateFiles(listing.files)
      return true
    },
    updateFiles: updater.updateFiles.bind(updater),
    searchPassages: searchPassages.bind(null, db),
    listUnembeddedPassages: listUnembeddedPassages.bind(null, db),
    storeVectors: storeVectors.bind(null, db),
    rankSymbols: rankSymbols.bind(null, db),
    findDefinitions: findDefinitions.bind(null, db),
    findCallers: findCallers.bind(null, db),
    findCallees: findCallees.bind(null, db),
    findDependents: findDependents.bind(null, db),
  }
}

function openIndex(): Operations {
  if (!opened) {
    registerIndex(file, directory)
    const db = new Database(file)
    opened = { db, operations: createOperations(db) }
  }
  return opened.operations
}

/** Any operation may detect corruption. The index is only a cache, so it is rebuilt and the operation is retried. */
async function runOperation({ name, args }: Request): Promise<unknown> {
  try {
    return await Reflect.apply(openIndex()[name], undefined, args)
  } catch (error) {
    if (!isCorruptionError(error)) throw error
    opened?.db.close()
    opened = undefined
    deleteDatabase(file)
    await openIndex().updateFiles(listing?.files ?? [])
    return Reflect.apply(openIndex()[name], undefined, args)
  }
}

async function handleRequest(request: Request): Promise<void> {
  const { id } = request
  try {
    postToParent({ kind: 'result', id, value: await runOperation(request) })
  } catch (error) {
    postToParent({ kind: 'failure', id, message: getErrorMessage(error) })
  }
}

parentPort?.on('message', (request) => void (queue = queue.then(() => handleRequest(request))))
