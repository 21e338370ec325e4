import { setImmediate as nextTick } from 'node:timers/promises'
import {
  type FetchLike,
  isJSONRPCRequest,
  type JSONRPCMessage,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { hasStatus, HttpStatusError } from '../../protocol/failures.ts'

const RECONNECTION_OPTIONS = {
  maxRetries: 2,
  initialReconnectionDelay: 1000,
  maxReconnectionDelay: 30_000,
  reconnectionDelayGrowFactor: 1.5,
}
/** The first of JSON-RPC's implementation-defined error codes. */
const CONNECTION_CLOSED = -32_000
const UNANSWERED = 'Its stream ended before it answered, so the request may or may not have run.'

interface PendingRequest {
  id: RequestId
  /** The ID of the last event in the request's stream, if the server sends IDs. The SDK resumes from there. */
  eventId?: string
  failedResumptions: number
}

/**
 * Streamable HTTP. The SDK leaves a request pending when no stream remains to carry its response; this transport fails
 * it.
 */
export class StreamableTransport extends StreamableHTTPClientTransport {
  readonly #pendingRequests = new Map<RequestId | undefined, PendingRequest>()

  constructor(url: URL, { fetch, requestInit }: { fetch: FetchLike; requestInit: RequestInit }) {
    super(url, {
      requestInit,
      reconnectionOptions: RECONNECTION_OPTIONS,
      fetch: (...call) => this.#fetchAndTrack(fetch, ...call),
    })
    // The SDK's client calls an existing `onmessage` handler before its own.
    this.onmessage = (message) => {
      if (!('method' in message)) this.#pendingRequests.delete(message.id)
    }
  }

  override async send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options)
    const request: PendingRequest = { id: message.id, failedResumptions: 0 }
    this.#pendingRequests.set(request.id, request)
    try {
      await super.send(message, { ...options, onresumptiontoken: (eventId) => (request.eventId = eventId) })
    } catch (error) {
      this.#pendingRequests.delete(request.id)
      // A modern server sends a protocol error with one of these statuses. For a legacy one, they mean a lost session.
      const isModern = message.params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined
      if (!isModern || !(error instanceof HttpStatusError) || !error.rpcError || !hasStatus(error, 400, 404))
        throw error
      this.onmessage?.({ jsonrpc: '2.0', id: request.id, error: error.rpcError })
    }
  }

  async #fetchAndTrack(fetch: FetchLike, url: string | URL, init?: RequestInit): Promise<Response> {
    const lastEventId = new Headers(init?.headers).get('last-event-id')
    const resumed = lastEventId && this.#pendingRequests.values().find(({ eventId }) => eventId === lastEventId)
    if (resumed) return this.#trackResumption(resumed, fetch(url, init))
    const sent: unknown = typeof init?.body === 'string' && JSON.parse(init.body)
    const request = isJSONRPCRequest(sent) && this.#pendingRequests.get(sent.id)
    const response = await fetch(url, init)
    const isStream = response.headers.get('content-type')?.includes('text/event-stream')
    return request && isStream ? this.#trackStream(request, response) : response
  }

  async #trackResumption(request: PendingRequest, responding: Promise<Response>): Promise<Response> {
    const recordFailure = (isFinal: boolean): void => {
      if (++request.failedResumptions >= RECONNECTION_OPTIONS.maxRetries || isFinal) this.#failRequest(request)
    }
    const response = await responding.catch((error: unknown) => {
      recordFailure(false)
      throw error
    })
    if (response.status >= 400) recordFailure(response.status === 405)
    return this.#trackStream(request, response)
  }

  #trackStream(request: PendingRequest, response: Response): Response {
    if (response.status !== 200 || !response.body) return response
    const lastEventId = request.eventId
    request.failedResumptions = 0
    const { readable, writable } = new TransformStream()
    void Promise.allSettled([response.body.pipeTo(writable)]).then(async () => {
      // The last events may still be in the SDK's parser.
      await nextTick()
      if (request.eventId === lastEventId) this.#failRequest(request)
    })
    return new Response(readable, response)
  }

  #failRequest({ id }: PendingRequest): void {
    if (!this.#pendingRequests.has(id)) return
    this.onmessage?.({ jsonrpc: '2.0', id, error: { code: CONNECTION_CLOSED, message: UNANSWERED } })
  }
}
