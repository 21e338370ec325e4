import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import type { SubagentRun } from './run.ts'

const RECORD_KEY = 'subagents'

const SubagentEntry = z.object({
  id: z.string(),
  /** The subagent's IDs in the conversations that this one was forked from. */
  formerIds: z.optional(z.array(z.string())),
  name: z.optional(z.string()),
  agent: z.string(),
  description: z.string(),
  /** The requested alias, and the `provider/model` that it resolved to. */
  model: z.optional(z.string()),
  route: z.string(),
  effort: z.optional(z.string()),
  isolation: z.optional(z.literal('worktree')),
  stoppedByUser: z.optional(z.boolean()),
  /** The length of its log when it last reported. A fork of the parent resumes it from there. */
  logLength: z.optional(z.number()),
})

/** The data needed to resume a subagent, including in a later process. */
export type SubagentEntry = z.infer<typeof SubagentEntry>

/** Returns the subagents that a conversation started and can resume, oldest first. */
export const listEntries = ({ record }: Conversation): SubagentEntry[] =>
  record.get(RECORD_KEY, z.array(SubagentEntry)) ?? []

/** A name refers to the latest subagent with that name. */
export const findEntry = (parent: Conversation, idOrName: string): SubagentEntry | undefined =>
  listEntries(parent).findLast(
    ({ id, name, formerIds }) => id === idOrName || name === idOrName || formerIds?.includes(idOrName),
  )

/** Saves `entry` as the latest, replacing any entry that it resumes. */
export function saveEntry(parent: Conversation, entry: SubagentEntry): void {
  const others = listEntries(parent).filter(({ id }) => id !== entry.id && !entry.formerIds?.includes(id))
  parent.record.set(RECORD_KEY, [...others, entry])
}

export function updateEntry(parent: Conversation, id: string, changes: Partial<SubagentEntry>): void {
  const entries = listEntries(parent)
  const entry = entries.find((other) => other.id === id)
  if (entry) parent.record.set(RECORD_KEY, entries.with(entries.indexOf(entry), { ...entry, ...changes }))
}

const getMainRuns = stateFor((_main: Conversation) => new Set<SubagentRun>())

/** Returns the running subagents at any depth under the main conversation, oldest first. */
export const getActiveRuns = ({ main }: Conversation): Set<SubagentRun> => getMainRuns(main)

export const findRun = (conversation: Conversation, id: string | undefined): SubagentRun | undefined =>
  getActiveRuns(conversation)
    .values()
    .find((run) => run.id === id)

/** With `--no-session-persistence` there is no log to resume, so finished subagents are kept here, by ID. */
export const getUnsavedSubagents = stateFor((_parent: Conversation) => new Map<string, Conversation>())
