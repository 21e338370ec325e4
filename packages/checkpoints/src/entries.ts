import * as z from 'zod/mini'
import { FileState } from './file-state.ts'

// The lines of a journal. A later line with the same `id` replaces an earlier one. `seq` is the last entry of the
// conversation's log at the time.

const Change = z.object({
  type: z.literal('change'),
  id: z.string(),
  seq: z.number(),
  /** An `other` change happened while none of the agent's commands ran. Its earlier content is not saved. */
  by: z.enum(['edit', 'command', 'command-or-user', 'other', 'rewind']),
  path: z.string(),
  /** The working directory of the agent that made the change, which may be a worktree. */
  folder: z.string(),
  before: FileState,
  /**
   * The file's inode before the write. If it is unchanged afterwards, the file was written in place. A rewind's change
   * has it only while that write is in progress.
   */
  inode: z.optional(z.number()),
  /** Missing while an edit is in progress, and permanently if the process was killed. */
  after: z.optional(FileState),
  /** An edit's file changed again while its hooks ran, and they ran long enough for that to be the user's save. */
  isUncertain: z.optional(z.boolean()),
  isIgnored: z.optional(z.boolean()),
  /** Set if the file is older than the command that put it at `path`. Null if its origin was not recorded. */
  movedFrom: z.optional(z.nullable(z.string())),
  /** Where a rewind saved `before`, relative to the backups directory. */
  backup: z.optional(z.string()),
})
export type Change = z.infer<typeof Change>

const Rewind = z.object({
  type: z.literal('rewind'),
  id: z.string(),
  seq: z.number(),
  /** The IDs of the rewind's changes. */
  changes: z.array(z.string()),
  /** The ID of the conversation that the rewind left, if any. */
  left: z.optional(z.string()),
  /** Set while the rewind is in progress, and permanently if the process was killed. */
  isUnfinished: z.optional(z.boolean()),
})
export type Rewind = z.infer<typeof Rewind>

/** A tool call that may have written to files other than those that the journal names. */
const Command = z.object({
  type: z.literal('command'),
  id: z.string(),
  seq: z.number(),
  startedAt: z.number(),
  /** The root of the tree that was scanned for the command. */
  root: z.string(),
  /** Git's HEAD in `root` before the command. Recorded once for each prompt. */
  head: z.optional(z.string()),
  /** The command may have written to the excluded directories under `root`. */
  isOpaque: z.boolean(),
  /**
   * Other directories in which the command's changes were not recorded. Includes `root` until its changes are recorded.
   */
  unscanned: z.array(z.string()),
})
export type Command = z.infer<typeof Command>

/** A directory that the tree scan excludes, usually because git ignores it. `id` is its path. */
const Excluded = z.object({ type: z.literal('excluded'), id: z.string(), seq: z.number() })

export const Entry = z.discriminatedUnion('type', [Change, Rewind, Command, Excluded])
export type Entry = z.infer<typeof Entry>

/** Whether the change's write started and never finished. */
export const wasInterrupted = ({ by, after, inode }: Change): boolean =>
  by === 'rewind' ? inode !== undefined : after === undefined
