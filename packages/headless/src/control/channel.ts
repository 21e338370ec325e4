import { randomUUID } from 'node:crypto'
import { PassThrough } from 'node:stream'
import { getErrorMessage, printJson, printWarning, truncateToLine, UserError } from '@reins/base'
import { getValueAtPath, isNestedTooDeeply } from '@reins/compat/json'
import type { ControlRequest } from '@reins/runtime'
import * as z from 'zod/mini'
import { parseMessage } from '../messages/parse-message.ts'
import { LINE_TOO_LONG, readLines } from './lines.ts'

const Envelope = z.discriminatedUnion('type', [
  z.looseObject({ type: z.literal('user') }),
  z.object({
    type: z.literal('control_request'),
    request_id: z.string(),
    request: z.looseObject({ subtype: z.string() }),
  }),
  z.object({
    type: z.literal('control_response'),
    response: z.object({
      subtype: z.string(),
      request_id: z.string(),
      response: z.optional(z.unknown()),
      error: z.nullish(z.string()),
    }),
  }),
  z.object({ type: z.enum(['keep_alive', 'control_cancel_request']) }),
])

export type IncomingMessage = Extract<z.infer<typeof Envelope>, { type: 'user' | 'control_request' }>

/** The control protocol on stdin and stdout. It reads continuously, because a response may be pending at any time. */
export class ControlChannel {
  readonly #inbox = new PassThrough({ objectMode: true })
  readonly #incoming: AsyncIterator<IncomingMessage, undefined> = this.#inbox[Symbol.asyncIterator]()
  readonly #pendingRequests = new Map<string, PromiseWithResolvers<unknown>>()
  #hasEnded = false

  constructor() {
    void this.#readLines()
  }

  /** Returns the client's next prompt or request, or undefined at the end of input. */
  async readMessage(): Promise<IncomingMessage | undefined> {
    return (await this.#incoming.next()).value
  }

  readonly request = async (request: ControlRequest, signal?: AbortSignal): Promise<unknown> => {
    signal?.throwIfAborted()
    if (this.#hasEnded) throw createClientClosedError()
    const id = randomUUID()
    const response = Promise.withResolvers<unknown>()
    const cancel = (): void => {
      printJson({ type: 'control_cancel_request', request_id: id })
      response.reject(signal?.reason)
    }
    this.#pendingRequests.set(id, response)
    signal?.addEventListener('abort', cancel)
    printJson({ type: 'control_request', request_id: id, request })
    try {
      return await response.promise
    } finally {
      this.#pendingRequests.delete(id)
      signal?.removeEventListener('abort', cancel)
    }
  }

  /** Responds to request `id` with the result of `handler`, or with its error. */
  async sendResponse(id: string, handler: () => Promise<object> | object): Promise<void> {
    const send = (fields: object): void =>
      printJson({ type: 'control_response', response: { ...fields, request_id: id } })
    try {
      send({ subtype: 'success', response: await handler() })
    } catch (error) {
      send({ subtype: 'error', error: getErrorMessage(error) })
    }
  }

  close(): void {
    this.#endInput()
    process.stdin.destroy()
  }

  async #readLines(): Promise<void> {
    let lineNumber = 0
    try {
      for await (const line of readLines(process.stdin)) this.#handleLine(line, ++lineNumber)
    } catch (error) {
      if (!this.#hasEnded) printWarning(`stdin could not be read: ${getErrorMessage(error)}`)
    }
    this.#endInput()
  }

  /** An invalid line is skipped, and sets a non-zero exit code. */
  #handleLine(line: string | undefined, lineNumber: number): void {
    if (line?.trim() === '') return
    let value: unknown
    try {
      if (line === undefined) throw new UserError('too-large', LINE_TOO_LONG)
      value = JSON.parse(line)
      if (isNestedTooDeeply(value)) throw new UserError('too-deep', 'it is nested too deeply.')
      const message = parseMessage(Envelope, value)
      if (message.type === 'user' || message.type === 'control_request') this.#inbox.write(message)
      if (message.type !== 'control_response') return
      const { subtype, request_id: id, response, error } = message.response
      if (subtype === 'success') this.#pendingRequests.get(id)?.resolve(response)
      else
        this.#pendingRequests.get(id)?.reject(new UserError('client-error', error ?? 'The client returned an error.'))
    } catch (error) {
      printWarning(`Skipped input line ${lineNumber}: ${truncateToLine(getErrorMessage(error), 200)}`)
      process.exitCode ??= 1
      this.#failSkippedRequest(value, error)
    }
  }

  /** Fails the request that a skipped line belongs to, so that neither side waits forever. */
  #failSkippedRequest(value: unknown, error: unknown): void {
    const [requestId, responseId] = [
      getValueAtPath(value, ['request_id']),
      getValueAtPath(value, ['response', 'request_id']),
    ]
    if (typeof responseId === 'string') this.#pendingRequests.get(responseId)?.reject(error)
    if (typeof requestId === 'string' && getValueAtPath(value, ['type']) === 'control_request') {
      void this.sendResponse(requestId, () => Promise.reject(error))
    }
  }

  #endInput(): void {
    if (this.#hasEnded) return
    this.#hasEnded = true
    this.#inbox.end()
    for (const answer of this.#pendingRequests.values()) answer.reject(createClientClosedError())
  }
}

const createClientClosedError = (): UserError =>
  new UserError('client-gone', 'The client closed its input before responding.')
