import type { TokenUsage } from '@deepseek-ai/dsh-llm'

/** Returns 0 for an invalid count, which would otherwise corrupt the totals that the budget depends on. */
export const parseTokenCount = (count: unknown): number =>
  Number.isSafeInteger(count) ? Math.max(0, Number(count)) : 0

export function countPromptTokens({ inputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 }: TokenUsage): number {
  return inputTokens + cacheReadTokens + cacheWriteTokens
}
