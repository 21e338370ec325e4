import { randomBytes } from 'node:crypto'
import { listDirectory, UserError, VERSION } from '@reins/base'
import type { Project } from '@reins/core'
import * as z from 'zod/mini'
import { getForgePath, readRecord, writeRecord } from '../storage.ts'

const Trial = z.object({
  task: z.string(),
  repeat: z.number(),
  /** Empty if the trial passed. */
  failures: z.array(z.string()),
  tokens: z.number(),
  costUsd: z.optional(z.number()),
})

const Side = z.object({
  snapshot: z.string(),
  model: z.string(),
  forged: z.record(z.string(), z.string()),
  trials: z.array(Trial),
})

export const Subject = z.object({ ref: z.string(), digest: z.optional(z.string()) })

const Result = z.object({
  id: z.string(),
  createdAt: z.string(),
  reins: z.string(),
  kind: z.enum(['run', 'diff', 'ablate']),
  /** The subject of an ablation. */
  subject: z.optional(Subject),
  /** Digests by name. */
  tasks: z.record(z.string(), z.string()),
  repeats: z.number(),
  baseline: z.optional(Side),
  candidate: Side,
})

export type Trial = z.infer<typeof Trial>
export type Side = z.infer<typeof Side>
export type Result = z.infer<typeof Result>
export type Comparison = Result & { baseline: Side }

export const isComparison = (result: Result): result is Comparison => result.baseline !== undefined

export function saveResult(project: Project, content: Omit<Result, 'id' | 'createdAt' | 'reins'>): Result {
  const id = `${content.kind}-${randomBytes(4).toString('hex')}`
  const result = { id, createdAt: new Date().toISOString(), reins: VERSION, ...content }
  writeRecord(getForgePath(project, 'results', `${id}.json`), result)
  return result
}

export function readResult(project: Project, id: string): Result {
  const result = /^\w+-[\da-f]+$/.test(id)
    ? readRecord(getForgePath(project, 'results', `${id}.json`), Result)
    : undefined
  if (result) return result
  throw new UserError('no-result', `There is no result ${id}.`)
}

/** Oldest first. */
export function listResults(project: Project): Result[] {
  return listDirectory(getForgePath(project, 'results'))
    .flatMap((file) => /^(\w+-[\da-f]+)\.json$/.exec(file)?.[1] ?? [])
    .map((id) => readResult(project, id))
    .toSorted((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt))
}
