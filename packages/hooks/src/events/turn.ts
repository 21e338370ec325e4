import { randomUUID } from 'node:crypto'
import { stateFor, stripControlCharacters, truncateToLine } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation, Prompt, TurnOutcome } from '@reins/runtime'
import { getHookState } from '../state.ts'
import { saveDeferred } from './deferred.ts'
import { applySessionTitle } from './session.ts'

const MAX_TITLE_CHARACTERS = 1000

type Failure = (TurnOutcome & { kind: 'failed' })['failure']

/** Whether a Stop hook has blocked in this turn, and how many times since the last tool call. */
const getStopHookState = stateFor((_conversation: Conversation) => ({ isActive: false, consecutiveBlocks: 0 }))

/** Returns the reason if a hook blocks the prompt. A subagent's task does not fire UserPromptSubmit. */
export async function onPrompt(
  conversation: Conversation,
  { typed }: Prompt,
  signal: AbortSignal,
): Promise<string | void> {
  if (conversation.parent) return
  getHookState(conversation).promptId = randomUUID()
  const outcome = await conversation.hooks.fire({ name: 'UserPromptSubmit', signal, input: { prompt: typed } })
  if (outcome.blocked === undefined) return applySessionTitle(conversation, outcome)
  const hidesPrompt = outcome.specific.some((output) => output['suppressOriginalPrompt'] === true)
  return stripControlCharacters(
    `A hook blocked the prompt${hidesPrompt ? '' : ` "${truncateToLine(typed, 60)}"`}: ${outcome.blocked}`,
  )
}

export async function onStopping(conversation: Conversation, answer: string, signal: AbortSignal): Promise<void> {
  const name = conversation.parent ? 'SubagentStop' : 'Stop'
  if (!conversation.hooks.has(name)) return
  const stopState = getStopHookState(conversation)
  const input = {
    stop_hook_active: stopState.isActive,
    last_assistant_message: answer,
    background_tasks: listBackgroundTasks(conversation),
    session_crons: [],
  }
  const { blocked } = await conversation.hooks.fire({ name, subject: conversation.agentType, signal, input })
  if (blocked === undefined) return
  const cap = readEnv(conversation.project.env, 'CLAUDE_CODE_STOP_HOOK_BLOCK_CAP')
  if (cap > 0 && stopState.consecutiveBlocks >= cap) {
    const remedy = 'Have it check stop_hook_active, or raise CLAUDE_CODE_STOP_HOOK_BLOCK_CAP.'
    return conversation.main.notify(
      'warning',
      `A ${name} hook blocked ${cap} times in a row, so the turn ends anyway. ${remedy}`,
    )
  }
  stopState.isActive = true
  stopState.consecutiveBlocks++
  conversation.notify('info', stripControlCharacters(`${name} hook: ${truncateToLine(blocked, 200)}`))
  conversation.wake(`${name} hook feedback:\n${blocked}`)
}

/** The cap stops only loops without progress, so any tool call resets the count. */
export function onToolEnd(conversation: Conversation): void {
  getStopHookState(conversation).consecutiveBlocks = 0
}

export function onTurnEnd(conversation: Conversation, outcome: TurnOutcome): void {
  Object.assign(getStopHookState(conversation), { isActive: false, consecutiveBlocks: 0 })
  if (conversation.parent) return
  if (outcome.kind === 'deferred') saveDeferred(conversation, outcome)
  if (outcome.kind !== 'failed') return
  const { message } = outcome.failure
  const input = { error: classifyFailure(outcome.failure), error_details: message, last_assistant_message: message }
  conversation.trackBackgroundWork(conversation.hooks.fire({ name: 'StopFailure', input }))
}

function listBackgroundTasks(conversation: Conversation): object[] {
  return conversation.jobs.listRunning().map(({ id, work }) => {
    const description = truncateToLine(work.title, MAX_TITLE_CHARACTERS)
    const kind = work.kind === 'shell' ? { type: 'shell', command: description } : { type: 'subagent' }
    return { id, status: 'running', description, ...kind }
  })
}

function classifyFailure({ code, status = 0 }: Failure): string {
  if (code === 'MAX_TOKENS') return 'max_output_tokens'
  if (code === 'QUOTA' || status === 402) return 'billing_error'
  if (code === 'AUTH' || code.endsWith('_CREDENTIAL') || status === 401 || status === 403)
    return 'authentication_failed'
  if (code === 'RATE_LIMIT' && status !== 529) return 'rate_limit'
  if (status === 529) return 'overloaded'
  if (code === 'UNKNOWN_MODEL' || status === 404) return 'model_not_found'
  if (code === 'SERVER' || status >= 500) return 'server_error'
  return status >= 400 ? 'invalid_request' : 'unknown'
}
