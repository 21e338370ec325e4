import { dirname, relative } from 'node:path'
import { truncateToLine as shorten, UserError } from '@reins/base'
import { indexSentences, readDocument } from './assess.ts'
import { hashPassage } from './grade.ts'
import { createSourceReader, locateQuote } from './sources.ts'
import { readReviewConfig, updateReviewConfig } from './state/review-config.ts'
import { type Claim, type Excerpt, ID_PATTERN, MAX_QUOTE_LENGTH, updateLedger } from './state/ledger.ts'
import type { Workspace } from './state/workspace.ts'
import { parseBlocks, type Sentence, toSentenceKey } from './text/document.ts'
import { findOccurrences, normalizeText } from './text/normalize.ts'

type NewExcerpt = Pick<Excerpt, 'id' | 'source' | 'quote'>
type NewClaim = Pick<Claim, 'id' | 'text'> & Partial<Claim>

export interface LedgerUpdate {
  excerpts?: NewExcerpt[]
  claims?: NewClaim[]
  remarks?: string[]
  remove?: string[]
}

/** Adds or replaces ledger entries by id. Invalid entries are skipped, and their error messages are returned. */
export async function recordEntries(workspace: Workspace, entries: LedgerUpdate): Promise<string[]> {
  readReviewConfig(workspace)
  const errors: string[] = []
  const parseEach = async <In, Out>(inputs: In[] = [], parse: (input: In) => Out | Promise<Out>): Promise<Out[]> => {
    const parsed: Out[] = []
    for (const input of inputs) {
      try {
        parsed.push(await parse(input))
      } catch (error) {
        if (!(error instanceof UserError)) throw error
        errors.push(error.message)
      }
    }
    return parsed
  }
  const readSource = createSourceReader(workspace)
  // Excerpts may be gathered before the document exists.
  const needsText = entries.remarks?.length || entries.claims?.some(({ passages }) => passages?.length)
  const sentences = indexSentences(needsText ? parseBlocks(readDocument(workspace)) : [])
  const excerpts = await parseEach(entries.excerpts, (input) => parseExcerpt(input, workspace, readSource))
  const claims = await parseEach(entries.claims, (input) => parseClaim(input, sentences))
  const remarks = (await parseEach(entries.remarks, (passage) => resolvePassage(passage, sentences, 'A remark'))).flat()

  const objected = claims.flatMap(({ objections, passages }) =>
    objections.length > 0 ? passages.map(hashPassage) : [],
  )
  if (objected.length > 0) {
    await updateReviewConfig(workspace, ({ disputed }) => ({ disputed: [...new Set([...disputed, ...objected])] }))
  }
  const removed = new Set(entries.remove)
  const mergeById = <Entry extends { id: string }>(old: Entry[], added: Entry[]): Entry[] => [
    ...new Map([...old.filter(({ id }) => !removed.has(id)), ...added].map((entry) => [entry.id, entry])).values(),
  ]
  const bound = new Set(claims.flatMap(({ passages }) => passages.map(normalizeText)))
  await updateLedger(workspace, (ledger) => ({
    excerpts: mergeById(ledger.excerpts, excerpts),
    claims: mergeById(ledger.claims, claims),
    remarks: [...new Map([...ledger.remarks, ...remarks].map((text) => [normalizeText(text), text]))].flatMap(
      ([key, text]) => (bound.has(key) || (needsText && !sentences.has(key)) ? [] : text),
    ),
  }))
  return errors
}

function rejectEntry(subject: string, reason: string): never {
  throw new UserError('refused', `${subject} was not recorded. ${reason}`)
}

function validateId(id: string): void {
  if (!ID_PATTERN.test(id)) rejectEntry(`"${shorten(id, 80)}"`, 'An id has up to 64 letters, digits, dots and dashes.')
}

async function parseExcerpt(
  { id, source: path, quote }: NewExcerpt,
  { conversation, document }: Workspace,
  readSource: ReturnType<typeof createSourceReader>,
): Promise<Excerpt> {
  validateId(id)
  if (quote.length > MAX_QUOTE_LENGTH)
    rejectEntry(`Excerpt ${id}`, `A quote has at most ${MAX_QUOTE_LENGTH} characters.`)
  const source = relative(dirname(document), conversation.resolvePath(path))
  const text = await readSource(source)
  if (typeof text === 'string') rejectEntry(`Excerpt ${id}`, text)
  const location = locateQuote(normalizeText(quote), text).next().value
  if (!location) rejectEntry(`Excerpt ${id}`, `Those words do not appear in ${source}. Copy complete words, exactly.`)
  return { id, source, quote, range: location.range, hash: location.hash }
}

function parseClaim(input: NewClaim, sentences: Map<string, Sentence>): Claim {
  const { id, text, supports = [], objections = [], passages = [] } = input
  for (const referencedId of [id, ...supports, ...objections]) validateId(referencedId)
  const bound = passages.flatMap((passage) => resolvePassage(passage, sentences, `Claim ${id}`))
  return { id, text, supports, objections, passages: [...new Set(bound)] }
}

/** Returns the complete sentences that `passage` overlaps, so that no "not" or number can be left outside a binding. */
function resolvePassage(passage: string, sentences: Map<string, Sentence>, subject: string): string[] {
  const key = toSentenceKey(passage)
  const exact = sentences.get(key)
  if (exact) return [exact.text]
  const matches = [...sentences.values()].filter((sentence) => !findOccurrences(key, sentence.key).next().done)
  const quotedPassage = `"${shorten(passage, 80)}"`
  if (matches.length > 1)
    rejectEntry(subject, `${quotedPassage} is in ${matches.length} sentences. Give more of the one you mean.`)
  if (matches[0]) return [matches[0].text]
  const parts = [...indexSentences(parseBlocks(passage)).keys()]
  if (parts.length === 0 || parts[0] === key) rejectEntry(subject, `The document does not say ${quotedPassage}.`)
  return parts.flatMap((part) => {
    const found = sentences.get(part) ?? sentences.values().find((sentence) => sentence.key.includes(part))
    return found?.text ?? rejectEntry(subject, `The document does not say "${shorten(part, 80)}".`)
  })
}
