import type { Conversation, Endpoint } from '@reins/runtime'
import { loadApi } from '../apis/api.ts'
import { resolveHelperKey } from '../keys/helper.ts'
import { findApiKey } from '../routing/api-keys.ts'
import { getRouter } from '../routing/router.ts'
import { buildHeaders } from './headers.ts'
import { createJob } from './create-job.ts'

export async function resolveEndpoint(
  conversation: Conversation,
  name: string,
  purpose: string,
  signal?: AbortSignal,
): Promise<Endpoint | undefined> {
  const { project } = conversation
  const router = getRouter(project)
  const provider = router.providers.get(name)
  const key = provider && !provider.problem && findApiKey(project, provider)
  if (!key) return undefined
  const headers = buildHeaders(
    project,
    provider,
    await loadApi(provider.api),
    await resolveHelperKey(project, key, signal),
  )
  const haiku = router.resolve('haiku')
  const model =
    haiku.provider === name ? haiku.model : (provider.preset?.defaults?.haiku ?? Object.keys(provider.models)[0])
  const definedHeaders = Object.entries(headers).flatMap(([header, value]) => (value ? [[header, value]] : []))
  if (model === undefined) return undefined
  const route = { ...haiku, provider: name, model, problem: undefined }
  const job = await createJob(conversation, route, { messages: [], purpose })
  return {
    baseUrl: provider.baseUrl,
    headers: Object.fromEntries(definedHeaders),
    model,
    recordUsage: (usage, ms) => job.onReply?.({ usage, ms, sentTokens: 0, isCounted: true, wasRewritten: false }),
  }
}
