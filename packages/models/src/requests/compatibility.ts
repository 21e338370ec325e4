import type { ImageReference, Message } from '@reins/runtime'
import type { ToolSchema } from '@reins/runtime/llm'
import type { Extension, Quirk } from '../apis/api.ts'
import type { ServerProfile } from '../routing/server-profile.ts'
import type { ProviderError } from '../wire/provider-error.ts'
import { listImages, selectImagesToOmit } from './image-limits.ts'

/** The smallest output limit that is worth requesting. */
export const MIN_OUTPUT_TOKENS = 1024

const IMAGE_ERROR = /image|multi-?modal|\bvision\b/i
const STALE_REASONING =
  /signature|encrypted.content|thinking.{0,40}block|different conversation|prefix.mismatch|Item 'rs_/i
const OUTPUT_LIMIT = /max_?(completion_|output_?|new_)?tokens/i
const REJECTED_TOOL = /(?:function_declarations|\btools)[.[](\d+)\]?\.(?!function_declarations)|for function '([\w-]+)'/

const QUIRKS: [Quirk, RegExp][] = [
  ['simple-schemas', /schema|\btools\b\S*\.parameters/i],
  ['responses-api', /use \/v1\/responses|supported in v1\/responses/i],
  ['reasoning-always', /reasoning_content.{0,80}(passed back|missing)|missing.{0,80}reasoning_content/i],
  ['strict-alternation', /role 'user' after role 'tool'|roles must alternate/i],
]

/** Error patterns that identify a rejected field, where its name is not sufficient. */
const FIELD_ERROR_PATTERNS: Record<string, RegExp> = {
  // "max_tokens" also appears in errors about its value, which `max_completion_tokens` would not fix.
  max_tokens: /max_completion_tokens/,
  output_config: /output_config|effort/,
  // A gateway converts it to Claude's `thinking` or `output_config`, so Anthropic's error names those.
  reasoning_effort:
    /reasoning.effort|does not support thinking|thinking\.type\.enabled|redacted_thinking|budget_tokens|output_config/i,
}

const EXTENSION_ERROR_PATTERNS: Record<Extension, RegExp> = {
  tool_addition: /tool_(addition|definition)|inline-tools|role.{0,20}system/i,
  defer_loading: /defer_loading|tool.reference|tool.search/i,
  additional_tools: /additional_tools/,
  custom_tool: /custom.tool|['"`]custom['"`]|tools\W+\d+\W+type/i,
  eager_input_streaming: /eager_input_streaming/,
  effort_update: /configuration_update|output.config|effort|role.{0,20}system|messages\W+\d+\W+role/i,
  ttl: /\bttl\b|cache.?control|prompt caching/i,
  cache_control: /cache.?control|prompt caching/i,
}

export interface FailedRequest {
  messages: readonly Message[]
  /** The tools as they were sent. */
  tools: readonly ToolSchema[]
  maxTokens: number
  /** The fields and headers that can be omitted. */
  optionalFields: readonly string[]
  extensions: readonly Extension[]
  /** Whether the history defines a tool. */
  hasAddedTools: boolean
  bodyBytes: number
}

/** A change to apply before retrying a request. */
export interface Adjustment {
  /** The output tokens that currently fit in the context window. */
  remainingTokens?: number
  /** Reported to the user if the retry succeeds. */
  notice?: string | undefined
  /** Reverts the adjustment if the retry fails. */
  revert?: () => void
}

/**
 * A server's restrictions, inferred from its error responses. Each adjustment changes the request, so retries
 * terminate.
 */
export class ProviderCompatibility {
  readonly quirks = new Set<Quirk>()
  readonly rejectedFields = new Set<string>()
  readonly rejectedTools = new Set<string>()
  readonly staleReasoning = new WeakSet<Message>()
  /** The IDs of images that are replaced by text. */
  readonly rejectedImages = new Set<string>()
  /** The images that exceed the limits of a request. Another occurrence of the same image is a different object. */
  readonly omittedImages = new WeakSet<ImageReference>()
  maxTokens = Infinity
  /** Incremented on each change, which invalidates requests that were prepared earlier. */
  revision = 0
  /** The server has responded before, so its URL is correct. */
  wasReached = false
  readonly server: ServerProfile

  constructor(server: ServerProfile = {}) {
    this.server = server
  }

  /** Records and returns the adjustment for `error`, or undefined if a retry would fail in the same way. */
  adaptToError(error: ProviderError, attempt: FailedRequest): Adjustment | undefined {
    const { status, excerpt, isBadRequest } = error
    const remainingTokens = isBadRequest ? parseRemainingTokens(excerpt, attempt.maxTokens) : undefined
    if (remainingTokens !== undefined && remainingTokens >= MIN_OUTPUT_TOKENS && remainingTokens < attempt.maxTokens)
      return { remainingTokens }
    const imageAdjustment = this.omitOldestImages(status, excerpt, attempt)
    if (imageAdjustment) return imageAdjustment
    if (remainingTokens !== undefined || error.isContextOverflow) return undefined
    // OpenRouter returns 404 for a model without image input. llama.cpp returns 500 for that, and for chat template
    // errors.
    if (!isBadRequest && ![404, 405, 415, 500].includes(status)) return undefined
    const quirks = QUIRKS.filter(([, pattern]) => pattern.test(excerpt)).map(([quirk]) => quirk)
    if ([404, 405].includes(status) && this.quirks.has('responses-api')) quirks.push('no-responses-api')
    const namedExtension = attempt.extensions.find((name) => EXTENSION_ERROR_PATTERNS[name].test(excerpt))
    return (
      this.#rejectField(namedExtension) ??
      this.#addItems(this.quirks, quirks) ??
      this.#dropTool(excerpt, attempt) ??
      this.#dropImages(excerpt, attempt) ??
      (isBadRequest
        ? (this.#dropReasoning(excerpt, attempt) ??
          this.#capOutput(excerpt, attempt) ??
          this.#dropField(excerpt, attempt) ??
          this.#dropSuspectedExtension(attempt))
        : undefined)
    )
  }

  omitOldestImages(
    status: number,
    errorText: string,
    { messages, bodyBytes }: Pick<FailedRequest, 'messages' | 'bodyBytes'>,
  ): Adjustment | undefined {
    const isSent = (image: ImageReference): boolean =>
      !this.omittedImages.has(image) && !this.rejectedImages.has(image.attachmentId)
    const images = selectImagesToOmit({ status, errorText, messages, bodyBytes, isSent })
    return this.#addItems(this.omittedImages, images, 'limits the images in a request, so the oldest are omitted.')
  }

  /** A gateway's error may not name the part of the history that it cannot translate. */
  #dropSuspectedExtension({ extensions, hasAddedTools }: FailedRequest): Adjustment | undefined {
    const isInHistory = (name: Extension): boolean =>
      name === 'ttl' ||
      name === 'cache_control' ||
      name === 'effort_update' ||
      (hasAddedTools && name !== 'eager_input_streaming' && name !== 'custom_tool')
    return this.#rejectField(extensions.find(isInHistory))
  }

  /** One incompatible MCP tool must not fail every request. */
  #dropTool(errorText: string, { tools }: FailedRequest): Adjustment | undefined {
    const [, index, name] = REJECTED_TOOL.exec(errorText) ?? []
    const tool = tools[Number(index)]?.name ?? name
    return tool?.startsWith('mcp__')
      ? this.#addItems(this.rejectedTools, [tool], `rejects the tool ${tool}, so it is omitted.`)
      : undefined
  }

  #dropImages(errorText: string, { messages }: FailedRequest): Adjustment | undefined {
    const images = IMAGE_ERROR.test(errorText) ? messages.flatMap(({ content }) => listImages(content)) : []
    return this.#addItems(
      this.rejectedImages,
      images.map(({ attachmentId }) => attachmentId),
    )
  }

  #dropReasoning(errorText: string, { messages }: FailedRequest): Adjustment | undefined {
    return this.#addItems(
      this.staleReasoning,
      STALE_REASONING.test(errorText) ? messages.filter(({ role }) => role === 'assistant') : [],
    )
  }

  #capOutput(errorText: string, { maxTokens }: FailedRequest): Adjustment | undefined {
    const cap = OUTPUT_LIMIT.test(errorText)
      ? Math.max(...extractNumbers(errorText).filter((number) => number < maxTokens))
      : 0
    if (cap < MIN_OUTPUT_TOKENS) return undefined
    this.maxTokens = cap
    this.revision++
    return {}
  }

  #dropField(errorText: string, { optionalFields }: FailedRequest): Adjustment | undefined {
    const mentionsField = (name: string): boolean =>
      FIELD_ERROR_PATTERNS[name]?.test(errorText) ?? errorText.toLowerCase().includes(name)
    return this.#rejectField(optionalFields.find((name) => !this.rejectedFields.has(name) && mentionsField(name)))
  }

  #rejectField(field: string | undefined): Adjustment | undefined {
    return field ? this.#addItems(this.rejectedFields, [field], `rejects "${field}", so it is omitted.`) : undefined
  }

  /** Adds `items` to `set`. Returns an adjustment if any of them is new. */
  #addItems<Item>(set: MutableSet<Item>, items: Item[], notice?: string): Adjustment | undefined {
    const newItems = items.filter((item) => !set.has(item))
    if (newItems.length === 0) return undefined
    for (const item of newItems) set.add(item)
    this.revision++
    const revert = (): void => {
      for (const item of newItems) set.delete(item)
      this.revision++
    }
    return { notice, revert }
  }
}

type MutableSet<Item> = Record<'has' | 'add' | 'delete', (item: Item) => unknown>

const extractNumbers = (text: string): number[] => (text.match(/(?<![\w.-])\d+(?![\w-])/g) ?? []).map(Number)

/**
 * Returns the output tokens that still fit, if `errorText` reports that the prompt plus `maxTokens` exceeds the context
 * window.
 */
function parseRemainingTokens(errorText: string, maxTokens: number): number | undefined {
  const message = errorText.replace(/(?<=\d),(?=\d{3})/g, '')
  const matchNumber = (pattern: RegExp): number => Number(pattern.exec(message)?.[1])
  const window =
    matchNumber(/\d \+ \d+ > (\d+)/) || matchNumber(/(?:context length (?:is|of)(?: only)?|token limit:) (\d+)/)
  const prompt =
    matchNumber(/(\d+) \+ \d+ > \d/) ||
    matchNumber(/(\d+) (?:input tokens|in the messages)/) ||
    matchNumber(/requested(?: about| a total of|:)? (\d+)/) - maxTokens
  return window && prompt ? window - prompt : undefined
}
