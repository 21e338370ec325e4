import { formatCount, truncateToLine as shorten } from '@reins/base'
import {
  containsFacts,
  type GradedItem,
  gradeItems,
  type GradingContext,
  groupClaimsBySentence,
  isPassing,
  type VerifiedExcerpt,
} from './grade.ts'
import { createSourceReader, decodeUtf8Text, locateQuote, readPermittedFile, type Source } from './sources.ts'
import { isReviewRunning, readReviewConfig, type SignedReviewConfig } from './state/review-config.ts'
import { type Excerpt, readLedger } from './state/ledger.ts'
import type { Workspace } from './state/workspace.ts'
import { type Block, parseBlocks, type Sentence } from './text/document.ts'
import { hashJson, normalizeText } from './text/normalize.ts'
import { extractFigures, listSupportedKeys } from './text/numbers.ts'

const MAX_LISTED = 40

export interface Assessment extends GradingContext {
  name: string
  blocks: Block[]
  items: GradedItem[]
  /** Sentences that are neither bound to a claim nor declared remarks. */
  unbound: Sentence[]
  /** Covers the text and every grade. It is what the user signs. */
  digest: string
  state: 'unverified' | 'verified' | 'signed'
  /** The explanation of `state`, in sentences. */
  explanation: string
}

export function readDocument({ conversation, document, name }: Workspace): string {
  return decodeUtf8Text(readPermittedFile(conversation, document, `The document ${name}`), name)
}

/** Indexes sentences by key. Duplicate sentences are merged, and their quotations are combined. */
export function indexSentences(blocks: Block[]): Map<string, Sentence> {
  const byKey = new Map<string, Sentence>()
  for (const sentence of blocks.flatMap(({ sentences }) => sentences)) {
    const quotations = new Set([...(byKey.get(sentence.key)?.quotations ?? []), ...sentence.quotations])
    byKey.set(sentence.key, { ...sentence, quotations: [...quotations] })
  }
  return byKey
}

/** Recomputes every grade from the current document and sources. */
export async function assessDocument(workspace: Workspace): Promise<Assessment> {
  const reviewConfig = readReviewConfig(workspace)
  const ledger = readLedger(workspace)
  const text = readDocument(workspace)
  const blocks = parseBlocks(text)
  const readSource = createSourceReader(workspace)
  const excerpts: GradingContext['excerpts'] = new Map()
  for (const excerpt of ledger.excerpts)
    excerpts.set(excerpt.id, verifyExcerpt(excerpt, await readSource(excerpt.source)))

  const facts = { sentences: indexSentences(blocks), excerpts, reviewConfig }
  const items = gradeItems(ledger.claims, ledger.remarks, facts)
  const covered = groupClaimsBySentence(items)
  const unbound = blocks
    .flatMap(({ kind, sentences }) => (kind === 'heading' ? sentences.filter(containsFacts) : sentences))
    .filter(({ key }) => !covered.has(key) && /[\p{L}\p{N}]/u.test(key))
  const digest = hashJson([text, items.map((item) => [item.digest, item.grade])])
  const status = computeState(listBlockers(items, unbound, reviewConfig), reviewConfig, digest)
  return { ...facts, name: workspace.name, blocks, items, unbound, digest, ...status }
}

function verifyExcerpt(excerpt: Excerpt, source: Source | string): VerifiedExcerpt | string {
  if (typeof source === 'string') return source
  const words = normalizeText(excerpt.quote)
  const location = locateQuote(words, source).find(({ hash }) => hash === excerpt.hash)
  if (location) {
    const ambiguousFigure = extractFigures(excerpt.quote, source).find(({ isAmbiguous }) => isAmbiguous)
    return {
      ...excerpt,
      ...location,
      words,
      figures: new Set(listSupportedKeys(excerpt.quote, source.hasDecimalCommas)),
      ambiguousFigure,
    }
  }
  return locateQuote(words, source).next().done
    ? `It does not appear in ${excerpt.source}.`
    : `The sentence around it in ${excerpt.source} has changed. Read it, and record the excerpt again.`
}

function listBlockers(items: GradedItem[], unbound: Sentence[], reviewConfig: SignedReviewConfig): string[] {
  const failingByGrade = Map.groupBy(
    items.filter((item) => !isPassing(item)),
    ({ grade }) => grade,
  )
  const isRunning = isReviewRunning(reviewConfig)
  return [
    ...[...failingByGrade].map(([grade, { length }]) => `${length} ${grade}`),
    unbound.length > 0 && `${formatCount(unbound.length, 'sentence')} unbound`,
    !items.some(({ kind, passages }) => kind === 'claim' && passages.length > 0) && 'no claim is bound',
    isRunning && 'a review is pending',
    failingByGrade.has('unreviewed') &&
      !isRunning &&
      reviewConfig.spent >= reviewConfig.budget &&
      'the review budget is spent',
  ].filter((blocker) => blocker !== false)
}

function computeState(
  blockers: string[],
  reviewConfig: SignedReviewConfig,
  digest: string,
): Pick<Assessment, 'state' | 'explanation'> {
  const { signature, budget, spent, model } = reviewConfig
  const review =
    budget > 0
      ? `Semantic review (experimental) on ${model}: ${spent} of ${budget} used.`
      : 'There was no semantic review, so whether the excerpts mean what is claimed is unchecked.'
  const stale = signature && signature.digest !== digest ? ' It has changed since it was signed.' : ''
  if (blockers.length > 0) {
    return {
      state: 'unverified',
      explanation: `Open: ${blockers.join(', ')}.${stale}${budget > 0 ? ` ${review}` : ''}`,
    }
  }
  return signature?.digest === digest
    ? { state: 'signed', explanation: `Signed by ${signature.name} at ${signature.at}. ${review}` }
    : { state: 'verified', explanation: `Every check passes.${stale} ${review}` }
}

export const formatHeadline = ({ name, state, explanation }: Assessment): string =>
  `${name}: ${state.toUpperCase()}. ${explanation}`

/** Formats the state and the items that block verification. */
export function formatSummary(assessment: Assessment): string {
  const { items, unbound, excerpts } = assessment
  const used = new Set(items.flatMap(({ supports, objections }) => [...supports, ...objections]))
  const lines = [
    ...items
      .filter((item) => !isPassing(item) && item.reasons.length > 0)
      .map(({ id, grade, reasons }) => `- ${id} ${grade}: ${reasons.join(' ')}`),
    ...unbound.map(({ text }) => `- Unbound: ${shorten(text, 160)}`),
    ...[...excerpts].flatMap(([id, result]) =>
      typeof result === 'string' && !used.has(id) ? `- Unused excerpt ${id} is void. ${result}` : [],
    ),
  ]
  const rest = lines.length > MAX_LISTED ? [`… and ${lines.length - MAX_LISTED} more, which the report lists.`] : []
  return [formatHeadline(assessment), ...lines.slice(0, MAX_LISTED), ...rest].join('\n')
}
