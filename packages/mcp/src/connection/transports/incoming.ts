import type { JSONRPCErrorResponse, JSONRPCMessage } from '@modelcontextprotocol/client'
import { isNestedTooDeeply, isRecord } from '@reins/compat/json'
import * as z from 'zod/mini'

const INTERNAL_ERROR = -32_603

/** Parses the JSON-RPC messages in `text`. Invalid JSON is ignored, since many servers also print a banner or logs. */
export const parseMessages = (text: string): JSONRPCMessage[] => normalizeMessages(parseJson(text))

const ErrorResponse = z.object({
  error: z.object({ code: z.int(), message: z.string(), data: z.optional(z.unknown()) }),
})

/** Parses the body of an HTTP error response. Its `id` is ignored, since a server that rejects the headers sends none. */
export const parseRpcError = (body: string): JSONRPCErrorResponse['error'] | undefined =>
  ErrorResponse.safeParse(parseJson(body)).data?.error

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error
    return undefined
  }
}

/** One message, or the batch that earlier versions of the protocol allow. The SDK checks each one's shape. */
export function normalizeMessages(value: unknown): JSONRPCMessage[] {
  const messages = [value].flat().filter(isRecord)
  return messages.flatMap((message) => {
    if ('method' in message) return isNestedTooDeeply(message) ? [] : [message]
    const { id } = message
    return typeof id === 'number' || typeof id === 'string'
      ? [{ jsonrpc: '2.0', id, ...normalizeOutcome(message) }]
      : []
  }) as JSONRPCMessage[]
}

/** The SDK drops a malformed response, and its request would then never complete. */
function normalizeOutcome({ result, error }: Record<string, unknown>): object {
  const createFailure = (message: string): object => ({ error: { code: INTERNAL_ERROR, message } })
  if (error === undefined || error === null) {
    if (!isRecord(result)) return createFailure('Its response has no result.')
    // Reins reads nothing in it, and the SDK is strict about it.
    return { result: { ...result, _meta: undefined } }
  }
  if (!isRecord(error)) return createFailure(typeof error === 'string' ? error : 'Its error cannot be read.')
  const { code, message, data } = error
  return {
    error: {
      code: Number.isSafeInteger(code) ? code : INTERNAL_ERROR,
      message: typeof message === 'string' ? message : 'Its error has no message.',
      data,
    },
  }
}
