import {
  assertNotReadOnly,
  decodeText,
  isBinary,
  loadFile,
  normalizeLineEndings,
  updateFile,
  UserError,
} from '@reins/base'
import type { Conversation, ToolCall, ToolDisplay } from '@reins/runtime'
import { toDisplayPath } from '../paths.ts'
import { computeDigest, getReadState, markFileRead, type ReadState } from '../read-tracking/read-state.ts'
import { computeDiff, type Diff, formatDiff } from '../diff/diff.ts'

/** The limit for a result's diff, which is saved in the history. A preview is never truncated. */
const MAX_SAVED_PATCH = 100_000

/** The current state of a file. */
export interface CurrentFile {
  path: string
  bytes: Buffer | undefined
  readState: ReadState
}

/** Computes a file's new bytes without writing it. Throws if the change is not allowed. */
export type ChangePlanner<Details> = (file: CurrentFile) => Details & { bytes: Buffer }

interface AppliedChange {
  file: CurrentFile
  bytes: Buffer
  diff: Diff
  display: Extract<ToolDisplay, { kind: 'diff' }>
}

/** Returns undefined for a change that would be rejected, so that the call itself reports the error. */
export async function previewChange(
  conversation: Conversation,
  path: string,
  plan: ChangePlanner<object>,
): Promise<ToolDisplay | undefined> {
  try {
    const file = inspectFile(conversation, path, loadFile(path))
    const diff = await diffFile(file, plan(file).bytes)
    return { kind: 'diff', path: toDisplayPath(conversation, path), ...formatDiff(diff, Infinity) }
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

export async function applyChange<Details>(
  { conversation, signal }: ToolCall<unknown>,
  path: string,
  plan: ChangePlanner<Details>,
): Promise<Details & AppliedChange> {
  const change = await updateFile(
    path,
    async (current) => {
      const file = inspectFile(conversation, path, current)
      const planned = plan(file)
      assertNotReadOnly(path)
      await conversation.ctx.serial('reins/file-changing', conversation, path, planned.bytes, current)
      return { ...planned, file }
    },
    { signal },
  )
  return { ...change, ...(await recordChange(conversation, change.file, change.bytes)) }
}

/** Updates the read state of a file that was just written, or deleted if `bytes` is undefined, and returns its diff. */
export async function recordChange(
  conversation: Conversation,
  file: CurrentFile,
  bytes: Buffer | undefined,
): Promise<Pick<AppliedChange, 'diff' | 'display'>> {
  const { path, readState } = file
  // An edit does not show the model the rest of a file, so Write must still reject a file that it has not read.
  if (bytes && (readState === 'current' || readState === 'partial')) {
    markFileRead(conversation, path, computeDigest(bytes), readState === 'partial' ? 'partial' : 'full')
  }
  const diff = await diffFile(file, bytes ?? Buffer.alloc(0))
  const display = {
    kind: 'diff' as const,
    path: toDisplayPath(conversation, path),
    ...formatDiff(diff, MAX_SAVED_PATCH),
  }
  return { diff, display }
}

/** Returns a file's text for a `tool_response`: with LF line endings, or null for a missing or binary file. */
export const toResponseText = (bytes: Buffer | undefined): string | null =>
  bytes && !isBinary(bytes) ? normalizeLineEndings(decodeText(bytes)) : null

export function assertFileRead({ path, readState }: CurrentFile): void {
  if (readState === 'current') return
  const messages = {
    unread: `You have not read ${path}. Read it first.`,
    changed: `${path} has changed since you read it. Read it again first.`,
    partial: `You have seen only part of ${path}. Read the rest first, or use Edit.`,
  }
  throw new UserError('not-read', messages[readState])
}

const diffFile = ({ bytes }: CurrentFile, newBytes: Buffer): Promise<Diff> =>
  computeDiff(omitBinary(bytes), omitBinary(newBytes))

const omitBinary = (bytes: Buffer | undefined): Buffer => (bytes && !isBinary(bytes) ? bytes : Buffer.alloc(0))

export function inspectFile(conversation: Conversation, path: string, bytes: Buffer | undefined): CurrentFile {
  return { path, bytes, readState: bytes?.length ? getReadState(conversation, path, bytes) : 'current' }
}
