import type { PropsRuntime } from '@deepseek-ai/dsh-client-ui-slots'
import { type ReactNode, useEffect } from 'react'
import type { Menu } from '../src/wire.ts'
import { Cards } from './cards.tsx'
import { useServerClient, useServerState, useView } from './server-client.ts'

/** The area above the composer. */
export function Dock({ sessionId, inputActions }: PropsRuntime<'conversation.input.dock'>): ReactNode {
  const client = useServerClient()
  const { drafts } = client
  const view = useView(sessionId)
  const draft = useServerState(() => drafts.get(sessionId))
  useEffect(() => {
    if (draft !== undefined && drafts.delete(sessionId)) inputActions.setDraft(draft)
  }, [draft, drafts, sessionId, inputActions])
  return (
    <div className="reins-dock">
      <Cards id={sessionId} area="chat" />
      {view?.isCommandRunning && (
        <button className="reins-chip" onClick={() => client.dispatch('interrupt', sessionId, {})}>
          Stop the running command
        </button>
      )}
    </div>
  )
}

export function ModeSelector({ sessionId }: { sessionId: string }): ReactNode {
  const client = useServerClient()
  const view = useView(sessionId)
  // Any RPC call opens a saved conversation, whose modes then arrive as a server event.
  const openConversation = (): void => client.dispatch('commands', sessionId, {})
  if (!view)
    return (
      <button className="reins-chip" onClick={openConversation}>
        Mode
      </button>
    )
  return (
    <select
      className="reins-chip"
      aria-label="Permission mode"
      value={view.mode}
      onChange={({ target }) => client.dispatch('setMode', sessionId, { mode: target.value })}
    >
      {view.modes.map(({ mode, name }) => (
        <option key={mode} value={mode}>
          {name}
        </option>
      ))}
    </select>
  )
}

export function ModelSelector({ sessionId }: { sessionId: string }): ReactNode {
  const client = useServerClient()
  const view = useView(sessionId)
  const renderChip = (text: string, name: Menu, title: string): ReactNode => (
    <button className="reins-chip" title={title} onClick={() => client.dispatch('menu', sessionId, { name })}>
      {text}
    </button>
  )
  const cost = view?.costUsd ? ` · $${view.costUsd.toFixed(2)}` : ''
  return (
    <>
      {!!view?.jobs.length && renderChip(`${view.jobs.length} running`, 'tasks', view.jobs.join('\n'))}
      {!!view?.contextUsageRatio &&
        renderChip(`${Math.ceil(view.contextUsageRatio * 100)}%${cost}`, 'cost', 'Context usage and cost')}
      {renderChip(view?.model ?? 'Model', 'model', 'Switch model')}
    </>
  )
}
