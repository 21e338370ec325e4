// Decides what the model no longer needs in its context. docs/context.md gives the measurements behind the constants.
import type { CallReplacement, HistoryEntry } from '@reins/runtime'
import { type CallDescription, describeCall } from './calls.ts'

/** Nothing from this many of the latest steps is pruned. */
const RECENT_STEP_COUNT = 7
/** The latest copy of a file's lines is kept until the model has not used that file for this many steps. */
const FILE_IDLE_STEP_COUNT = 25
/** The most recently used files are kept up to this size, however long they have been idle. */
const KEPT_FILE_TOKENS = 5000

export interface Candidate extends CallReplacement {
  /** The index of the reply that made the call. */
  replyIndex: number
  /** The number of steps since the call could first have been pruned. */
  overdueStepCount: number
}

interface Call {
  description: CallDescription
  replyIndex: number
  resultSeq: number
  /** The number of replies after this call's. */
  age: number
  /** Whether a later call contains the same lines of the file. */
  isSuperseded: boolean
  /** The number of steps since any of the call's files was last used. */
  idleStepCount: number
}

/** Lists the calls that can be pruned without hiding code that the model is likely to edit. */
export function listCandidates(entries: readonly HistoryEntry[]): Candidate[] {
  const calls = listCalls(entries)
  const latestReads = new Set(
    calls
      .filter(({ description, isSuperseded }) => description.isRead && !isSuperseded)
      .toSorted((a, b) => a.idleStepCount - b.idleStepCount),
  )
  const keptReads = new Set<Call>()
  let keptTokens = 0
  for (const call of latestReads) {
    if (call.idleStepCount >= FILE_IDLE_STEP_COUNT && keptTokens > KEPT_FILE_TOKENS) break
    keptReads.add(call)
    keptTokens += call.description.result?.savedTokens ?? 0
  }
  return calls.flatMap((call) => {
    if (call.age < RECENT_STEP_COUNT) return []
    const overdueStepCount = latestReads.has(call)
      ? Math.max(0, call.idleStepCount - FILE_IDLE_STEP_COUNT)
      : call.age - RECENT_STEP_COUNT
    return toCandidate(call, !keptReads.has(call), call.isSuperseded, overdueStepCount)
  })
}

/** Lists everything that can be pruned in the replies before `endIndex`, for when the alternative is a summary. */
export function listAllCandidates(entries: readonly HistoryEntry[], endIndex: number): Candidate[] {
  // The model has not seen the results of its last reply yet.
  return listCalls(entries).flatMap((call) =>
    call.replyIndex < endIndex && call.age > 0 ? toCandidate(call, true, true, 0) : [],
  )
}

function toCandidate(
  { description, replyIndex, resultSeq }: Call,
  includesResult: boolean,
  includesWrittenText: boolean,
  overdueStepCount: number,
): Candidate[] {
  const result = includesResult ? description.result : undefined
  const input = includesWrittenText ? description.allArguments : description.otherArguments
  const savedTokens = (result?.savedTokens ?? 0) + (input?.savedTokens ?? 0)
  if (savedTokens === 0) return []
  const call = input && { ...description.block, arguments: input.text }
  return [{ replyIndex, resultSeq, resultText: result?.text, call, savedTokens, overdueStepCount }]
}

/** Returns the calls of `entries`, the latest first. */
function listCalls(entries: readonly HistoryEntry[]): Call[] {
  const calls: Call[] = []
  const lastUseAges = new Map<string, number>()
  const laterCopies = new Map<string | undefined, { first: number; last: number }[]>()
  let age = 0
  let endIndex = entries.length
  for (let replyIndex = endIndex - 1; replyIndex >= 0; replyIndex--) {
    const reply = entries[replyIndex]
    if (reply?.message.role !== 'assistant') continue
    for (const resultEntry of entries.slice(replyIndex + 1, endIndex).toReversed()) {
      const description = describeCall(reply, resultEntry)
      if (!description) continue
      const { path, fileNames, lines } = description
      const { first, last } = lines ?? { first: 1, last: Infinity }
      const isSuperseded = laterCopies.get(path)?.some((copy) => copy.first <= first && copy.last >= last) ?? false
      if (path && lines && !isSuperseded) laterCopies.getOrInsert(path, []).push(lines)
      const idleStepCount = Math.min(age, ...fileNames.map((name) => lastUseAges.getOrInsert(name, age)))
      calls.push({ description, replyIndex, resultSeq: resultEntry.seq, age, isSuperseded, idleStepCount })
    }
    endIndex = replyIndex
    age++
  }
  return calls
}
