import type { Effort, Project } from '@reins/config'
import type { Route } from '@reins/runtime'
import type { ToolSchema } from '@reins/runtime/llm'
import type { CacheTtl } from '../cost/cache-ttl.ts'
import type { Provider } from '../routing/providers.ts'
import type { OllamaModel } from '../routing/server-profile.ts'
import type { ReplyBuilder } from '../wire/reply.ts'
import type { Turn } from '../wire/turns.ts'
import { anthropic } from './anthropic.ts'

/** A server restriction beyond what its API specifies. */
export type Quirk =
  /** The server accepts only a subset of JSON Schema. */
  | 'simple-schemas'
  /** The server supports this model's tools only through the Responses API. */
  | 'responses-api'
  /** The server forwards that advice, but has no Responses API itself. */
  | 'no-responses-api'
  /** The server rejects an assistant message without reasoning, even if another model wrote it. */
  | 'reasoning-always'
  /** The server rejects a user message directly after a tool message. */
  | 'strict-alternation'

/** How a tool that is loaded during a conversation reaches the model without a change to the cached prefix. */
export type ToolLoading =
  /** Anthropic: a system message contains the definition. */
  | 'tool_addition'
  /** Anthropic: the tool is declared with `defer_loading`, and the ToolSearch result refers to it. */
  | 'tool_reference'
  /** OpenAI: an input item contains the definition. */
  | 'additional_tools'
  /** The history contains the definition as text, and the model calls the tool through `CallTool`. */
  | 'text'

/** A feature that a gateway may reject. Once rejected, it is in `rejectedFields`. */
export type Extension =
  | 'tool_addition'
  | 'defer_loading'
  | 'additional_tools'
  | 'custom_tool'
  | 'eager_input_streaming'
  | 'cache_control'
  | 'ttl'
  | 'effort_update'

/** The parameters of a request, excluding the message history. */
export interface RequestOptions {
  project: Project
  provider: Provider
  route: Route
  system: string | undefined
  /** Names and schemas are already adapted to this server. */
  tools: readonly ToolSchema[]
  /** The tools that the history defines, in addition to `tools`. */
  loadedTools: readonly ToolSchema[]
  /** Undefined if the request has no ToolSearch. */
  toolLoading: ToolLoading | undefined
  maxTokens: number
  /** An effort level that the model supports. */
  effort: Effort | undefined
  /** Whether an item in the history could change the effort. */
  supportsEffortUpdates?: boolean
  /** Whether the history changes the effort, so that `effort` is only its initial value. */
  hasEffortUpdates?: boolean
  /** Whether to enable thinking, on models where it is configurable. */
  isThinkingEnabled: boolean
  /** Set if this request will be the prefix of a later one. */
  cacheKey: string | undefined
  cacheTtl: CacheTtl | undefined
  /** The optional fields that this server has rejected. */
  rejectedFields: ReadonlySet<string>
  rejectedTools: ReadonlySet<string>
  quirks: ReadonlySet<Quirk>
  ollamaModel?: OllamaModel | undefined
}

/** One wire format. */
export interface Api<Event = object> {
  /** Returns the request path, relative to the provider's base URL. */
  getPath(request: RequestOptions): string
  modelsPath: string
  /** Whether the response is one JSON value per line, instead of server-sent events. */
  isNdjson?: boolean
  buildHeaders(key: string | undefined, request?: RequestOptions): Record<string, string | undefined>
  /** Returns the request body, excluding the history. */
  buildFields(request: RequestOptions): Record<string, unknown>
  /** Fields that are omitted on retry if the server's error names them. */
  optionalFields: readonly string[]
  /** Returns the features that `request` uses inside its tools or messages, and can do without. */
  listExtensions?(request: RequestOptions): Extension[]
  historyField: string
  /** Returns the item that precedes the history, such as a system message. */
  getFirstItem?(request: RequestOptions): unknown
  /** Converts `turn` to history items. `isCacheBreakpoint` requests a cache breakpoint at its end. */
  encodeTurn(turn: Turn, request: RequestOptions, isCacheBreakpoint: boolean): unknown[]
  /**
   * Whether, in the response to a body with these `fields`, every thinking block with text is a user-visible progress
   * note.
   */
  isThinkingUserVisible?(fields: Record<string, unknown>): boolean
  /** Applies one stream event, or the full body of a non-streaming response, to `reply`. */
  readEvent(event: Event, reply: ReplyBuilder): void
}

export async function loadApi(kind: Provider['api']): Promise<Api> {
  if (kind === 'anthropic') return anthropic
  if (kind === 'openai') return (await import('./openai-chat.ts')).openaiChat
  if (kind === 'ollama') return (await import('./ollama.ts')).ollama
  if (kind === 'google') return (await import('./google.ts')).google
  return (await import('./openai-responses.ts')).openaiResponses
}
