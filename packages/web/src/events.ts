import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-host-webserver'
import { WebSocketServer } from 'ws'
import type { WebSessionManager } from './session-manager.ts'
import type { WebSession } from './session.ts'
import { EVENTS_PATH, type ServerEvent } from './wire.ts'

const BATCH_MS = 40
/** Longer than a page reload. */
const IDLE_RELEASE_MS = 5000

/**
 * Broadcasts every change to all open pages, and releases idle conversations for the terminal once no page is
 * connected.
 */
export function broadcastEvents(ctx: Context, sessionManager: WebSessionManager): void {
  const server = new WebSocketServer({ noServer: true, maxPayload: 1024 })
  const changed = new Set<WebSession>()
  let batchTimer: NodeJS.Timeout | undefined
  let releaseTimer: NodeJS.Timeout | undefined

  const broadcast = (json: string): void => server.clients.forEach((page) => page.send(json))
  const flush = (): void => {
    batchTimer = undefined
    for (const session of changed) if (!session.signal.aborted) broadcast(serializeView(session))
    changed.clear()
  }
  const scheduleIdleRelease = (): void => {
    clearInterval(releaseTimer)
    if (server.clients.size > 0) return
    releaseTimer = setInterval(() => void sessionManager.releaseIdle().catch(ctx.logger.warn), IDLE_RELEASE_MS).unref()
  }

  sessionManager.on('event', (event) => broadcast(JSON.stringify(event)))
  sessionManager.on('changed', (session) => {
    if (server.clients.size === 0) return
    changed.add(session)
    batchTimer ??= setTimeout(flush, BATCH_MS)
  })
  ctx.effect(() =>
    ctx.webServer.registerUpgrade({
      path: EVENTS_PATH,
      handler: (request, socket, head) =>
        server.handleUpgrade(request, socket, head, (page) => {
          clearInterval(releaseTimer)
          page.on('error', () => page.terminate()).on('close', scheduleIdleRelease)
          for (const session of sessionManager.sessions) page.send(serializeView(session))
          if (sessionManager.openError)
            page.send(JSON.stringify({ type: 'problem', text: sessionManager.openError } satisfies ServerEvent))
        }),
    }),
  )
  ctx.effect(() => () => {
    clearTimeout(batchTimer)
    clearInterval(releaseTimer)
  })
}

/** Serializes a session's view with API keys masked, in case a command prints one. */
function serializeView({ view, conversation: { ctx, project } }: WebSession): string {
  const { models } = ctx
  return JSON.stringify({ type: 'view', view } satisfies ServerEvent, (key, value: unknown) =>
    typeof value === 'string' && key !== 'id' ? models.mask(project, value) : value,
  )
}
