import { setTimeout as sleep } from 'node:timers/promises'
import { getCatalog } from '@reins/catalog'
import type { CloseReason, Conversation, HookOutcome } from '@reins/runtime'
import { listConversationHooks } from '../config/hooks.ts'
import { getSettingsReloader } from '../config/settings-reloader.ts'
import { getHookState } from '../state.ts'
import { checkHookTrust } from '../trust/pending-trust.ts'
import { restoreDeferredMode } from './deferred.ts'
import { applyWatchPaths, updateFileWatchers } from './files.ts'

/** How long closing waits for running hooks, such as a Notification hook. */
const GRACE_MS = 1500

export async function onOpen(conversation: Conversation): Promise<void> {
  const { parent, project, origin, agentType } = conversation
  if (parent) return void (await conversation.hooks.fire({ name: 'SubagentStart', subject: agentType, input: {} }))
  getSettingsReloader(conversation)
  restoreDeferredMode(conversation)
  const hooks = listConversationHooks(conversation)
  if (hooks.length === 0) return
  await checkHookTrust(project, hooks)
  updateFileWatchers(conversation)
  const trigger = project.options.setup
  if (trigger && origin !== 'clear') await conversation.hooks.fire({ name: 'Setup', input: { trigger } })
  const outcome = await startSession(conversation, origin)
  if (origin !== 'clear') applySessionTitle(conversation, outcome)
  getHookState(conversation).firstMessage = findLastTextField(outcome, 'initialUserMessage')
}

export async function onCompacted(conversation: Conversation): Promise<void> {
  if (!conversation.parent) await startSession(conversation, 'compact')
}

export async function onClose(conversation: Conversation, reason: CloseReason): Promise<void> {
  if (conversation.parent) return
  const { firing, background, lifetime } = getHookState(conversation)
  if (firing.size > 0) await Promise.race([Promise.all(firing), sleep(GRACE_MS, undefined, { ref: false })])
  try {
    await conversation.hooks.fire({ name: 'SessionEnd', input: { reason } })
  } finally {
    lifetime.abort()
    await Promise.all([...firing, ...background])
  }
}

export function applySessionTitle(conversation: Conversation, outcome: HookOutcome): void {
  const title = findLastTextField(outcome, 'sessionTitle')
  if (title === undefined) return
  conversation.record.title = title
  conversation.emit({ type: 'changed', what: 'title' })
}

async function startSession(conversation: Conversation, source: string): Promise<HookOutcome> {
  const input = { source, session_title: conversation.record.title }
  const outcome = await conversation.hooks.fire({ name: 'SessionStart', input })
  applyWatchPaths(conversation, outcome)
  if (outcome.specific.some((output) => output['reloadSkills'] === true)) {
    const catalog = getCatalog(conversation)
    catalog.invalidate()
    await catalog.load()
  }
  return outcome
}

function findLastTextField({ specific }: HookOutcome, field: string): string | undefined {
  return specific
    .map((output) => output[field])
    .findLast((text): text is string => typeof text === 'string' && text.trim() !== '')
}
