import { escapeInvisibleCharacters } from '../util/invisible-characters.ts'
import { stripControlCharacters } from '../util/text.ts'

/** Ignores write errors on stdout and stderr: the reader may close the pipe at any time, as `head` does. */
export function ignoreOutputErrors(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {})
}

/** Strips control characters and escapes invisible characters. */
export const sanitizeForTerminal = (text: string): string => escapeInvisibleCharacters(stripControlCharacters(text))

/** Prints `text` to stdout: unchanged on a pipe, sanitized on a terminal. */
export function print(text: string): void {
  printStyled(process.stdout.isTTY ? sanitizeForTerminal(text) : text)
}

/** Prints text that contains our own ANSI styles. The caller must have sanitized the rest. */
export function printStyled(text: string): void {
  process.stdout.write(`${text}\n`)
}

export function printJson(value: unknown, indent?: number): void {
  // JSON allows these characters unescaped, but some readers treat them as line breaks and some terminals interpret
  // them.
  const text = JSON.stringify(value, null, indent).replace(
    /[\u007F-\u009F\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  process.stdout.write(`${text}\n`)
}

export function printWarning(text: string): void {
  process.stderr.write(`${sanitizeForTerminal(text)}\n`)
}

/** Resolves once the reader has consumed all output or closed the pipe. */
export function flushOutput(): Promise<unknown> {
  const pending = [process.stdout, process.stderr].filter(({ writableLength }) => writableLength > 0)
  return Promise.all(pending.map((stream) => new Promise((resolve) => stream.write('', resolve))))
}
