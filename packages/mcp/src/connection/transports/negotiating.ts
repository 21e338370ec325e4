import {
  type JSONRPCMessage,
  type JSONRPCResponse,
  ProtocolError,
  type Transport,
  type TransportSendOptions,
} from '@modelcontextprotocol/client'
import { raceWithAbort, UserError } from '@reins/base'
import { Deadline } from '../../protocol/deadline.ts'
import { MODERN_VERSION, type RawResult } from '../../protocol/schemas.ts'

const DISCOVER_ID = 'discover'
const DISCOVER_TIMEOUT_MS = 10_000

/**
 * Keeps one transport open across several handshakes. The SDK's client closes its transport when `initialize` fails,
 * which would terminate a stdio server that supports only a later revision.
 */
export class NegotiatingTransport implements Transport {
  onclose?: (() => void) | undefined
  onerror?: ((error: Error) => void) | undefined
  onmessage?: ((message: JSONRPCMessage) => void) | undefined
  /** The `_meta` that is added to an `initialize` request. */
  initializeMeta: Record<string, unknown> | undefined
  isClosed = false

  readonly hasPerRequestStream: boolean
  readonly #inner: Transport
  #started: Promise<void> | undefined
  #discovery: PromiseWithResolvers<JSONRPCResponse> | undefined
  #isModern = false

  constructor(inner: Transport) {
    this.#inner = inner
    this.hasPerRequestStream = inner.hasPerRequestStream === true
    const innerHandler = inner.onmessage
    inner.onmessage = (message) => {
      innerHandler?.(message)
      this.#receiveMessage(message)
    }
    inner.onerror = (error) => this.onerror?.(error)
    inner.onclose = () => {
      this.isClosed = true
      this.#discovery?.reject(new UserError('server-gone', 'The connection closed.'))
      this.onclose?.()
    }
  }

  start(): Promise<void> {
    return (this.#started ??= this.#inner.start())
  }

  send(message: JSONRPCMessage, options?: TransportSendOptions): Promise<void> {
    const _meta = this.initializeMeta
    const isInitialize = 'method' in message && message.method === 'initialize'
    return this.#inner.send(
      isInitialize && _meta ? { ...message, params: { ...message.params, _meta } } : message,
      options,
    )
  }

  /** Detaches the client. `Connection.close` closes the inner transport. */
  async close(): Promise<void> {
    this.onclose = this.onerror = this.onmessage = undefined
  }

  setProtocolVersion(version: string): void {
    this.#isModern = version === MODERN_VERSION
    this.#inner.setProtocolVersion?.(version)
  }

  /** Sends `server/discover`, before the client is attached. */
  async discoverServer(meta: Record<string, unknown>): Promise<RawResult> {
    await this.start()
    using deadline = new Deadline(DISCOVER_TIMEOUT_MS, 'It did not respond to server/discover.')
    const { promise, reject } = (this.#discovery = Promise.withResolvers())
    const params = { _meta: meta }
    this.#inner
      .send({ jsonrpc: '2.0', id: DISCOVER_ID, method: 'server/discover', params }, { requestSignal: deadline.signal })
      .catch(reject)
    const response = await raceWithAbort(promise, deadline.signal)
    if ('result' in response) return response.result
    throw new ProtocolError(response.error.code, response.error.message, response.error.data)
  }

  #receiveMessage(message: JSONRPCMessage): void {
    if (!('method' in message) && message.id === DISCOVER_ID) return this.#discovery?.resolve(message)
    // Some servers omit the required `resultType`.
    const needsType = this.#isModern && 'result' in message
    this.onmessage?.(needsType ? { ...message, result: { resultType: 'complete', ...message.result } } : message)
  }
}
