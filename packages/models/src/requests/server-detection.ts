import type { IncomingHttpHeaders } from 'node:http'
import type { Conversation } from '@reins/runtime'
import type { Provider } from '../routing/providers.ts'
import { getRouter } from '../routing/router.ts'
import { getRoute } from '../routing/selection.ts'
import { getServerProfile, type ServerKind, type ServerProfile } from '../routing/server-profile.ts'
import type { ProviderError } from '../wire/provider-error.ts'
import type { Adjustment } from './compatibility.ts'
import type { RequestJob } from './job.ts'

export type ServerTarget = Pick<RequestJob, 'project' | 'provider' | 'route' | 'key' | 'signal'>

const OLLAMA_PORT = '11434'
/** Matches the start of Ollama's responses in the Chat Completions, Messages and Responses formats. */
const OLLAMA_SIGNATURE = /"system_fingerprint":"fp_ollama"|"id":"(msg_[\da-f]{24}|resp_(\d{4,6}|[A-Z2-7]{26}))"/

const OUT_OF_MEMORY = /requires more system memory|out of memory|(unable|failed) to allocate/i
const MIN_REDUCED_WINDOW = 8192

/** Other servers receive no query, since a gateway may log, bill or reject an unknown path. */
function guessKindFromSettings({ provider, key }: ServerTarget): ServerKind | undefined {
  if (provider.name === 'llamacpp') return 'llamacpp'
  if (provider.problem || isVendor(provider)) return undefined
  const { hostname, port } = new URL(provider.baseUrl)
  if (port === OLLAMA_PORT || /ollama/i.test(`${provider.name} ${hostname}`)) return 'ollama'
  // Ollama's documentation tells clients to use this placeholder.
  return [key?.value, key?.token].includes('ollama') ? 'ollama' : undefined
}

const isVendor = ({ baseUrl, preset }: Provider): boolean =>
  baseUrl === preset?.baseUrl && preset.keyVariables.length > 0

function guessKindFromResponse({ server }: IncomingHttpHeaders, firstChunk: string): ServerKind | undefined {
  if (server === 'llama.cpp') return 'llamacpp'
  return OLLAMA_SIGNATURE.test(firstChunk) ? 'ollama' : undefined
}

/** Fills in `profile` once, if the server may be of a kind that reports its limits. */
export async function detectServer(target: ServerTarget, profile: ServerProfile): Promise<void> {
  const kind = profile.queriedKind ? undefined : guessKindFromSettings(target)
  if (kind) await queryServer(target, profile, kind)
}

/** Detects the server from the start of a response. Throws `OllamaDetected` if the request must be sent again. */
export async function* detectServerFromResponse(
  target: ServerTarget,
  profile: ServerProfile,
  headers: IncomingHttpHeaders,
  chunks: AsyncIterable<string>,
): AsyncGenerator<string> {
  let isFirst = target.provider.api !== 'ollama' && !isVendor(target.provider)
  for await (const chunk of chunks) {
    const kind = isFirst && !profile.queriedKind && guessKindFromResponse(headers, chunk)
    if (kind) await queryServer(target, profile, kind)
    // A concurrent request may have detected Ollama since this one was sent.
    if (isFirst && profile.ollamaModel) throw new OllamaDetected()
    isFirst = false
    yield chunk
  }
}

/** The response is discarded, since Ollama may have truncated its prompt. */
export class OllamaDetected extends Error {}

/** Records the context window that `error` reveals. Returns an adjustment if the request may succeed with it. */
export function learnWindowFromError(
  error: ProviderError,
  { route }: ServerTarget,
  profile: ServerProfile,
): Adjustment | undefined {
  if (error.contextWindow) profile.maxContextWindow = error.contextWindow
  const contextWindow = Math.floor(route.contextWindow / 2)
  if (!profile.ollamaModel || !OUT_OF_MEMORY.test(error.excerpt) || contextWindow < MIN_REDUCED_WINDOW) return undefined
  const { maxContextWindow } = profile
  profile.maxContextWindow = contextWindow
  return {
    notice: `does not fit in memory with a context window of ${route.contextWindow} tokens, so it is halved.`,
    revert: () =>
      void (profile.maxContextWindow = Math.max(profile.maxContextWindow ?? 0, maxContextWindow ?? Infinity)),
  }
}

async function queryServer(target: ServerTarget, profile: ServerProfile, kind: ServerKind): Promise<void> {
  const { fetchServerProfile } = await import('./server-queries.ts')
  const reported = await fetchServerProfile(target, kind)
  // The first result is kept if concurrent requests both query Ollama, so that `num_ctx` does not change.
  if (reported && !profile.ollamaModel) Object.assign(profile, reported, { queriedKind: kind })
}

/** Runs before each step, so that compaction uses the server's context window. */
export async function detectServerForStep(
  conversation: Conversation,
  step: number,
  signal: AbortSignal,
): Promise<void> {
  const { project } = conversation
  const route = getRoute(conversation)
  const provider = getRouter(project).providers.get(route.provider)
  if (!provider || route.problem) return
  const profile = getServerProfile(conversation, route)
  const target = { project, provider, route, signal }
  // The user may have restarted llama.cpp with another context size since the last turn.
  if (step === 1 && profile.queriedKind === 'llamacpp') await queryServer(target, profile, 'llamacpp')
  else await detectServer(target, profile)
}
