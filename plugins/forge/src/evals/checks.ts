import { readFileSync } from 'node:fs'
import { normalize } from 'node:path'
import { getErrorMessage, readText, statIfPresent, truncateToLine } from '@reins/base'
import type { ToolResult } from '@reins/core'
import type { Check, Task } from './task.ts'
import { resolveWithin } from './tree.ts'

const MAX_FILE_BYTES = 16 * 1024 * 1024
const MAX_OUTPUT_LENGTH = 200

export interface RecordedCall {
  tool: string
  /** As JSON. */
  input: string
}

/** The state after a trial. It excludes the model's messages. */
export interface TrialState {
  directory: string
  /** Undefined if no model ran, in which case tool call checks are skipped. */
  calls: RecordedCall[] | undefined
  /** Runs a command in `directory`, inside the sandbox. */
  runShell(command: string): Promise<ToolResult>
}

/** Returns a message for each of the task's checks that fails. */
export async function listFailedChecks(task: Task, state: TrialState): Promise<string[]> {
  const failures: string[] = []
  for (const check of task.checks) {
    const failure =
      'run' in check
        ? getCommandFailure(check, await state.runShell(check.run))
        : 'tool' in check
          ? state.calls && getCallFailure(check, state.calls)
          : getFileFailure(check, task, state.directory)
    if (failure) failures.push(failure)
  }
  return failures
}

function getCommandFailure(check: Extract<Check, { run: string }>, result: ToolResult): string | undefined {
  const { run, exitCode = 0, prints } = check
  const output = typeof result.content === 'string' ? result.content : ''
  const issue =
    result.exitCode === exitCode
      ? prints !== undefined && !output.includes(prints) && `did not print "${prints}"`
      : `exited with ${result.exitCode ?? 'no exit code'}`
  const relevantOutput = /^.*Error\b[^]*/m.exec(output)?.[0] ?? output
  return issue ? `\`${run}\` ${issue}: ${truncateToLine(relevantOutput, MAX_OUTPUT_LENGTH)}` : undefined
}

function getCallFailure(check: Extract<Check, { tool: string }>, calls: RecordedCall[]): string | undefined {
  const { tool, input = '', max = Infinity, min = Math.min(1, max) } = check
  const count = calls.filter((call) => call.tool === tool && new RegExp(input).test(call.input)).length
  if (count < min) return `${tool} was called ${count} times, and the minimum is ${min}.`
  return count > max ? `${tool} was called ${count} times, and the maximum is ${max}.` : undefined
}

type FileCheck = Exclude<Check, { run: string } | { tool: string }>

/** A file that the model made unreadable, or a symlink that points outside `directory`, fails the check. */
function getFileFailure(check: FileCheck, { files }: Task, directory: string): string | undefined {
  try {
    if ('absent' in check) return statIfPresent(resolveWithin(directory, check.absent)) && `${check.absent} exists.`
    const name = 'file' in check ? check.file : check.unchanged
    const path = resolveWithin(directory, name)
    const text = readText(path, MAX_FILE_BYTES)
    if (text === undefined) return `${name} is missing.`
    if ('unchanged' in check) {
      return readFileSync(path, 'base64') === files[normalize(name)]?.base64 ? undefined : `${name} was changed.`
    }
    const { contains = '', matches = '' } = check
    if (!text.includes(contains)) return `${name} lacks "${contains}".`
    return new RegExp(matches, 'm').test(text) ? undefined : `${name} does not match /${matches}/.`
  } catch (error) {
    return getErrorMessage(error)
  }
}
