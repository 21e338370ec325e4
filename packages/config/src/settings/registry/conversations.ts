import * as z from 'zod/mini'
import { createRecord, createStringList, type SettingDefinitions } from './definition.ts'

export const CONVERSATION_SETTINGS = {
  /** The JSON Schema that an editor uses */
  $schema: { schema: z.unknown, strictSchema: z.string, trust: 'exempt' },
  /** Environment variables for Reins, commands and hooks */
  env: { schema: createRecord, trust: 'required' },
  /** The agent that the main conversation runs as */
  agent: { schema: z.string, trust: 'required' },
  /** Paths or globs of instruction files to skip, except managed ones */
  claudeMdExcludes: { schema: createStringList, default: [], trust: 'required' },
  /** Instruction text. Managed only */
  claudeMd: { schema: z.string, trust: 'required' },
  /** The name of the output style */
  outputStyle: { schema: z.string, default: 'default', trust: 'exempt', evals: 'snapshot' },
  /** The language of the responses */
  language: { schema: z.string, trust: 'exempt', evals: 'snapshot' },
  /** Attribution text. Reins adds none by default */
  attribution: { schema: z.unknown, strictSchema: () => z.looseObject({}), trust: 'exempt' },
  /** Ends each commit message */
  'attribution.commit': { schema: z.string, trust: 'exempt' },
  /** Ends each pull request description */
  'attribution.pr': { schema: z.string, trust: 'exempt' },
  /** `false` tells the model to add no attribution of its own */
  includeCoAuthoredBy: { schema: z.boolean, default: true, trust: 'exempt' },
  /** Lists the changed files in the system prompt */
  includeGitInstructions: { schema: z.boolean, default: true, trust: 'exempt', evals: 'snapshot' },
  /** Enables memory */
  autoMemoryEnabled: {
    schema: z.boolean,
    default: true,
    trust: 'exempt',
    trustCondition: (enabled) => enabled === false,
  },
  /** Claude Code's memory directory. Starts with `/` or `~/` */
  autoMemoryDirectory: { schema: () => z.string().check(z.regex(/^~?\//)), trust: 'required' },
  /** Enables automatic pruning and summaries */
  autoCompactEnabled: { schema: z.boolean, default: true, trust: 'exempt', evals: 'snapshot' },
  /** A smaller context window, from 100,000 to 1,000,000 tokens */
  autoCompactWindow: { schema: z.number, trust: 'exempt', evals: 'snapshot' },
  /** Takes file snapshots for rewind */
  fileCheckpointingEnabled: { schema: z.boolean, default: true, trust: 'required' },
  /** Deletes conversations that are idle for this many days */
  cleanupPeriodDays: { schema: () => z.int().check(z.minimum(1)), trust: 'required' },
} satisfies SettingDefinitions
