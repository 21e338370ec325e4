import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-client-connection'
import { getErrorMessage, UserError } from '@reins/base'
import type { LaunchOptions } from '@reins/config'
import { handleRpcCall } from './calls.ts'
import { WebSessionManager } from './session-manager.ts'
import { toRpcResult } from './harness/replies.ts'
import GuardedServer from './harness/server.ts'
import { broadcastEvents } from './events.ts'
import { RPC_CHANNEL } from './wire.ts'

export interface Config {
  launch: LaunchOptions
  openBrowser: boolean
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    webSessions: WebSessionManager
  }
}

export const name = 'reins-web'
export const inject = [
  'connection',
  'conversations',
  'loader',
  'models',
  'sessionPersistence',
  'sessions',
  'webServer',
  'workspaceRegistry',
]

export function apply(ctx: Context, { launch, openBrowser }: Config): void {
  const server = ctx.webServer
  if (!(server instanceof GuardedServer)) {
    throw new UserError('no-sign-in', 'Reins serves the web only through @reins/web/server, which has the sign-in.')
  }
  const sessionManager = new WebSessionManager(ctx, launch)
  ctx.provide('webSessions', sessionManager)
  broadcastEvents(ctx, sessionManager)
  ctx.connection.rpc.handle(
    RPC_CHANNEL,
    (call, payload) => toRpcResult(async () => (await handleRpcCall(sessionManager, call, payload)) ?? null),
    {
      authority: 'loopback',
    },
  )
  // The launcher reports a plugin entry that fails to load.
  ctx.loader.await().then(
    () => announceUrl(server, openBrowser),
    () => {},
  )
}

async function announceUrl({ host, port, signIn }: GuardedServer, openBrowser: boolean): Promise<void> {
  const formatUrl = (token: string): string => `http://${host}:${port}/?token=${token}`
  console.log(`Reins is at ${formatUrl(signIn.token)}`)
  if (!openBrowser) return
  try {
    const { default: open } = await import('open')
    await open(formatUrl(signIn.createSingleUseToken()))
  } catch (error) {
    console.error(`Could not open a browser (${getErrorMessage(error)}). Open the URL manually.`)
  }
}
