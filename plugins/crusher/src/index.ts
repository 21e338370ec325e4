import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import { type Conversation, extractText, registerExtensions } from '@reins/core'

export const name = 'reins-crusher'

const MIN_CRUSH_LENGTH = 4000
const NOISY_TOOL = /^(Bash|TaskOutput|mcp__.+)$/

/**
 * Returns the IDs of the model's running tool calls. A call made by a feature, such as a skill's `!` command, gets its
 * full result.
 */
const getModelCallIds = stateFor((_: Conversation) => new Set<string>())

export function apply(ctx: Context): void {
  ctx.on('reins/event', (conversation, event) => {
    if (event.type === 'tool-start') getModelCallIds(conversation).add(event.callId)
    if (event.type === 'tool-end') getModelCallIds(conversation).delete(event.callId)
  })
  registerExtensions(ctx, {
    compressToolResult: async (call, result) => {
      const { id, tool, conversation } = call
      if (!NOISY_TOOL.test(tool.name) || !getModelCallIds(conversation).has(id)) return
      const { length } = extractText(result.content)
      if (length <= MIN_CRUSH_LENGTH || !conversation.ctx.get('outputStore')?.canRetrieve(conversation)) return
      await (await import('./result.ts')).shortenResult(call, result)
    },
    loadResultCompressor: async () => {
      const { shortenRecordedText } = await import('./result.ts')
      return (toolName, input, text) =>
        NOISY_TOOL.test(toolName) && text.length > MIN_CRUSH_LENGTH ? shortenRecordedText(toolName, input, text) : text
    },
  })
}
