import type { ConnectionHandle } from '@deepseek-ai/dsh-client-connection/client'
import type { ClientContext, SessionId } from '@deepseek-ai/dsh-client-runtime/client'
import type {} from '@deepseek-ai/dsh-client-ui-conversation/client'
import type {} from '@deepseek-ai/dsh-client-ui-layout/client'
import type {} from '@deepseek-ai/dsh-client-ui-settings/client'
import type {} from '@deepseek-ai/dsh-client-ui-sidebar/client'
import type { ReactNode } from 'react'
import { WELCOME_HASH } from '../src/wire.ts'
import { createCommandSource, createFileSource } from './completion.ts'
import { Dock, ModelSelector, ModeSelector } from './composer.tsx'
import { BrandMark, BrandName, ErrorBanner } from './frame.tsx'
import { ServerClient, ServerClientContext } from './server-client.ts'
import { Settings } from './settings.tsx'
import styles from './styles.css'
import { ToolCall } from './tool-call.tsx'

export const inject = ['connection', 'inputTriggers', 'sessions', 'slots', 'workspaces']

export function apply(ctx: ClientContext): void {
  const client = new ServerClient(ctx.get('connection') as ConnectionHandle, ({ from, to, draft }) => {
    // dsh may already have dropped a blank conversation that was closed.
    if ((ctx.sessions.list.getSnapshot().current ?? from) !== from) return
    if (draft) client.drafts.set(to, draft)
    const id = to as SessionId
    runWhenReady(
      ctx.sessions.list,
      ({ byId }) => id in byId,
      () => ctx.sessions.open(id),
    )
  })
  ctx.effect(() => client.connect())
  ctx.effect(() => ctx.inputTriggers.registerSource(createCommandSource(client)))
  ctx.effect(() => ctx.inputTriggers.registerSource(createFileSource(client)))
  ctx.effect(() => {
    const sheet = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: styles }))
    return () => sheet.remove()
  })
  registerSlots(ctx, client)

  if (location.hash !== WELCOME_HASH) return
  history.replaceState(null, '', '/')
  const { workspaces } = ctx
  const startInFirstWorkspace = (): void => workspaces.startSession(workspaces.list.getSnapshot().items[0]?.workspaceId)
  runWhenReady(workspaces.list, ({ baselinesReady }) => baselinesReady, startInFirstWorkspace)
}

function registerSlots({ slots }: ClientContext, client: ServerClient): void {
  const withClient =
    <Props extends object>(Component: (props: Props) => ReactNode) =>
    (props: Props): ReactNode => (
      <ServerClientContext.Provider value={client}>
        <Component {...props} />
      </ServerClientContext.Provider>
    )
  const id = 'reins'
  slots.inject('sidebar.brand.mark', () => slots.register({ name: 'sidebar.brand.mark' }, BrandMark))
  slots.inject('sidebar.brand.name', () => slots.register({ name: 'sidebar.brand.name' }, BrandName))
  slots.inject('conversation.hero.brand.mark', () =>
    slots.register({ name: 'conversation.hero.brand.mark' }, BrandMark),
  )
  slots.inject('shell.overlay', () => slots.register({ name: 'shell.overlay', id }, withClient(ErrorBanner)))
  slots.inject('conversation.input.dock', () =>
    slots.register({ name: 'conversation.input.dock', id, order: -1 }, withClient(Dock)),
  )
  slots.inject('conversation.input.plan', () =>
    slots.register({ name: 'conversation.input.plan' }, withClient(ModeSelector)),
  )
  slots.inject('conversation.input.model', () =>
    slots.register({ name: 'conversation.input.model' }, withClient(ModelSelector)),
  )
  slots.inject('conversation.chat.node', () =>
    slots.register({ name: 'conversation.chat.node', key: 'tool-call' }, withClient(ToolCall)),
  )
  slots.inject('settings.section', () =>
    slots.register({ name: 'settings.section', id, order: -1, label: 'Reins' }, withClient(Settings)),
  )
}

interface ObservableStore<State> {
  getSnapshot(): State
  subscribe(listener: () => void): () => void
}

/** Runs `callback` once, as soon as `isReady` holds for the store's state. */
function runWhenReady<State>(
  source: ObservableStore<State>,
  isReady: (state: State) => boolean,
  callback: () => void,
): void {
  const check = (): void => {
    if (!isReady(source.getSnapshot())) return
    unsubscribe()
    callback()
  }
  const unsubscribe = source.subscribe(check)
  check()
}
