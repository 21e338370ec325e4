import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { replaceFile, stripControlCharacters, truncateToLine } from '@reins/base'
import { describeHandler, HOOK_EVENTS, type HookOutput, type HookResult, pickStrictest } from '@reins/compat/hooks'
import type { Conversation, HookEvent, HookOutcome } from '@reins/runtime'
import type { Hook } from '../config/hooks.ts'
import { getLastToolBatch } from '../last-batch.ts'
import { getHookState } from '../state.ts'

interface CompletedHook {
  hook: Hook
  output: HookOutput
  decision: HookResult
}

const MAX_CHARACTERS = 10_000
const PREVIEW_CHARACTERS = 2000

/**
 * Applies the effects common to all events, and merges the remaining hook output into a `HookOutcome` for the caller.
 */
export function applyHookResults(
  conversation: Conversation,
  event: HookEvent,
  name: string,
  results: CompletedHook[],
): HookOutcome {
  const traits = HOOK_EVENTS[event.name]
  const decisions = results.map(({ decision }) => decision)
  const context: string[] = []
  for (const { hook, decision } of results) {
    showSideEffects(conversation, name, hook, decision)
    const { message } = decision
    if (message && traits.message === 'user')
      conversation.notify('info', stripControlCharacters(limitHookOutput(conversation, message)))
    for (const text of [decision.context, traits.message === 'model' ? message : undefined]) {
      if (text) context.push(`${name} hook:\n${limitHookOutput(conversation, text)}`)
    }
  }
  for (const text of context) conversation.remind(text)

  const stop = decisions.find((decision) => decision.stop !== undefined)?.stop
  const reasons = results.flatMap(({ hook, decision: { block } }) =>
    block === undefined
      ? []
      : [
          limitHookOutput(conversation, block) ||
            `The ${name} hook ${formatHookLabel(hook)} blocked it, and gave no reason.`,
        ],
  )
  const blocked = reasons.length > 0 ? [...new Set(reasons)].join('\n') : undefined
  const outcome: HookOutcome = {
    blocked,
    permission: mergePermissionDecisions(conversation, event, results),
    updatedInput: decisions.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    specific: decisions.flatMap(({ specific }) => (specific ? [specific] : [])),
    printed: decisions.flatMap(({ printed }) => printed ?? []),
    context,
  }
  if (stop !== undefined) {
    stopTurn(conversation, event, stripControlCharacters(stop) || `A ${name} hook stopped the turn.`)
    // The stop reason is only for the user, and a Stop hook's feedback would restart the turn.
    if (traits.block === 'prevents') outcome.blocked ??= `A ${name} hook stopped the turn.`
    else if (traits.context === 'feedback') outcome.blocked = undefined
  }
  if (outcome.blocked !== undefined && event.name === 'PreToolUse') {
    outcome.permission = { decision: 'deny', reason: outcome.blocked }
  }
  return outcome
}

/** Delivers the result of an `async` hook. Its event has already finished, so it cannot block. */
export function deliverAsyncResult(
  origin: Conversation,
  name: string,
  hook: Hook,
  { output, decision }: Omit<CompletedHook, 'hook'>,
): void {
  const conversation = origin.ctx.conversations.get(origin.id) ?? origin.main
  const wakes = hook.handler.type === 'command' && hook.handler.asyncRewake && output.exitCode === 2
  showSideEffects(conversation, name, hook, wakes ? { ...decision, failure: undefined } : decision)
  const formatReminder = (text: string): string =>
    `${name} hook, run in the background:\n${limitHookOutput(conversation, text)}`
  const added = decision.specific?.['additionalContext']
  for (const text of [added, decision.message])
    if (typeof text === 'string' && text) conversation.remind(formatReminder(text))
  if (wakes)
    conversation.wake(formatReminder(output.stderr.trim() || output.stdout.trim() || 'It failed, and gave no reason.'))
}

const formatHookLabel = ({ handler }: Hook): string => `\`${truncateToLine(describeHandler(handler), 80)}\``

function showSideEffects(conversation: Conversation, name: string, hook: Hook, decision: HookResult): void {
  const { failure, terminalSequence } = decision
  if (terminalSequence) conversation.main.emit({ type: 'terminal-sequence', text: terminalSequence })
  // A MessageDisplay hook runs every few lines, so its failures would flood the output. `/hooks` shows them.
  if (failure === undefined || hook.event === 'MessageDisplay') return
  conversation.main.notify(
    'warning',
    stripControlCharacters(`The ${name} hook ${formatHookLabel(hook)} failed: ${truncateToLine(failure, 400)}`),
  )
}

function mergePermissionDecisions(
  conversation: Conversation,
  { call }: HookEvent,
  results: CompletedHook[],
): HookOutcome['permission'] {
  const permissions = results.flatMap(({ hook, decision: { permission } }) =>
    permission ? [{ ...permission, file: hook.source.file }] : [],
  )
  const permission = pickStrictest(permissions)
  if (permission?.decision !== 'defer') return permission
  const [only, ...others] = getLastToolBatch(conversation)
  const isOnlyCall = only?.id === call?.id && others.length === 0
  if (isOnlyCall && getHookState(conversation).mayDefer && !conversation.parent) return permission
  conversation.main.notify('warning', 'A hook\'s "defer" is ignored: only a single call in print mode can be deferred.')
  return pickStrictest(permissions.filter(({ decision }) => decision !== 'defer'))
}

function stopTurn(conversation: Conversation, { name }: HookEvent, reason: string): void {
  // A slash command expands outside any turn, so a stop would apply to the next one.
  if (name === 'UserPromptExpansion') conversation.notify('warning', reason)
  else conversation.stop({ kind: 'stopped', reason })
}

/** Masks secrets in `output`. Over `MAX_CHARACTERS`, saves it to a file and returns a preview with the path. */
function limitHookOutput({ main, ctx, project }: Conversation, output: string): string {
  const text = ctx.models.mask(project, output)
  if (text.length <= MAX_CHARACTERS) return text
  const file = join(main.record.directory, 'hook-output', `${randomUUID()}.txt`)
  replaceFile(file, text)
  return `${text.slice(0, PREVIEW_CHARACTERS).toWellFormed()}…\nAll ${text.length} characters are in ${file}`
}
