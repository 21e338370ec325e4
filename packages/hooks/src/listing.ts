import { relative } from 'node:path'
import { isInside, stripControlCharacters, truncateToLine } from '@reins/base'
import { describeHandler, HOOK_EVENTS } from '@reins/compat/hooks'
import { type Project, TRUST_HINT } from '@reins/config'
import type { CommandResult, Conversation } from '@reins/runtime'
import { type Hook, listConversationHooks } from './config/hooks.ts'
import { getHookId, getHookState, type LastRun } from './state.ts'
import { isHookPendingTrust } from './trust/pending-trust.ts'

const PROJECT_DIR_PREFIX = /("?)\$\{?CLAUDE_PROJECT_DIR\}?\1\//g

/** Implements `/hooks`. */
export function runHooksCommand(conversation: Conversation): CommandResult {
  const order = Object.keys(HOOK_EVENTS)
  const hooks = listConversationHooks(conversation).toSorted((a, b) => order.indexOf(a.event) - order.indexOf(b.event))
  if (hooks.length === 0)
    return { kind: 'text', text: 'No hooks are set. Add them under "hooks" in .claude/settings.json.' }
  const { lastRuns } = getHookState(conversation)
  const files = new Set(hooks.map(({ source }) => abbreviatePath(conversation.project, source.file)))
  const isMixed = files.size > 1
  const rows = hooks.map((hook) => {
    const last = lastRuns.get(getHookId(hook))
    const result = getInactiveReason(hook) ?? last?.result ?? 'not run yet'
    const from = isMixed ? [abbreviatePath(conversation.project, hook.source.file)] : []
    const outcome = truncateToLine(result, 60) + (last ? ` (${formatRunTime(last)})` : '')
    return [formatHookTrigger(hook), summarizeHook(hook, 60), ...from, outcome].map(stripControlCharacters)
  })
  const footer = hooks.some((hook) => isHookPendingTrust(hook) && !hook.disabledBy)
    ? TRUST_HINT
    : 'Edits apply at once.'
  const title = isMixed ? 'Hooks' : stripControlCharacters(`Hooks of ${[...files].join()}`)
  return { kind: 'table', title, columns: ['Event', 'Hook', ...(isMixed ? ['From'] : []), 'Last result'], rows, footer }
}

/** Omits the project directory prefix, which would leave no width for the script's name. */
export function summarizeHook({ handler }: Hook, length: number): string {
  return truncateToLine(describeHandler(handler).replace(PROJECT_DIR_PREFIX, ''), length)
}

/** Formats the event with its matcher and `if` condition. */
export function formatHookTrigger({ event, matcher, handler }: Hook): string {
  return [event, matcher, handler.if && `if ${handler.if}`].filter(Boolean).join(' ')
}

export function getInactiveReason(hook: Hook): string | undefined {
  if (hook.disabledBy) return `disabled by ${hook.disabledBy}`
  return isHookPendingTrust(hook) ? 'pending trust' : undefined
}

function formatRunTime({ startedAt, durationMs }: LastRun): string {
  const clock = startedAt.toTimeString().slice(0, 8)
  return durationMs === undefined ? clock : `${clock}, ${durationMs} ms`
}

function abbreviatePath({ root, paths }: Project, file: string): string {
  if (isInside(paths.claudeHome, file) || !isInside(root, file)) {
    return isInside(paths.home, file) ? `~/${relative(paths.home, file)}` : file
  }
  return relative(root, file)
}
