import { fstatSync } from 'node:fs'
import { decodeText, printWarning, UserError } from '@reins/base'

const MAX_MEGABYTES = 10
/** A parent process often leaves stdin open and never writes to it. */
const STDIN_TIMEOUT_SECONDS = 3
/** In a shell pipeline input is expected, but the upstream command may be slow to start. */
const PIPELINE_TIMEOUT_SECONDS = 10

/** Reads piped stdin. With `isOptional`, stops waiting if no data arrives before the timeout. */
export async function readPipedText(isOptional: boolean, signal: AbortSignal): Promise<string> {
  const stats = fstatSync(0)
  // A terminal, or /dev/null.
  if (stats.isCharacterDevice()) return ''
  const { stdin } = process
  const seconds = stats.isFIFO() ? PIPELINE_TIMEOUT_SECONDS : STDIN_TIMEOUT_SECONDS
  const { promise, resolve, reject } = Promise.withResolvers<void>()
  const onTimeout = (): void => {
    printWarning(`No data on stdin after ${seconds} s; continuing without it. Add \`< /dev/null\` to skip this wait.`)
    resolve()
  }
  const timer = isOptional ? setTimeout(onTimeout, seconds * 1000) : undefined
  const chunks: Buffer[] = []
  let bytes = 0
  signal.addEventListener('abort', () => resolve())
  stdin.on('end', resolve).on('error', ({ message }) => {
    printWarning(`stdin could not be read: ${message}`)
    resolve()
  })
  stdin.on('data', (chunk: Buffer) => {
    clearTimeout(timer)
    chunks.push(chunk)
    bytes += chunk.length
    if (bytes <= MAX_MEGABYTES * 1024 * 1024) return
    const hint = 'Write it to a file, and name the file in the prompt.'
    reject(new UserError('too-large', `The input on stdin exceeds ${MAX_MEGABYTES} MB. ${hint}`))
  })
  try {
    await promise
  } finally {
    clearTimeout(timer)
    stdin.destroy()
  }
  return decodeText(Buffer.concat(chunks))
}
