import { randomBytes } from 'node:crypto'
import { existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { getErrorMessage, hasCode, isDiskFull, UserError } from '../util/errors.ts'
import { replaceFile } from './replace.ts'

const RESERVE_BYTES = 256 * 1024

const getReservePath = (home: string): string => join(home, 'reserve')

/**
 * Reserves disk space for a step's reply and tool results, so that neither is lost if the disk fills during the step.
 */
export function preallocateDiskSpace(home: string): void {
  try {
    // Use random bytes, because a compressing file system allocates no space for zeros.
    if (!existsSync(getReservePath(home))) replaceFile(getReservePath(home), randomBytes(RESERVE_BYTES))
  } catch (error) {
    throw createSaveError(home, error)
  }
}

/** Runs `write`. If the disk is full, deletes the reserve file and retries. */
export async function retryOnDiskFull(home: string, write: () => Promise<void> | void): Promise<void> {
  try {
    await write()
  } catch (error) {
    if (!isDiskFull(error) || !existsSync(getReservePath(home))) throw createSaveError(home, error)
    rmSync(getReservePath(home), { force: true })
    await retryOnDiskFull(home, write)
  }
}

/** The error has no `cause`, because dsh would print it after the advice. */
export function createSaveError(home: string, error: unknown): UserError {
  return new UserError('cannot-save', `The conversation cannot be saved in ${home}: ${getSaveErrorAdvice(error)}`)
}

function getSaveErrorAdvice(error: unknown): string {
  if (isDiskFull(error)) return 'the disk is full. Free some space, then continue.'
  if (!hasCode(error, 'EROFS', 'EACCES', 'EPERM')) return getErrorMessage(error)
  return 'it is read-only. Set REINS_HOME to a writable directory, or pass --no-session-persistence.'
}
