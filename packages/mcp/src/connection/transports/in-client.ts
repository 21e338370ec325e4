import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import { getValueAtPath } from '@reins/compat/json'
import type { Client } from '@reins/runtime'
import { normalizeMessages } from './incoming.ts'

/** The transport to a server inside the Agent SDK client. Each message is sent as a control request. */
export class InClientTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void

  readonly #client: Client
  readonly #name: string
  readonly #closing = new AbortController()

  constructor(client: Client, name: string) {
    this.#client = client
    this.#name = name
  }

  async start(): Promise<void> {}

  async send(message: JSONRPCMessage): Promise<void> {
    const request = { subtype: 'mcp_message', server_name: this.#name, message }
    const response = await this.#client.request(request, this.#closing.signal)
    // The client answers a notification too, with a placeholder.
    if ('method' in message && 'id' in message) this.receive(getValueAtPath(response, ['mcp_response']))
  }

  receive(sent: unknown): void {
    for (const message of normalizeMessages(sent)) this.onmessage?.(message)
  }

  async close(): Promise<void> {
    this.#closing.abort()
    this.onclose?.()
  }
}
