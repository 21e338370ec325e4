import { formatFileList } from './fix.ts'
import type { FileKind } from './kinds.ts'

/** The observations from one test run. */
export interface TestRun {
  exitCode: number | undefined
  /** Undefined while no test has failed. */
  isSameCommand: boolean | undefined
  /**
   * The files that differ from the snapshot at the failure, or at the start if there was none. New tests are excluded.
   */
  changed: Record<Exclude<FileKind, 'other'>, string[]>
}

export interface TestRunEvaluation {
  proves: 'red' | 'green' | 'nothing'
  reason: string
}

/** The shell's exit codes for a command that it could not execute. */
const NOT_EXECUTED_CODES = [126, 127]

const createNoProofResult = (reason: string): TestRunEvaluation => ({ proves: 'nothing', reason })

export function evaluateTestRun({ exitCode, isSameCommand, changed }: TestRun): TestRunEvaluation {
  if (exitCode === undefined || NOT_EXECUTED_CODES.includes(exitCode))
    return createNoProofResult('The test did not run to completion.')
  const altered = [...changed.test, ...changed.runner]
  const isSameTest = isSameCommand === true && altered.length === 0
  if (exitCode !== 0) {
    if (changed.source.length === 0) {
      return {
        proves: 'red',
        reason: 'The test fails. Check that the bug is why, then fix the source and run it again.',
      }
    }
    if (isSameTest) return createNoProofResult('The test still fails.')
    return createNoProofResult(
      `A new or changed test must fail on the source as it was. Revert your changes to ${formatFileList(changed.source)} first.`,
    )
  }
  if (isSameCommand === undefined)
    return createNoProofResult('The test passes, so it does not show the bug. Write one that fails.')
  if (!isSameCommand)
    return createNoProofResult('This is not the command that failed. Call with no input to run that one.')
  if (!isSameTest) {
    return createNoProofResult(
      `Since the failure, ${formatFileList(altered)} changed. Revert that, or show the new test to fail on the old source.`,
    )
  }
  if (changed.source.length + changed.lock.length === 0) {
    return createNoProofResult(
      'The test passes although the source has not changed, so it fails for some other reason.',
    )
  }
  return { proves: 'green', reason: 'The same test now passes.' }
}
