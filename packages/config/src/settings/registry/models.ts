import * as z from 'zod/mini'
import { createStringList, defineEnum, defineLenientRecord, type SettingDefinitions } from './definition.ts'
import { createModelSettingsSchema, createProviderSchema, createRouteSchema, EFFORTS } from './model-schemas.ts'

export const MODEL_SETTINGS = {
  /** An alias, model ID or `provider/model`. A value with a slash requires trust */
  model: {
    schema: z.string,
    trust: 'exempt',
    trustCondition: (model) => typeof model === 'string' && !model.includes('/'),
  },
  /** The `provider/model` of each alias */
  routes: {
    ...defineLenientRecord(() => z.union([z.string(), createRouteSchema()])),
    trust: 'required',
    evals: 'snapshot',
  },
  /** Providers by name: API, URL, headers and models */
  providers: { ...defineLenientRecord(createProviderSchema), trust: 'required', evals: 'live' },
  /** The provider of a model name without a known prefix */
  defaultProvider: { schema: z.string, trust: 'required', evals: 'live' },
  /** A command that prints the Anthropic API key */
  apiKeyHelper: { schema: z.string, trust: 'required', evals: 'live' },
  /** Models to try during an outage */
  fallbackModel: { schema: () => z.union([z.string(), createStringList()]), trust: 'required' },
  /** The models that can be selected */
  availableModels: { schema: createStringList, trust: 'required' },
  /** Applies `availableModels` to the default model too */
  enforceAvailableModels: { schema: z.boolean, default: false, trust: 'required' },
  /** Reasoning effort */
  effortLevel: { ...defineEnum(EFFORTS), trust: 'exempt' },
  /** The highest reasoning effort. The lowest value in any file applies */
  maxEffortLevel: { ...defineEnum(EFFORTS), trust: 'exempt', evals: 'snapshot' },
  /** `effortLevel`, `maxEffortLevel` and `autoCompactWindow` by model ID */
  modelSettings: { ...defineLenientRecord(createModelSettingsSchema), trust: 'exempt', evals: 'snapshot' },
  /** The lifetime of Claude's prompt cache in the main conversation. By default, your pauses determine it */
  promptCacheTtl: { ...defineEnum(['5m', '1h']), trust: 'required' },
  /** The lifetime of Claude's prompt cache in subagents */
  subagentPromptCacheTtl: { ...defineEnum(['5m', '1h']), trust: 'required' },
  /** Enables thinking */
  alwaysThinkingEnabled: { schema: z.boolean, default: true, trust: 'exempt', evals: 'snapshot' },
  /** Requests summaries of thinking */
  showThinkingSummaries: { schema: z.boolean, default: false, trust: 'required' },
} satisfies SettingDefinitions
