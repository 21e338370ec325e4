import { type Environment, getErrorMessage } from '@reins/base'
import {
  type ApiKind,
  createProviderSchema,
  Credentials,
  type ModelLimits,
  type Project,
  type ProviderEntry,
  readEnv,
} from '@reins/config'
import { readListedModels } from './listed-models.ts'
import { parseOllamaHost } from './ollama-host.ts'
import { type Preset, PRESETS } from './presets.ts'
import { getEntrySetting } from './settings.ts'

export interface Provider {
  name: string
  /** `ollama` is never configured: it replaces the configured API in requests to a server that is detected as Ollama. */
  api: ApiKind | 'ollama'
  /** Without a trailing slash. */
  baseUrl: string
  keyVariables: string[]
  /** False for a gateway or a local server, which may accept requests without an API key. */
  needsKey: boolean
  headers: Record<string, string>
  /** Every known model of the provider, with its settings. */
  models: NonNullable<ProviderEntry['models']>
  /** The limits that the provider's model list reported. */
  listedLimits: Record<string, ModelLimits>
  preset: Preset | undefined
  /** Whether the user configured a base URL or an entry under `providers`. */
  isDeclared: boolean
  problem: string | undefined
}

const CLOUD_VARIABLES = ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY'] as const

/** Returns a lookup in the environment, falling back to `~/.reins/.env`. An empty value counts as unset. */
export function createVariableLookup(project: Project): (name: string) => string | undefined {
  let stored: Environment = {}
  try {
    stored = new Credentials(project.paths).readEnvFile()
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error) })
  }
  return (name) => project.env[name]?.trim() || stored[name]?.trim() || undefined
}

/** Returns every preset, followed by the user-defined providers. */
export function loadProviders(project: Project): Map<string, Provider> {
  const { settings } = project
  const declared = Object.keys(settings.get('providers') ?? {})
  const lists = readListedModels(project)
  const getVariable = createVariableLookup(project)
  const loadProvider = (name: string): Provider => {
    const setting = declared.includes(name) && getEntrySetting(settings, 'providers', name, createProviderSchema())
    const provider = createProvider(name, setting ? settings.get(setting) : undefined, getVariable)
    const models = { ...provider.models }
    const listed = lists[name] ?? {}
    for (const id of Object.keys(listed)) models[id] ??= {}
    if (setting !== undefined) return { ...provider, models, listedLimits: listed }
    return {
      ...provider,
      isDeclared: true,
      problem: `The setting "providers.${name}" is not valid. \`reins doctor\` shows why.`,
    }
  }
  return new Map([...PRESETS.keys(), ...declared].map((name) => [name, loadProvider(name)]))
}

export function createProvider(
  name: string,
  entry: ProviderEntry | undefined,
  getVariable: (name: string) => string | undefined,
): Provider {
  const preset = PRESETS.get(name)
  const configuredUrl = entry?.baseUrl ?? (preset && getVariable(preset.urlVariable))
  // OLLAMA_HOST is set for Ollama's own use, so it does not make Ollama the default provider.
  const defaultUrl = (name === 'ollama' && parseOllamaHost(getVariable('OLLAMA_HOST'))) || preset?.baseUrl
  const baseUrl = (configuredUrl ?? defaultUrl ?? '').trim().replace(/\/+$/, '')
  const keyVariables = entry?.apiKeyEnv ? [entry.apiKeyEnv] : (preset?.keyVariables ?? [])
  const isVendor = baseUrl === preset?.baseUrl
  // OPENAI_BASE_URL usually names a server that supports Chat Completions but not the Responses API.
  const defaultApi = name === 'openai' && !isVendor && !entry?.baseUrl ? 'openai' : preset?.api
  const cloud =
    name === 'anthropic' &&
    configuredUrl === undefined &&
    CLOUD_VARIABLES.find((flag) => readEnv({ [flag]: getVariable(flag) }, flag))
  const urlSource = preset && !entry?.baseUrl ? preset.urlVariable : `"providers.${name}.baseUrl"`
  const problems = [
    cloud && `Reins does not support ${cloud}. Point ANTHROPIC_BASE_URL at a gateway, or unset it.`,
    !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)) &&
      `${urlSource} must be a URL that starts with http:// or https://.`,
  ]
  return {
    name,
    api: entry?.api ?? defaultApi ?? 'openai',
    baseUrl,
    keyVariables,
    needsKey: Boolean(entry?.apiKeyEnv) || (isVendor && keyVariables.length > 0),
    headers: entry?.headers ?? {},
    models: entry?.models ?? {},
    listedLimits: {},
    preset,
    isDeclared: entry !== undefined || configuredUrl !== undefined || Boolean(cloud),
    problem: problems.find((problem) => problem !== false && problem !== undefined),
  }
}
