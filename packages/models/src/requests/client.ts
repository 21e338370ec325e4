import type { Effort } from '@reins/config'
import type { StreamChunk } from '@reins/runtime/llm'
import { countPromptTokens } from '@reins/runtime'
import { type Api, loadApi, type RequestOptions } from '../apis/api.ts'
import { getCacheControl } from '../apis/cache-control.ts'
import { invalidateHelperKey } from '../keys/helper.ts'
import { ReplyFilter } from '../replies/filter.ts'
import type { ToolSignature } from '../replies/markers.ts'
import { createMistakeError } from '../replies/mistakes.ts'
import type { ApiKey } from '../routing/api-keys.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { formatRouteName } from '../routing/router.ts'
import { applyServerProfile } from '../routing/server-profile.ts'
import { CALL_TOOL, isWrappedCallChunk, unwrapCalls } from '../wire/call-tool.ts'
import { type HttpCall, readResponseText, readTextChunks, sendRequest } from '../wire/http.ts'
import { toWireJson } from '../wire/json.ts'
import { ProviderError } from '../wire/provider-error.ts'
import { ReplyBuilder } from '../wire/reply.ts'
import { readReply } from '../wire/stream.ts'
import { fromWireName, listToolCalls } from '../wire/tool-names.ts'
import { BYTES_PER_TOKEN, HistoryEncoder } from '../wire/transcript.ts'
import { listAddedTools, type Recipient } from '../wire/turns.ts'
import { planEffort, supportsEffortUpdates } from './effort-updates.ts'
import { buildRequestOptions } from './options.ts'
import { buildHeaders, buildUrl, parseExtraBody, requireApiKey, toRedactedLlmError } from './headers.ts'
import type { RequestJob } from './job.ts'
import { type Adjustment, MIN_OUTPUT_TOKENS, ProviderCompatibility } from './compatibility.ts'
import { detectServer, detectServerFromResponse, learnWindowFromError, OllamaDetected } from './server-detection.ts'
import { OMITTED_IMAGE_TEXT } from './image-limits.ts'
import { partitionToolDefinitions, wrapCall } from './tool-loading.ts'

const MAX_ERROR_LENGTH = 64 * 1024
/** Token counts are estimates, so the output limit stays this far from the end of the context window. */
const MARGIN_TOKENS = 256
/** Anthropic's limit. Past it, a server may close the connection before it responds. */
const MAX_BODY_BYTES = 32_000_000
const METADATA_VERSION = 1

interface PreparedRequest {
  api: Api
  request: RequestOptions
  call: HttpCall
  isThinkingUserVisible: boolean
  /** The effort of the reply, which differs from that of `request` if the history changes it. */
  effort: Effort | undefined
  sentTokens: number
  bodyBytes: number
}

/** Sends the requests of one conversation to one model. */
export class ModelClient {
  readonly #compatibility: ProviderCompatibility
  readonly #historyEncoder = new HistoryEncoder()
  /** The revision of `#compatibility` when the history was last encoded. */
  #revision = 0
  /** The API, cache TTL and declared tools that the history was last encoded for. */
  #encodingKey = ''
  #callIds: Set<string> | undefined
  /** The provider's token count of the last prompt, minus our estimate. */
  #tokenCorrection = 0
  /** Whether the history was rewritten since the last response. */
  #wasRewritten = false
  /** Whether the last response closed reasoning that it had not opened, so that the next one probably does too. */
  #hadLoneCloser: boolean | undefined

  constructor(compatibility = new ProviderCompatibility()) {
    this.#compatibility = compatibility
  }

  /** Sends one request. Retries only if the error response identifies an adjustment and nothing has been streamed. */
  async *stream(configuredJob: RequestJob): AsyncGenerator<StreamChunk> {
    const { project, provider, route } = configuredJob
    const { server } = this.#compatibility
    const adjustments: Adjustment[] = []
    let remainingTokens = Infinity
    let hasFreshKey = false
    for (;;) {
      const key = configuredJob.key ?? (await requireApiKey(project, provider, configuredJob.signal))
      await detectServer({ ...configuredJob, key }, server)
      const job = { ...configuredJob, route: applyServerProfile(project, route, server) }
      const prepared = await this.#prepare(job, key, remainingTokens)
      const { bodyBytes } = prepared
      const omission =
        bodyBytes > MAX_BODY_BYTES && this.#compatibility.omitOldestImages(413, '', { ...job, bodyBytes })
      if (omission) {
        adjustments.push(omission)
        continue
      }
      const reply = new ReplyBuilder()
      reply.isThinkingUserVisible = prepared.isThinkingUserVisible
      try {
        yield* this.#streamResponse(job, prepared, reply)
        break
      } catch (error) {
        if (error instanceof OllamaDetected) continue
        if (!(error instanceof ProviderError)) throw error
        const hasStreamed = reply.blocks.length > 0
        if (key?.helper !== undefined && [401, 403].includes(error.status) && !hasFreshKey && !hasStreamed) {
          invalidateHelperKey(project)
          hasFreshKey = true
          continue
        }
        const adjustment =
          !hasStreamed && (learnWindowFromError(error, job, server) ?? this.#findAdjustment(error, job, prepared))
        if (!adjustment) {
          // The adjustments did not fix the error, so they are reverted.
          for (const { revert } of adjustments) revert?.()
          throw toRedactedLlmError(error, project, provider, prepared.call.url, key)
        }
        adjustments.push(adjustment)
        // Some servers count tokens only up to the point of failure, so a second rejection halves the limit.
        if (adjustment.remainingTokens)
          remainingTokens = Math.min(adjustment.remainingTokens - MARGIN_TOKENS, Math.floor(remainingTokens / 2))
      }
    }
    for (const { notice } of adjustments)
      if (notice) project.report({ kind: 'ignored', message: `${formatRouteName(route)} ${notice}` })
  }

  #findAdjustment(
    error: ProviderError,
    { messages }: RequestJob,
    { api, request, bodyBytes }: PreparedRequest,
  ): Adjustment | undefined {
    // Another agent has adjusted the shared state since this request was prepared, so retry with that.
    if (error.isBadRequest && this.#revision !== this.#compatibility.revision) return {}
    return this.#compatibility.adaptToError(error, {
      messages,
      tools: [...request.tools, ...request.loadedTools],
      maxTokens: request.maxTokens,
      optionalFields: api.optionalFields,
      extensions: [
        ...(request.hasEffortUpdates ? ['effort_update' as const] : []),
        ...(api.listExtensions?.(request) ?? []),
      ],
      hasAddedTools: listAddedTools(messages).length > 0,
      bodyBytes,
    })
  }

  async #prepare(job: RequestJob, key: ApiKey | undefined, reportedRemainingTokens: number): Promise<PreparedRequest> {
    const { project, route, signal, cacheKey } = job
    const { staleReasoning, rejectedImages, omittedImages, revision } = this.#compatibility
    const request = buildRequestOptions(job, this.#compatibility)
    const { provider } = request
    const { effort } = request
    request.supportsEffortUpdates = supportsEffortUpdates(request)
    const { baseline, updates: effortUpdates } = planEffort(job.messages, request, formatOrigin(request))
    request.effort = baseline
    request.hasEffortUpdates = effortUpdates.size > 0
    const encodingKey = [
      provider.api,
      request.supportsEffortUpdates,
      request.cacheTtl,
      route.reasoningTailTokens,
      ...request.tools.map(({ name }) => name),
    ].join()
    if (revision !== this.#revision || encodingKey !== this.#encodingKey) this.#historyEncoder.clear()
    this.#revision = revision
    this.#encodingKey = encodingKey
    const api = await loadApi(provider.api)
    const recipient: Recipient = {
      origin: formatOrigin(request),
      model: route.model,
      effortUpdates,
      reasoningTailTokens: route.reasoningTailTokens,
      // Reasoning is bound to the system prompt and tools that preceded it, which a side call does not send.
      acceptsReasoning: (reply) => cacheKey !== undefined && !staleReasoning.has(reply),
      renderImage: async (image) =>
        omittedImages.has(image)
          ? { type: 'text', text: OMITTED_IMAGE_TEXT }
          : job.renderImage(image, route.images && !rejectedImages.has(image.attachmentId)),
      wrapCall: (call, wasWrapped) => wrapCall(call, wasWrapped, request),
    }
    const history = await this.#historyEncoder.encode(job.messages, recipient, (turn, isCacheBreakpoint) =>
      api.encodeTurn(partitionToolDefinitions(turn, request), request, isCacheBreakpoint),
    )
    if (history.wasRewritten) this.#tokenCorrection = 0
    this.#wasRewritten ||= history.wasRewritten

    const preambleLength = (request.system?.length ?? 0) + JSON.stringify(request.tools).length
    const sentTokens = history.tokens + Math.ceil(preambleLength / BYTES_PER_TOKEN)
    const remainingTokens = route.contextWindow - sentTokens - this.#tokenCorrection - MARGIN_TOKENS
    // If our estimate leaves no tokens, the server decides: its context window may be larger than configured.
    request.maxTokens = Math.min(
      request.maxTokens,
      reportedRemainingTokens,
      remainingTokens >= MIN_OUTPUT_TOKENS ? remainingTokens : 4 * MIN_OUTPUT_TOKENS,
    )

    const headers = buildHeaders(project, provider, api, key, request)
    const fields = buildBodyFields(api, request)
    const body = [Buffer.from(encodeBodyPrefix(api, request, fields)), ...history.buffers, Buffer.from(']}')]
    const call = { project, url: buildUrl(provider, api.getPath(request)), headers, body, signal }
    const bodyBytes = body.reduce((sum, { length }) => sum + length, 0)
    return {
      api,
      request,
      call,
      effort,
      sentTokens,
      bodyBytes,
      isThinkingUserVisible: api.isThinkingUserVisible?.(fields) ?? false,
    }
  }

  async *#streamResponse(
    job: RequestJob,
    { api, request, call, effort, sentTokens }: PreparedRequest,
    reply: ReplyBuilder,
  ): AsyncGenerator<StreamChunk> {
    const startTime = performance.now()
    const response = await sendRequest(call)
    const { statusCode: status = 500, headers } = response
    this.#compatibility.wasReached = true
    const listTools = (): ToolSignature[] => [
      ...(job.listTools?.() ?? job.tools ?? []),
      ...request.tools.filter(({ name }) => name === CALL_TOOL),
    ]
    const filter = new ReplyFilter(reply, { ...job, listTools }, this.#hadLoneCloser)
    try {
      if (status >= 300)
        throw new ProviderError(status, await readResponseText(response, call, MAX_ERROR_LENGTH), headers)
      const received = readTextChunks(response, call, () => reply.isClosed)
      const chunks = detectServerFromResponse(
        { ...job, provider: request.provider },
        this.#compatibility.server,
        headers,
        received,
      )
      for await (const chunk of filter.filterChunks(readReply(chunks, call.url.host, api, reply)))
        if (!isWrappedCallChunk(chunk)) yield chunk
    } catch (error) {
      if (!(error instanceof ProviderError) || !error.malformedReply) throw error
      reply.stopReason = error.malformedReply
      yield* filter.filterChunks(reply.takeChunks())
    } finally {
      // The budget must be enforced even if the server reports no usage, or the stream broke before it did.
      const estimatedOutputTokens = Math.ceil(
        reply.blocks.reduce((sum, { text }) => sum + text.length, 0) / BYTES_PER_TOKEN,
      )
      const isCounted = reply.usage !== undefined && countPromptTokens(reply.usage) > 0
      if (!isCounted && (estimatedOutputTokens > 0 || reply.stopReason)) {
        reply.usage = {
          ...reply.usage,
          inputTokens: sentTokens,
          outputTokens: reply.usage?.outputTokens || estimatedOutputTokens,
        }
      }
      const { usage, stopReason } = reply
      if (usage && !stopReason) usage.outputTokens = Math.max(usage.outputTokens, estimatedOutputTokens)
      const ms = performance.now() - startTime
      const cacheTtl = api.listExtensions?.(request).includes('ttl') ? '1h' : '5m'
      // Some gateways do not report the TTL of the tokens that were written.
      if (usage && cacheTtl === '1h') usage.longWriteTokens ??= usage.cacheWriteTokens
      if (usage)
        job.onReply?.({
          usage,
          ms,
          sentTokens,
          isCounted,
          wasRewritten: this.#wasRewritten,
          baselineEffort: request.effort,
          cacheTtl: parseClaudeModel(request.route.model) && getCacheControl(request) && cacheTtl,
        })
    }
    if (isCutOffUnreported(reply, request.maxTokens)) reply.stopReason = 'max-tokens'
    const { output } = filter
    const mistake = await filter.finish()
    this.#hadLoneCloser = filter.hasLoneCloser
    if (mistake && !job.onMistake) throw createMistakeError(mistake, job.route.model, 0)
    if (mistake) job.onMistake?.(mistake)
    yield* output.takeChunks().filter((chunk) => !isWrappedCallChunk(chunk))
    yield* unwrapCalls(output)
    const knownTools = [...(job.tools ?? []), ...listAddedTools(job.messages)]
    for (const partial of output.blocks) partial.name = fromWireName(partial.name, knownTools, job.messages)
    this.#wasRewritten = false
    yield* output.endBlocks((this.#callIds ??= new Set(listToolCalls(job.messages).map(({ id }) => id))))
    if (reply.usage) {
      const { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 } = reply.usage
      // A count far below our estimate indicates a truncated prompt, not spare capacity.
      this.#tokenCorrection = Math.max(countPromptTokens(reply.usage) - sentTokens, -Math.floor(sentTokens / 2))
      yield { type: 'usage', usage: { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } }
    }
    const hasToolCalls = output.blocks.some(({ type }) => type === 'tool-call')
    yield {
      type: 'finish',
      reason: { kind: reply.stopReason === 'max-tokens' ? 'max-tokens' : hasToolCalls ? 'tool-calls' : 'stop' },
      replayState: {
        response: { version: METADATA_VERSION, origin: formatOrigin(request), ...(effort && { effort }) },
        blocks: output.blocks.map(({ metadata }) => metadata),
      },
    }
  }
}

/** In the Responses format, llama.cpp and Ollama report a response that reached `maxTokens` as completed. */
const isCutOffUnreported = ({ stopReason, usage }: ReplyBuilder, maxTokens: number): boolean =>
  stopReason === 'stop' && usage?.outputTokens === maxTokens

const formatOrigin = ({ provider }: RequestOptions): string => `${provider.name} ${provider.api}`

function buildBodyFields(api: Api, request: RequestOptions): Record<string, unknown> {
  const fields = Object.entries({ ...api.buildFields(request), ...parseExtraBody(request.project, request.provider) })
  return Object.fromEntries(fields.filter(([name]) => !request.rejectedFields.has(name)))
}

/** Returns the JSON body up to the first history item. The history is already encoded. */
function encodeBodyPrefix(api: Api, request: RequestOptions, fields: object): string {
  const firstItem = api.getFirstItem?.(request)
  return `${toWireJson(fields).slice(0, -1)},"${api.historyField}":[${firstItem ? `${toWireJson(firstItem)},` : ''}`
}
