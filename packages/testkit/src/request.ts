import type { IncomingHttpHeaders } from 'node:http'

export interface WireBlock {
  type: string
  text?: string
  content?: Content
  is_error?: boolean
  [field: string]: unknown
}

type Content = string | WireBlock[] | undefined

export interface RequestBody {
  model: string
  system?: Content
  messages: { role: string; content: Content }[]
  tools?: { name: string }[]
  [field: string]: unknown
}

export interface RecordedToolResult {
  text: string
  isError: boolean
  blocks: WireBlock[]
}

const toWireBlocks = (content: Content): WireBlock[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])

const extractWireText = (content: Content): string =>
  toWireBlocks(content)
    .map((block) => (block.type === 'tool_result' ? extractWireText(block.content) : (block.text ?? '')))
    .join('\n')

/** A recorded model request, with accessors for assertions. */
export class ModelRequest {
  readonly body: RequestBody
  readonly headers: IncomingHttpHeaders
  readonly bytes: number
  readonly receivedAtMs: number = performance.now()

  constructor(raw: Buffer, headers: IncomingHttpHeaders) {
    this.body = JSON.parse(raw.toString())
    this.headers = headers
    this.bytes = raw.length
  }

  get model(): string {
    return this.body.model
  }

  get system(): string {
    return extractWireText(this.body.system)
  }

  /** The tools that the model may call. The request also declares a placeholder, and the tools that were removed. */
  get toolNames(): string[] {
    const removedNames = new Set(['Reserved'])
    const history = this.body.messages.map(({ content }) => extractWireText(content)).join('\n')
    for (const [, removed, defined] of history.matchAll(/no longer available:\n([^<]*)|^\{"name":"([^"]+)"/gm)) {
      for (const name of removed?.split('\n') ?? []) removedNames.add(name)
      if (defined) removedNames.delete(defined)
    }
    return (this.body.tools ?? []).map(({ name }) => name).filter((name) => !removedNames.has(name))
  }

  /** All text visible to the model: the system prompt, tool definitions and messages. */
  get text(): string {
    return [
      this.system,
      JSON.stringify(this.body.tools ?? []),
      ...this.body.messages.map(({ content }) => extractWireText(content)),
    ].join('\n')
  }

  /** All tool results in the request, oldest first. */
  get results(): RecordedToolResult[] {
    return this.body.messages
      .flatMap(({ content }) => toWireBlocks(content))
      .filter(({ type }) => type === 'tool_result')
      .map(({ content, is_error }) => ({
        text: extractWireText(content),
        isError: is_error === true,
        blocks: toWireBlocks(content),
      }))
  }

  get lastResult(): RecordedToolResult {
    const result = this.results.at(-1)
    if (!result) throw new Error('The request contains no tool result.')
    return result
  }

  hasUserText(marker: string): boolean {
    return this.body.messages.some(
      ({ role, content }) => role === 'user' && toWireBlocks(content).some(({ text }) => text?.includes(marker)),
    )
  }
}
