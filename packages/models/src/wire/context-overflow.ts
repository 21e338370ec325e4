import { isContextWindowExceededError } from '@reins/runtime/llm'

/** The context overflow messages that dsh does not recognize. */
const OVERFLOW_PATTERNS = [
  // Anthropic, Z.AI, Google, Moonshot, xAI, Groq, Alibaba and Bedrock
  /prompt.(is.)?too.long|request_too_large|prompt exceeds max/i,
  /exceeds?( the)?( available| model's)? context|context window exceeds/i,
  /(input|prompt) token count.{0,40}exceeds|exceeded model token limit/i,
  /maximum (prompt|allowed input) length|reduce the length of the messages/i,
  /(greater|longer) than the( model's)? context length|range of input length|input is too long/i,
  // llama.cpp
  /context shift is disabled|exceed_context_size|context size has been exceeded|larger than the max context size/i,
  // LM Studio
  /loaded with (a )?context length of|reached context length of/i,
  // vLLM and SGLang
  /longer than the maximum model length|tokens\) (exceeds the maximum allowed length|is too long and exceeds)/i,
  // LiteLLM
  /ContextWindowExceeded/,
]

/** Each pattern captures the size of the context window. */
const WINDOW_PATTERNS = [
  /\bn_ctx\\?"?[:=] ?(\d+)/,
  /(?:context size|context length|maximum allowed length) \((\d+) tokens\)/i,
  /(?:context|model) length (?:is|of)(?: only)? (\d+)/i,
  /\d tokens > (\d+) maximum/,
  /Max Input Tokens=(\d+)/,
]
const MIN_CONTEXT_WINDOW = 256

export const isOverflowMessage = (message: string): boolean =>
  OVERFLOW_PATTERNS.some((pattern) => pattern.test(message)) || isContextWindowExceededError(message)

/** Returns the size of the context window, if the body of an overflow error states it. */
export function parseContextWindow(body: string): number | undefined {
  const text = body.replace(/(?<=\d),(?=\d{3}\b)/g, '')
  return WINDOW_PATTERNS.map((pattern) => Number(pattern.exec(text)?.[1])).find(
    (tokenCount) => tokenCount >= MIN_CONTEXT_WINDOW,
  )
}
