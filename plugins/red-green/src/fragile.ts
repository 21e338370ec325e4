import { hash } from 'node:crypto'
import { join } from 'node:path'
import { editJsonFile, getErrorMessage, readVersionedJson, stateFor } from '@reins/base'
import { activePlugins, type Conversation, type ToolCall } from '@reins/core'
import * as z from 'zod/mini'
import { listAccessedFiles } from './edit-guard.ts'

const FORMAT_VERSION = 1
const HALF_LIFE_MS = 30 * 24 * 60 * 60 * 1000
/** Each fix adds 1 to a file's score, so a single fix never marks it as fragile. */
const FRAGILE_THRESHOLD = 1.5
const MIN_STORED_SCORE = 0.05

const Marks = z.array(z.object({ file: z.string(), signal: z.number(), at: z.number() }))

/** Returns each file's score, decayed to the current time. */
function computeScores(data: Record<string, unknown>): Map<string, number> {
  const marks = Marks.safeParse(data['marks']).data ?? []
  return new Map(
    marks.map(({ file, signal, at }) => [file, signal * 0.5 ** (Math.max(0, Date.now() - at) / HALF_LIFE_MS)]),
  )
}

/** A repository and its worktrees share one store. */
function getStorePath(conversation: Conversation): string {
  const { repository, root, paths } = conversation.project
  const data = activePlugins(conversation).find(({ name }) => name === 'red-green')?.data ?? paths.reinsHome
  return join(data, 'fragile', `${hash('sha256', repository?.mainRoot ?? root).slice(0, 16)}.json`)
}

export function listFragileFiles(conversation: Conversation): Map<string, number> {
  try {
    const scores = computeScores(readVersionedJson(getStorePath(conversation), FORMAT_VERSION))
    return new Map([...scores].filter(([, signal]) => signal >= FRAGILE_THRESHOLD))
  } catch (error) {
    conversation.project.report({ kind: 'broken', message: `No file is marked as fragile: ${getErrorMessage(error)}` })
    return new Map()
  }
}

/** Returns the fragile files that the model has not been warned about since the last compaction. */
const getPendingWarnings = stateFor((_: Conversation): { files?: Set<string> | undefined } => ({}))

export const resetFragileWarnings = (conversation: Conversation): void =>
  void (getPendingWarnings(conversation).files = undefined)

export async function recordFixedFiles(conversation: Conversation, names: string[]): Promise<void> {
  const store = getStorePath(conversation)
  try {
    readVersionedJson(store, FORMAT_VERSION)
    await editJsonFile(store, (data) => {
      const scores = computeScores(data)
      for (const name of names) scores.set(name, (scores.get(name) ?? 0) + 1)
      const marks = [...scores].map(([file, signal]) => ({ file, signal, at: Date.now() }))
      return [
        [['version'], FORMAT_VERSION],
        [['marks'], marks.filter(({ signal }) => signal >= MIN_STORED_SCORE)],
      ]
    })
  } catch (error) {
    conversation.notify('warning', `The fix was not counted toward fragile files. ${getErrorMessage(error)}`)
  }
  resetFragileWarnings(conversation)
}

export async function warnAboutFragileFiles(call: ToolCall): Promise<void> {
  const { conversation } = call
  const pendingWarnings = (getPendingWarnings(conversation).files ??= new Set(listFragileFiles(conversation).keys()))
  if (pendingWarnings.size === 0) return
  for (const { name } of await listAccessedFiles(call)) {
    if (!pendingWarnings.delete(name)) continue
    conversation.remind(
      `${name} is fragile: it has needed several bug fixes lately. Change it in small steps, and run its tests.`,
    )
  }
}
