import { getSettingDefinition, getSettingSchema, type Project, type SettingKey, type SettingValue } from '@reins/config'

/** The settings that `/config` offers, with their labels. */
export const PREFERENCE_LABELS = new Map([
  ['theme', 'Theme'],
  ['density', 'Tool call detail'],
  ['verbose', 'Always show tool calls in full'],
  ['preferredNotifChannel', 'Notifications'],
  ['prefersReducedMotion', 'Disable the spinner animation'],
  ['syntaxHighlightingDisabled', 'Show code without colours'],
  ['respectGitignore', 'Exclude ignored files from @ completion'],
  ['autoCompactEnabled', 'Compact the conversation when it gets long'],
  ['respondToBashCommands', 'Have the model answer each ! command'],
] as const satisfies [SettingKey, string][])

export type PreferenceKey = Parameters<typeof PREFERENCE_LABELS.get>[0]

/** Returns the allowed values of `key`, with the default first. */
export function listPreferenceChoices(key: PreferenceKey): readonly unknown[] {
  const { choices, default: defaultValue } = getSettingDefinition(key)
  return choices ?? [defaultValue, !defaultValue]
}

/** Claude Code used to store the theme in `~/.claude.json`, and a color-blind user relies on that value. */
export function getTheme(project: Project): SettingValue<'theme'> {
  const { settings } = project
  const legacyTheme = settings.listValues('theme').length > 0 ? undefined : project.claudeState['theme']
  return (legacyTheme ? getSettingSchema('theme').safeParse(legacyTheme).data : undefined) ?? settings.get('theme')
}
