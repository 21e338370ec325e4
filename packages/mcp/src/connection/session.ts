import { basename } from 'node:path'
import { pathToFileURL } from 'node:url'
import {
  Client,
  type ElicitRequestParams,
  type ElicitResult,
  type ProgressCallback,
  type ProgressToken,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  SdkError,
  SdkErrorCode,
  type Transport,
} from '@modelcontextprotocol/client'
import { MAX_TIMER_MS, UserError } from '@reins/base'
import { isNestedTooDeeply } from '@reins/compat/json'
import type { ZodMiniType } from 'zod/mini'
import { CallResult, PromptInfo, RawResult, ResourceInfo, ToolInfo } from '../protocol/schemas.ts'
import { buildParameterHeaders, validateParameterHeaders } from '../protocol/parameter-headers.ts'
import { CLIENT_CAPABILITIES, CLIENT_INFO, negotiateProtocol, type NegotiationMode } from './handshake.ts'
import { subscribeToListChanges } from './subscription.ts'
import { callAsTask, type CallOptions } from './tasks.ts'

/** A transport to a server, before initialization. */
export interface Connection {
  transport: Transport
  /** Returns the real cause of `error`, where the connection knows more than the SDK. */
  explainError(error: unknown): unknown
  close(): Promise<void>
}

/** The handlers for a server's requests and notifications. */
export interface SessionListener {
  listRoots(): string[]
  elicit(params: ElicitRequestParams, signal: AbortSignal): Promise<ElicitResult>
  onListChanged(): void
  onToolSkipped(name: string, reason: string): void
  onLost(session: McpSession, reason: unknown): void
}

const MAX_ITEMS = 10_000
const MAX_PAGES = 1000
const PING_TIMEOUT_MS = 10_000
const HEADER_MISMATCH = -32_020

/** One connection with a negotiated protocol version. */
export class McpSession {
  readonly connection: Connection
  readonly client: Client
  readonly #listener: SessionListener
  /** The SDK drops its progress callback at the response, but a task reports progress after that. */
  readonly #progressCallbacks = new Map<ProgressToken, ProgressCallback | undefined>()
  #nextProgressToken = 1
  #isChecking = false

  constructor(connection: Connection, listener: SessionListener) {
    this.connection = connection
    this.#listener = listener
    const client = (this.client = new Client(CLIENT_INFO, { capabilities: CLIENT_CAPABILITIES, logger: {} }))
    client.setRequestHandler('roots/list', () => ({
      roots: listener
        .listRoots()
        .map((directory) => ({ uri: pathToFileURL(directory).href, name: basename(directory) })),
    }))
    client.setRequestHandler('elicitation/create', ({ params }, { mcpReq }) => listener.elicit(params, mcpReq.signal))
    client.setNotificationHandler('notifications/progress', ({ params }) =>
      this.#progressCallbacks.get(params.progressToken)?.(params),
    )
    client.fallbackNotificationHandler = async ({ method }) => {
      if (/^notifications\/(tools|prompts)\/list_changed$/.test(method)) listener.onListChanged()
    }
    client.onclose = () => listener.onLost(this, connection.explainError(new Error('The connection closed.')))
    client.onerror = (error) => {
      // An event stream would reconnect by itself, to a session that was never initialised.
      if (error.message.startsWith('SSE error')) listener.onLost(this, error)
      else if (/SSE stream disconnected|reconnection attempts/.test(error.message)) void this.#checkLiveness()
    }
  }

  /** Takes no signal, since `initialize` must not be cancelled. Closing the connection aborts it. */
  async open(mode: NegotiationMode): Promise<void> {
    await negotiateProtocol(this.client, this.connection.transport, mode).catch(rethrowWithCode)
    if (this.#isModern) await subscribeToListChanges(this.client, () => this.#listener.onListChanged())
  }

  /** The caller's signal is the only timeout. */
  async request<Result>(
    method: string,
    params: Record<string, unknown>,
    schema: ZodMiniType<Result>,
    options: RequestOptions,
  ): Promise<Result> {
    const response = await this.#send(method, params, options)
    if (isNestedTooDeeply(response)) throw new UserError('bad-answer', 'Its response is nested too deeply.')
    const { data, error } = schema.safeParse(response)
    if (data) return data
    throw new UserError('bad-answer', `In its response, "${error?.issues[0]?.path.join('.')}" is missing or not valid.`)
  }

  async callTool(tool: ToolInfo, input: object, options: CallOptions): Promise<CallResult> {
    const { name, execution } = tool
    const progressToken = this.#nextProgressToken++
    const params = { name, arguments: input, _meta: { progressToken } }
    const hasTasks = this.client.getServerCapabilities()?.tasks?.requests?.tools?.call !== undefined
    this.#progressCallbacks.set(progressToken, options.onprogress)
    try {
      return hasTasks && execution?.taskSupport === 'required'
        ? await callAsTask(this, params, options)
        : await this.#sendCall(tool, params, options.signal)
    } finally {
      this.#progressCallbacks.delete(progressToken)
    }
  }

  get hasResources(): boolean {
    return this.client.getServerCapabilities()?.resources !== undefined
  }

  async listTools(signal: AbortSignal): Promise<ToolInfo[]> {
    if (!this.client.getServerCapabilities()?.tools) return []
    const tools = await this.#listAllPages('tools', 'tools', ToolInfo, signal)
    if (!this.#usesParameterHeaders) return tools
    return tools.filter(({ name, inputSchema }) => {
      const reason = validateParameterHeaders(inputSchema)
      if (reason) this.#listener.onToolSkipped(name, reason)
      return !reason
    })
  }

  async listPrompts(signal: AbortSignal): Promise<PromptInfo[]> {
    return this.client.getServerCapabilities()?.prompts
      ? this.#listAllPages('prompts', 'prompts', PromptInfo, signal)
      : []
  }

  async listResources(signal: AbortSignal): Promise<ResourceInfo[]> {
    const lists = await Promise.all([
      this.#listAllPages('resources', 'resources', ResourceInfo, signal),
      this.#listAllPages('resources/templates', 'resourceTemplates', ResourceInfo, signal),
    ])
    return lists.flat()
  }

  get #isModern(): boolean {
    return this.client.getProtocolEra() === 'modern'
  }

  get #usesParameterHeaders(): boolean {
    return this.#isModern && this.connection.transport.hasPerRequestStream === true
  }

  async #sendCall(tool: ToolInfo, params: { arguments: object }, signal: AbortSignal): Promise<CallResult> {
    if (!this.#usesParameterHeaders) return this.request('tools/call', params, CallResult, { signal })
    const sendWithHeaders = ({ inputSchema }: ToolInfo): Promise<CallResult> =>
      this.request('tools/call', params, CallResult, {
        signal,
        headers: buildParameterHeaders(inputSchema, params.arguments),
      })
    try {
      return await sendWithHeaders(tool)
    } catch (error) {
      if (!(error instanceof ProtocolError && error.code === HEADER_MISMATCH)) throw error
      // The call did not run, and the tool's annotations may have changed.
      const currentTool = (await this.listTools(signal)).find(({ name }) => name === tool.name)
      if (!currentTool) throw error
      this.#listener.onListChanged()
      return sendWithHeaders(currentTool)
    }
  }

  async #listAllPages<Item>(
    topic: string,
    key: string,
    schema: ZodMiniType<Item>,
    signal: AbortSignal,
  ): Promise<Item[]> {
    const items: Item[] = []
    const cursors = new Set<string | undefined>([undefined])
    // A set's iterator visits items added during iteration, each once, so a repeated cursor ends the loop.
    for (const cursor of cursors) {
      const page = await this.#send(`${topic}/list`, { cursor }, { signal }).catch(ignoreMethodNotFound)
      for (const raw of [page[key]].flat()) {
        const { data } = schema.safeParse(raw)
        if (data && !isNestedTooDeeply(raw)) items.push(data)
      }
      if (items.length > MAX_ITEMS || cursors.size > MAX_PAGES) {
        throw new UserError('too-many', `It lists more than ${MAX_ITEMS} ${key}, or more than ${MAX_PAGES} pages.`)
      }
      if (typeof page['nextCursor'] === 'string' && page['nextCursor']) cursors.add(page['nextCursor'])
    }
    return items
  }

  async #send(method: string, params: Record<string, unknown>, options: RequestOptions): Promise<RawResult> {
    options.signal?.throwIfAborted()
    return this.client
      .request({ method, params }, RawResult, { ...options, timeout: MAX_TIMER_MS })
      .catch(rethrowWithCode)
  }

  /** A broken stream may be the only sign of a dead server, and the calls on it would never return. */
  async #checkLiveness(): Promise<void> {
    // A modern server has no `ping` and no session to lose: each request fails with its own stream.
    if (this.#isChecking || this.#isModern) return
    this.#isChecking = true
    await this.client.ping({ timeout: PING_TIMEOUT_MS }).catch((error: unknown) => {
      const isSlowOrClosed =
        error instanceof SdkError && [SdkErrorCode.RequestTimeout, SdkErrorCode.ConnectionClosed].includes(error.code)
      if (!(error instanceof ProtocolError) && !isSlowOrClosed) this.#listener.onLost(this, error)
    })
    this.#isChecking = false
  }
}

/** Adds the JSON-RPC error code to the message, which is all that the user and the model see. */
function rethrowWithCode(error: unknown): never {
  if (error instanceof ProtocolError) error.message = `MCP error ${error.code}: ${error.message}`
  throw error
}

function ignoreMethodNotFound(error: unknown): RawResult {
  if (error instanceof ProtocolError && error.code === Number(ProtocolErrorCode.MethodNotFound)) return {}
  throw error
}
