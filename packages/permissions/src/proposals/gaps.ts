import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { editJsonFile, readVersionedJson, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import { type Conversation, detectSecrets } from '@reins/runtime'
import * as z from 'zod/mini'

const FORMAT_VERSION = 1
const MAX_GAPS = 200
const MAX_QUERY_LENGTH = 200

/** A capability search that returned no results. */
export interface CapabilityGap {
  /** The search query. */
  query: string
  /** How many times the query was searched for. */
  count: number
  /** The time of the first search, in ISO 8601 format. */
  firstAt: string
  /** The time of the latest search, in ISO 8601 format. */
  lastAt: string
}

/** A repository and all its worktrees share one file. */
function getGapsFile({ paths, repository, root }: Project): string {
  const digest = createHash('sha256').update(repository?.mainRoot ?? root)
  return join(paths.reinsHome, 'gaps', `${digest.digest('hex').slice(0, 16)}.json`)
}

/** Lists the recorded gaps, newest first. */
export function listCapabilityGaps(project: Project): CapabilityGap[] {
  const file = getGapsFile(project)
  const gap = z.object({ query: z.string(), count: z.number(), firstAt: z.string(), lastAt: z.string() })
  const { data } = z.array(gap).safeParse(readVersionedJson(file, FORMAT_VERSION)['gaps'] ?? [])
  if (!data) throw new UserError('broken-json', `${file} does not contain a list of gaps. Repair it or remove it.`)
  return data
}

/**
 * Returns whether the query was recorded. Skips queries that contain a secret, and those from ephemeral conversations.
 */
export async function recordCapabilityGap(conversation: Conversation, rawQuery: string): Promise<boolean> {
  if (!conversation.ctx.conversations.isSaved(conversation.main)) return false
  if ((await detectSecrets(conversation, rawQuery)).length > 0) return false
  const { project } = conversation
  const query = truncateToLine(stripControlCharacters(rawQuery), MAX_QUERY_LENGTH)
  const now = new Date().toISOString()
  await editJsonFile(getGapsFile(project), () => {
    const gaps = listCapabilityGaps(project)
    const existing = gaps.find((gap) => gap.query.toLowerCase() === query.toLowerCase())
    const gap = { query, count: (existing?.count ?? 0) + 1, firstAt: existing?.firstAt ?? now, lastAt: now }
    return [
      [['version'], FORMAT_VERSION],
      [['gaps'], [gap, ...gaps.filter((other) => other !== existing)].slice(0, MAX_GAPS)],
    ]
  })
  return true
}
