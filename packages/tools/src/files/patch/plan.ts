import { lstatSync } from 'node:fs'
import { type FileUpdate, statIfPresent, UserError } from '@reins/base'
import { mayRead } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { assertFileRead, type CurrentFile, inspectFile, toResponseText } from '../change/apply.ts'
import { assertNoOmission } from '../change/omission.ts'
import { replaceContent } from '../change/rewrite.ts'
import { assertNoTwin, createMissingPathError } from '../path-variants.ts'
import { applyHunks } from './hunks.ts'
import type { PatchOperation } from './parse.ts'

/** The net effect of a patch on one file. `bytes` is undefined if the file is deleted. */
export interface PlannedFile extends FileUpdate {
  file: CurrentFile
  /** Whether the patch supplies the complete content, as Write does. */
  isReplaced: boolean
  /** The file that was moved to this path. */
  source?: CurrentFile | undefined
  notes: string[]
}

/**
 * Computes the result of `operations`, whose paths are absolute, without writing. Each operation sees the result of the
 * earlier ones. Unchanged files are omitted.
 */
export function planPatch(
  conversation: Conversation,
  operations: PatchOperation[],
  readFile: (path: string) => Buffer | undefined,
): PlannedFile[] {
  const plans = new Map<string, PlannedFile>()
  const getPlan = (path: string): PlannedFile =>
    plans.getOrInsertComputed(path, () => {
      const file = inspectFile(conversation, path, readFile(path))
      return { path, bytes: file.bytes, file, isReplaced: false, notes: [] }
    })

  for (const operation of operations) {
    const plan = getPlan(operation.path)
    const { path, file, bytes } = plan
    if (operation.kind === 'add') {
      replaceFile(plan, replaceContent(path, file.bytes, operation.content))
      assertNoOmission(toResponseText(file.bytes) ?? '', operation.content)
      continue
    }
    if (!bytes) throw createMissingPathError(conversation, path)
    // A match, or a move to a readable path, would reveal the content of a file that the model may not read.
    if (file.readState !== 'partial' && !mayRead(conversation, path)) assertFileRead(file)
    if (operation.kind === 'delete') {
      if (file.readState === 'changed') assertFileRead(file)
      removeFile(plan)
      continue
    }
    const updated = withPathInError(path, () => applyHunks(path, bytes, operation.hunks))
    plan.bytes = updated.bytes
    const target = getPlan(operation.moveTo ?? path)
    target.notes.push(...updated.notes)
    if (file.readState === 'changed') target.notes.push('It also has other changes that you have not read.')
    if (target === plan) continue
    if (file.readState === 'partial' && !mayRead(conversation, path)) assertFileRead(file)
    replaceFile(target, updated.bytes)
    target.source = plan.source ?? file
    target.mode = statIfPresent(target.source.path)?.mode
    removeFile(plan)
  }
  const removedPaths = [...plans.values()].filter(({ bytes }) => !bytes).map(({ path }) => path)
  for (const { path, file, bytes } of plans.values()) {
    if (bytes && !file.bytes) assertNoTwin(conversation, path, removedPaths)
  }
  return [...plans.values()].filter(({ file, bytes }) =>
    bytes && file.bytes ? !bytes.equals(file.bytes) : bytes !== file.bytes,
  )
}

function replaceFile(plan: PlannedFile, bytes: Buffer): void {
  if (plan.bytes) assertFileRead(plan.file)
  Object.assign(plan, { bytes, isReplaced: true })
}

function removeFile(plan: PlannedFile): void {
  // Snapshots follow symlinks, so a rewind could not restore this one.
  if (lstatSync(plan.path, { throwIfNoEntry: false })?.isSymbolicLink()) {
    throw new UserError('linked', `${plan.path} is a symlink, which a patch cannot delete or move. Use rm or mv.`)
  }
  Object.assign(plan, { bytes: undefined, isReplaced: false, source: undefined, mode: undefined })
}

function withPathInError<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof UserError) || error.message.startsWith(path)) throw error
    throw new UserError(error.code, `${path}: ${error.message}`, { cause: error })
  }
}
