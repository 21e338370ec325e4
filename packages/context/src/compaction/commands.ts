import { getErrorMessage, hasCode, UserError } from '@reins/base'
import { editSettings, listModelSettingValues } from '@reins/config'
import type { CommandResult, Conversation } from '@reins/runtime'
import { formatCompactionError } from './auto-compactor.ts'
import { compactConversation } from './compact.ts'
import { getCompactionLimits, isCompactionDisabled, parseWindow, WINDOW_VARIABLE } from './limits.ts'
import { formatTokens } from '../history/tokens.ts'

export async function runCompactCommand(
  focus: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  if (isCompactionDisabled(conversation.project))
    throw new UserError('disabled', '/compact is disabled by DISABLE_COMPACT.')
  try {
    // Anything that wakes the agent meanwhile is queued until compaction finishes.
    const text = await conversation.runExclusively(() =>
      compactConversation(conversation, { trigger: 'manual', focus, signal }),
    )
    return { kind: 'text', text }
  } catch (error) {
    if (hasCode(error, 'nothing-to-compact')) return { kind: 'text', text: getErrorMessage(error) }
    throw new UserError('not-compacted', formatCompactionError(error), { cause: error })
  }
}

export async function runAutocompactCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const { project } = conversation
  if (!args)
    return {
      kind: 'text',
      text: `${describeLimits(conversation)} Change it with /autocompact 500k, or /autocompact auto.`,
    }
  const window = parseWindow(args)
  if (project.env[WINDOW_VARIABLE]) {
    throw new UserError('overruled', `${WINDOW_VARIABLE} sets the window. Unset it to use /autocompact.`)
  }
  await editSettings(project, 'user', () => [[['autoCompactWindow'], window]])
  conversation.emit({ type: 'changed', what: 'settings' })
  const effective = listModelSettingValues(project.settings, conversation.route.model, 'autoCompactWindow').at(-1)
  const overridingFile = effective && effective.value !== window ? effective.layer.file : undefined
  const overridingSource = project.options.autocompact === undefined ? overridingFile : '--autocompact'
  return {
    kind: 'text',
    text: `${overridingSource ? `Saved, but ${overridingSource} takes precedence here.` : 'Saved.'} ${describeLimits(conversation)}`,
  }
}

export function describeLimits(conversation: Conversation): string {
  const { window, threshold, isAutomatic } = getCompactionLimits(conversation)
  const compactionText = isAutomatic ? `it is compacted at ${formatTokens(threshold)}` : 'automatic compaction is off'
  return `The window is ${formatTokens(window)} tokens, and ${compactionText}.`
}
