import { truncateToLine as shorten } from '@reins/base'
import { findCyclePath, sortTopologically } from './graph.ts'
import type { Location } from './sources.ts'
import type { SignedReviewConfig } from './state/review-config.ts'
import type { Claim, Excerpt } from './state/ledger.ts'
import type { Sentence } from './text/document.ts'
import { hashJson, normalizeText } from './text/normalize.ts'
import { extractFigures, type Figure, isSupportedBy } from './text/numbers.ts'
import { isQuotedFrom } from './text/quotations.ts'

const MAX_REACHABLE_EXCERPTS = 200

export type Grade = 'failed' | 'rejected' | 'contested' | 'unreviewed' | 'traced' | 'reviewed' | 'accepted'

/** An excerpt that currently appears in its source. `words` is the normalized quotation. */
export type VerifiedExcerpt = Excerpt &
  Location & { words: string; figures: Set<string>; ambiguousFigure: Figure | undefined }

/** A claim, or a remark: a sentence that the author declares to assert no fact. */
export interface GradedItem extends Claim {
  kind: 'claim' | 'remark'
  /** Every excerpt reachable through `supports`. */
  evidence: Set<VerifiedExcerpt>
  /** Hash of all inputs that a judgement of this item depends on. */
  digest: string
  grade: Grade
  reasons: string[]
}

export interface GradingContext {
  /** By key. */
  sentences: Map<string, Sentence>
  /** By id. The value is an error message for an excerpt that could not be verified. */
  excerpts: Map<string, VerifiedExcerpt | string>
  reviewConfig: SignedReviewConfig
}

export const isPassing = ({ grade }: GradedItem): boolean => ['traced', 'reviewed', 'accepted'].includes(grade)

export const hashPassage = (passage: string): string => hashJson(normalizeText(passage))

const formatQuotation = (text: string): string => `"${shorten(text, 100)}"`

/** Returns the claims bound to each sentence, by sentence key. */
export function groupClaimsBySentence<Bound extends Claim>(claims: Bound[]): Map<string, Bound[]> {
  const pairs = claims.flatMap((claim) => claim.passages.map((passage) => ({ key: normalizeText(passage), claim })))
  const groups = Map.groupBy(pairs, ({ key }) => key)
  return new Map([...groups].map(([key, group]) => [key, group.map(({ claim }) => claim)]))
}

/** Grades each claim and remark. Pure: no input contains a stored grade. */
export function gradeItems(claims: Claim[], remarks: string[], context: GradingContext): GradedItem[] {
  const { ordered, cyclic } = sortTopologically(claims)
  const items = new Map<string, GradedItem>()
  const cyclicById = new Map(cyclic.map((claim) => [claim.id, claim]))
  for (const claim of cyclic) {
    const reasons = [`It depends on a cycle: ${shorten(findCyclePath(claim, cyclicById).join(' → '), 200)}.`]
    items.set(claim.id, { ...claim, kind: 'claim', evidence: new Set(), digest: '', grade: 'failed', reasons })
  }
  // A sentence is judged together with all its claims, so removing one must invalidate the judgements of the others.
  const siblingHashes = new Map(
    [...groupClaimsBySentence(claims)].map(([key, all]) => [key, hashJson(all.map(({ text }) => text).toSorted())]),
  )
  for (const claim of ordered) items.set(claim.id, traceClaim(claim, items, siblingHashes, context))
  checkPassages([...items.values()], context)
  const disputed = new Set(context.reviewConfig.disputed)
  for (const item of items.values()) Object.assign(item, computeGrade(item, items, context.reviewConfig, disputed))
  const remarkItems = remarks
    .flatMap((text) => context.sentences.get(normalizeText(text)) ?? [])
    .map(createRemarkItem)
    .map((item) => Object.assign(item, computeGrade(item, items, context.reviewConfig, disputed)))
  return [...claims.flatMap(({ id }) => items.get(id) ?? []), ...remarkItems]
}

function traceClaim(
  claim: Claim,
  earlier: Map<string, GradedItem>,
  siblingHashes: Map<string, string>,
  { excerpts }: GradingContext,
): GradedItem {
  const reasons: string[] = []
  const evidence = new Set<VerifiedExcerpt>()
  const followReference = (id: string, reached?: Set<VerifiedExcerpt>): string | undefined => {
    const [premise, excerpt] = [earlier.get(id), excerpts.get(id)]
    if (typeof excerpt === 'object') {
      reached?.add(excerpt)
      return hashJson([excerpt.source, excerpt.words, excerpt.hash])
    }
    if (!premise) reasons.push(excerpt ? `Excerpt ${id} is void. ${excerpt}` : `There is no excerpt or claim ${id}.`)
    for (const reachable of premise?.evidence ?? []) reached?.add(reachable)
    return premise?.digest
  }
  const referenceHashes = [
    claim.supports.map((id) => followReference(id, evidence)),
    claim.objections.map((id) => followReference(id)),
  ]
  if (evidence.size === 0 && reasons.length === 0) reasons.push('It reaches no evidence.')
  if (evidence.size > MAX_REACHABLE_EXCERPTS) {
    reasons.push(`It reaches more than ${MAX_REACHABLE_EXCERPTS} excerpts. Split it.`)
    evidence.clear()
  }
  const digest = hashJson([
    normalizeText(claim.text),
    claim.passages.map(normalizeText).map((key) => [key, siblingHashes.get(key)]),
    referenceHashes,
  ])
  return { ...claim, kind: 'claim', evidence, digest, grade: 'failed', reasons }
}

/** A sentence may make several claims, so it is checked against their combined evidence. */
function checkPassages(items: GradedItem[], { sentences }: GradingContext): void {
  for (const [key, claims] of groupClaimsBySentence(items)) {
    const sentence = sentences.get(key)
    const evidence = claims.flatMap((claim) => [...claim.evidence])
    if (sentence && evidence.length === 0) continue
    const issues = sentence
      ? findMismatches(sentence, evidence)
      : [`Its binding is void, because the document no longer says: ${shorten(key, 100)}`]
    for (const claim of claims) claim.reasons.push(...issues)
  }
}

function findMismatches({ text, quotations }: Sentence, evidence: VerifiedExcerpt[]): string[] {
  return [
    ...quotations
      .filter((quotation) => !evidence.some(({ words }) => isQuotedFrom(quotation, words)))
      .map((quotation) => `The quotation ${formatQuotation(quotation)} appears in none of its excerpts.`),
    ...extractFigures(text)
      .filter((figure) => !evidence.some(({ figures }) => isSupportedBy(figures, figure)))
      .map((figure) => formatNumberMismatch(figure, evidence)),
  ]
}

function formatNumberMismatch(figure: Figure, evidence: VerifiedExcerpt[]): string {
  const message = `The number ${figure.written} is in none of its excerpts.`
  const ambiguous = figure.isAmbiguous ? figure : evidence.find((excerpt) => excerpt.ambiguousFigure)?.ambiguousFigure
  if (!ambiguous) return message
  return `${message} ${ambiguous.written} is ambiguous, because its separator may or may not be a decimal separator, so it matches only the same spelling. Write the number as the source does.`
}

export const containsFacts = ({ text, quotations }: Sentence): boolean =>
  quotations.length > 0 || extractFigures(text).some(({ isSpeltOut, isPercent }) => !isSpeltOut || isPercent)

function createRemarkItem(sentence: Sentence): GradedItem {
  const { text, key } = sentence
  const digest = hashJson(['remark', key])
  const reasons = containsFacts(sentence)
    ? [`${formatQuotation(text)} contains a number or a quotation, so it needs a claim.`]
    : []
  const links = { supports: [], objections: [], passages: [text], evidence: new Set<VerifiedExcerpt>() }
  return { kind: 'remark', id: `remark:${digest.slice(0, 8)}`, text, ...links, digest, grade: 'failed', reasons }
}

/** The first matching rule decides, so no ruling or review can override a failed check. */
function computeGrade(
  item: GradedItem,
  items: Map<string, GradedItem>,
  { rulings, reviews, budget }: SignedReviewConfig,
  disputed: Set<string>,
): Pick<GradedItem, 'grade' | 'reasons'> {
  const createGrade = (grade: Grade, ...reasons: string[]): Pick<GradedItem, 'grade' | 'reasons'> => ({
    grade,
    reasons,
  })
  if (item.reasons.length > 0) return createGrade('failed', ...item.reasons)
  const premises = item.supports.flatMap((id) => items.get(id) ?? [])
  const broken = premises.find(({ grade }) => grade === 'failed' || grade === 'rejected')
  if (broken) return createGrade('failed', `It depends on ${broken.id}, which is ${broken.grade}.`)
  const ruling = rulings[item.digest]
  if (ruling) return createGrade(ruling.holds ? 'accepted' : 'rejected', `The user ruled: ${ruling.reason}`)
  if (item.objections.length > 0)
    return createGrade('contested', `The user must rule on ${item.objections.join(', ')}.`)
  if (item.passages.some((passage) => disputed.has(hashPassage(passage)))) {
    return createGrade(
      'contested',
      'Its sentence was objected to or rejected before. Rewrite it, or the user must rule.',
    )
  }
  const contested = premises.find(({ grade }) => grade === 'contested')
  if (contested) return createGrade('contested', `It depends on ${contested.id}, which is contested.`)
  const review = reviews[item.digest]
  if (review) return createGrade(review.holds ? 'reviewed' : 'contested', `Experimental review: ${review.reason}`)
  return createGrade(budget > 0 ? 'unreviewed' : 'traced')
}
