import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { getAssetPath, UserError } from '@reins/base'
import type { PageBitmap, PageRequest } from './pdf-worker.ts'

const JPEG_QUALITY = 80
/** For all the pages of one renderer. */
const TIMEOUT_SECONDS = 30

/** Renders pages in a worker thread, because a PDF of a few kilobytes can keep PDFium busy for minutes. */
export class PdfRenderer {
  readonly #bytes: Buffer
  readonly #signal: AbortSignal
  #timeoutSignal: AbortSignal | undefined
  #worker: Worker | undefined

  constructor(bytes: Buffer, signal: AbortSignal) {
    this.#bytes = bytes
    this.#signal = signal
  }

  /** Returns the page as a JPEG, or undefined if it is skipped. */
  async renderPage(request: PageRequest): Promise<Buffer | undefined> {
    const bitmap = await this.#requestBitmap(request)
    if (!bitmap) return undefined
    const { data, width, height } = bitmap
    const { default: sharp } = await import('sharp')
    return sharp(data, { raw: { width, height, channels: 4 } })
      .jpeg({ quality: JPEG_QUALITY })
      .toBuffer()
  }

  async #requestBitmap(request: PageRequest): Promise<PageBitmap> {
    this.#timeoutSignal ??= AbortSignal.timeout(TIMEOUT_SECONDS * 1000)
    const signal = AbortSignal.any([this.#signal, this.#timeoutSignal])
    try {
      signal.throwIfAborted()
      // The options `stdout` and `stderr` keep PDFium's messages off the terminal.
      this.#worker ??= new Worker(getAssetPath('packages/launcher/dist/pdf-worker.mjs'), {
        workerData: this.#bytes,
        stdout: true,
        stderr: true,
      })
      this.#worker.postMessage(request, [])
      const [bitmap] = await once(this.#worker, 'message', { signal })
      return bitmap as PageBitmap
    } catch (error) {
      await this[Symbol.asyncDispose]()
      if (!this.#timeoutSignal.aborted) throw error
      throw new UserError('timeout', `Rendering exceeded ${TIMEOUT_SECONDS} seconds. Request fewer pages.`)
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    // Without a listener, an error during termination would be uncaught.
    await this.#worker?.on('error', () => {}).terminate()
    this.#worker = undefined
  }
}
