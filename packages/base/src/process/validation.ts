import type { Environment } from '../util/environment.ts'
import { UserError } from '../util/errors.ts'

/** Linux refuses to start a process if one argument or one `NAME=value` string, with its terminator, is larger. */
const MAX_STRING_BYTES = 128 * 1024

// Node's own errors for these cases quote the value, which may be a secret, or say only "E2BIG".

function findStringError(text: string): string | undefined {
  if (text.includes('\0')) return 'contains a NUL character'
  return Buffer.byteLength(text) >= MAX_STRING_BYTES ? `is over ${MAX_STRING_BYTES - 1} bytes` : undefined
}

/** `variables` without those that no process can be given. `onInvalid` gets a message that never quotes the value. */
export function omitInvalidVariables(
  variables: Environment,
  onInvalid: (message: string, name: string) => void,
): Environment {
  const isValid = ([name, value = '']: [string, string | undefined]): boolean => {
    const error = /^[^=\0]+$/.test(name)
      ? findStringError(`${name}=${value}`)
      : 'has an invalid name (empty, or with "=" or a NUL character)'
    // A name such as "TOKEN=secret" contains the value, so truncate it at "=".
    const shownName = JSON.stringify(name.replace(/=.*/s, '=…').slice(0, 100))
    if (error) onInvalid(`The environment variable ${shownName} ${error}, so it is not set.`, name)
    return !error
  }
  return Object.fromEntries(Object.entries(variables).filter(isValid))
}

/** Throws a `UserError` if `program` or one of `args` cannot be passed to a process. */
export function validateCommand(program: string, args: readonly string[]): void {
  for (const [index, word] of [program, ...args].entries()) {
    // Other systems limit only the total size.
    const error = (process.platform === 'linux' || word.includes('\0')) && findStringError(word)
    if (error)
      throw new UserError('bad-command', `${index === 0 ? 'The command' : `Argument ${index} of ${program}`} ${error}.`)
  }
}
