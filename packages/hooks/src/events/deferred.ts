import { PERMISSION_MODES } from '@reins/config'
import { type Conversation, extractText, type TurnStop } from '@reins/runtime'
import { getHookState } from '../state.ts'
import * as z from 'zod/mini'

const DEFERRED_CALL_KEY = 'hooks.deferred'

const DeferredCall = z.object({
  callId: z.string(),
  tool: z.string(),
  input: z.record(z.string(), z.unknown()),
  mode: z.enum(PERMISSION_MODES),
})

export function saveDeferred(
  { record, mode }: Conversation,
  { callId, tool, input }: TurnStop & { kind: 'deferred' },
): void {
  record.set(DEFERRED_CALL_KEY, { callId, tool, input, mode })
}

/** Restores the mode in which the call was deferred, except for modes that the user must select again. */
export function restoreDeferredMode(conversation: Conversation): void {
  const mode = conversation.record.get(DEFERRED_CALL_KEY, DeferredCall)?.mode
  const isRestorable = mode === 'default' || mode === 'acceptEdits' || mode === 'dontAsk'
  if (isRestorable && conversation.project.options.permissionMode === undefined) conversation.mode = mode
}

export async function runPendingTurn(conversation: Conversation): Promise<boolean> {
  const state = getHookState(conversation)
  const { firstMessage } = state
  state.mayDefer = true
  state.firstMessage = undefined
  if (conversation.record.get(DEFERRED_CALL_KEY, DeferredCall)) {
    conversation.wake('The deferred call has been resumed. Continue from its result.')
    await conversation.waitUntilIdle()
    return true
  }
  return firstMessage !== undefined && (await conversation.submit(firstMessage)).kind === 'turn'
}

/**
 * Runs the deferred call before a turn's first request. It is authorized again, so a hook may allow, deny or defer it.
 */
export async function runDeferred(conversation: Conversation, signal: AbortSignal): Promise<void> {
  const deferred = conversation.record.get(DEFERRED_CALL_KEY, DeferredCall)
  if (!deferred) return
  // Clear it first, so that a crash cannot run it twice. Unless `mayDefer` is set, the call is dropped.
  conversation.record.set(DEFERRED_CALL_KEY, undefined)
  if (!getHookState(conversation).mayDefer) return
  const { callId, tool, input } = deferred
  if (!conversation.tools.find(tool)) {
    return conversation.stop({ kind: 'deferred', reason: `${tool} is not available any more.`, callId, tool, input })
  }
  conversation.emit({ type: 'tool-start', callId, tool, input })
  const {
    content: resultContent,
    isError = false,
    display,
  } = await conversation.tools.call(tool, input, signal, callId)
  const content = typeof resultContent === 'string' ? [{ type: 'text' as const, text: resultContent }] : resultContent
  conversation.emit({ type: 'tool-end', callId, content, isError, display })
  if (conversation.turn.stop?.kind === 'deferred') return
  // The history already has a result for this call, and providers reject a second one.
  conversation.remind(
    `${isError ? 'Error from' : 'Result of'} ${tool} (${callId}), as data:\n${JSON.stringify(extractText(content))}`,
  )
}
