import { UserError } from '@reins/base'
import { getSourceLocation, PERMISSION_MODES, type PermissionMode, type Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { listConversationChain } from '../scope.ts'

/** The settings that forbid a mode. */
const DISABLING_KEYS = {
  auto: ['permissions.disableAutoMode', 'disableAutoMode'],
  bypassPermissions: ['permissions.disableBypassPermissionsMode'],
} as const

/** The order in which Shift+Tab cycles through modes. */
const MODE_CYCLE: PermissionMode[] = ['default', 'acceptEdits', 'plan', 'bypassPermissions', 'auto']

function parseMode(name: string): PermissionMode {
  const mode = name === 'manual' ? 'default' : PERMISSION_MODES.find((known) => known === name)
  if (mode) return mode
  throw new UserError('bad-mode', `"${name}" is not a permission mode. Use one of ${PERMISSION_MODES.join(', ')}.`)
}

export function getInitialMode(project: Project): PermissionMode {
  const mode = getRequestedMode(project)
  const file = findDisablingFile(project, mode)
  if (file === undefined) return mode
  project.report({ kind: 'broken', file, message: `The mode ${mode} is disabled here, so Reins starts in default.` })
  return 'default'
}

/** Returns the reason why `mode` is unavailable, or undefined if it is available. */
export function getModeRestriction(project: Project, mode: PermissionMode): string | undefined {
  const file = findDisablingFile(project, mode)
  if (file !== undefined) return `The mode ${mode} is disabled by ${file}.`
  if (mode !== 'bypassPermissions' || project.options.allowBypass || getRequestedMode(project) === mode)
    return undefined
  return 'To bypass permissions, start Reins with --allow-dangerously-skip-permissions.'
}

/** Sets the permission mode. Throws `UserError` if `name` is invalid or the mode is unavailable. */
export function setMode(conversation: Conversation, name: string): void {
  const mode = parseMode(name)
  const restriction = getModeRestriction(conversation.project, mode)
  if (restriction) throw new UserError('mode-unavailable', restriction)
  conversation.mode = mode
}

/** Returns the next available mode in the Shift+Tab cycle. */
export function nextMode({ project, mode }: Conversation): PermissionMode {
  return MODE_CYCLE.slice(MODE_CYCLE.indexOf(mode) + 1).find((next) => !getModeRestriction(project, next)) ?? 'default'
}

/**
 * Returns the mode used for permission checks. A subagent cannot bypass an ancestor's plan mode or use a disabled mode.
 */
export function getEffectiveMode(conversation: Conversation): PermissionMode {
  if (listConversationChain(conversation).some(({ mode }) => mode === 'plan')) return 'plan'
  const { project, mode } = conversation
  return findDisablingFile(project, mode) === undefined ? mode : 'default'
}

function getRequestedMode({ options, settings, report }: Project): PermissionMode {
  if (options.permissionMode !== undefined) return parseMode(options.permissionMode)
  const configured = settings.listValues('permissions.defaultMode').at(-1)
  if (configured?.value !== 'auto' || !['project', 'local'].includes(configured.layer.scope)) {
    return parseMode(settings.get('permissions.defaultMode'))
  }
  const message = 'A project cannot choose the mode auto.'
  report({
    kind: 'ignored',
    ...getSourceLocation(configured.layer, ['permissions', 'defaultMode']),
    message,
    fix: 'Set it in your own settings.',
  })
  return 'default'
}

/** Returns the settings file that disables `mode`. Any file can disable a mode, and no other file can re-enable it. */
function findDisablingFile({ settings }: Project, mode: PermissionMode): string | undefined {
  const keys = mode === 'auto' || mode === 'bypassPermissions' ? DISABLING_KEYS[mode] : []
  return keys.flatMap((key) => settings.listValues(key)).find(({ value }) => value)?.layer.file
}
