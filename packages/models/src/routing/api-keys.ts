import { Credentials, type Project } from '@reins/config'
import * as z from 'zod/mini'
import { createVariableLookup, type Provider } from './providers.ts'

/** The credential for a provider. */
export interface ApiKey {
  /** Where the key came from, for display. */
  source: string
  /** Sent in the provider's API key header. */
  value?: string | undefined
  /** Sent as a bearer token. */
  token?: string | undefined
  /** The command that prints the key. */
  helper?: string
}

const StoredKey = z.object({ key: z.string(), origin: z.string() })

export const CREDENTIAL_STORE_SOURCE = 'the credential store'

/** Not cached, so that a changed key applies to the next request. */
export function findApiKey(project: Project, provider: Provider): ApiKey | undefined {
  const getVariable = createVariableLookup(project)
  const isAnthropic = provider.name === 'anthropic'
  const token = isAnthropic ? getVariable('ANTHROPIC_AUTH_TOKEN') : undefined
  const name = provider.keyVariables.find(getVariable)
  if (token) return { source: 'ANTHROPIC_AUTH_TOKEN', token, value: name && getVariable(name) }
  if (name) return { source: name, value: getVariable(name) }
  const helper = isAnthropic && project.settings.get('apiKeyHelper')
  if (helper) return { source: 'apiKeyHelper', helper }
  const stored = new Credentials(project.paths).get(`provider/${provider.name}`, StoredKey)
  // A stored key is bound to the origin that it was saved for, even if a project's settings later point this provider
  // name elsewhere.
  return stored && stored.origin === getUrlOrigin(provider)
    ? { source: CREDENTIAL_STORE_SOURCE, value: stored.key }
    : undefined
}

/** An undefined `key` deletes the stored one. */
export function storeApiKey({ paths }: Project, provider: Provider, key: string | undefined): Promise<void> {
  const entry = key === undefined ? undefined : { key, origin: getUrlOrigin(provider) }
  return new Credentials(paths).set(`provider/${provider.name}`, entry)
}

const getUrlOrigin = ({ baseUrl }: Provider): string => (URL.canParse(baseUrl) ? new URL(baseUrl).origin : '')
