import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import { UserError } from '@reins/base'
import { WebSocket, type WebSocketInit } from 'undici'
import { parseMessages } from './incoming.ts'

/** Replaces the SDK's transport, which sends no headers and so no token. */
export class WebSocketTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void

  readonly #createSocket: () => WebSocket
  #socket: WebSocket | undefined

  constructor(url: URL, init: WebSocketInit) {
    this.#createSocket = () => new WebSocket(url, { ...init, protocols: ['mcp'] })
  }

  start(): Promise<void> {
    const socket = (this.#socket = this.#createSocket())
    socket.addEventListener('close', () => this.onclose?.())
    socket.addEventListener('message', ({ data }) => {
      for (const message of parseMessages(String(data))) this.onmessage?.(message)
    })
    return new Promise((resolve, reject) => {
      socket.addEventListener('open', () => resolve())
      socket.addEventListener('error', () => reject(new UserError('unreachable', 'The WebSocket could not be opened.')))
    })
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket?.send(JSON.stringify(message))
  }

  async close(): Promise<void> {
    this.#socket?.close()
    this.onclose?.()
  }
}
