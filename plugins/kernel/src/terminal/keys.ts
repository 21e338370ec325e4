import { UserError } from '@reins/base'

const KEYS = new Map(
  Object.entries({
    enter: '\r',
    tab: '\t',
    space: ' ',
    escape: '\x1b',
    backspace: '\x7f',
    delete: '\x1b[3~',
    up: '\x1b[A',
    down: '\x1b[B',
    right: '\x1b[C',
    left: '\x1b[D',
    home: '\x1b[H',
    end: '\x1b[F',
    pageup: '\x1b[5~',
    pagedown: '\x1b[6~',
  }),
)
const CTRL_C = '\x03'
const CTRL_D = '\x04'
const CTRL_V = '\x16'
/** The permission check treats this as an unknown command. */
const UNKNOWN_COMMAND = '$KEYS'
/** No narrow rule allows this command, and the `*` prevents the approval prompt from suggesting one. */
const SCRIPT_PREFIX = `terminal '*'`

/** Returns the bytes that a keyboard would send. */
export const encodeKeystrokes = (text = '', keys: string[] = []): string =>
  text.replace(/\r?\n/g, '\r') + keys.map(getKeySequence).join('')

function getKeySequence(name: string): string {
  const letter = /^ctrl[-+]([a-z])$/i.exec(name)?.[1]
  const key = letter ? String.fromCodePoint(letter.toUpperCase().charCodeAt(0) - 64) : KEYS.get(name.toLowerCase())
  if (key) return key
  throw new UserError(
    'bad-input',
    `There is no key "${name}". Use ctrl-a to ctrl-z, or ${[...KEYS.keys()].join(', ')}.`,
  )
}

/** Returns the input typed since the last Enter, so that a command typed in pieces is authorized in full. */
export function getPendingLine(typed: string): string {
  const entered = [...typed.matchAll(/(?<!\\)\r/g)].at(-1)?.index ?? -1
  // Ctrl-C discards the line, unless Ctrl-V has made it a literal character.
  const dropped = typed.includes(CTRL_V) ? -1 : typed.lastIndexOf(CTRL_C)
  return typed.slice(Math.max(entered, dropped) + 1)
}

/**
 * Converts typed input to a script for the permission check, since the program may be a shell. `SCRIPT_PREFIX`
 * represents the case that it is not. History, completion and editing keys can turn a line into any other.
 */
export function toScript(typed: string): string {
  const lines = typed.split('\r').map((line) => {
    const plain = line.replace(/\p{Cc}/gu, '')
    const isEdited =
      plain !== line && !(plain === '' && [...new Set(line)].every((key) => key === CTRL_C || key === CTRL_D))
    return isEdited ? `${UNKNOWN_COMMAND}\n${plain}` : plain
  })
  return [SCRIPT_PREFIX, ...lines].join('\n')
}
