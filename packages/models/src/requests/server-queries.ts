import { getValueAtPath, isRecord, parseLooseJson } from '@reins/compat/json'
import { readEnv } from '@reins/config'
import { LlmError } from '@reins/runtime/llm'
import { loadApi } from '../apis/api.ts'
import { LOCAL_WINDOW } from '../routing/limits.ts'
import type { ServerKind, ServerProfile } from '../routing/server-profile.ts'
import { readResponseText, sendRequest } from '../wire/http.ts'
import { buildHeaders, buildUrl, getServerRoot, requireApiKey } from './headers.ts'
import type { ServerTarget } from './server-detection.ts'

const MAX_RESPONSE_LENGTH = 16 * 1024 * 1024
const QUERY_TIMEOUT_MS = 60_000
/** A smaller context size is Ollama's default or a Modelfile's for chat, and leaves an agent too few tokens. */
const MIN_ADOPTED_WINDOW = 16_384
/** Ollama's default of five minutes unloads the model, and its prompt cache, while the user reviews a change. */
const KEEP_ALIVE_MINUTES = 30

/**
 * Returns an empty profile if the server is not of this `kind`. Returns undefined if a later query may succeed, such as
 * when the server is down or lacks the model. The model request then reports the error.
 */
export async function fetchServerProfile(target: ServerTarget, kind: ServerKind): Promise<ServerProfile | undefined> {
  try {
    return await (kind === 'ollama' ? fetchOllamaProfile(target) : fetchLlamaCppProfile(target))
  } catch (error) {
    if (error instanceof LlmError) return undefined
    throw error
  }
}

async function fetchLlamaCppProfile(target: ServerTarget): Promise<ServerProfile> {
  const props = await fetchJson(target, `/props?model=${encodeURIComponent(target.route.model)}`)
  const contextWindow = parseTokenLimit(getValueAtPath(props, ['default_generation_settings', 'n_ctx']))
  const images = getValueAtPath(props, ['modalities', 'vision'])
  return {
    defaultContextWindow: contextWindow,
    maxContextWindow: contextWindow,
    images: typeof images === 'boolean' ? images : undefined,
  }
}

async function fetchOllamaProfile(target: ServerTarget): Promise<ServerProfile | undefined> {
  const { project, provider, route } = target
  const shown = await fetchJson(target, '/api/show', { model: route.model })
  if (!isRecord(shown)) return {}
  const { error, model_info: modelInfo, capabilities, parameters } = shown
  if (typeof error === 'string' && /model.*not found/.test(error)) return undefined
  if (!isRecord(modelInfo) && !Array.isArray(capabilities)) return {}

  const maxContextWindow = parseTokenLimit(
    Object.entries(modelInfo ?? {}).find(([name]) => /^[^.]+\.context_length$/.test(name))?.[1],
  )
  const isCloud =
    Boolean(shown['remote_host']) || /[:-]cloud$/.test(route.model) || new URL(provider.baseUrl).host === 'ollama.com'
  const loaded = isCloud ? undefined : await fetchLoadedModel(target)
  const serverWindow = [
    shown['serving_context_length'],
    Number(/^num_ctx\s+(\d+)/m.exec(String(parameters))?.[1]),
    getValueAtPath(loaded, ['context_length']),
  ]
    .map(parseTokenLimit)
    .find((tokenCount = 0) => tokenCount >= MIN_ADOPTED_WINDOW)
  const expiresInMs = Date.parse(String(getValueAtPath(loaded, ['expires_at']))) - Date.now()
  const hasOwnKeepAlive = readEnv(project.env, 'OLLAMA_KEEP_ALIVE') || expiresInMs > KEEP_ALIVE_MINUTES * 60_000
  return {
    defaultContextWindow: (isCloud ? maxContextWindow : serverWindow) ?? LOCAL_WINDOW,
    maxContextWindow,
    images: Array.isArray(capabilities) ? capabilities.includes('vision') : undefined,
    ollamaModel: {
      thinkValues: listThinkValues(shown),
      keepAlive: hasOwnKeepAlive ? undefined : `${KEEP_ALIVE_MINUTES}m`,
    },
  }
}

async function fetchLoadedModel(target: ServerTarget): Promise<unknown> {
  const models = getValueAtPath(await fetchJson(target, '/api/ps'), ['models'])
  const names = [target.route.model, `${target.route.model}:latest`]
  return Array.isArray(models) ? models.filter(isRecord).find(({ name }) => names.includes(String(name))) : undefined
}

function listThinkValues(shown: Record<string, unknown>): unknown[] {
  const values = getValueAtPath(shown, ['thinking', 'values'])
  if (Array.isArray(values)) return values
  // Older servers report only the capability. On those, only gpt-oss has levels, and it cannot disable thinking.
  const { capabilities } = shown
  if (!Array.isArray(capabilities) || !capabilities.includes('thinking')) return []
  const family = String(getValueAtPath(shown, ['details', 'family']))
  return /^gpt-?oss$/.test(family) ? ['low', 'medium', 'high'] : [false, true]
}

/** Returns undefined if the response is not JSON. Throws for a status that may be transient. */
async function fetchJson(target: ServerTarget, path: string, body?: object): Promise<unknown> {
  const { project, provider, signal } = target
  const key = target.key ?? (await requireApiKey(project, provider, signal))
  const call = {
    project,
    url: buildUrl({ ...provider, baseUrl: getServerRoot(provider) }, path),
    headers: buildHeaders(project, provider, await loadApi('ollama'), key),
    ...(body && { body: [Buffer.from(JSON.stringify(body))] }),
    signal: AbortSignal.any([AbortSignal.timeout(QUERY_TIMEOUT_MS), ...(signal ? [signal] : [])]),
  }
  const response = await sendRequest(call)
  const text = await readResponseText(response, call, MAX_RESPONSE_LENGTH)
  const { statusCode: status = 500 } = response
  if (status >= 500 || status === 429) throw new LlmError(`${path} returned ${status}.`, 'SERVER')
  return parseLooseJson(text).value
}

const parseTokenLimit = (value: unknown): number | undefined =>
  Number.isSafeInteger(value) && Number(value) > 0 ? Number(value) : undefined
