import * as z from 'zod/mini'
import {
  createNonEmptyString,
  createPositiveInteger,
  createRecord,
  createStringList,
  defineEnum,
  type SettingDefinitions,
} from './definition.ts'

const WORKTREES = { plugin: 'worktrees', trust: 'required' } as const
const CODE_INTEL = { plugin: 'code-intel', trust: 'required' } as const
const RED_GREEN = { plugin: 'red-green', trust: 'required', evals: 'snapshot' } as const
const SHUNT = { plugin: 'shunt', trust: 'required', evals: 'snapshot' } as const
const TIERS = { plugin: 'tiers', trust: 'required', evals: 'snapshot' } as const

/** Relative paths that stay inside the repository and cannot be mistaken for a git option. */
const createRepositoryPaths = () => z.array(z.string().check(z.regex(/^(?![-/])(?!(.*\/)?\.\.(\/|$))./)))

function createDebugAdaptersSchema() {
  const adapter = z.object({
    command: z.string(),
    args: z.optional(createStringList()),
    extensions: z.optional(createStringList()),
    launch: z.optional(createRecord()),
    attach: z.optional(createRecord()),
  })
  return z.record(z.string(), adapter)
}

export const OFFICIAL_PLUGIN_SETTINGS = {
  /** `fresh` starts at the last fetched `origin/HEAD`, if any; `head` at `HEAD` */
  'worktree.baseRef': { ...WORKTREES, ...defineEnum(['fresh', 'head']), default: 'fresh' },
  /** Directories to symlink to the main checkout's */
  'worktree.symlinkDirectories': { ...WORKTREES, schema: createRepositoryPaths, default: [] },
  /** The only directories to check out, besides top-level files */
  'worktree.sparsePaths': { ...WORKTREES, schema: createRepositoryPaths, default: [] },

  /** Enables anchors and `hash_edit` */
  'codeIntel.anchors': { ...CODE_INTEL, schema: z.boolean, default: true },
  /** Reports new errors after an edit */
  'codeIntel.diagnostics': { ...CODE_INTEL, schema: z.boolean, default: true },
  /** How long an edit waits for its errors */
  'codeIntel.diagnosticsWaitMs': { ...CODE_INTEL, schema: () => z.number().check(z.gte(0)), default: 5000 },
  /** The timeout of a language server request */
  'codeIntel.timeoutMs': { ...CODE_INTEL, schema: () => z.number().check(z.gte(1)), default: 60_000 },

  /** Debug adapters by name */
  debugAdapters: { plugin: 'debug', schema: createDebugAdaptersSchema, default: {}, trust: 'required' },

  /** If `false`, only `/red-green fix` or a failed `run_test` starts a fix */
  'redGreen.detect': { ...RED_GREEN, schema: z.boolean, default: true },
  /** Globs of more test files */
  'redGreen.tests': { ...RED_GREEN, schema: createStringList },

  /** The workers' model */
  'shunt.model': { ...SHUNT, schema: createNonEmptyString, default: 'haiku' },
  /** A larger full-file read is denied in favor of `bulk_read` */
  'shunt.thresholdBytes': { ...SHUNT, schema: createPositiveInteger, default: 24_000 },

  /** Which tier handles requests */
  'tiers.mode': { ...TIERS, ...defineEnum(['auto', 'strong', 'cheap', 'off']), default: 'auto' },
  /** The think tier's model */
  'tiers.strong': { ...TIERS, schema: createNonEmptyString, default: 'opus' },
  /** The build tier's model */
  'tiers.cheap': { ...TIERS, schema: createNonEmptyString, default: 'sonnet' },
  /** The tier of subagents */
  'tiers.subagent': { ...TIERS, ...defineEnum(['inherit', 'strong', 'cheap']), default: 'inherit' },
  /** Failures before escalation */
  'tiers.escalateAfter': { ...TIERS, schema: createPositiveInteger, default: 3 },
  /** Requests per escalation */
  'tiers.escalateFor': { ...TIERS, schema: createPositiveInteger, default: 6 },
  /** Reserves dangerous calls for the think tier */
  'tiers.guard': { ...TIERS, schema: z.boolean, default: true },
  /** The think tier reviews each turn, and can request one revision */
  'tiers.advisor': { ...TIERS, schema: z.boolean, default: false },
} satisfies SettingDefinitions
