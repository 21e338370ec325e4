import { isRecord, parseLooseJson } from '@reins/compat/json'
import type { Project } from '@reins/config'
import { LlmError } from '@reins/runtime/llm'
import type { Api, RequestOptions } from '../apis/api.ts'
import { resolveHelperKey } from '../keys/helper.ts'
import { type ApiKey, findApiKey } from '../routing/api-keys.ts'
import { maskApiKeys } from '../keys/masking.ts'
import type { Provider } from '../routing/providers.ts'
import { formatMissingKeyMessage } from '../routing/setup.ts'
import type { ProviderError } from '../wire/provider-error.ts'

export async function requireApiKey(
  project: Project,
  provider: Provider,
  signal: AbortSignal | undefined,
): Promise<ApiKey | undefined> {
  const key = findApiKey(project, provider)
  if (key) return resolveHelperKey(project, key, signal)
  if (provider.needsKey) throw new LlmError(formatMissingKeyMessage(project, provider), 'MISSING_CREDENTIAL')
  return undefined
}

export function buildUrl({ baseUrl }: Provider, path: string): URL {
  const { origin, username, password, pathname, searchParams } = new URL(baseUrl)
  const base = pathname.replace(/\/$/, '')
  // Users write the base URL both with and without the version segment.
  const version = /^\/v1\w*/.exec(path)?.[0]
  const url = new URL(origin + base + (version && base.endsWith(version) ? path.slice(version.length) : path))
  // Azure requires its `api-version` query parameter on every request.
  for (const [name, value] of searchParams) url.searchParams.append(name, value)
  return Object.assign(url, { username, password })
}

/** Returns the base URL of a local server's own endpoints, which are beside `/v1`. */
export const getServerRoot = ({ baseUrl }: Provider): string => baseUrl.replace(/\/v1(?=\/?\?|$)/, '')

export function buildHeaders(
  project: Project,
  provider: Provider,
  api: Api,
  key: ApiKey | undefined,
  request?: RequestOptions,
): Record<string, string | undefined> {
  const lines = provider.name === 'anthropic' ? (project.env['ANTHROPIC_CUSTOM_HEADERS'] ?? '').split('\n') : []
  const custom = lines
    .filter((line) => line.includes(':'))
    .map((line) => line.split(/:(.*)/, 2).map((part) => part.trim()))
  return {
    ...api.buildHeaders(key?.value, request),
    ...(key?.token && { authorization: `Bearer ${key.token}` }),
    ...Object.fromEntries(custom),
    ...provider.headers,
  }
}

export function parseExtraBody({ env }: Project, provider: Provider): object | undefined {
  const text = provider.name === 'anthropic' && env['CLAUDE_CODE_EXTRA_BODY']
  if (!text) return undefined
  const { value, issue } = parseLooseJson(text)
  if (!issue && isRecord(value)) return value
  throw new LlmError('CLAUDE_CODE_EXTRA_BODY must be a JSON object.', 'INVALID_REQUEST')
}

/**
 * Converts `error` to an `LlmError`. Servers quote a rejected API key, so the key is redacted even if it is too short
 * for masking.
 */
export function toRedactedLlmError(
  error: ProviderError,
  project: Project,
  provider: Provider,
  url: URL,
  key: ApiKey | undefined,
): LlmError {
  const sentSecrets = [key?.value, key?.token].flatMap((secret) => (secret && secret.length > 3 ? [secret] : []))
  const redact = (text: string): string =>
    maskApiKeys(
      project,
      sentSecrets.reduce((rest, secret) => rest.replaceAll(secret, '[key]'), text),
    )
  return error.toLlmError({ provider: provider.name, url, keySource: key?.source, redact })
}
