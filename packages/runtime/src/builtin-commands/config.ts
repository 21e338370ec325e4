import { UserError } from '@reins/base'
import { editSettings } from '@reins/config'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'
import { getTheme, listPreferenceChoices, PREFERENCE_LABELS, type PreferenceKey } from './preferences.ts'

const getPreference = ({ project }: Conversation, key: PreferenceKey): string | boolean =>
  key === 'theme' ? getTheme(project) : project.settings.get(key)

export function runConfigCommand(args: string, conversation: Conversation): CommandResult | Promise<CommandResult> {
  const keys = [...PREFERENCE_LABELS.keys()]
  const [key, value = ''] = args.split(/[\s=]+/)
  if (!key) {
    const items = [...PREFERENCE_LABELS].map(([preference, label]) => ({
      label: `${preference}: ${getPreference(conversation, preference)}`,
      detail: label,
      choose: () => changePreference(conversation, preference, ''),
    }))
    return { kind: 'picker', title: 'Preferences', items }
  }
  const preference = keys.find((other) => other === key)
  if (preference) return changePreference(conversation, preference, value)
  throw new UserError(
    'bad-input',
    `/config changes ${keys.join(', ')}. For "${key}", edit one of the settings files that /status lists.`,
  )
}

/** Saves `input` in the user's settings, or returns a picker of the choices if `input` is empty. */
export async function changePreference(
  conversation: Conversation,
  key: PreferenceKey,
  input: string,
): Promise<CommandResult> {
  const { project } = conversation
  const choices = listPreferenceChoices(key)
  if (!input) {
    const items = choices.map((choice) => ({
      label: String(choice),
      current: choice === getPreference(conversation, key),
      choose: () => changePreference(conversation, key, String(choice)),
    }))
    return { kind: 'picker', title: PREFERENCE_LABELS.get(key) ?? key, items }
  }
  const value = choices.find((choice) => String(choice) === input)
  if (value === undefined) throw new UserError('bad-input', `"${key}" must be one of ${choices.join(', ')}.`)
  await editSettings(project, 'user', () => [[[key], value]])
  conversation.emit({ type: 'changed', what: 'settings' })
  const effective = project.settings.listValues(key).at(-1)
  const isOverridden = effective && effective.value !== value
  const text = isOverridden
    ? `Saved, but ${effective.layer.file} sets ${key} to ${effective.value}, which takes precedence.`
    : `${key} is now ${input}.`
  return { kind: 'text', text }
}
