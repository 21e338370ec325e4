import { getErrorMessage } from '@reins/base'
import { HOOK_EVENTS } from '@reins/compat/hooks'
import { callMatchesRule } from '@reins/permissions'
import type { Conversation, HookEvent, HookOutcome } from '@reins/runtime'
import type { Hook } from '../config/hooks.ts'
import { getHookId, getHookState, trackPromise } from '../state.ts'
import { checkHookTrust, isHookPendingTrust } from '../trust/pending-trust.ts'
import { applyHookResults, deliverAsyncResult } from './outcome.ts'
import { buildHookPayload } from './payload.ts'
import { runHook } from './run.ts'

/** Runs the hooks in `matching` concurrently, and applies their output. */
export async function dispatchHooks(
  conversation: Conversation,
  event: HookEvent,
  subject: string,
  matching: Hook[],
): Promise<HookOutcome> {
  const { lifetime, background, lastRuns } = getHookState(conversation)
  const applicable = await filterByCondition(matching, event)
  await checkHookTrust(conversation.project, applicable)
  const untrustedHookFile = applicable.find(isHookPendingTrust)?.source.file
  const hasRunOnce = (hook: Hook): boolean =>
    hook.source.scope === 'skill' && !!hook.handler.once && lastRuns.has(getHookId(hook))
  const runnable = applicable.filter((hook) => !isHookPendingTrust(hook) && !hasRunOnce(hook))
  const hooks = deduplicateHooks(runnable)
  for (const hook of runnable) {
    if (!hooks.includes(hook)) lastRuns.set(getHookId(hook), { startedAt: new Date(), result: 'repeats another hook' })
  }
  if (hooks.length === 0 || lifetime.signal.aborted)
    return { untrustedHookFile, specific: [], printed: [], context: [] }

  const name = HOOK_EVENTS[event.name].subject && subject ? `${event.name}:${subject}` : event.name
  const run = { conversation, name, payload: buildHookPayload(conversation, event) }
  for (const hook of hooks.filter(isInBackground)) {
    const work = runHook({ ...run, hook, signal: lifetime.signal })
      .then((result) => lifetime.signal.aborted || deliverAsyncResult(conversation, name, hook, result))
      .catch((error: unknown) => conversation.notify('error', `${name} hook: ${getErrorMessage(error)}`))
    void trackPromise(background, work)
  }
  const signal = event.signal ? AbortSignal.any([event.signal, lifetime.signal]) : lifetime.signal
  const results = await Promise.all(
    hooks
      .filter((hook) => !isInBackground(hook))
      .map(async (hook) => ({ hook, ...(await runHook({ ...run, hook, signal })) })),
  )
  event.signal?.throwIfAborted()
  return { ...applyHookResults(conversation, event, name, signal.aborted ? [] : results), untrustedHookFile }
}

/** SessionEnd hooks are always awaited, because nothing runs after them. */
const isInBackground = ({ event, handler }: Hook): boolean =>
  handler.type === 'command' && !!(handler.async || handler.asyncRewake) && event !== 'SessionEnd'

async function filterByCondition(hooks: Hook[], { call }: HookEvent): Promise<Hook[]> {
  const matches = await Promise.all(
    hooks.map(async ({ handler }) => !handler.if || !call || callMatchesRule(call, handler.if)),
  )
  return hooks.filter((_hook, index) => matches[index])
}

/** A handler defined in several settings files runs once, unless the files belong to different directories. */
function deduplicateHooks(hooks: Hook[]): Hook[] {
  const keys = hooks.map(({ handler, source }) => {
    const isSourceSpecific = source.scope === 'plugin' || source.scope === 'skill' || source.scope === 'agent'
    return JSON.stringify([
      { ...handler, if: undefined, timeout: undefined, statusMessage: undefined },
      isSourceSpecific && source.file,
    ])
  })
  return hooks.filter(({ handler, source: { base } }, index) => {
    const isRepeatedBy = (later: Hook, position: number): boolean =>
      position > index && keys[position] === keys[index] && (!base || !later.source.base || base === later.source.base)
    return handler.type === 'callback' || !hooks.some(isRepeatedBy)
  })
}
