import type { Context } from '@deepseek-ai/cordis'
import { type ApiProxy, createApiProxy } from '@deepseek-ai/dsh-host-apiproxy'
import type {} from '../index.ts'
import { createRpcHandler, mapResponse, rejectAllMethods } from './replies.ts'
import { createSessionMethods } from './sessions.ts'
import { mirrorTitles } from './titles.ts'

export const name = 'reins-web-gateway'
export const inject = [
  'agents',
  'attachments',
  'webSessions',
  'directoryPicker',
  'llm',
  'sessionPersistence',
  'sessionTitle',
  'sessions',
  'tools',
  'userQuestions',
  'workspaceRegistry',
]

/**
 * Provides dsh's API, as its page expects it. By default it would start its own agents, without a project, lock or
 * permission checks. So every method that could start one is overridden or rejected; dsh keeps those that read logs and
 * manage workspaces.
 */
export function apply(ctx: Context): void {
  const { webSessions } = ctx
  const upstream = createApiProxy(ctx, {
    cwd: webSessions.launchDirectory,
    defaultModelSelection: () => ({ provider: 'reins', model: 'default' }),
  })
  const api: ApiProxy = {
    ...upstream,
    sessions: createSessionMethods(ctx, upstream.sessions),
    workspace: {
      ...upstream.workspace,
      async list(request) {
        await webSessions.initialize()
        await webSessions.savedSessions.indexSavedSessions()
        return upstream.workspace.list(request)
      },
    },
    settings: {
      ...upstream.settings,
      // The page would otherwise offer its theme file as "the configuration file".
      describe: (request) =>
        mapResponse(upstream.settings.describe(request), (found) => ({ ...found, hasDocument: false })),
    },
    events: { ...upstream.events, host: filterSavedSessionRemovals(ctx, upstream.events) },
    subagents: {
      ...rejectAllMethods(upstream.subagents),
      list: createRpcHandler(() => ({ entries: [], parentAvailable: false })),
    },
    agentPresets: rejectAllMethods(upstream.agentPresets),
    credentials: rejectAllMethods(upstream.credentials),
    goals: rejectAllMethods(upstream.goals),
    llm: rejectAllMethods(upstream.llm),
    skills: rejectAllMethods(upstream.skills),
  }
  ctx.provide('apiProxy', api)
  mirrorTitles(ctx)
}

/**
 * Filters out removal events for saved sessions. dsh never closes a session, so its page treats a closed one as
 * deleted, but ours can be reopened.
 */
function filterSavedSessionRemovals(ctx: Context, events: ApiProxy['events']): ApiProxy['events']['host'] {
  const saved = new Set<string>()
  ctx.on('session/disposed', ({ id, header, events: log }) => {
    if (header.origin !== 'subagent' && log.some(({ type }) => type === 'user/message')) saved.add(id)
  })
  return (request, signal) => {
    const frames = events.host(request, signal)
    return (async function* () {
      for await (const frame of frames) {
        const { payload } = frame
        if (payload.type !== 'host/session-removed' || !saved.has(payload.sessionId)) yield frame
      }
    })()
  }
}
