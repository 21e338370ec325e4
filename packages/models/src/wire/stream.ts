import { isNestedTooDeeply, isRecord } from '@reins/compat/json'
import { parseToolArguments } from '@reins/runtime'
import { EMPTY_RESPONSE_CODE, LlmError, type StreamChunk } from '@reins/runtime/llm'
import { createParser } from 'eventsource-parser'
import type { Api } from '../apis/api.ts'
import { ProviderError } from './provider-error.ts'
import type { ReplyBuilder } from './reply.ts'

/** Parses the response text into `reply`, and yields its stream chunks as they arrive. */
export async function* readReply(
  textChunks: AsyncIterable<string>,
  host: string,
  api: Api,
  reply: ReplyBuilder,
): AsyncGenerator<StreamChunk> {
  const readEvents = (json: string): void => {
    try {
      for (const event of [JSON.parse(json)].flat().filter(isRecord)) api.readEvent(event, reply)
    } catch (error) {
      throw error instanceof ProviderError ? error : createParseError(host, error)
    }
  }
  const parser = createParser({
    onEvent({ data }) {
      const json = data.trim()
      if (json === '[DONE]') reply.isClosed = true
      else if (json !== '' && !reply.isClosed) readEvents(json)
    },
  })
  // The content type is unreliable, so the first character decides: no server-sent event starts with a bracket.
  let firstChar: string | undefined
  let body = ''
  for await (const chunk of api.isNdjson ? convertNdjsonToEvents(textChunks) : textChunks) {
    const text = firstChar ? chunk : chunk.trimStart()
    firstChar ??= text[0]
    if (isBracket(firstChar)) body += text
    else parser.feed(text)
    yield* reply.takeChunks()
  }
  if (firstChar === '<') throw new ProviderError(200, body)
  if (isBracket(firstChar)) readEvents(body)
  else parser.feed('\n\n')
  // A model that says nothing still has a stop reason, so this is a failure of the server.
  if (!reply.stopReason && !reply.isClosed && reply.blocks.length === 0)
    throw new LlmError(`${host} sent an empty response. Try again, or switch with /model.`, EMPTY_RESPONSE_CODE)
  const wasTruncated = !isBracket(firstChar) && !reply.stopReason && !reply.isClosed
  if (wasTruncated) throw new LlmError(`The response from ${host} ended prematurely.`, 'TRANSPORT')
  // A value that is nested too deeply cannot be serialized again, and would fail every later request.
  const retainedValues = reply.blocks.flatMap(({ type, text, metadata }) =>
    type === 'tool-call' ? [metadata, parseToolArguments(text)] : [metadata],
  )
  if (retainedValues.some((value) => isNestedTooDeeply(value))) throw createParseError(host)
  yield* reply.takeChunks()
}

/** Makes each line a server-sent event. */
async function* convertNdjsonToEvents(textChunks: AsyncIterable<string>): AsyncGenerator<string> {
  yield 'data:'
  for await (const chunk of textChunks) yield chunk.replaceAll('\n', '\n\ndata:')
}

const isBracket = (character: string | undefined): boolean => character !== undefined && '{[<'.includes(character)

const createParseError = (host: string, cause?: unknown): LlmError =>
  new LlmError(`${host} sent a response that Reins cannot parse.`, EMPTY_RESPONSE_CODE, { cause })
