import { createInterface } from 'node:readline'
import { Writable } from 'node:stream'
import { stripControlCharacters } from '@reins/base'

/**
 * Reads one line from stdin. Returns undefined if stdin closes first, as on Ctrl-C. `prompt` is shown only on a
 * terminal.
 */
export async function readLine(prompt: string, { isSecret = false } = {}): Promise<string | undefined> {
  const { isTTY = false } = process.stdin
  const output = isTTY && !isSecret ? process.stderr : new Writable({ write: (_chunk, _encoding, done) => done() })
  const lines = createInterface({
    input: process.stdin,
    output,
    terminal: isTTY,
    prompt: stripControlCharacters(prompt),
  })
  lines.prompt()
  if (isTTY && isSecret) process.stderr.write(stripControlCharacters(prompt))
  try {
    for await (const line of lines) return line
    return undefined
  } finally {
    lines.close()
    if (isTTY && isSecret) process.stderr.write('\n')
  }
}

/** Secrets are never passed as arguments, which other users and the shell history can see. */
export const readSecret = async (label: string): Promise<string> =>
  (await readLine(`${label}: `, { isSecret: true })) ?? ''
