import type { IncomingHttpHeaders } from 'node:http'
import { stripControlCharacters, truncateToLine } from '@reins/base'
import { getValueAtPath, parseLooseJson } from '@reins/compat/json'
import { CONTEXT_WINDOW_EXCEEDED_CODE, LlmError, QUOTA_EXCEEDED_CODE } from '@reins/runtime/llm'
import { isOverflowMessage, parseContextWindow } from './context-overflow.ts'

/**
 * Does not match every mention of a quota: Google reports "exceeded your current quota" for a limit that resets within
 * a minute.
 */
const OUT_OF_CREDIT = [
  /insufficient.(quota|balance|credit)|credit.balance|exceeded_current_quota|out of (credits?|budget)|no credits|free-models-per-day/i,
  /spend(ing)?.(limit|cap)|billing.(hard.limit|not.active)|budget.(has been )?exceeded|exceeded.?budget|Arrearage/i,
  /credits are depleted|(credit|key) limit exceeded|reached your \w+ usage limit/i,
  /usage.?limits?.?(reached|exceeded|error)|(monthly|weekly|daily|API usage) (\w+ )?(limit|quota|allowance)/i,
]
/** Z.AI's codes for an empty balance and for a plan's usage limit, whose messages may be in Chinese. */
const OUT_OF_CREDIT_CODES = ['1113', '1308']
/** Google returns a short retry delay even if the daily quota is exhausted, or the plan has none. */
const DAILY_QUOTA_EXHAUSTED = /\blimit: 0\b|"quotaId":\s*"\w*PerDay/
/** How Ollama, llama.cpp and Groq report that they could not parse what the model generated. */
const GENERATION_ERRORS = [
  /error parsing tool call|XML syntax error|expected element type <function>/,
  /Failed to parse (input at pos|tool call arguments)|produced output that does not match the expected/,
  /tool_use_failed|output_parse_failed/,
]
/** Ollama returns 500 for these, and each retry would load the model and fail again. */
const MODEL_LOAD_FAILURE = /requires more system memory|(runner|server) process has terminated|unable to load model/
const MAX_EXCERPT_LENGTH = 4000

/** The equivalent HTTP status of an error inside a stream, by error type. */
const STATUSES: [RegExp, number][] = [
  [/overloaded/, 529],
  [/rate_limit|quota/, 429],
  [/authentication/, 401],
  [/billing/, 402],
  [/permission/, 403],
  [/invalid|context|too_large|image|policy|mismatch/, 400],
]

/** An error response from the provider, with its original message. */
export class ProviderError extends Error {
  readonly status: number
  readonly retryAfterMs: number | undefined
  /** The start of the message, which may go on to quote the entire request. */
  readonly excerpt: string
  /** The size of the context window, if this is an overflow error that states it. */
  readonly contextWindow: number | undefined
  /** Set if the server could not parse the model's reply, which the same request would generate again. */
  readonly malformedReply: { malformed: string; sentText: string | undefined } | undefined
  /** The excerpt, plus the error's type and codes. */
  readonly #detail: string
  readonly #isHtml: boolean
  readonly #isOutOfCredit: boolean
  /** The `x-should-retry` header of Anthropic and OpenAI. */
  readonly #shouldRetryHeader: unknown

  constructor(status: number, body: string, headers: IncomingHttpHeaders = {}) {
    const isHtml = body.trimStart().startsWith('<')
    const parsed = isHtml ? undefined : parseLooseJson(body).value
    const json = Array.isArray(parsed) ? parsed[0] : parsed
    const providerMessage = [['error', 'metadata', 'raw'], ['error', 'message'], ['error'], ['message'], ['detail']]
      .map((path) => getValueAtPath(json, path))
      .find((value) => typeof value === 'string')
    super(isHtml ? (/<title>([^<]*)/i.exec(body)?.[1] ?? '') : (providerMessage ?? body))
    this.status = status
    this.excerpt = this.message.slice(0, MAX_EXCERPT_LENGTH)
    this.#isHtml = isHtml
    this.#detail = `${this.excerpt} ${getErrorType(getValueAtPath(json, ['error']))}`
    this.#isOutOfCredit =
      status === 402 ||
      OUT_OF_CREDIT.some((pattern) => pattern.test(this.#detail)) ||
      OUT_OF_CREDIT_CODES.includes(String(getValueAtPath(json, ['error', 'code']))) ||
      DAILY_QUOTA_EXHAUSTED.test(body)
    const generation = getValueAtPath(json, ['error', 'failed_generation'])
    this.malformedReply = GENERATION_ERRORS.some((pattern) => pattern.test(this.#detail))
      ? { malformed: this.excerpt, sentText: typeof generation === 'string' ? generation : undefined }
      : undefined
    this.#shouldRetryHeader = headers['x-should-retry']
    this.retryAfterMs = parseRetryDelayMs(headers, body)
    this.contextWindow = this.isContextOverflow ? parseContextWindow(body.slice(0, MAX_EXCERPT_LENGTH)) : undefined
  }

  static fromStreamError(error: unknown): ProviderError {
    const code = getValueAtPath(error, ['code'])
    const inferredStatus = STATUSES.find(([pattern]) => pattern.test(getErrorType(error)))?.[1]
    const status =
      typeof code === 'number' && Number.isInteger(code) && code >= 400 && code < 600 ? code : (inferredStatus ?? 500)
    return new ProviderError(status, JSON.stringify({ error }))
  }

  get isBadRequest(): boolean {
    return this.status === 400 || this.status === 422
  }

  get isContextOverflow(): boolean {
    return this.status === 413 || (this.status !== 429 && isOverflowMessage(this.#detail))
  }

  /** Returns a one-line error with the suggested fix. `redact` removes API keys before the text is truncated. */
  toLlmError({ provider, url, keySource, redact }: ErrorContext): LlmError {
    const { status, retryAfterMs } = this
    const isHtml = this.#isHtml
    const code = this.#getErrorCode()
    const providerMessage = truncateToLine(stripControlCharacters(redact(this.message)), 400).replace(
      /(?<=[^.!?])$/,
      '.',
    )
    const urlHint = `Check the base URL of "${provider}": Reins requested ${url.origin}${url.pathname}.`
    const fixes: Record<string, string | undefined> = {
      AUTH: `${keySource ? `The API key came from ${keySource}. To replace it` : 'No API key was sent. To add one'}, see \`reins provider key ${provider}\`.`,
      NOT_FOUND: `Choose another model with /model or --model. ${urlHint}`,
      INVALID_REQUEST: /must have data retention enabled/.test(this.excerpt)
        ? 'Choose a model without that requirement, such as with `/model claude-opus-5-5`.'
        : undefined,
      [QUOTA_EXCEEDED_CODE]: `Check the balance and limits of your ${provider} account, or switch with /model.`,
      RATE_LIMIT:
        retryAfterMs && retryAfterMs > 60_000 ? `Try again in ${Math.ceil(retryAfterMs / 60_000)} minutes.` : undefined,
    }
    const fix = isHtml || status < 400 ? urlHint : fixes[code]
    const message = [
      `${provider} returned ${status}${isHtml ? ' with a web page' : ''}${providerMessage ? ':' : '.'}`,
      providerMessage,
      fix,
    ]
    return new LlmError(message.filter(Boolean).join(' '), code, { status, providerRetryAfterMs: retryAfterMs })
  }

  #getErrorCode(): string {
    const { status } = this
    if (this.isContextOverflow) return CONTEXT_WINDOW_EXCEEDED_CODE
    if (this.#isOutOfCredit) return QUOTA_EXCEEDED_CODE
    if (status === 401 || status === 403 || /API key (not valid|expired)/.test(this.excerpt)) return 'AUTH'
    if (status === 404) return 'NOT_FOUND'
    if (MODEL_LOAD_FAILURE.test(this.excerpt)) return 'UNAVAILABLE'
    if (status === 429) return this.#shouldRetryHeader === 'false' ? QUOTA_EXCEEDED_CODE : 'RATE_LIMIT'
    if (status >= 500) return this.#shouldRetryHeader === 'false' ? 'UNAVAILABLE' : 'SERVER'
    return status === 408 || status === 409 || this.#shouldRetryHeader === 'true' ? 'SERVER' : 'INVALID_REQUEST'
  }
}

function getErrorType(error: unknown): string {
  const names = [['type'], ['code'], ['details', 'error_code']].map((path) => getValueAtPath(error, path))
  return names.filter((name) => typeof name === 'string').join(' ')
}

interface ErrorContext {
  provider: string
  url: URL
  keySource: string | undefined
  redact: (text: string) => string
}

/** `Retry-After` contains seconds or a date. Google puts its retry delay in the body. */
function parseRetryDelayMs(headers: IncomingHttpHeaders, body: string): number | undefined {
  const after = headers['retry-after'] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? ''
  const ms = Number(headers['retry-after-ms']) || Number(after) * 1000 || Date.parse(after) - Date.now()
  return ms > 0 && Number.isFinite(ms) ? ms : undefined
}
