// The interface between dsh's agent loop and the package that sends model requests.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-agent'
import {
  freezeMessage,
  type GenerateOptions,
  LlmAdapter,
  LlmError,
  type LlmFailure,
  type LlmResolvedModelInfo,
  type StreamChunk,
} from '@deepseek-ai/dsh-llm'
import type { Conversation } from '../conversation/conversation.ts'
import type { ConversationManager } from '../conversation/conversations.ts'
import { applyPruning } from './pruning.ts'

// The agent loop stores these types in its log and identifies errors by this class and these codes, so they are not
// wrapped.
export {
  CallId,
  CONTEXT_WINDOW_EXCEEDED_CODE,
  EMPTY_RESPONSE_CODE,
  type ImageBlock,
  isContextWindowExceededError,
  LlmError,
  type LlmFailure,
  MessageId,
  QUOTA_EXCEEDED_CODE,
  type StreamChunk,
  type ToolCallBlock,
  type ToolSchema,
} from '@deepseek-ai/dsh-llm'

/** dsh's providers belong to the process and ours to a project, so dsh knows only this one. */
const PROVIDER = 'reins'

export type ModelRequest = Pick<
  GenerateOptions,
  'model' | 'purpose' | 'system' | 'tools' | 'messages' | 'maxTokens' | 'signal'
>

export interface ModelBackend {
  /** Returns the model for the next step of `conversation`. */
  selectModel(conversation: Conversation): { model: string; contextWindow: number }
  stream(conversation: Conversation, request: ModelRequest): AsyncIterable<StreamChunk>
}

export interface RetryPolicy {
  maxRetries: number
  retryableCodes: string[]
  initialDelayMs: number
  maxDelayMs: number
  jitterRatio: number
}

export interface FailedRequest {
  conversation: Conversation
  failure: LlmFailure
  signal: AbortSignal
  /**
   * Runs the other error handlers and the backoff of `policy`, and resolves to whether the request should be repeated.
   * Retries are counted separately for each `routeName` and policy.
   */
  applyRetryPolicy: (routeName: string, policy: RetryPolicy) => Promise<boolean>
}

class Adapter extends LlmAdapter {
  /** By model ID, as last selected. dsh asks for a context window without naming a conversation. */
  readonly contextWindows = new Map<string, number>()
  readonly #conversations: ConversationManager
  readonly #backend: ModelBackend

  constructor(conversations: ConversationManager, backend: ModelBackend) {
    super()
    this.#conversations = conversations
    this.#backend = backend
  }

  override async resolveModel(provider: string, id: string): Promise<LlmResolvedModelInfo> {
    const contextWindow = this.contextWindows.get(id)
    return { provider, id, name: id, ...(contextWindow && { context: { contextWindow } }) }
  }

  stream(options: GenerateOptions): AsyncIterable<StreamChunk> {
    const conversation = this.#conversations.get(options.sessionId)
    if (!conversation) throw new LlmError('A request needs the sessionId of a Reins conversation.', 'NO_ROUTE')
    const messages = options.messages.map(applyPruning(conversation.agent.session))
    return this.#backend.stream(conversation, { ...options, messages })
  }
}

/** Sends every model request of dsh to `backend`, together with its conversation. */
export function registerModelBackend(ctx: Context, backend: ModelBackend): void {
  const { conversations } = ctx
  const adapter = new Adapter(conversations, backend)
  ctx.llm.registerAdapter([PROVIDER], adapter)
  ctx.on('agent/request', async ({ agent }, next) => {
    const conversation = conversations.findByAgent(agent)
    if (!conversation) return next()
    const { model, contextWindow } = backend.selectModel(conversation)
    adapter.contextWindows.set(model, contextWindow)
    return { provider: PROVIDER, model }
  })
}

/** Calls `shouldRetry` first for each failed request of a step, and repeats the request if it resolves to true. */
export function handleFailedRequests(ctx: Context, shouldRetry: (request: FailedRequest) => Promise<boolean>): void {
  const { conversations } = ctx
  ctx.on(
    'agent/request-error',
    async (request, next) => {
      const { agent, failure, signal } = request
      const conversation = conversations.findByAgent(agent)
      if (!conversation) return next()
      // dsh has one policy for the whole process, but its retry plugin reads these two fields.
      const applyRetryPolicy = async (routeName: string, policy: RetryPolicy): Promise<boolean> => {
        request.provider = routeName
        request.retryPolicy = { mode: 'normal', ...policy }
        return (await next()) !== undefined
      }
      return (await shouldRetry({ conversation, failure, signal, applyRetryPolicy })) ? { kind: 'retry' } : undefined
    },
    { prepend: true },
  )
}

/** Passes each message that a step adds to the history through `transform`, except the user's prompts. */
export function transformContextMessages(
  ctx: Context,
  transform: <Value>(conversation: Conversation, message: Value) => Value,
): void {
  const { conversations } = ctx
  ctx.on(
    'agent/pre-step',
    async ({ agent }, next) => {
      const decision = await next()
      const conversation = conversations.findByAgent(agent)
      if (!conversation || decision.kind !== 'enter') return decision
      const messages = decision.messages.map((message) =>
        message.source.kind === 'user' ? message : freezeMessage(transform(conversation, message)),
      )
      return { ...decision, messages }
    },
    { prepend: true },
  )
}
