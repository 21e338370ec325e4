import { formatCount, stripControlCharacters, truncateToLine } from '@reins/base'
import { diffArrays } from 'diff'
import { extractFacts, type Fact, KINDS } from './facts.ts'

const MAX_EDITS = 2000
const MAX_SHOWN_LENGTH = 100

type Difference = { how: 'lost' | 'added'; fact: Fact } | { how: 'changed' | 'moved'; fact: Fact; now: Fact }

/** The facts removed from and added to one section of the text. */
interface Hunk {
  removed: Fact[]
  added: Fact[]
}

export interface PreservationReport {
  headline: string
  /** One for each difference. */
  lines: string[]
}

export function compareFacts(before: string, after: string): PreservationReport {
  const [oldFacts, newFacts] = [extractFacts(before), extractFacts(after)]
  const differences = KINDS.flatMap((kind) => {
    const isOfKind = (fact: Fact): boolean => fact.kind === kind
    return listDifferences(computeHunks(oldFacts.filter(isOfKind), newFacts.filter(isOfKind)))
  })
  const counts = [...Map.groupBy(differences, ({ how }) => how)].map(([how, { length }]) => `${length} ${how}`)
  const subject = `${formatCount(oldFacts.length, 'item')} (numbers, links, quotations and code)`
  const headline = counts.length > 0 ? `Of ${subject}: ${counts.join(', ')}.` : `Preserved: ${subject}.`
  return { headline, lines: differences.map(formatDifference) }
}

function computeHunks(oldFacts: Fact[], newFacts: Fact[]): Hunk[] {
  const changes = diffArrays(oldFacts, newFacts, { comparator: (a, b) => a.key === b.key, maxEditLength: MAX_EDITS })
  // The texts differ too much to align, so no facts are paired as a change.
  if (!changes)
    return [
      { removed: oldFacts, added: [] },
      { removed: [], added: newFacts },
    ]
  const hunks: Hunk[] = [{ removed: [], added: [] }]
  for (const { added, removed, value } of changes) {
    if (added || removed) hunks.at(-1)?.[added ? 'added' : 'removed'].push(...value)
    else hunks.push({ removed: [], added: [] })
  }
  return hunks
}

function listDifferences(hunks: Hunk[]): Difference[] {
  const addedByKey = Map.groupBy(
    hunks.flatMap(({ added }) => added),
    ({ key }) => key,
  )
  const moves = new Map(
    hunks.flatMap(({ removed }) => removed).map((fact) => [fact, addedByKey.get(fact.key)?.shift()]),
  )
  const moved = new Set(moves.values())
  return hunks.flatMap(({ removed, added }) => {
    const unmatched = added.filter((fact) => !moved.has(fact))
    const differences = removed.flatMap((fact): Difference | [] => {
      const movedFact = moves.get(fact)
      // Two swapped numbers are both still present, but both wrong.
      if (movedFact) return fact.kind === 'number' ? { how: 'moved', fact, now: movedFact } : []
      const now = unmatched.shift()
      return now ? { how: 'changed', fact, now } : { how: 'lost', fact }
    })
    return [...differences, ...unmatched.map((fact): Difference => ({ how: 'added', fact }))]
  })
}

function formatDifference(difference: Difference): string {
  const { how, fact } = difference
  const now = 'now' in difference ? difference.now : undefined
  const from =
    how === 'changed' && now ? Math.max(0, getCommonPrefixLength(fact.text, now.text) - MAX_SHOWN_LENGTH + 30) : 0
  // Spaces matter in code, so they are shown as they are.
  const formatFact = ({ kind, text }: Fact): string => {
    const part = `${from > 0 ? '…' : ''}${text.slice(from)}`
    return kind === 'code block'
      ? JSON.stringify(part.slice(0, MAX_SHOWN_LENGTH) + (part.length > MAX_SHOWN_LENGTH ? '…' : ''))
      : truncateToLine(part, MAX_SHOWN_LENGTH)
  }
  const location = how === 'added' ? `line ${fact.line}` : `was line ${fact.line}${now ? `, now ${now.line}` : ''}`
  return stripControlCharacters(
    `- ${fact.kind} ${how} (${location}): ${formatFact(fact)}${how === 'changed' && now ? ` → ${formatFact(now)}` : ''}`,
  )
}

function getCommonPrefixLength(a: string, b: string): number {
  let length = 0
  while (length < a.length && a[length] === b[length]) length++
  return length
}

export function formatReport({ headline, lines }: PreservationReport, limit = Infinity): string {
  const rest = lines.length > limit ? [`… and ${lines.length - limit} more. /writing lists them all.`] : []
  return [headline, ...lines.slice(0, limit), ...rest].join('\n')
}
