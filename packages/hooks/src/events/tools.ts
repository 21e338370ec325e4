import { isRecord } from '@reins/compat/json'
import {
  type Conversation,
  extractText,
  getClassifierNotes,
  type HookOutcome,
  type ToolCall,
  type ToolResult,
} from '@reins/runtime'
import { getLastToolBatch } from '../last-batch.ts'
import { waitForCwdHooks } from './files.ts'

const MAX_NOTE_CHARACTERS = 2000

export async function runPostToolUseHooks(call: ToolCall, result: ToolResult): Promise<void> {
  const { conversation, signal, tool } = call
  await waitForCwdHooks(conversation, signal)
  const name = result.isError ? 'PostToolUseFailure' : 'PostToolUse'
  if (!conversation.hooks.has(name)) return
  const text = extractText(result.content)
  const fields = result.isError ? { error: text, is_interrupt: false } : { tool_response: result.response ?? text }
  const outcome = await conversation.hooks.fire({
    name,
    call,
    signal,
    input: { ...fields, duration_ms: result.durationMs },
  })
  if (outcome.blocked !== undefined) conversation.remind(`${name}:${tool.name} hook feedback:\n${outcome.blocked}`)
  if (result.isError) return
  applyUpdatedOutput(call, result, outcome)
  const notes = outcome.specific.map((output) => output['classifierContext']).filter((note) => typeof note === 'string')
  if (notes.length > 0) getClassifierNotes(conversation).set(call.id, notes.join('\n').slice(0, MAX_NOTE_CHARACTERS))
}

/** Fires PostToolBatch before each request that follows tool calls. */
export async function firePostToolBatch(conversation: Conversation, signal: AbortSignal): Promise<void> {
  const calls = conversation.hooks.has('PostToolBatch') ? getLastToolBatch(conversation) : []
  if (calls.length === 0) return
  const { toApiContent } = await import('../transcript.ts')
  const described = calls.map(({ id, tool, input, result = [] }) => ({
    tool_name: tool,
    tool_input: input,
    tool_use_id: id,
    tool_response: toApiContent(result),
  }))
  const { blocked } = await conversation.hooks.fire({ name: 'PostToolBatch', signal, input: { tool_calls: described } })
  if (blocked === undefined) return
  conversation.remind(`PostToolBatch hook feedback:\n${blocked}`)
  conversation.stop({ kind: 'stopped', reason: blocked })
}

function applyUpdatedOutput({ tool, conversation }: ToolCall, result: ToolResult, { specific }: HookOutcome): void {
  const isMcp = tool.name.startsWith('mcp__')
  const response = specific
    .map((output) => output['updatedToolOutput'] ?? (isMcp ? output['updatedMCPToolOutput'] : undefined))
    .findLast((output) => output !== undefined && output !== null)
  if (response === undefined) return
  // Such a hook usually redacts a secret, so output of the wrong shape still replaces the original.
  const rendered = typeof response === 'string' ? response : (tool.render?.(response) ?? extractBlockText(response))
  if (rendered === undefined && !isMcp && tool.render) {
    conversation.notify(
      'warning',
      `A hook's updatedToolOutput is not shaped like ${tool.name}'s, so the model gets it as JSON.`,
    )
  }
  // Drop `outputFile`, which still contains what the hook removed.
  Object.assign(result, { content: rendered ?? JSON.stringify(response), response, outputFile: undefined })
}

function extractBlockText(response: unknown): string | undefined {
  const blocks: unknown = isRecord(response) ? response['content'] : response
  if (!Array.isArray(blocks)) return undefined
  const texts = blocks.map((block: unknown) => (isRecord(block) ? block['text'] : undefined))
  return texts.every((text) => typeof text === 'string') ? texts.join('\n') : undefined
}
