import { basename } from 'node:path'
import { formatCount, getErrorMessage, UserError } from '@reins/base'
import { type ContentBlock, saveImage } from '@reins/runtime'
import { PdfRenderer } from './pdf-renderer.ts'
import type { FileView, ViewRequest } from './view.ts'

const DEFAULT_PAGES = 10
const MAX_PAGES = 20
/** A page with less text than this may be a scan with only a stamp or a page number. */
const MIN_TEXT_LENGTH = 100
/** What the image of a page counts against `maxChars`: about 1,200 tokens. */
const IMAGE_CHARS = 4800

export async function viewPdf(bytes: Buffer, request: ViewRequest): Promise<FileView> {
  const { path, pages, maxChars, signal } = request
  const { getDocumentProxy } = await import('unpdf')
  // pdf.js takes ownership of the buffer that it receives, and would print its warnings to stdout.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((cause: unknown) => {
    throw new UserError('bad-pdf', `${path} could not be read as a PDF: ${getErrorMessage(cause)}`, { cause })
  })
  try {
    const [first, last] = parsePageRange(pages, pdf.numPages)
    await using renderer = new PdfRenderer(bytes, signal)
    const content: ContentBlock[] = []
    let text = ''
    let textBudget = maxChars
    let shown = first - 1
    while (shown < last && text.length <= textBudget) {
      signal.throwIfAborted()
      const { items } = await (await pdf.getPage(++shown)).getTextContent()
      const words = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
      text += `[Page ${shown} of ${pdf.numPages}]\n${words.trim() || '[No text]'}\n`
      const image =
        text.length <= textBudget ? await renderScannedPage(renderer, request, shown, words.trim()) : undefined
      if (!image) continue
      content.push({ type: 'text', text: text.toWellFormed() }, image)
      textBudget -= text.length + IMAGE_CHARS
      text = ''
    }
    const isCutOff = text.length > Math.max(textBudget, 0)
    const isTruncated = isCutOff || shown < (pages ? last : pdf.numPages)
    // If the first page was truncated, requesting it again would truncate it at the same point.
    const next = isCutOff && shown > first ? shown : shown + 1
    const advice = next > pdf.numPages ? 'The last page is too long to show.' : `Continue at pages "${next}-".`
    text = text.slice(0, textBudget).toWellFormed() + (isTruncated ? `\n[PARTIAL view. ${advice}]` : '')
    if (text) content.push({ type: 'text', text })
    return {
      content: content.length > 1 ? content : text,
      response: { type: 'pdf', file: { filePath: path, base64: bytes.toString('base64'), originalSize: bytes.length } },
      display: { kind: 'summary', text: formatCount(shown - first + 1, 'page') },
      extent: isTruncated || pages ? 'partial' : 'full',
    }
  } finally {
    await pdf.loadingTask.destroy()
  }
}

/** Returns the image of a page without usable text, or undefined if `pageText` is all that the page contains. */
async function renderScannedPage(
  renderer: PdfRenderer,
  { conversation, path, signal }: ViewRequest,
  pageNumber: number,
  pageText: string,
): Promise<ContentBlock | undefined> {
  if (pageText.length >= MIN_TEXT_LENGTH) return undefined
  try {
    const data = await renderer.renderPage({ pageNumber, requiresImage: pageText !== '' })
    if (!data) return undefined
    const name = `${basename(path)}, page ${pageNumber}`
    return { type: 'image', attachment: await saveImage(conversation, { data, mediaType: 'image/jpeg', name }) }
  } catch (error) {
    signal.throwIfAborted()
    // pdf.js reads some damaged files that PDFium rejects, and their text is still of use.
    return pageText ? undefined : { type: 'text', text: `[The page cannot be rendered: ${getErrorMessage(error)}]` }
  }
}

function parsePageRange(pages: string | undefined, count: number): [first: number, last: number] {
  if (!pages) return [1, Math.min(count, DEFAULT_PAGES)]
  const [, from, dash, to] = /^(\d+)(-(\d*))?$/.exec(pages.replaceAll(' ', '')) ?? []
  const first = Number(from)
  const last = Math.min(count, to ? Number(to) : dash ? first + MAX_PAGES - 1 : first)
  if (first > count) throw new UserError('bad-input', `The PDF has only ${formatCount(count, 'page')}.`)
  if (!(first >= 1 && last >= first)) throw new UserError('bad-input', 'pages must look like "3", "1-5" or "6-".')
  if (last - first >= MAX_PAGES) throw new UserError('bad-input', `Ask for at most ${MAX_PAGES} pages at a time.`)
  return [first, last]
}
