import { stripControlCharacters, UserError } from '@reins/base'
import { getValueAtPath, isRecord, parseLooseJson } from '@reins/compat/json'
import type { ModelLimits, Project } from '@reins/config'
import { createPromptMessage } from '@reins/runtime'
import { loadApi } from '../apis/api.ts'
import type { ApiKey } from '../routing/api-keys.ts'
import { ModelClient } from '../requests/client.ts'
import { buildHeaders, buildUrl, requireApiKey, toRedactedLlmError } from '../requests/headers.ts'
import type { Provider } from '../routing/providers.ts'
import { readResponseText, sendRequest } from '../wire/http.ts'
import { ProviderError } from '../wire/provider-error.ts'

const MAX_LIST_LENGTH = 16 * 1024 * 1024

export interface ProbeOptions {
  project: Project
  provider: Provider
  /** An API key that is not stored yet. */
  key?: ApiKey | undefined
  signal?: AbortSignal | undefined
}

/** Fetches the provider's model list, with the limits that it reports. */
export async function fetchModels({
  project,
  provider,
  key: providedKey,
  signal,
}: ProbeOptions): Promise<Record<string, ModelLimits>> {
  if (provider.problem) throw new UserError('bad-provider', provider.problem)
  const api = await loadApi(provider.api)
  const key = providedKey ?? (await requireApiKey(project, provider, signal))
  const call = {
    project,
    url: buildUrl(provider, api.modelsPath),
    headers: buildHeaders(project, provider, api, key),
    signal,
  }
  const response = await sendRequest(call)
  const text = await readResponseText(response, call, MAX_LIST_LENGTH)
  const { value } = parseLooseJson(text)
  const list = getValueAtPath(value, ['data']) ?? getValueAtPath(value, ['models'])
  if (response.statusCode !== 200 || !Array.isArray(list)) {
    throw toRedactedLlmError(new ProviderError(response.statusCode ?? 500, text), project, provider, call.url, key)
  }
  return Object.fromEntries(
    list.filter(isRecord).flatMap((model) => {
      const id = model['id'] ?? model['name']
      const methods = model['supportedGenerationMethods']
      const isUsable =
        typeof id === 'string' &&
        id === stripControlCharacters(id) &&
        (!Array.isArray(methods) || methods.includes('generateContent'))
      return isUsable ? [[provider.api === 'google' ? id.replace(/^models\//, '') : id, parseLimits(model)]] : []
    }),
  )
}

/** Each vendor uses its own field names for the limits. */
function parseLimits(model: Record<string, unknown>): ModelLimits {
  const findPositiveInteger = (...paths: string[]): number | undefined =>
    paths
      .map((path) => getValueAtPath(model, path.split('.')))
      .find((value): value is number => Number.isSafeInteger(value) && Number(value) > 0)
  const output = findPositiveInteger('max_tokens', 'outputTokenLimit', 'top_provider.max_completion_tokens')
  const inputs = getValueAtPath(model, ['architecture', 'input_modalities'])
  const supportsImages = Array.isArray(inputs) ? inputs.includes('image') : model['supports_image_in']
  return {
    contextWindow: findPositiveInteger(
      'max_input_tokens',
      'inputTokenLimit',
      'context_length',
      'context_window',
      'max_model_len',
      'meta.n_ctx',
    ),
    // A listed output limit can equal the context window, and reserving it would leave no tokens for input.
    maxOutputTokens: output !== undefined && output < 16_384 ? output : undefined,
    images: typeof supportsImages === 'boolean' ? supportsImages : undefined,
  }
}

/** Sends a minimal real request, since many servers return the model list without validating the API key. */
export async function probeModel(probe: ProbeOptions, model: string): Promise<void> {
  const route = {
    provider: probe.provider.name,
    model,
    contextWindow: 8192,
    maxOutputTokens: 64,
    images: false,
    editFormat: 'replace' as const,
  }
  const messages = [createPromptMessage('Reply with "ok".', [])]
  for await (const chunk of new ModelClient().stream({
    ...probe,
    route,
    messages,
    isBrief: true,
    renderImage: () => Promise.reject(new Error('The test request contains no image.')),
  })) {
    if (chunk.type === 'finish') return
  }
}
