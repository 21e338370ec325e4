import { HOOK_EVENTS } from '@reins/compat/hooks'
import * as z from 'zod/mini'
import {
  createPositiveInteger,
  createRecord,
  createStringList,
  defineLenientRecord,
  type SettingDefinitions,
} from './definition.ts'

/** The reader validates each entry, so that one invalid entry does not disable the whole policy. */
const MCP_POLICY = { schema: z.unknown, strictSchema: () => z.array(createRecord()) }
const MARKETPLACE_POLICY = { schema: () => z.array(z.unknown()) }

function createHooksSchema() {
  const handler = z.looseObject({ type: z.enum(['command', 'http', 'mcp_tool', 'prompt', 'agent']) })
  const group = z.looseObject({ matcher: z.optional(z.string()), hooks: z.array(handler) })
  return z.partialRecord(z.enum(Object.keys(HOOK_EVENTS)), z.array(group))
}

export const EXTENSION_SETTINGS = {
  /** Hooks by event */
  hooks: { schema: z.unknown, strictSchema: createHooksSchema, trust: 'required' },
  /** Disables hooks. Only managed settings can disable managed hooks */
  disableAllHooks: { schema: z.boolean, default: false, trust: 'required' },
  /** Disables the hooks of other files. Managed only */
  allowManagedHooksOnly: { schema: z.boolean, default: false, trust: 'required' },
  /** The only URLs that `http` hooks may post to. `*` is a wildcard */
  allowedHttpHookUrls: { schema: createStringList, trust: 'required' },
  /** The only variables that `http` hooks may put in a header */
  httpHookAllowedEnvVars: { schema: createStringList, trust: 'required' },

  /** By skill name: `on`, `name-only`, `user-invocable-only` or `off` */
  skillOverrides: {
    schema: () => z.record(z.string(), z.enum(['on', 'name-only', 'user-invocable-only', 'off'])),
    default: {},
    trust: 'required',
    evals: 'snapshot',
  },
  /** The skill listing's share of the context window */
  skillListingBudgetFraction: { schema: () => z.number().check(z.gt(0), z.lte(1)), trust: 'required' },
  /** The maximum length of a description in a listing */
  skillListingMaxDescChars: { schema: createPositiveInteger, default: 1536, trust: 'required' },
  /** Disables bundled skills */
  disableBundledSkills: { schema: z.boolean, default: false, trust: 'required', evals: 'snapshot' },
  /** Ignores every skill's `allowed-tools` */
  disableSkillAllowedTools: {
    schema: z.boolean,
    default: false,
    trust: 'guard',
    trustCondition: (disabled) => disabled === true,
  },
  /** Disables `!` commands, except in managed and bundled skills */
  disableSkillShellExecution: {
    schema: z.boolean,
    default: false,
    trust: 'guard',
    trustCondition: (disabled) => disabled === true,
  },
  /** Loads `skills`, `agents` or `mcp` only from plugins and managed sources. Managed only */
  strictPluginOnlyCustomization: { schema: () => z.union([z.boolean(), createStringList()]), trust: 'required' },

  /** Disables workflows */
  disableWorkflows: { schema: z.boolean, default: false, trust: 'required' },
  /** `false` disables workflows */
  enableWorkflows: { schema: z.boolean, default: true, trust: 'required' },
  /** Lets the word `ultracode` request a workflow */
  workflowKeywordTriggerEnabled: { schema: z.boolean, default: true, trust: 'required' },

  /** Approves every server in `.mcp.json` */
  enableAllProjectMcpServers: { schema: z.boolean, default: false, trust: 'required' },
  /** Approved servers in `.mcp.json` */
  enabledMcpjsonServers: { schema: createStringList, default: [], trust: 'required' },
  /** Rejected servers in `.mcp.json` */
  disabledMcpjsonServers: { schema: createStringList, default: [], trust: 'guard' },
  /** The only servers allowed, by `serverName`, `serverUrl` or `serverCommand` */
  allowedMcpServers: { ...MCP_POLICY, trust: 'required' },
  /** Blocked servers, in the same format */
  deniedMcpServers: { ...MCP_POLICY, trust: 'guard' },
  /** Ignores `allowedMcpServers` of other sources. Managed only */
  allowManagedMcpServersOnly: { schema: z.boolean, default: false, trust: 'required' },

  /** Enables or disables each `NAME@MARKETPLACE` */
  enabledPlugins: { ...defineLenientRecord(z.boolean), trust: 'required' },
  /** Marketplaces by name, each with a `source` */
  extraKnownMarketplaces: { schema: createRecord, trust: 'required' },
  /** The `options` of each plugin. User only */
  pluginConfigs: { schema: createRecord, trust: 'required' },
  /** The only marketplaces allowed. Managed only */
  strictKnownMarketplaces: { ...MARKETPLACE_POLICY, trust: 'required' },
  /** Blocked marketplaces. Managed only */
  blockedMarketplaces: { ...MARKETPLACE_POLICY, trust: 'required' },
  /** Forbids `--plugin-dir`. Managed only */
  disableSideloadFlags: { schema: z.boolean, default: false, trust: 'required' },
} satisfies SettingDefinitions
