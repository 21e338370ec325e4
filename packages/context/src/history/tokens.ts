import { estimateTokens } from '@reins/catalog'
import { type ContentBlock, type Conversation, listDeclaredTools, type Tool } from '@reins/runtime'

export type TokenCounter = (text: string) => number

const TOKENS_PER_IMAGE = 1500
/** The tokenizer is quadratic in the length of a word, so it gets short slices. */
const SLICE_LENGTH = 200
/** For a longer text, only this many evenly spaced slices are counted. */
const MAX_SLICES = 100

export function countContentTokens(content: readonly ContentBlock[], count: TokenCounter = estimateTokens): number {
  return content.reduce((sum, block) => sum + countBlockTokens(block, count), 0)
}

function countBlockTokens(block: ContentBlock, count: TokenCounter): number {
  if (block.type === 'image') return TOKENS_PER_IMAGE
  if (block.type === 'tool-call') return count(block.name + block.arguments)
  return block.type === 'tool-result' ? countContentTokens(block.content, count) : count(block.text)
}

export function serializeToolSchema(tool: Tool, conversation: Conversation): string {
  return JSON.stringify([tool.name, conversation.tools.getDescription(tool), tool.parameters])
}

/** Returns what every request contains besides the history: the system prompt and tool schemas. */
export function serializePreamble(conversation: Conversation): string {
  return [
    conversation.systemPrompt.text,
    ...listDeclaredTools(conversation).map((tool) => serializeToolSchema(tool, conversation)),
  ].join('')
}

let tokenizer: Promise<TokenCounter> | undefined

/** The tokenizer takes half a second to build, so it is used only if the provider reports no token counts. */
export function loadTokenizer(): Promise<TokenCounter> {
  return (tokenizer ??= buildTokenizer())
}

async function buildTokenizer(): Promise<TokenCounter> {
  const [{ Tiktoken }, ranks] = await Promise.all([import('js-tiktoken/lite'), import('js-tiktoken/ranks/cl100k_base')])
  const encoder = new Tiktoken(ranks.default)
  return (text) => {
    const stride = Math.max(SLICE_LENGTH, Math.ceil(text.length / MAX_SLICES))
    let tokens = 0
    for (let start = 0; start < text.length; start += stride) {
      const slice = text.slice(start, start + SLICE_LENGTH)
      tokens += (encoder.encode(slice, [], []).length * Math.min(stride, text.length - start)) / slice.length
    }
    return Math.ceil(tokens)
  }
}

/** Returns, for example, `950`, `12.3k`, `167k` or `1M`. */
export function formatTokens(tokens: number): string {
  const [size, unit] = tokens >= 999_500 ? [1e6, 'M'] : tokens >= 1000 ? [1e3, 'k'] : [1, '']
  return `${Number((Math.round(tokens) / size).toPrecision(3))}${unit}`
}
