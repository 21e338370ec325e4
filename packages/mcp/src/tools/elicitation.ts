import type { ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client'
import { stripControlCharacters, UserError } from '@reins/base'
import { withApprovalLock } from '@reins/permissions'
import type { Conversation, HookOutcome } from '@reins/runtime'
import * as z from 'zod/mini'
import type { McpServer } from '../connection/server.ts'
import { getRunningCalls } from './call.ts'

const ElicitationAnswer = z.object({
  action: z.enum(['accept', 'decline', 'cancel']),
  content: z.nullish(z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]))),
})

const UrlElicitationError = z.object({
  code: z.literal(-32_042),
  data: z.object({
    elicitations: z.array(
      z.object({ mode: z.literal('url'), elicitationId: z.string(), url: z.url(), message: z.string() }),
    ),
  }),
})

/** A call can fail with URLs that the user must visit first. Offers them, and returns the error for the model. */
export async function handleUrlElicitations(
  server: McpServer,
  conversation: Conversation,
  error: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const pages = UrlElicitationError.safeParse(error instanceof Error && error.cause).data?.data.elicitations
  if (!pages?.length) return error
  const requirement = `The MCP server ${server.name} needs the user to visit a web page first`
  for (const page of pages) {
    const { action } = await resolveElicitation(server.name, conversation, page, signal)
    if (action === 'accept') continue
    if (action === 'cancel') conversation.main.notify('warning', stripControlCharacters(`${requirement}: ${page.url}`))
    return new UserError('needs-page', `${requirement}, and the user has not agreed to.`)
  }
  return new UserError('needs-page', `${requirement}, and they are there now. Call it again once they have finished.`)
}

/** Routes an elicitation to the conversation whose call the server is handling, or else to `fallback`. */
export async function handleElicitation(
  server: McpServer,
  fallback: Conversation | undefined,
  params: ElicitRequestParams,
  requestSignal: AbortSignal,
): Promise<ElicitResult> {
  const calls = [...getRunningCalls(server)]
  const call = calls.findLast(({ conversation }) => conversation) ?? calls.at(-1)
  const conversation = call?.conversation ?? fallback
  if (!conversation) return { action: 'cancel' }
  const signal = AbortSignal.any([requestSignal, ...(call ? [call.signal] : [])])
  const answer = resolveElicitation(server.name, conversation, params, signal).catch((error: unknown): ElicitResult => {
    if (!signal.aborted) throw error
    return { action: 'cancel' }
  })
  for (const { waitFor } of calls) waitFor(answer)
  return answer
}

async function resolveElicitation(
  name: string,
  conversation: Conversation,
  params: ElicitRequestParams,
  signal: AbortSignal,
): Promise<ElicitResult> {
  const isUrl = params.mode === 'url'
  const commonFields = {
    mcp_server_name: name,
    mode: params.mode ?? 'form',
    elicitation_id: isUrl ? params.elicitationId : undefined,
  }
  const question = {
    ...commonFields,
    message: params.message,
    ...(isUrl ? { url: params.url } : { requested_schema: params.requestedSchema }),
  }
  const ask = async (): Promise<ElicitResult> => {
    const { host, client } = conversation
    if (host?.ask) {
      const { askUser } = await import('./forms.ts')
      return withApprovalLock({ conversation, signal }, () => askUser(name, conversation, params, signal))
    }
    return parseAnswer(await client?.request({ subtype: 'elicitation', ...question }, signal)) ?? { action: 'cancel' }
  }
  const answer =
    getHookAnswer(await conversation.hooks.fire({ name: 'Elicitation', input: question, signal })) ?? (await ask())
  const revised = getHookAnswer(
    await conversation.hooks.fire({ name: 'ElicitationResult', input: { ...commonFields, ...answer }, signal }),
  )
  return revised?.action === 'accept' ? { ...answer, ...revised } : (revised ?? answer)
}

/** A decline or cancel from one hook takes precedence over an accept from another. */
function getHookAnswer({ blocked, specific }: HookOutcome): ElicitResult | undefined {
  if (blocked !== undefined) return { action: 'decline' }
  const answers = specific.flatMap((output) => parseAnswer(output) ?? [])
  return answers.find(({ action }) => action !== 'accept') ?? answers.at(-1)
}

function parseAnswer(value: unknown): ElicitResult | undefined {
  const { action, content } = ElicitationAnswer.safeParse(value).data ?? {}
  return action && { action, ...(action === 'accept' && content && { content }) }
}
