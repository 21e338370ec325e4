import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { resolvePath, statIfPresent, UserError } from '@reins/base'
import { mayRead } from '@reins/permissions'
import type { ControlRequest, Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { parseMessage } from '../messages/parse-message.ts'

const DEFAULT_BYTES = 1024 * 1024
const MAX_BYTES = 10 * DEFAULT_BYTES

const ReadFile = z.object({
  path: z.string(),
  max_bytes: z.nullish(z.int().check(z.gte(1))),
  encoding: z.nullish(z.enum(['utf-8', 'base64'])),
  offset: z.nullish(z.int().check(z.gte(0))),
})

/** Returns a file to the client if Read could open it without approval. */
export async function readFile(request: ControlRequest, conversation: Conversation): Promise<object> {
  const { path, max_bytes: maxBytes, encoding, offset } = parseMessage(ReadFile, request)
  const absPath = resolvePath(path, conversation.directory, conversation.project.paths.home)
  if (!mayRead(conversation, absPath))
    throw new UserError('denied', `Permission rules do not allow reading ${absPath}.`)
  const stats = statIfPresent(absPath)
  if (!stats?.isFile()) throw new UserError('no-file', `File not found: ${absPath}`)
  const start = offset ?? 0
  const end = start + Math.min(maxBytes ?? DEFAULT_BYTES, MAX_BYTES)
  const bytes = await buffer(createReadStream(absPath, { start, end: end - 1 }))
  return {
    absPath,
    contents: bytes.toString(encoding ?? 'utf-8'),
    ...(encoding === 'base64' && { encoding }),
    ...(stats.size > end && { truncated: true }),
  }
}
