import { stateFor } from '@reins/base'
import { readEnv } from '@reins/config'
import { countContentTokens, getCompactionLimits, isPruningStep, SimulatedHistory } from '@reins/context/simulation'
import { type ContentBlock, countPromptTokens, type Message, parseToolArguments, type Route } from '@reins/runtime'
import { MessageId } from '@reins/runtime/llm'
import type { Usage } from '../transcripts/record.ts'
import type { RecordedRequest } from '../transcripts/threads.ts'
import { getPeerOverheadTokens, TokenCalibrator } from './calibration.ts'
import type { Pricing, ReplayEnvironment } from './environment.ts'
import { type ReplaySampler, WORK_UNITS } from './sampler.ts'

type Policy = ReturnType<Pricing['chooseCachePolicy']>

const MESSAGE_ID = MessageId('recorded')
const CONTEXT_SOURCE = { kind: 'plugin', plugin: 'reins' } as const

const getLimitsCache = stateFor((_: Route): { limits?: ReturnType<typeof getCompactionLimits> } => ({}))

/** Sends the recorded requests of one conversation or subagent through Reins's context management. */
export class ThreadReplay {
  readonly #environment: ReplayEnvironment
  readonly #isSubagent: boolean
  readonly #sampler: ReplaySampler
  readonly #history = new SimulatedHistory()
  readonly #calibrator = new TokenCalibrator()
  #previous: { request: RecordedRequest; route: Route; policy: Policy } | undefined
  #isPreambleCached = false
  #isLongContext = false
  #replyCount = 0
  #turnStep = 0

  constructor(environment: ReplayEnvironment, sampler: ReplaySampler, isSubagent: boolean) {
    this.#environment = environment
    this.#isSubagent = isSubagent
    this.#sampler = sampler
  }

  /** Returns what Reins would have paid for `request`, and for a summary before it. */
  estimateCost(request: RecordedRequest): number | undefined {
    const { project, pricing } = this.#environment
    const history = this.#history
    const previous = this.#previous
    const route = this.#selectRoute(request)
    this.#sampler.addWork(WORK_UNITS.request)
    if (previous) this.#appendStep(previous.request, request)
    else this.#startHistory(request)
    this.#turnStep = request.inputs.some(({ isPrompt }) => isPrompt) ? 1 : this.#turnStep + 1

    const gapMs = previous ? request.time - previous.request.time : Infinity
    const isLive = previous?.route.model === route.model && gapMs <= previous.policy.lifetimeMs
    const sample = { gapMs, promptTokens: this.#countTokens(), newTokens: history.tokens - history.cachedTokens }
    const policy = pricing.chooseCachePolicy(route, sample, this.#isSubagent, isLive ? previous.policy : undefined)
    if (previous && !isLive) {
      history.cachedTokens = 0
      this.#isPreambleCached = false
    }
    this.#previous = { request, route, policy }

    const { threshold, isAutomatic } = (getLimitsCache(route).limits ??= getCompactionLimits({ project, route }))
    const trigger = request.compaction === 'manual' && previous ? 'manual' : 'auto'
    const needsSummary = trigger === 'manual' || (isAutomatic && !this.#pruneBelow(threshold, policy, !isLive))
    let summaryCost: number | undefined = 0
    if (needsSummary) {
      const usage = this.#sendRequest(policy, 0, 0)
      usage.outputTokens = history.compact(route, threshold, trigger)
      summaryCost = pricing.priceUsage(route, request.time, usage)
    }
    const { outputTokens, webSearchCount } = request.usage
    const cost = pricing.priceUsage(route, request.time, this.#sendRequest(policy, outputTokens, webSearchCount))
    return cost === undefined || summaryCost === undefined ? undefined : cost + summaryCost
  }

  /** A transcript does not name a `[1m]` suffix, but a larger prompt than the default window implies it. */
  #selectRoute({ model, usage }: RecordedRequest): Route {
    const { pricing } = this.#environment
    if (pricing.route) return pricing.route
    this.#isLongContext ||= countPromptTokens(usage) > pricing.resolveRoute(model, false).contextWindow
    return pricing.resolveRoute(model, this.#isLongContext)
  }

  /** Prunes if it is due. Returns whether the next request is smaller than `threshold`. */
  #pruneBelow(threshold: number, policy: Policy, isCacheEmpty: boolean): boolean {
    const history = this.#history
    const tokens = this.#countTokens()
    const isDue = tokens >= threshold || isPruningStep(this.#turnStep)
    if (isDue) this.#sampler.addWork(history.entryCount * WORK_UNITS.plannedEntry)
    const isPruned = isDue && history.prune({ policy, isCacheEmpty, tokens, threshold })
    return isPruned || tokens < threshold || this.#replyCount === 0
  }

  #countTokens(): number {
    return this.#environment.preambleTokens * this.#calibrator.scale + this.#history.tokens
  }

  #sendRequest({ isLongWrite }: Policy, outputTokens: number, webSearchCount: number): Usage {
    const history = this.#history
    const tokens = this.#countTokens()
    const cacheWriteTokens = this.#isPreambleCached ? history.tokens - history.cachedTokens : tokens
    history.cachedTokens = history.tokens
    this.#isPreambleCached = true
    return {
      inputTokens: 0,
      outputTokens,
      cacheReadTokens: tokens - cacheWriteTokens,
      cacheWriteTokens,
      longWriteTokens: isLongWrite ? cacheWriteTokens : 0,
      webSearchCount,
    }
  }

  #startHistory(request: RecordedRequest): void {
    const { usage, inputs } = request
    const overheadTokens = getPeerOverheadTokens(request, this.#isSubagent)
    const { scale } = this.#calibrator
    const recordedTokens = countPromptTokens(usage)
    const inputTokens = Math.min(recordedTokens, estimateInputTokens(inputs) * scale)
    this.#history.addInstructions(Math.max(0, recordedTokens - overheadTokens - inputTokens))
    this.#appendInputs(request, [], inputTokens, scale)
    // What Claude Code found in the cache came from an earlier conversation, which would also have run in Reins.
    this.#isPreambleCached = usage.cacheReadTokens > 0
    this.#history.cachedTokens = Math.min(this.#history.tokens, Math.max(0, usage.cacheReadTokens - overheadTokens))
  }

  /** Appends the reply to `previous`, and the inputs of `request`. */
  #appendStep(previous: RecordedRequest, request: RecordedRequest): void {
    const { inputs, compaction, parentReplyCount } = request
    const { replyContent, usage, time, model } = previous
    const growth = countPromptTokens(request.usage) - countPromptTokens(usage)
    const replyEstimate = countContentTokens(replyContent)
    const size = this.#calibrator.measureStep(
      compaction ? 0 : growth,
      usage.outputTokens,
      replyEstimate,
      estimateInputTokens(inputs),
    )
    this.#history.append({
      message: {
        id: MESSAGE_ID,
        role: 'assistant',
        source: { kind: 'model', provider: '', model },
        content: replyContent,
      },
      time,
      outputTokens: usage.outputTokens,
      tokens: size.replyTokens,
      tokenScale: size.replyScale,
      replyCount: ++this.#replyCount,
    })
    if (parentReplyCount !== undefined && growth <= 0 && !compaction) this.#history.rewind(parentReplyCount)
    this.#appendInputs(request, replyContent, size.inputTokens, size.inputScale)
  }

  /** Appends one entry for each input. The last also gets the part of `totalTokens` that no text explains. */
  #appendInputs(request: RecordedRequest, replyContent: ContentBlock[], totalTokens: number, tokenScale: number): void {
    let remainingTokens = totalTokens
    const append = (source: Message['source'], content: ContentBlock[], tokens: number): void => {
      const message: Message = { id: MESSAGE_ID, role: 'user', source, content }
      this.#history.append({ message, time: request.time, tokens, tokenScale, replyCount: this.#replyCount })
    }
    const blocks = request.inputs.flatMap(({ content, isPrompt }) => content.map((block) => ({ block, isPrompt })))
    for (const [index, { block, isPrompt }] of blocks.entries()) {
      const estimate = countContentTokens([block])
      const tokens = index === blocks.length - 1 ? remainingTokens : Math.min(remainingTokens, estimate * tokenScale)
      remainingTokens -= tokens
      const content = [this.#shortenResult(block, replyContent)]
      const savedTokens = content[0] === block ? 0 : (estimate - countContentTokens(content)) * tokenScale
      append(isPrompt ? { kind: 'user' } : CONTEXT_SOURCE, content, Math.max(0, tokens - savedTokens))
    }
    if (remainingTokens > 0) append(CONTEXT_SOURCE, [], remainingTokens)
  }

  /** Applies the crusher and the limit on command output, if `block` is a tool result. */
  #shortenResult(block: ContentBlock, replyContent: ContentBlock[]): ContentBlock {
    if (block.type !== 'tool-result') return block
    const call = replyContent.find((other) => other.type === 'tool-call' && other.id === block.toolCallId)
    if (call?.type !== 'tool-call') return block
    const { project, compressResult } = this.#environment
    const maxLength = call.name === 'Bash' ? readEnv(project.env, 'BASH_MAX_OUTPUT_LENGTH') : Infinity
    const input = parseToolArguments(call.arguments)
    const content = block.content.map((part): ContentBlock => {
      if (part.type !== 'text') return part
      if (compressResult && call.name !== 'Read')
        this.#sampler.addWork(part.text.length * WORK_UNITS.compressedCharacter)
      const text = (compressResult?.(call.name, input, part.text) ?? part.text).slice(0, maxLength)
      // A slice would keep the original string in memory.
      return text.length === part.text.length ? part : { type: 'text', text: Buffer.from(text).toString() }
    })
    return content.every((part, index) => part === block.content[index]) ? block : { ...block, content }
  }
}

const estimateInputTokens = (inputs: RecordedRequest['inputs']): number =>
  inputs.reduce((sum, { content }) => sum + countContentTokens(content), 0)
