import { dirname, resolve } from 'node:path'
import {
  decodeText,
  getErrorMessage,
  isBinary,
  isInside,
  isValidText,
  loadFile,
  normalizeLineEndings,
  resolveRealPath,
  UserError,
} from '@reins/base'
import { type Conversation, mayRead } from '@reins/core'
import type { Workspace } from './state/workspace.ts'
import { findOccurrences, hashJson, type NormalizedText, normalizeLines } from './text/normalize.ts'
import { usesDecimalCommas } from './text/numbers.ts'

const MAX_PAGES = 2000
const MAX_CONTEXT = 300
const SENTENCE_GAP = /(?<=[.!?]'?) |(?<=。)/

/** In a PDF, each page counts as one line. */
export interface Source extends NormalizedText {
  unit: 'line' | 'page'
  hasDecimalCommas: boolean
}

/** The location of a quotation. `context` is the complete sentences that it overlaps. */
export interface Location {
  range: string
  context: string
  hash: string
}

/** Returns a function that reads each source once. It resolves to an error message for an unusable source. */
export function createSourceReader(workspace: Workspace): (name: string) => Promise<Source | string> {
  const sources = new Map<string, Promise<Source | string>>()
  return (name) => {
    return sources.getOrInsertComputed(name, () => readSource(workspace, name).catch(getErrorMessage))
  }
}

async function readSource({ conversation, document, directory }: Workspace, name: string): Promise<Source> {
  const path = resolve(dirname(document), name)
  const bytes = readPermittedFile(conversation, path, `The source ${name}`)
  if (resolveRealPath(path) === document || isInside(directory, resolveRealPath(path))) {
    throw new UserError('bad-source', `${name} is the document or its workspace, so it is no evidence.`)
  }
  const isPdf = bytes.toString('latin1', 0, 5) === '%PDF-'
  const text = isPdf ? await extractPdfText(bytes, name) : decodeUtf8Text(bytes, `The source ${name}`)
  return { unit: isPdf ? 'page' : 'line', hasDecimalCommas: usesDecimalCommas(text), ...normalizeLines(text) }
}

/** Checks permission rules first, so that not even the existence of a denied file is revealed. */
export function readPermittedFile(conversation: Conversation, path: string, subject: string): Buffer {
  if (!mayRead(conversation, path)) {
    throw new UserError(
      'denied',
      `${subject} may not be read: a rule covers it, or it is outside the working directories (see /add-dir).`,
    )
  }
  const bytes = loadFile(path)
  if (!bytes) throw new UserError('missing', `${subject} is missing.`)
  return bytes
}

export function decodeUtf8Text(bytes: Buffer, subject: string): string {
  if (isBinary(bytes)) throw new UserError('not-text', `${subject} is not text. Export it as text first.`)
  // Quotations are compared with this text, so a lossy decoding would reject correct ones.
  if (!isValidText(bytes)) throw new UserError('not-utf8', `${subject} is not UTF-8. Save it as UTF-8.`)
  return normalizeLineEndings(decodeText(bytes))
}

async function extractPdfText(bytes: Buffer, name: string): Promise<string> {
  const { extractText, getDocumentProxy } = await import('unpdf')
  // pdf.js takes ownership of the buffer, and by default prints warnings to our stdout.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((cause: unknown) => {
    throw new UserError('bad-pdf', `The source ${name} could not be read as a PDF: ${getErrorMessage(cause)}`, {
      cause,
    })
  })
  try {
    if (pdf.numPages > MAX_PAGES) throw new UserError('too-large', `${name} has over ${MAX_PAGES} pages. Split it.`)
    const text = (await extractText(pdf)).text.map((page) => normalizeLines(page).text).join('\n')
    if (!text.trim()) throw new UserError('bad-pdf', `The source ${name} contains no text. It may be a scan.`)
    return text
  } finally {
    await pdf.loadingTask.destroy()
  }
}

/** Yields each location of the normalized `quote` in the source. */
export function locateQuote(quote: string, { text, lineStarts, unit }: Source): IteratorObject<Location, undefined> {
  let line = 0
  const findLineNumber = (offset: number, from: number): number => {
    while ((lineStarts[from] ?? Infinity) <= offset) from++
    return from
  }
  return findOccurrences(quote, text).map((start) => {
    const end = start + quote.length
    // Includes two characters of the quotation, to detect whether it starts or ends a sentence itself.
    const before = text.slice(Math.max(0, start - MAX_CONTEXT), start + 1).split(SENTENCE_GAP)
    const tail = Math.min(2, quote.length)
    const [after = ''] = text.slice(end - tail, end + MAX_CONTEXT).split(SENTENCE_GAP)
    const context = (before.at(-1) ?? '').slice(0, -1) + quote + after.slice(tail)
    const first = (line = findLineNumber(start, line))
    const last = findLineNumber(end - 1, first)
    return {
      range: first === last ? `${unit} ${first}` : `${unit}s ${first}-${last}`,
      context,
      hash: hashJson(context),
    }
  })
}
