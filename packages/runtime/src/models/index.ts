import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { ModelLimits, Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'

/** The provider and model that a request is sent to. */
export interface Route {
  /** The provider's name. */
  provider: string
  /** The provider's model ID. */
  model: string
  /** The size of the context window, in tokens. */
  contextWindow: number
  /** The maximum size of a reply, in tokens. */
  maxOutputTokens: number
  /** Whether the model accepts images. */
  images: boolean
  /** How the model was trained to edit files: by replacing a string, or with `apply_patch`. */
  editFormat: 'replace' | 'patch'
  /** The reasoning effort, or undefined for the model's default. */
  effort?: string | undefined
  /** The number of tokens at the end of older, unsigned reasoning that are sent back, or undefined for all. */
  reasoningTailTokens?: number | undefined
  /** The aliases or models to use when this one is unavailable. */
  fallbacks?: readonly string[] | undefined
  /** A configuration error and its fix. If set, requests fail with this message instead of using another route. */
  problem?: string | undefined
  /**
   * The limits that the route's entry or a `[1m]` suffix sets, which take precedence over a server's defaults.
   * @internal
   */
  overrides?: ModelLimits | undefined
}

/** An alias or model name, an effort level, or both. An omitted field is unchanged. */
export interface ModelChoice {
  /** An alias such as `haiku`, or a model name. */
  model?: string | undefined
  /** The reasoning effort, such as `high`. */
  effort?: string | undefined
}

/** An auxiliary model request: no tools, minimal thinking, and nothing added to the history. */
export interface AuxiliaryRequest extends ModelChoice {
  /** The system prompt. */
  system?: string
  /** The user message. */
  prompt: string | ContentBlock[]
  /** Sends the conversation's history before the prompt. */
  withHistory?: boolean
  /** Sends the history with the agent's own system prompt, tools and effort, so that it is read from the cache. */
  sharesCache?: boolean
  /** The maximum number of output tokens, excluding thinking. With `sharesCache`, the route's limit applies. */
  maxTokens?: number
  /** Throws `UserError` with the code `reply-truncated` if the reply reaches the output limit. */
  rejectsTruncation?: boolean
  /** Aborts the request. */
  signal?: AbortSignal | undefined
}

export interface ModelSpending {
  provider: string
  model: string
  inputTokens: number
  outputTokens: number
  cacheReadTokens: number
  cacheWriteTokens: number
  /** Undefined if the price of any request is not known. */
  costUsd: number | undefined
  /** The cost of the requests whose price is known. */
  knownUsd: number
}

/** The token usage and cost of a conversation. */
export interface Spending {
  /** The token counts and cost of each model. */
  byModel: ModelSpending[]
  /** The total cost in US dollars, or undefined if the price of any request is unknown. */
  costUsd: number | undefined
  /** The cost in US dollars of the requests whose price is known. */
  knownUsd: number
  /** The `provider/model` of each request that `knownUsd` excludes. Any display of `knownUsd` must list these. */
  unpricedModels: string[]
  /** The total duration of the requests, in milliseconds. */
  apiMs: number
}

/** How a route's prompt cache behaves. Each price is a multiple of the price of an uncached input token. */
export interface CachePolicy {
  /** The price of a token that is read from the cache. */
  read: number
  /** The price of a token that is written to the cache, for the lifetime of the next request. */
  write: number
  /** The price of an output token. */
  output: number
  /** The time after the last request at which its cache entries have expired. */
  lifetimeMs: number
  /** Whether a change to the history invalidates all reasoning after it. */
  bindsReasoning: boolean
}

/** The model information for a status line. */
export interface ModelStatus {
  route: Route
  /** The size of the last request and its reply. */
  contextTokens: number
  /** `contextTokens`, or an estimate while no request has counted the history, as after a compaction. For display. */
  readonly estimatedTokens: number
  /** False if the provider reported no usage, so that `contextTokens` is an estimate. */
  isCounted: boolean
  /** Undefined if the price of any request is not known. */
  costUsd: number | undefined
  /** The share of input tokens that came from the provider's cache, from 0 to 1. Undefined before any reply. */
  cacheHitRate: number | undefined
}

export interface Endpoint {
  baseUrl: string
  /** The API key header and the user's custom headers. */
  headers: Record<string, string>
  /** The ID of the provider's cheapest model. */
  model: string
  /** Adds a reply's usage to the conversation's spending, and so to its budget. */
  recordUsage(usage: { inputTokens: number; outputTokens: number; webSearchCount?: number }, ms: number): void
}

/** A JSON request to a non-chat API, such as image generation. */
export interface ProviderPostRequest {
  /** The URL path, relative to the provider's base URL. */
  path: string
  /** The request body, which is sent as JSON. */
  body: object
  /** The category under which the cost is recorded. */
  purpose: string
  /** Skips the price list, which covers text tokens only. */
  isMedia?: boolean
  /** Extracts the token counts, and the cost if it is reported, from the parsed `reply`. */
  usageOf(reply: unknown): { inputTokens: number; outputTokens: number; costUsd?: number | undefined }
  /** Aborts the request. */
  signal: AbortSignal
}

/** Model routing, requests, spending and secret masking: `ctx.models`. */
export interface Models {
  /** Resolves an alias or model name, or the project's default, to a route. `inherit` resolves to `parent`. */
  resolve(project: Project, name?: string, parent?: Route): Route
  /** Returns the route of the conversation's next request. */
  routeOf(conversation: Conversation): Route
  /**
   * Returns why requests cannot be made yet, such as a missing API key, and the fix. A front end then offers
   * `/onboard`.
   */
  setupProblem(conversation: Conversation): string | undefined
  /**
   * Like `setupProblem`, before a conversation is open.
   * @internal
   */
  findSetupProblem(project: Project, route: Route): string | undefined
  /**
   * Lists the models and effort levels that the user can select, with the current selection.
   * @internal
   */
  listChoices(conversation: Conversation): Promise<{
    models: { name: string; description: string }[]
    model: string
    efforts: string[]
    effort: string
  }>
  /**
   * Switches the model for the user, running the hooks. `default` restores the default. Throws `UserError` if denied.
   */
  switchModel(conversation: Conversation, name: string, signal?: AbortSignal): Promise<Route>
  /**
   * Sets the effort for the rest of the conversation; `auto` selects the model's default. Throws `UserError` for an unknown
   * level.
   */
  setEffort(conversation: Conversation, effort: string): void
  /** Overrides the model for the rest of the running turn, or for the next turn if none is running. */
  borrow(conversation: Conversation, choice: ModelChoice): void
  /**
   * Sends one auxiliary request and returns the text of the reply. Its cost counts toward the conversation's budget.
   */
  complete(conversation: Conversation, call: AuxiliaryRequest): Promise<string>
  /** Returns this process's spending on a conversation, including its subagents and auxiliary requests. */
  spending(conversation: Conversation): Promise<Spending>
  /**
   * Returns a conversation's cost in US dollars, including earlier processes, or undefined if a price is unknown.
   * @internal
   */
  loadTotalCostUsd(conversation: Conversation): Promise<number | undefined>
  /**
   * Returns the cache policy of the conversation's route, for a prompt of `promptTokens`.
   * @internal
   */
  getCachePolicy(conversation: Conversation, promptTokens: number): CachePolicy
  /** Returns the route, context size and cost for a status line. It is fast enough to call for each frame. */
  status(conversation: Conversation): ModelStatus
  /**
   * Returns connection details for a feature's own request, such as a web search, or undefined if the provider has no
   * API key. Throws if the budget is exhausted.
   */
  endpoint(
    conversation: Conversation,
    provider: string,
    purpose: string,
    signal?: AbortSignal,
  ): Promise<Endpoint | undefined>
  /** Returns the `api` setting of the route's provider. */
  apiOf(project: Project, route: Route): string | undefined
  /** Sends `post` once to the route's provider, applying its API key, proxy and budget, and returns the response. */
  post(conversation: Conversation, route: Route, post: ProviderPostRequest): Promise<unknown>
  /**
   * Returns text or plain data with every model key and stored secret masked, or `value` itself if it contains none.
   * Tool results are masked already.
   */
  mask<Value>(project: Project, value: Value): Value
  /** Like `mask`, for text that arrives in chunks. */
  masker(project: Project): Masker
}

/** Masks streamed text. A suffix that may be the start of a secret is buffered until the next chunk or `end`. */
export interface Masker {
  add(chunk: string): string
  end(): string
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    models: Models
  }
  interface Events {
    /**
     * Emitted whenever a route is needed; listeners must be fast and must not request a route. The first result
     * overrides the conversation's model.
     */
    'reins/route'(conversation: Conversation): ModelChoice | undefined
  }
}
