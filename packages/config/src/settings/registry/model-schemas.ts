import * as z from 'zod/mini'
import { createPositiveInteger, createStringList } from './definition.ts'

export const API_KINDS = ['openai', 'openai-responses', 'anthropic', 'google'] as const
export type ApiKind = (typeof API_KINDS)[number]

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const
export type Effort = (typeof EFFORTS)[number]

export const EDIT_FORMATS = ['replace', 'patch'] as const
export type EditFormat = (typeof EDIT_FORMATS)[number]

/** US dollars per million tokens. */
export interface Price {
  input: number
  output: number
  cacheRead?: number
  cacheWrite?: number
}

export interface ModelLimits {
  contextWindow?: number
  maxOutputTokens?: number
  images?: boolean
  editFormat?: EditFormat
}

/** The settings that both a provider's model and a route accept. */
interface ModelOptions extends ModelLimits {
  /** How much of the end of each older reasoning text is sent back. Unset means all of it. */
  reasoningTailTokens?: number
}

/** One entry of `providers`. */
export interface ProviderEntry {
  api?: ApiKind
  baseUrl?: string
  apiKeyEnv?: string
  headers?: Record<string, string>
  models?: Record<string, ModelOptions & { price?: Price }>
}

/** One entry of `routes` in its object form. A string entry is short for `{ model }`. */
export interface RouteEntry extends ModelOptions {
  model: string
  effort?: Effort
  fallbacks?: string[]
}

export function createPriceSchema(): z.ZodMiniType<Price> {
  const usd = z.number().check(z.nonnegative())
  return z.object({ input: usd, output: usd, cacheRead: z.optional(usd), cacheWrite: z.optional(usd) })
}

function createLimitFields() {
  const tokenCount = z.optional(createPositiveInteger())
  return {
    contextWindow: tokenCount,
    maxOutputTokens: tokenCount,
    images: z.optional(z.boolean()),
    editFormat: z.optional(z.enum(EDIT_FORMATS)),
  }
}

const createOptionFields = () => ({ ...createLimitFields(), reasoningTailTokens: z.optional(createPositiveInteger()) })

export const createModelLimitsSchema = (): z.ZodMiniType<ModelLimits> => z.object(createLimitFields())

export function createProviderSchema(): z.ZodMiniType<ProviderEntry> {
  return z.partial(
    z.object({
      api: z.enum(API_KINDS),
      baseUrl: z.string(),
      apiKeyEnv: z.string(),
      headers: z.record(z.string(), z.string()),
      models: z.record(z.string(), z.object({ ...createOptionFields(), price: z.optional(createPriceSchema()) })),
    }),
  )
}

export function createRouteSchema(): z.ZodMiniType<RouteEntry> {
  return z.object({
    ...createOptionFields(),
    model: z.string(),
    effort: z.optional(z.enum(EFFORTS)),
    fallbacks: z.optional(createStringList()),
  })
}

export function createModelSettingsSchema(): z.ZodMiniType {
  const effort = z.enum(EFFORTS)
  const autoCompactWindow = z.union([z.number(), z.literal('auto')])
  return z.partial(z.looseObject({ effortLevel: effort, maxEffortLevel: effort, autoCompactWindow }))
}
