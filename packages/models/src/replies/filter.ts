import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { stripControlCharacters, truncateToLine } from '@reins/base'
import { extractText, parseToolArguments } from '@reins/runtime'
import { LlmError, type StreamChunk } from '@reins/runtime/llm'
import type { RequestJob } from '../requests/job.ts'
import { type PartialBlock, ReplyBuilder } from '../wire/reply.ts'
import { listNewMessages } from './corrections.ts'
import type { CallVerdict } from './formats/classify.ts'
import type { TextCall } from './formats/cursor.ts'
import { createMarkerIndex, type MarkerIndex, PROMPTABLE_TAGS, type ToolSignature } from './markers.ts'
import { type Mistake, NO_ANSWER_CODE } from './mistakes.ts'
import { RepetitionDetector } from './repetition.ts'
import { BlockSplitter } from './splitter.ts'

type FilterJob = Pick<RequestJob, 'route' | 'system' | 'messages' | 'tools' | 'listTools' | 'onRepair'>

/** Models that always reason, and whose chat template writes the opening tag. */
const OPENS_REASONING = /deepseek-r1|qwq|qwen.*thinking|minimax-m2/i

/** Qwen2.5-Coder writes its calls like this, but so does any model that shows one. */
const FENCED_JSON = /^```(?:json)?\s+(\{[^]*)```$/

/** A block as the server sent it, and where its content goes. */
interface Source {
  block: PartialBlock
  splitter?: BlockSplitter
  /** The output block that receives the metadata of `block`. */
  target?: PartialBlock | undefined
  detector: RepetitionDetector
}

/**
 * Converts a reply as the server sent it to the reply that the model meant, in any wire format: tagged text becomes
 * reasoning, and tool calls in text become tool calls.
 */
export class ReplyFilter {
  readonly output = new ReplyBuilder()

  readonly #reply: ReplyBuilder
  readonly #job: FilterJob
  readonly #isReasoningPresumed: boolean
  readonly #sources: Source[] = []
  readonly #inputTags = new Map<string, boolean>()
  #tools: readonly ToolSignature[] | undefined
  #markers: MarkerIndex | undefined

  /** `isReasoningPresumed` is for a model whose chat template opens the reasoning. */
  constructor(reply: ReplyBuilder, job: FilterJob, isReasoningPresumed = OPENS_REASONING.test(job.route.model)) {
    this.#reply = reply
    this.#job = job
    this.#isReasoningPresumed = isReasoningPresumed
  }

  /** Whether the reply closed reasoning that its chat template had opened. */
  get hasLoneCloser(): boolean {
    return this.#sources.some(({ splitter }) => splitter?.hasLoneCloser)
  }

  /** Filters the chunks of the reply. Throws if it degenerates into a loop. */
  async *filterChunks(chunks: AsyncIterable<StreamChunk> | StreamChunk[]): AsyncGenerator<StreamChunk> {
    for await (const chunk of chunks) {
      if (chunk.type === 'block-start') this.#startBlock(chunk.index)
      else if (chunk.type === 'tool-call-delta') this.#appendText(chunk.index, chunk.argumentsDelta)
      else if ('text' in chunk) this.#appendText(chunk.index, chunk.text)
      yield* this.output.takeChunks()
    }
  }

  /** Completes `output`. Returns the reason if it has neither an answer nor a tool call. Throws for a refusal. */
  async finish(): Promise<Mistake | undefined> {
    const { stopReason, expectsToolCall } = this.#reply
    if (typeof stopReason === 'object' && 'refused' in stopReason) {
      const message = `${this.#job.route.model} declined to answer (${formatReason(stopReason.refused)}).`
      throw new LlmError(`${message} Reword the request, or switch with /model.`, 'REFUSED')
    }
    const isTruncated = stopReason === 'max-tokens'
    const last = this.#sources.at(-1)
    if (isTruncated && last?.splitter) this.#throwIfRepeated(last.detector.checkTruncatedText(last.splitter.isInCode))
    for (const { splitter } of this.#sources) splitter?.end()

    const verdicts: CallVerdict[] = []
    for (const source of this.#sources) {
      const verdict = await this.#resolveWithheldText(source)
      if (verdict) verdicts.push(verdict)
    }
    for (const source of this.#sources) this.#completeBlock(source)
    if (isTruncated) return undefined
    if (typeof stopReason === 'object') {
      for (const block of this.output.blocks)
        if (block.type === 'tool-call') Object.assign(block, { type: 'text', text: '', metadata: {} })
      return { kind: 'malformed-reply', reason: formatReason(stopReason.malformed), sentText: stopReason.sentText }
    }
    for (const block of this.output.blocks) await this.#moveArgumentsFromName(block)
    this.#addCalls(
      verdicts.flatMap((verdict) => (verdict.kind === 'calls' ? verdict.calls : [])),
      'call-in-text',
    )
    const { blocks } = this.output
    const mistake = verdicts.find((verdict) => verdict.kind === 'mistake')?.mistake
    if (blocks.some(({ type }) => type === 'tool-call')) return undefined
    if (mistake) return mistake
    const answer = blocks
      .flatMap(({ type, text }) => (type === 'text' ? text : []))
      .join('')
      .trim()
    if (await this.#isFencedCall(answer)) return { kind: 'fenced-call' }
    if (answer) return expectsToolCall ? { kind: 'missing-call' } : undefined
    const reasoning = blocks.findLast(({ type, text }) => type === 'reasoning' && /\S/.test(text))
    if (reasoning && (await this.#addCallsInReasoning(reasoning))) return undefined
    const kind = expectsToolCall ? 'missing-call' : reasoning ? 'reasoning-only' : 'empty-reply'
    return { kind, sentText: reasoning?.text }
  }

  #startBlock(index: number): void {
    const block = this.#reply.blocks[index]
    if (!block) return
    const previous = this.#sources.at(-1)
    previous?.splitter?.end()
    if (previous) this.#openTarget(previous)
    const source: Source = { block, detector: new RepetitionDetector() }
    this.#sources[index] = source
    if (block.type === 'tool-call') {
      source.target = this.output.openToolCall(block, block.id, block.name)
      return
    }
    this.#markers ??= createMarkerIndex(
      this.#listTools().map(({ name }) => name),
      this.#listRequestedTags(),
    )
    source.splitter = new BlockSplitter(block.type, {
      output: this.output,
      markers: this.#markers,
      isReasoningPresumed: this.#isReasoningPresumed && index === 0,
      isTagInInput: (tag) => this.#isTagInInput(tag),
    })
    if (block.type === 'reasoning') source.splitter.blocks.push(this.output.openBlock(block, 'reasoning'))
  }

  #appendText(index: number, text: string): void {
    const source = this.#sources[index]
    if (!source) return
    const { block, splitter, target, detector } = source
    const previous = this.#sources[index - 1]
    if (previous?.block.type === 'reasoning' && /\S/.test(text)) previous.splitter?.release()
    this.#throwIfRepeated(detector.push(text, splitter?.isInCode ?? true))
    if (target?.type === 'tool-call')
      this.output.appendText(Object.assign(target, { id: block.id, name: block.name }), text)
    else splitter?.push(text)
  }

  #listTools(): readonly ToolSignature[] {
    return (this.#tools ??= this.#job.listTools?.() ?? this.#job.tools ?? [])
  }

  #listRequestedTags(): string[] {
    const { messages, system = '' } = this.#job
    const prompt = extractText(messages.findLast(({ source }) => source.kind === 'user')?.content ?? [])
    return PROMPTABLE_TAGS.filter((tag) => prompt.includes(tag) || system.includes(tag))
  }

  #isTagInInput(tag: string): boolean {
    const { messages } = this.#job
    return this.#inputTags.getOrInsertComputed(tag, () =>
      messages
        .slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)
        .some(({ content }) => JSON.stringify(content).includes(tag)),
    )
  }

  #throwIfRepeated(unit: string | undefined): void {
    if (unit === undefined) return
    const excerpt = unit.trim() ? `"${truncateToLine(stripControlCharacters(unit), 60)}"` : 'whitespace'
    this.#job.onRepair?.('repetition', `Stopped a reply that kept repeating ${excerpt}.`)
    throw new LlmError(
      `${this.#job.route.model} kept repeating ${excerpt}, so its reply was stopped and discarded. Reword the request, or switch with /model.`,
      NO_ANSWER_CODE,
    )
  }

  /** A block without text still needs an output block if it has metadata, such as a signature. */
  #openTarget(source: Source): PartialBlock | undefined {
    const { block, splitter } = source
    source.target ??= splitter?.blocks.find(({ type }) => type === block.type)
    if (!source.target && Object.keys(block.metadata).length > 0) {
      source.target = this.output.openBlock(block, block.type)
      splitter?.blocks.push(source.target)
    }
    return source.target
  }

  #completeBlock(source: Source): void {
    const { block, splitter } = source
    const taggedBlocks = splitter?.blocks.filter(({ type, text }) => type !== block.type && text !== '') ?? []
    if (source.target?.type !== block.type) source.target = undefined
    // Chat templates restore the tags from this field, which models with interleaved reasoning depend on.
    for (const tagged of taggedBlocks) tagged.metadata = { field: 'reasoning_content' }
    if (taggedBlocks.length > 0) this.#job.onRepair?.('think-block', 'Read tagged text as reasoning.')
    const target = this.#openTarget(source)
    if (!target) return
    Object.assign(target, { id: block.id, name: block.name, metadata: block.metadata })
    if (this.#isImmutable(block)) target.text = block.text
  }

  /** Whether the provider may verify the text of `block` when it is sent back. */
  #isImmutable({ type, metadata }: PartialBlock): boolean {
    if (type === 'text') return this.#reply.isThinkingUserVisible && 'signature' in metadata
    return Object.keys(metadata).some((key) => key !== 'field')
  }

  /** Writes the withheld text of `source` that is not a tool call. Returns undefined if all of it is written. */
  async #resolveWithheldText({
    block,
    splitter,
  }: Pick<Source, 'block' | 'splitter'>): Promise<CallVerdict | undefined> {
    if (!splitter?.withheld) return undefined
    if (splitter.type === 'reasoning' || this.#isImmutable(block)) return void splitter.release()
    const verdict = await this.#classifyText(splitter.writtenText, splitter.withheld, false)
    if (verdict?.kind !== 'calls' && splitter.rescanForLoneCloser())
      return this.#resolveWithheldText({ block, splitter })
    splitter.release(verdict?.start)
    return verdict
  }

  /** Adds the calls with which `reasoning` ends, if it has any. */
  async #addCallsInReasoning(reasoning: PartialBlock): Promise<boolean> {
    const verdict = await this.#classifyText('', reasoning.text, true)
    if (verdict?.kind !== 'calls') return false
    if (!this.#isImmutable(reasoning)) reasoning.text = reasoning.text.slice(0, verdict.start).trimEnd()
    this.#addCalls(verdict.calls, 'call-in-reasoning')
    return true
  }

  /** A GLM server whose parser fails returns the entire call as the name. */
  async #moveArgumentsFromName(block: PartialBlock): Promise<void> {
    if (!block.name.includes('<arg_key>') || !['', '{}'].includes(block.text.trim())) return
    const verdict = await this.#classifyText('', block.name, false)
    const [call, ...otherCalls] = verdict?.kind === 'calls' && verdict.start === 0 ? verdict.calls : []
    if (!call || otherCalls.length > 0) return
    Object.assign(block, { name: call.name, text: call.arguments })
    this.#job.onRepair?.('tool-name', `Moved the arguments of ${call.name} out of its name.`)
  }

  /** A call in a code block after a correction is an answer, since the correction may have asked for it. */
  async #isFencedCall(answer: string): Promise<boolean> {
    const json = FENCED_JSON.exec(answer)?.[1]
    if (!json || listNewMessages(this.#job.messages).length === 0) return false
    const verdict = await this.#classifyText('', json, false)
    return verdict?.kind === 'calls' && verdict.start === 0
  }

  async #classifyText(before: string, text: string, isReasoning: boolean): Promise<CallVerdict | undefined> {
    const { classifyText } = await import('./formats/classify.ts')
    const { messages, system } = this.#job
    return classifyText(before, text, { tools: this.#listTools(), messages, system, isReasoning })
  }

  /** Omits a call that the server has also parsed. */
  #addCalls(calls: TextCall[], repairKind: string): void {
    const parsedCalls = this.output.blocks.filter(({ type }) => type === 'tool-call')
    for (const call of calls) {
      const isSameCall = ({ name, text }: PartialBlock): boolean =>
        name === call.name && isDeepStrictEqual(parseToolArguments(text), parseToolArguments(call.arguments))
      if (parsedCalls.some(isSameCall)) continue
      // Mistral accepts only an ID of nine alphanumeric characters.
      const id = call.id ?? randomUUID().slice(-9)
      const block = this.output.openToolCall(call, id, call.name)
      block.metadata = { isFromText: true }
      this.output.appendText(block, call.arguments)
      this.#job.onRepair?.(repairKind, `Parsed a call of ${call.name} in the ${call.format} format.`)
    }
  }
}

const formatReason = (reason: unknown): string =>
  truncateToLine(stripControlCharacters(typeof reason === 'string' ? reason : 'no reason'), 300)
