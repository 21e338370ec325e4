// Renders PDF pages in a worker thread. Uses PDFium, because pdf.js draws only on a native canvas.
import { parentPort, workerData } from 'node:worker_threads'
import { PDFiumLibrary } from '@hyzyla/pdfium'

/** The longer side in pixels. Providers scale a larger image down, and it is enough to read body text. */
const PAGE_PIXELS = 1568

export interface PageRequest {
  /** Starts at 1. */
  pageNumber: number
  /** Whether to skip the page unless it contains an image. */
  requiresImage: boolean
}

/** RGBA pixels, or undefined for a skipped page. */
export type PageBitmap = { data: Uint8Array; width: number; height: number } | undefined

const library = await PDFiumLibrary.init()
const document = await library.loadDocument(workerData as Uint8Array)

async function renderPage({ pageNumber, requiresImage }: PageRequest): Promise<PageBitmap> {
  const page = document.getPage(pageNumber - 1)
  try {
    // A scanner may wrap its image in a form object.
    if (requiresImage && !page.objects().some(({ type }) => type === 'image' || type === 'form')) return undefined
    const { originalWidth, originalHeight } = page.getOriginalSize()
    const scale = PAGE_PIXELS / Math.max(originalWidth, originalHeight)
    return await page.render({ scale, colorSpace: 'RGBA' })
  } finally {
    page.close()
  }
}

// A rejection terminates the thread, and the main thread receives it as an `error` event.
parentPort?.on('message', (request: PageRequest) => {
  void renderPage(request).then((bitmap) => parentPort?.postMessage(bitmap, []))
})
