import { normalizeModelId, toCanonicalModelId } from '@reins/compat/model-id'
import { type Effort, EFFORTS, type ModelLimits, type Project } from '@reins/config'
import { getModelCatalog } from '../catalog/catalog.ts'
import { findHostId, HOSTS, isProprietaryModel } from '../catalog/hosts.ts'
import { FAMILIES, type Family } from './presets.ts'
import type { Provider } from './providers.ts'

export interface ClaudeModel {
  /** Mythos behaves like Fable, but has no alias. */
  family: Family | 'mythos'
  /** Such as 4.5. */
  version: number
}

/**
 * Parses model IDs in the formats of Anthropic, cloud providers and gateways: `claude-3-7-sonnet`,
 * `anthropic/claude-opus-4.5`.
 */
export function parseClaudeModel(model: string): ClaudeModel | undefined {
  const id = model.toLowerCase().replaceAll('_', '-')
  if (!id.includes('claude-')) return undefined
  const family = [...FAMILIES, 'mythos' as const].find((name) => id.includes(name))
  const [, major = '5', minor = '0'] = /claude-(?:[a-z]+-)?(\d)(?:[-.](\d)(?!\d))?/.exec(id) ?? []
  return family && { family, version: Number(`${major}.${minor}`) }
}

export interface ModelCapabilities extends Required<ModelLimits> {
  /** The supported effort levels. If empty, no effort is sent. */
  efforts: readonly Effort[]
  /** Whether an item in the history can change the effort. */
  effortUpdates: boolean
  /** False if neither the catalog nor a family pattern has the model. */
  isKnown: boolean
}

const DEFAULT_CAPABILITIES: ModelCapabilities = {
  contextWindow: 128_000,
  maxOutputTokens: 16_384,
  images: true,
  editFormat: 'replace',
  efforts: EFFORTS.slice(0, 3),
  effortUpdates: false,
  isKnown: false,
}
/** The output limit of an open model on a server that the catalog does not list, which is often below its vendor's. */
const UNLISTED_HOST_OUTPUT_TOKENS = 32_000
const MILLION_TOKEN_LIMITS = { contextWindow: 1_000_000, maxOutputTokens: 32_000 }
const GPT_LIMITS = { contextWindow: 272_000, maxOutputTokens: 128_000, editFormat: 'patch' } as const
const THREE_EFFORT_LEVELS: Effort[] = ['low', 'high', 'max']

/** For normalized IDs that are newer than the catalog, or retired. The first match wins. */
const CAPABILITIES_BY_FAMILY: [RegExp, Partial<ModelCapabilities>][] = [
  [/deepseek-(v[4-9].*)?flash/, { ...MILLION_TOKEN_LIMITS, efforts: THREE_EFFORT_LEVELS }],
  [/deepseek-v[4-9]/, { ...MILLION_TOKEN_LIMITS, images: false, efforts: THREE_EFFORT_LEVELS }],
  [/deepseek/, { images: false, efforts: [] }],
  [/gpt-[5-9].*-chat/, { editFormat: 'patch', efforts: [] }],
  [/gpt-([6-9]|5-[6-9]\b)/, { ...GPT_LIMITS, efforts: EFFORTS }],
  [/gpt-5.*-pro/, { ...GPT_LIMITS, efforts: ['high'] }],
  [/gpt-5-[2-5]\b/, { ...GPT_LIMITS, efforts: EFFORTS.slice(0, 4) }],
  [/gpt-5/, GPT_LIMITS],
  [/gpt-4/, { efforts: [] }],
  [/^o[34]\b/, { contextWindow: 200_000, maxOutputTokens: 100_000 }],
  [/gemini-/, MILLION_TOKEN_LIMITS],
  [/kimi-k[3-9]|glm-([6-9]|5-[3-9]\b)/, { ...MILLION_TOKEN_LIMITS, efforts: THREE_EFFORT_LEVELS }],
  [/kimi-k2/, { contextWindow: 262_144, maxOutputTokens: 32_000, efforts: [] }],
]

/** Returns the capabilities of `model` at `provider`. The provider's model list and the settings override them. */
export function getModelCapabilities(project: Project, provider: Provider, model: string): ModelCapabilities {
  const id = normalizeModelId(model)
  const family = findFamilyCapabilities(model)
  const fallback = { ...DEFAULT_CAPABILITIES, ...family, isKnown: family !== undefined }
  const rows = getModelCatalog(project.paths).findRows(model)
  const ownId = findHostId(provider) ?? ''
  // A reseller's names without a version, such as `auto`, mean something else on another server.
  const otherIds = HOSTS.filter(({ isReseller }) => !isReseller || /\d/.test(id)).map((host) => host.id)
  for (const hostId of [ownId, ...otherIds]) {
    const entry = rows.map((row) => row[hostId]).find((candidate) => candidate?.contextWindow)
    if (!entry) continue
    const { contextWindow = fallback.contextWindow, maxOutputTokens = fallback.maxOutputTokens } = entry
    const isExact = hostId === ownId || isProprietaryModel(id)
    return {
      contextWindow,
      maxOutputTokens: isExact ? maxOutputTokens : Math.min(maxOutputTokens, UNLISTED_HOST_OUTPUT_TOKENS),
      images: entry.images ?? fallback.images,
      editFormat: entry.editFormat ?? 'replace',
      efforts: entry.efforts ?? fallback.efforts,
      effortUpdates: isExact && entry.effortUpdates === true,
      isKnown: true,
    }
  }
  return fallback
}

function findFamilyCapabilities(model: string): Partial<ModelCapabilities> | undefined {
  const { version } = parseClaudeModel(model) ?? {}
  if (version === undefined) {
    const id = toCanonicalModelId(model)
    return CAPABILITIES_BY_FAMILY.find(([pattern]) => pattern.test(id))?.[1]
  }
  return {
    contextWindow: version >= 4.7 ? 1_000_000 : 200_000,
    maxOutputTokens: version >= 4.6 ? 128_000 : version >= 3.7 ? 32_000 : 8192,
    efforts: version >= 4.7 ? EFFORTS : version >= 4.6 ? EFFORTS.filter((level) => level !== 'xhigh') : [],
    effortUpdates: version >= 5.5,
  }
}
