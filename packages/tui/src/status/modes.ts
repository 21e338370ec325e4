import type { PermissionMode } from '@reins/config'
import type { TextRole } from '../screen/theme.ts'

export const MODE_ROLES: Record<PermissionMode, TextRole> = {
  default: 'dim',
  acceptEdits: 'good',
  plan: 'accent',
  auto: 'warning',
  dontAsk: 'warning',
  bypassPermissions: 'bad',
}
