import type { PropsRuntime } from '@deepseek-ai/dsh-client-ui-slots'
import { type ReactNode, useEffect, useState } from 'react'
import { SETTINGS_TOPICS, type SettingsTopic } from '../src/wire.ts'
import { Cards } from './cards.tsx'
import { useServerClient } from './server-client.ts'

export function Settings({ useSessions }: PropsRuntime<'settings.section'>): ReactNode {
  const id = useSessions(({ current }) => current)
  return id ? <Topics id={id} /> : <p>Choose a workspace first, since settings depend on the project.</p>
}

function Topics({ id }: { id: string }): ReactNode {
  const client = useServerClient()
  // An object, so that selecting the open topic again returns to its first menu.
  const [request, setRequest] = useState<{ topic: SettingsTopic }>({ topic: 'providers' })
  useEffect(() => client.dispatch('settings', id, request), [client, id, request])
  return (
    <div className="reins-settings">
      <div role="tablist">
        {SETTINGS_TOPICS.map((topic) => (
          <button key={topic} role="tab" aria-selected={topic === request.topic} onClick={() => setRequest({ topic })}>
            {topic}
          </button>
        ))}
      </div>
      <Cards id={id} area="settings" />
    </div>
  )
}
