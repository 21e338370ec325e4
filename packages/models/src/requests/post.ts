import type { Conversation, ProviderPostRequest, Route } from '@reins/runtime'
import { LlmError } from '@reins/runtime/llm'
import { loadApi } from '../apis/api.ts'
import { requirePrice } from '../cost/budget.ts'
import { readResponseText, sendRequest } from '../wire/http.ts'
import { ProviderError } from '../wire/provider-error.ts'
import { createJob } from './create-job.ts'
import { buildHeaders, buildUrl, requireApiKey, toRedactedLlmError } from './headers.ts'

export async function postJson(
  conversation: Conversation,
  route: Route,
  request: ProviderPostRequest,
): Promise<unknown> {
  const { path, body, purpose, isMedia, signal } = request
  const job = await createJob(conversation, route, { messages: [], purpose })
  const { project, provider } = job
  requirePrice(project, route, isMedia)
  const key = await requireApiKey(project, provider, signal)
  const headers = buildHeaders(project, provider, await loadApi(provider.api), key)
  const call = { project, url: buildUrl(provider, path), headers, body: [Buffer.from(JSON.stringify(body))], signal }
  const startTime = performance.now()
  const response = await sendRequest(call)
  const text = await readResponseText(response, call, Infinity)
  const { statusCode: status = 500 } = response
  if (status >= 300)
    throw toRedactedLlmError(new ProviderError(status, text, response.headers), project, provider, call.url, key)
  const reply = parseReply(text, call.url)
  const { costUsd, ...tokens } = request.usageOf(reply)
  const usage = { ...tokens, ...(costUsd !== undefined && { costUsd }) }
  job.onReply?.({
    usage,
    ms: performance.now() - startTime,
    sentTokens: 0,
    isCounted: true,
    wasRewritten: false,
    isMedia,
  })
  return reply
}

function parseReply(text: string, { host }: URL): unknown {
  try {
    return JSON.parse(text)
  } catch {
    throw new LlmError(`${host} did not respond with JSON. Check the provider's "baseUrl".`, 'INVALID_RESPONSE')
  }
}
