import type { ConnectionHandle } from '@deepseek-ai/dsh-client-connection/client'
import { createContext, useContext, useSyncExternalStore } from 'react'
import { type Calls, EVENTS_PATH, RPC_CHANNEL, type ServerEvent, type View } from '../src/wire.ts'

const RETRY_MS = 1000
const DISCONNECTED_MESSAGE = 'Cannot connect to Reins. If it was restarted, open the URL that it printed.'

type MovedEvent = Extract<ServerEvent, { type: 'moved' }>

/** The page's connection to Reins: the state of each open conversation, and RPC calls on them. */
export class ServerClient {
  readonly views = new Map<string, View>()
  /** Text to insert into the composer, by conversation ID. */
  readonly drafts = new Map<string, string>()
  errorMessage: string | undefined

  readonly #connection: ConnectionHandle
  readonly #onMove: (move: MovedEvent) => void
  readonly #listeners = new Set<() => void>()

  constructor(connection: ConnectionHandle, onMove: (move: MovedEvent) => void) {
    this.#connection = connection
    this.#onMove = onMove
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  /** Opens the event socket, and returns a function that stops listening. */
  connect(): () => void {
    const stopped = new AbortController()
    const openSocket = (): void => {
      const socket = new WebSocket(`ws://${location.host}${EVENTS_PATH}`)
      const { signal } = stopped
      const reconnect = (): void => {
        this.views.clear()
        this.setError(DISCONNECTED_MESSAGE)
        setTimeout(() => signal.aborted || openSocket(), RETRY_MS)
      }
      socket.addEventListener('open', () => this.setError(undefined), { signal })
      socket.addEventListener('message', ({ data }) => this.#onServerEvent(JSON.parse(data)), { signal })
      socket.addEventListener('close', reconnect, { signal })
    }
    openSocket()
    return () => stopped.abort()
  }

  async call<Name extends keyof Calls>(
    name: Name,
    id: string,
    request: Parameters<Calls[Name]>[0],
  ): Promise<ReturnType<Calls[Name]>> {
    const result = await this.#connection.rpc.call(RPC_CHANNEL, name, { id, ...request })
    if (!result.ok) throw new Error(result.error.message)
    return result.value as ReturnType<Calls[Name]>
  }

  /** Makes a call without waiting for it. Its effect arrives as a server event. */
  dispatch<Name extends keyof Calls>(name: Name, id: string, request: Parameters<Calls[Name]>[0]): void {
    this.call(name, id, request).catch((error: Error) => this.setError(error.message))
  }

  setError(errorMessage: string | undefined): void {
    this.errorMessage = errorMessage
    this.#listeners.forEach((listener) => listener())
  }

  #onServerEvent(event: ServerEvent): void {
    if (event.type === 'view') this.views.set(event.view.id, event.view)
    else if (event.type === 'closed') this.views.delete(event.id)
    else if (event.type === 'moved') this.#onMove(event)
    this.setError(event.type === 'problem' ? event.text : this.errorMessage)
  }
}

export const ServerClientContext = createContext<ServerClient | undefined>(undefined)

export function useServerClient(): ServerClient {
  const client = useContext(ServerClientContext)
  if (client) return client
  throw new Error('This component is outside the Reins plugin.')
}

export function useServerState<Value>(select: (client: ServerClient) => Value): Value {
  const client = useServerClient()
  return useSyncExternalStore(client.subscribe, () => select(client))
}

/** Returns undefined for a saved conversation that is displayed but not open. */
export const useView = (id: string): View | undefined => useServerState(({ views }) => views.get(id))
