import type { Context } from '@deepseek-ai/cordis'
import type { ApiProxy, PromptContentPart, SessionSummary } from '@deepseek-ai/dsh-host-apiproxy'
import { SessionId } from '@deepseek-ai/dsh-session'
import { UserError } from '@reins/base'
import { type ContentBlock, type Conversation, maskPrompt } from '@reins/runtime'
import { createRpcHandler, mapResponse, rejectUnsupported } from './replies.ts'
import { withTitle } from './titles.ts'

type Methods = ApiProxy['sessions']

const MAX_SEARCH_RESULTS = 20

/**
 * Implements dsh's session methods on our conversations. Reading one does not open it, so it stays unlocked for the
 * terminal.
 */
export function createSessionMethods(ctx: Context, upstream: Methods): Methods {
  const { webSessions } = ctx
  let titles = new Map<string, string>()
  let directories = new Map<string, string | undefined>()

  const toListItems = (item: SessionSummary): SessionSummary[] => {
    const title = titles.get(item.sessionId)
    if (title !== undefined) return [{ ...item, projections: withTitle(item.projections, title) }]
    return webSessions.findSession(item.sessionId) ? [item] : []
  }

  return {
    attachment: (request) => upstream.attachment(request),
    models: rejectUnsupported,
    selectModel: rejectUnsupported,

    updateQueue(request) {
      const { payload } = request
      const conversation = webSessions.findSession(payload.sessionId)?.conversation
      const action = conversation ? maskPrompt(conversation, payload.action) : payload.action
      return upstream.updateQueue({ ...request, payload: { ...payload, action } })
    },

    async list(request) {
      await webSessions.initialize()
      return mapResponse(upstream.list(request), ({ items }) => {
        titles = webSessions.savedSessions.getTitles(items.flatMap(({ cwd }) => cwd ?? []))
        directories = new Map(items.map(({ sessionId, cwd }) => [sessionId, cwd]))
        return { items: items.flatMap(toListItems) }
      })
    },

    async history(request) {
      const { sessionId, beforeSeq } = request.payload
      const directory = directories.get(sessionId)
      if (directory && beforeSeq === undefined) await webSessions.updateImport(sessionId, directory)
      return mapResponse(upstream.history(request), (page) => {
        const title = webSessions.findSession(sessionId) ? undefined : titles.get(sessionId)
        return title && page.projections ? { ...page, projections: withTitle(page.projections, title) } : page
      })
    },

    search: createRpcHandler(({ query }) => {
      const found = [...titles].filter(([, title]) => title.toLowerCase().includes(query.toLowerCase()))
      const items = found.slice(0, MAX_SEARCH_RESULTS).map(([id, snippet]) => ({ sessionId: SessionId(id), snippet }))
      return { items, hasMore: found.length > MAX_SEARCH_RESULTS }
    }),

    create: createRpcHandler(async ({ workspaceId, cwd = webSessions.launchDirectory, sessionId }) => {
      const directory =
        workspaceId === undefined ? cwd : ctx.workspaceRegistry.list().find(({ id }) => id === workspaceId)?.path
      if (directory === undefined) throw new UserError('no-workspace', `Unknown workspace ${workspaceId}.`)
      return { sessionId: (await webSessions.openSession(directory, { id: sessionId })).conversation.agent.id }
    }),

    prompt: createRpcHandler(async ({ sessionId, content, mode }) => {
      const session = await webSessions.getSession(sessionId)
      const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n')
      session.send(text, await attachImages(content, session.conversation), mode)
      return { accepted: true as const }
    }),

    cancel: createRpcHandler(({ sessionId }) => {
      webSessions.findSession(sessionId)?.conversation.interrupt()
      return { accepted: true as const }
    }),

    rename: createRpcHandler(async ({ sessionId, title }) => {
      const { conversation } = await webSessions.getSession(sessionId)
      const accepted = ctx.sessionTitle.rename(conversation.agent.session, title)
      conversation.record.title = accepted.title
      return { title: accepted.title, seq: accepted.eventSeq }
    }),

    fork: createRpcHandler(async ({ sessionId, atSeq = Infinity }) => {
      const live = ctx.sessions.get(sessionId)
      if (live) await ctx.sessions.flush(live)
      const { events } = await ctx.sessionPersistence.inspect(sessionId)
      const forkAt = events.find(({ type, seq }) => type === 'turn/start' && seq > atSeq)?.seq
      const fork = await webSessions.openSession(await webSessions.savedSessions.getDirectory(sessionId), {
        resume: sessionId,
        fork: true,
        forkAt,
      })
      return { sessionId: fork.conversation.agent.id }
    }),
  }
}

function attachImages(content: PromptContentPart[], conversation: Conversation): Promise<ContentBlock[]> {
  const attach = (data: string, name = 'The pasted image'): Promise<ContentBlock> =>
    conversation.ctx.serial('reins/attach-image', conversation, Buffer.from(data, 'base64'), name)
  return Promise.all(content.filter((part) => part.type === 'image').map(({ data, name }) => attach(data, name)))
}
