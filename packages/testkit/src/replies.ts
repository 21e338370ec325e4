export type ReplyBlock =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'redacted_thinking'; data: string }
  | { type: 'tool_use'; id?: string; name: string; input: unknown }

export interface MessageReply {
  content: ReplyBlock[]
  stopReason?: string
  usage?: Record<string, number>
  /** Drops the connection, or stalls it, during the first content block. */
  fault?: 'drop' | 'stall'
  /** Streams text one line at a time, with this delay between lines. */
  lineDelayMs?: number
}

export interface HttpError {
  error: { status: number; type: string; message: string; headers: Record<string, string> }
}

export type Reply = MessageReply | HttpError

export const mockText = (text: string): MessageReply => ({ content: [{ type: 'text', text }] })

export const mockToolCall = (name: string, input: unknown = {}): MessageReply => mockToolCalls([name, input])

export const mockToolCalls = (...pairs: [name: string, input: unknown][]): MessageReply => ({
  content: pairs.map(([name, input]) => ({ type: 'tool_use', name, input })),
})

export const mockBashCall = (command: string): MessageReply => mockToolCall('Bash', { command })

export const mockHttpError = (status: number, type: string, message: string, headers = {}): HttpError => ({
  error: { status, type, message, headers },
})
