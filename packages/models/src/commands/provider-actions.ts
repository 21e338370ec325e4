import { formatCount, getErrorMessage, type JsonEdit, UserError } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { API_KINDS, createProviderSchema, editSettings, type Project, type ProviderEntry } from '@reins/config'
import type { CommandResult } from '@reins/runtime'
import { CREDENTIAL_STORE_SOURCE, findApiKey, storeApiKey } from '../routing/api-keys.ts'
import { saveListedModels } from '../routing/listed-models.ts'
import { PRESETS } from '../routing/presets.ts'
import { createProvider, createVariableLookup, type Provider } from '../routing/providers.ts'
import { formatRouteName, getRouter } from '../routing/router.ts'
import { fetchModels } from './probe.ts'

export interface NewProvider {
  name: string
  api?: string | undefined
  baseUrl?: string | undefined
  apiKeyEnv?: string | undefined
  model?: string | undefined
}

export function getProvider(project: Project, name: string): Provider {
  const { providers } = getRouter(project)
  const provider = providers.get(name)
  if (provider) return provider
  throw new UserError(
    'no-provider',
    `Unknown provider "${name}". Available providers: ${[...providers.keys()].join(', ')}.`,
  )
}

export function describeApiKeySource(project: Project, provider: Provider): string {
  try {
    return (
      findApiKey(project, provider)?.source ?? (provider.needsKey ? `none: set ${provider.keyVariables[0]}` : 'none')
    )
  } catch (error) {
    return getErrorMessage(error)
  }
}

/** Returns `baseUrl` without credentials or query string, either of which may be secret. */
export function getRedactedUrl({ baseUrl }: Provider): string {
  return baseUrl.replace(/(?<=\/\/)[^/]*@|\?.*/g, '')
}

export function listProviders(project: Project): Extract<CommandResult, { kind: 'table' }> {
  const router = getRouter(project)
  const providers = [...router.providers.values()]
  const rows = providers
    .filter((provider) => router.isConfigured(provider))
    .map((provider) => [
      provider.name === router.defaultProvider ? `${provider.name} (default)` : provider.name,
      provider.api,
      provider.problem ?? getRedactedUrl(provider),
      describeApiKeySource(project, provider),
    ])
  const others = providers
    .filter((provider) => !router.isConfigured(provider))
    .map(({ name, keyVariables: [variable] }) => (variable ? `${name} (${variable})` : name))
  const footer =
    others.length > 0
      ? `Not set up: ${others.join(', ')}.\nAdd one, or your own, with \`reins provider add NAME\`.`
      : undefined
  return { kind: 'table', title: 'Providers', columns: ['Provider', 'API', 'Base URL', 'API key'], rows, footer }
}

/** Validates the input and returns the resulting provider and settings entry. Saves nothing. */
export function planProvider(
  project: Project,
  { name, api, baseUrl, apiKeyEnv }: NewProvider,
): { provider: Provider; entry: ProviderEntry } {
  if (!/^[a-z\d][\w-]*$/i.test(name))
    throw new UserError('bad-provider', `"${name}" is not a valid provider name. Use letters, digits and dashes.`)
  const kind = API_KINDS.find((known) => known === api)
  if (api !== undefined && !kind)
    throw new UserError('bad-provider', `"${api}" is not a supported API. Use ${API_KINDS.join(', ')}.`)
  if (!getRouter(project).providers.has(name) && !baseUrl) {
    throw new UserError(
      'bad-provider',
      `"${name}" requires --base-url. The presets are: ${[...PRESETS.keys()].join(', ')}.`,
    )
  }
  if (apiKeyEnv !== undefined && !/^[A-Z_][A-Z\d_]*$/i.test(apiKeyEnv)) {
    throw new UserError('bad-provider', '--key-env takes the name of an environment variable, not the API key itself.')
  }
  const entry: ProviderEntry = {
    ...(kind && { api: kind }),
    ...(baseUrl && { baseUrl }),
    ...(apiKeyEnv && { apiKeyEnv }),
  }
  const declared = createProviderSchema().safeParse(project.settings.get('providers')?.[name]).data
  const provider = createProvider(name, { ...declared, ...entry }, createVariableLookup(project))
  if (provider.problem) throw new UserError('bad-provider', provider.problem)
  return { provider, entry }
}

export async function addProvider(project: Project, requested: NewProvider, key?: string): Promise<string> {
  const { provider, entry } = planProvider(project, requested)
  const { name, model } = requested
  const secret = key === undefined ? undefined : validateApiKey(key)
  await preserveDefaultProvider(project, async () => {
    if (secret) await storeApiKey(project, provider, secret)
    await editSettings(project, 'user', (data) => {
      const missing = [['providers', name], ...(model ? [['providers', name, 'models', model]] : [])].filter(
        (path) => !getValueAtPath(data, path),
      )
      return [
        ...missing.map((path): JsonEdit => [path, {}]),
        ...Object.entries(entry).map(([field, value]): JsonEdit => [['providers', name, field], value]),
      ]
    })
  })
  return `Added ${name} at ${getRedactedUrl(provider)}. API key: ${describeApiKeySource(project, provider)}.`
}

export async function changeApiKey(project: Project, name: string, key: string): Promise<string> {
  const provider = getProvider(project, name)
  if (provider.problem) throw new UserError('bad-provider', provider.problem)
  await preserveDefaultProvider(project, () => storeApiKey(project, provider, validateApiKey(key)))
  return formatKeySavedMessage(project, provider)
}

export function formatKeySavedMessage(project: Project, provider: Provider): string {
  const source = describeApiKeySource(project, provider)
  return `Saved the API key for ${provider.name}.${source === CREDENTIAL_STORE_SOURCE ? '' : ` ${source} is set too, and is used until you remove it.`}`
}

export function validateApiKey(key: string): string {
  if (/^[\x21-\x7E]+$/.test(key.trim())) return key.trim()
  throw new UserError(
    'bad-key',
    'Invalid API key: it is empty, or contains spaces or characters other than printable ASCII. Paste only the key.',
  )
}

/**
 * Runs `change` and preserves the default provider. The default is the first configured provider, so a new one could
 * otherwise replace it.
 */
async function preserveDefaultProvider(project: Project, change: () => Promise<void>): Promise<void> {
  const before = getRouter(project)
  const provider = before.providers.get(before.defaultProvider)
  const previousDefault = provider && before.isConfigured(provider) ? provider.name : undefined
  await change()
  project.reload()
  if (previousDefault && getRouter(project).defaultProvider !== previousDefault)
    await editSettings(project, 'user', () => [[['defaultProvider'], previousDefault]])
}

export async function removeProvider(project: Project, name: string): Promise<string> {
  await storeApiKey(project, getProvider(project, name), undefined)
  await editSettings(project, 'user', (data) => {
    const paths = [
      getValueAtPath(data, ['providers', name]) !== undefined && ['providers', name],
      data['defaultProvider'] === name && ['defaultProvider'],
      String(data['model']).startsWith(`${name}/`) && ['model'],
    ]
    return paths.flatMap((path): JsonEdit[] => (path ? [[path, undefined]] : []))
  })
  const router = getRouter(project)
  const remaining = router.providers.get(name)
  if (remaining && router.isConfigured(remaining))
    return `Removed what Reins had saved for ${name}. The environment or another settings file still sets it up.`
  const orphans = [...router.entries].filter(([, entry]) => entry?.model.startsWith(`${name}/`)).map(([alias]) => alias)
  return `Removed ${name} and its API key.${orphans.length > 0 ? ` These routes still name it: ${orphans.join(', ')}.` : ''}`
}

/** Without `name`, refreshes every configured provider and the model catalog. */
export async function refreshModels(
  project: Project,
  name: string | undefined,
  signal?: AbortSignal,
): Promise<{ text: string; isError: boolean }> {
  const router = getRouter(project)
  const providers = name
    ? [getProvider(project, name)]
    : [...router.providers.values()].filter((other) => router.isConfigured(other))
  let isError = false
  const lines = await Promise.all(
    providers.map(async (provider) => {
      try {
        const models = await fetchModels({ project, provider, signal })
        await saveListedModels(project, provider.name, models)
        return `${provider.name} has ${formatCount(Object.keys(models).length, 'model')}.`
      } catch (error) {
        isError = true
        return getErrorMessage(error)
      }
    }),
  )
  if (providers.length === 0) lines.push('No provider is set up.')
  try {
    if (!name) lines.push(await (await import('../catalog/refresh.ts')).refreshCatalog(project, signal))
  } catch (error) {
    // A network that reaches only the user's own providers is not an error.
    isError ||= providers.length === 0
    lines.push(getErrorMessage(error))
  }
  return { text: lines.join('\n'), isError }
}

/** `choice` is `provider` or `provider/model`. */
export async function setDefaultProvider(project: Project, choice: string): Promise<string> {
  const [name = '', ...rest] = choice.split('/')
  getProvider(project, name)
  await editSettings(project, 'user', (data) => {
    const model = rest.join('/') ? choice : String(data['model']).includes('/') ? undefined : data['model']
    return [
      [['defaultProvider'], name],
      [['model'], model],
    ]
  })
  const route = getRouter(project).resolve(undefined)
  return `The default provider is now ${name}. ${route.problem ?? `New conversations here start on ${formatRouteName(route)}.`}`
}
