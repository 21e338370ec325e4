import { flushOutput, getErrorMessage, ignoreOutputErrors, isNotFoundError, printWarning, UserError } from '@reins/base'
import { CommanderError } from 'commander'
import { createProgram } from './program.ts'

const FORCED_EXIT_DELAY_MS = 500

export async function main(argv: string[]): Promise<void> {
  ignoreOutputErrors()
  try {
    await createProgram(argv, { cwd: getWorkingDirectory(), env: { ...process.env } }).parseAsync(argv, {
      from: 'user',
    })
  } catch (error) {
    // Commander has already printed its own errors.
    if (!(error instanceof CommanderError)) printWarning(getErrorMessage(error))
    process.exitCode = error instanceof CommanderError ? error.exitCode : 1
  }
  await flushOutput()
  // A socket or timer that a plugin left open must not keep a script waiting.
  setTimeout(() => process.exit(), FORCED_EXIT_DELAY_MS).unref()
}

function getWorkingDirectory(): string {
  try {
    return process.cwd()
  } catch (cause) {
    if (!isNotFoundError(cause)) throw cause
    throw new UserError('no-folder', 'The working directory no longer exists. Change to an existing directory.', {
      cause,
    })
  }
}
