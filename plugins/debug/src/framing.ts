import type { DebugProtocol } from '@vscode/debugprotocol'

const MAX_HEADER_BYTES = 1024
const MAX_BODY_BYTES = 32 * 1024 * 1024
const HEADER_TERMINATOR = '\r\n\r\n'

export type Message =
  | (DebugProtocol.Request & { type: 'request' })
  | (DebugProtocol.Response & { type: 'response' })
  | (DebugProtocol.Event & { type: 'event' })

export function encodeFrame(message: object): string {
  const body = JSON.stringify(message)
  return `Content-Length: ${Buffer.byteLength(body)}${HEADER_TERMINATOR}${body}`
}

/** Yields the DAP messages in `stream`, regardless of chunk boundaries. Throws on invalid framing. */
export async function* decodeMessages(stream: AsyncIterable<Buffer> | Iterable<Buffer>): AsyncGenerator<Message> {
  let chunks: Buffer[] = []
  let length = 0
  let requiredLength = 0
  for await (const chunk of stream) {
    chunks.push(chunk)
    if ((length += chunk.length) < requiredLength) continue
    let rest = Buffer.concat(chunks)
    let body = findBodyRange(rest)
    for (; body && body.end <= rest.length; body = findBodyRange(rest)) {
      yield JSON.parse(rest.toString('utf8', body.start, body.end))
      rest = rest.subarray(body.end)
    }
    chunks = [rest]
    length = rest.length
    requiredLength = body?.end ?? 0
  }
}

/** Returns the byte range of the body, or undefined if the header is incomplete. */
function findBodyRange(bytes: Buffer): { start: number; end: number } | undefined {
  const head = bytes.toString('latin1', 0, MAX_HEADER_BYTES)
  const headerEnd = head.indexOf(HEADER_TERMINATOR)
  if (headerEnd < 0 && head.length < MAX_HEADER_BYTES) return undefined
  const size = Number(/^Content-Length: *(\d+)/im.exec(head.slice(0, Math.max(0, headerEnd)))?.[1])
  if (Number.isNaN(size)) throw new Error(`its output is not DAP: ${JSON.stringify(head.slice(0, 80))}`)
  if (size > MAX_BODY_BYTES) throw new Error(`it sent a message of ${size} bytes, and the limit is ${MAX_BODY_BYTES}`)
  const start = headerEnd + HEADER_TERMINATOR.length
  return { start, end: start + size }
}
