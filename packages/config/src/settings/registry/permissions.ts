import * as z from 'zod/mini'
import { createStringList, defineEnum, defineLenientList, type SettingDefinitions } from './definition.ts'

export const PERMISSION_MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'] as const
export type PermissionMode = (typeof PERMISSION_MODES)[number]

const RULE_LIST = defineLenientList(() => z.string())

const createDisableFlag = () => z.union([z.literal('disable'), z.boolean()])

function createAutoModeSchema() {
  const sentences = z.optional(createStringList())
  return z.object({
    environment: sentences,
    allow: sentences,
    soft_deny: sentences,
    hard_deny: sentences,
    classifyAllShell: z.optional(z.boolean()),
  })
}

export const PERMISSION_SETTINGS = {
  /** Rules that allow a tool call */
  'permissions.allow': { ...RULE_LIST, default: [], trust: 'required' },
  /** Rules that require approval */
  'permissions.ask': { ...RULE_LIST, default: [], trust: 'guard' },
  /** Rules that deny a tool call */
  'permissions.deny': { ...RULE_LIST, default: [], trust: 'guard' },
  /** The initial mode */
  'permissions.defaultMode': {
    ...defineEnum([...PERMISSION_MODES, 'manual']),
    default: 'default',
    trust: 'guard',
    trustCondition: (mode) => mode === 'plan',
  },
  /** More working directories */
  'permissions.additionalDirectories': { schema: createStringList, default: [], trust: 'required' },
  /** Limits reads to the working directories */
  'permissions.blockReadsOutsideWorkingDirectories': { schema: z.boolean, default: false, trust: 'guard' },
  /** Limits writes to the working directories */
  'permissions.blockWritesOutsideWorkingDirectories': { schema: z.boolean, default: false, trust: 'guard' },
  /** Forbids `bypassPermissions` */
  'permissions.disableBypassPermissionsMode': { schema: createDisableFlag, trust: 'guard' },
  /** Forbids auto mode */
  'permissions.disableAutoMode': { schema: createDisableFlag, trust: 'guard' },
  /** Forbids auto mode */
  disableAutoMode: { schema: createDisableFlag, trust: 'guard' },
  /** Guidance for auto mode. User only */
  autoMode: { schema: createAutoModeSchema, trust: 'required' },
  /** Ignores the allow rules of other sources. Managed only */
  allowManagedPermissionRulesOnly: { schema: z.boolean, default: false, trust: 'required' },
  /** A directory in the project for plans, instead of `~/.reins/plans` */
  plansDirectory: { schema: z.string, trust: 'required' },
} satisfies SettingDefinitions
