import type { Context } from '@deepseek-ai/cordis'
import { HOOK_EVENTS } from '@reins/compat/hooks'
import type { DefinitionReviewService } from '@reins/catalog'
import type { Conversation, HookEvent, HookOutcome, HookService } from '@reins/runtime'
import { listEventHooks } from './config/hooks.ts'
import { getSettingsReloader } from './config/settings-reloader.ts'
import { matchesHookSubject } from './config/matching.ts'
import { runDeferred, runPendingTurn } from './events/deferred.ts'
import { onCwdChanged, updateFileWatchers } from './events/files.ts'
import { onClose, onCompacted, onOpen } from './events/session.ts'
import { firePostToolBatch, runPostToolUseHooks } from './events/tools.ts'
import { onPrompt, onStopping, onToolEnd, onTurnEnd } from './events/turn.ts'
import { getHookState, trackPromise } from './state.ts'
import { isHookPendingTrust } from './trust/pending-trust.ts'

export const name = 'reins-hooks'
export const inject = ['slashCommands']

export function apply(ctx: Context): void {
  ctx.provide('hookService', {
    fire: fireEvent,
    hasHooks: (conversation, event) => listEventHooks(conversation, event).some((hook) => !isHookPendingTrust(hook)),
    runPostToolUseHooks,
    syncTranscript: async (conversation) => (await import('./transcript.ts')).flushTranscript(conversation),
    runPendingTurn,
  } satisfies HookService)
  ctx.provide('definitionReviewService', {
    async reviewEdits(project, reloaded, previous) {
      const conversation = ctx
        .get('conversations')
        ?.list()
        .find((each) => each.project === project && !each.parent)
      if (!conversation || !conversation.hooks.has('ConfigChange')) return
      await (await import('./config/skills.ts')).reviewSkillEdits(conversation, reloaded, previous)
    },
  } satisfies DefinitionReviewService)

  ctx.on('reins/open', onOpen)
  // Prepended, so that no other listener gathers context for a prompt that a hook blocks.
  ctx.on('reins/prompt', onPrompt, { prepend: true })
  ctx.on('reins/step', onStep)
  ctx.on('reins/stopping', onStopping)
  ctx.on('reins/compacted', onCompacted)
  ctx.on('reins/close', onClose)
  ctx.on('reins/event', (conversation, event) => {
    if (event.type === 'tool-end') onToolEnd(conversation)
    if (event.type === 'turn-end') onTurnEnd(conversation, event.outcome)
    if (event.type !== 'changed' || conversation.parent) return
    if (event.what === 'cwd') onCwdChanged(conversation)
    if (event.what === 'settings') updateFileWatchers(conversation)
  })

  ctx.on('reins/doctor', async (doctor) => (await import('./doctor.ts')).checkHooks(ctx, doctor))
  ctx.slashCommands.register({
    name: 'hooks',
    description: 'Show the hooks that are set, and how each last ran',
    immediate: true,
    run: async (_args, conversation) => (await import('./listing.ts')).runHooksCommand(conversation),
  })
}

/** Reloads settings first, so that a just-saved blocking hook applies even without a watcher. */
function fireEvent(conversation: Conversation, event: HookEvent): Promise<HookOutcome | undefined> | undefined {
  const isBlockingEvent = event.name === 'PreToolUse' || event.name === 'UserPromptSubmit'
  const reload = isBlockingEvent ? getSettingsReloader(conversation).reloadIfChanged() : undefined
  return reload ? reload.then(() => runMatchingHooks(conversation, event)) : runMatchingHooks(conversation, event)
}

/** Imports the dispatcher only when a hook matches. */
function runMatchingHooks(conversation: Conversation, event: HookEvent): Promise<HookOutcome> | undefined {
  const hooks = listEventHooks(conversation, event.name)
  if (hooks.length === 0) return undefined
  // The hooks receive the calls that such a tool delegates, and only a failure of its own.
  if (event.call?.tool.delegatesTo && event.name !== 'PostToolUseFailure') return undefined
  const field = event.input[HOOK_EVENTS[event.name].subject ?? '']
  const subject = event.call?.tool.name ?? event.subject ?? (typeof field === 'string' ? field : '')
  // An untrusted hook matters only for PreToolUse, where a match requires approval.
  const candidates = event.name === 'PreToolUse' ? hooks : hooks.filter((hook) => !isHookPendingTrust(hook))
  const subjects = event.call?.hookAlias ? [subject, event.call.hookAlias] : [subject]
  const matching = candidates.filter((hook) =>
    subjects.some((name) => matchesHookSubject(conversation.project, hook, name)),
  )
  if (matching.length === 0) return undefined
  const outcome = import('./run/dispatch.ts').then(({ dispatchHooks }) =>
    dispatchHooks(conversation, event, subject, matching),
  )
  return trackPromise(getHookState(conversation).firing, outcome)
}

async function onStep(conversation: Conversation, step: number, signal: AbortSignal): Promise<void> {
  await getSettingsReloader(conversation).reloadIfChanged()
  await (step === 1 ? runDeferred(conversation, signal) : firePostToolBatch(conversation, signal))
}
