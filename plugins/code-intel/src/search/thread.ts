import { Worker } from 'node:worker_threads'
import { getAssetPath, UserError } from '@reins/base'
import type { IndexLocation, Operations, WorkerMessage } from '../indexer/worker.ts'

/** The main thread's client of the index worker. It keeps the process alive only while a request is pending. */
export class IndexThread {
  onProgress: ((done: number, total: number) => void) | undefined
  isTerminated = false

  readonly #worker: Worker
  readonly #pending = new Map<number, { resolve(value: never): void; reject(error: Error): void }>()
  #lastId = 0

  constructor(location: IndexLocation) {
    this.#worker = new Worker(getAssetPath('packages/launcher/dist/code-index.mjs'), {
      workerData: location,
      // Some Node releases print an experimental warning for SQLite, which the user would see.
      execArgv: ['--no-warnings'],
      resourceLimits: { maxYoungGenerationSizeMb: 16, maxOldGenerationSizeMb: 1024 },
    })
    this.#worker.on('message', (message: WorkerMessage) => this.#onMessage(message))
    this.#worker
      .on('error', (error: Error) => this.#rejectPending(error.message))
      .on('exit', () => this.#rejectPending('its worker thread exited'))
    this.#worker.unref()
  }

  request<Name extends keyof Operations>(
    name: Name,
    ...args: Parameters<Operations[Name]>
  ): Promise<Awaited<ReturnType<Operations[Name]>>> {
    return new Promise((resolve, reject) => {
      this.#pending.set(++this.#lastId, { resolve, reject })
      if (this.isTerminated) return this.#rejectPending('its worker thread exited')
      this.#worker.ref()
      this.#worker.postMessage({ id: this.#lastId, name, args })
    })
  }

  async close(): Promise<void> {
    await this.#worker.terminate()
  }

  #onMessage(message: WorkerMessage): void {
    if (message.kind === 'progress') return this.onProgress?.(message.done, message.total)
    const pending = this.#pending.get(message.id)
    this.#pending.delete(message.id)
    if (this.#pending.size === 0) this.#worker.unref()
    if (message.kind === 'result') pending?.resolve(message.value as never)
    else pending?.reject(createIndexError(message.message))
  }

  #rejectPending(reason: string): void {
    this.isTerminated = true
    for (const pending of this.#pending.values()) pending.reject(createIndexError(reason))
    this.#pending.clear()
  }
}

const createIndexError = (reason: string): UserError =>
  new UserError('index-failed', `The code index failed: ${reason}. Try again, or use Grep.`)
