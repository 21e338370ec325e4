import type { StreamChunk, ToolCallBlock } from '@deepseek-ai/dsh-llm'
import type { Conversation } from '../conversation/conversation.ts'
import { listRegisteredTools } from './registry.ts'
import type { Repair } from './repair/arguments.ts'
import { type RepairableTool, repairToolCall } from './repair/call.ts'
import type { Tool } from './tool.ts'

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** @internal Emitted before a call to the unregistered tool `name` is repaired. A listener may still register it. */
    'reins/tool-missing'(conversation: Conversation, name: string, signal: AbortSignal): Promise<void> | void
  }
}

/**
 * Repairs the tool calls of a reply before dsh logs them. The log is the only source of the history, the scheduler,
 * the pipeline and the front ends, so all of them see the same call, and no request's prefix changes later.
 */
export async function* repairToolCalls(
  conversation: Conversation,
  chunks: AsyncIterable<StreamChunk>,
  signal: AbortSignal,
): AsyncGenerator<StreamChunk> {
  const repairedCalls: { name: string; repairs: Repair[] }[] = []
  const streamedNames = new Map<string, string>()
  for await (const chunk of chunks) {
    if (chunk.type === 'tool-call-delta' && chunk.name) {
      const name = streamedNames.getOrInsertComputed(
        chunk.name,
        (sentName) => repairCall(conversation, { name: sentName, arguments: '' }).call.name,
      )
      yield { ...chunk, name }
    } else if (chunk.type === 'block-end' && chunk.block.type === 'tool-call') {
      const { block } = chunk
      if (!conversation.tools.find(block.name))
        await conversation.ctx.serial('reins/tool-missing', conversation, block.name, signal)
      const { call, repairs } = repairCall(conversation, block)
      repairedCalls.push({ name: call.name, repairs })
      yield { ...chunk, block: { ...block, name: call.name, arguments: call.arguments } }
    } else {
      // dsh drops the calls of a reply that ends in any other way.
      if (chunk.type === 'finish' && chunk.reason.kind === 'tool-calls')
        for (const { name, repairs } of repairedCalls) recordRepairs(conversation, name, repairs)
      yield chunk
    }
  }
}

function repairCall(
  conversation: Conversation,
  call: Pick<ToolCallBlock, 'name' | 'arguments'>,
): ReturnType<typeof repairToolCall> {
  const tool = conversation.tools.find(call.name)
  if (tool) return repairToolCall(call, [toRepairableTool(tool)])
  // A rule may deny a tool by the name that the model used.
  if (conversation.ctx.permissions.isToolDenied(conversation, call.name)) return { call, repairs: [] }
  // Unavailable tools are included, so that the pipeline rejects a call to one and no similar tool runs in its place.
  return repairToolCall(call, listRegisteredTools(conversation).map(toRepairableTool))
}

const toRepairableTool = (tool: Tool): RepairableTool => ({
  name: tool.name,
  parameters: tool.parameters,
  isValid: (input) => tool.isValid?.(input) ?? tool.parse(input) !== undefined,
})

/** Each kind counts once per call. */
function recordRepairs(conversation: Conversation, toolName: string, repairs: Repair[]): void {
  for (const [kind, group] of Map.groupBy(repairs, (repair) => repair.kind))
    conversation.recordRepair(kind, `${toolName}: ${[...new Set(group.map(({ detail }) => detail))].join(', ')}`)
}
