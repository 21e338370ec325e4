import type { Conversation } from './conversation.ts'

/** A control protocol request in either direction, with Claude Code's field names. */
export interface ControlRequest {
  subtype: string
  [field: string]: unknown
}

/** A control protocol client, such as the Agent SDK. */
export interface Client {
  /** The unvalidated fields of the client's `initialize` request, such as `agents` and `sdkMcpServers`. */
  declared: Record<string, unknown>
  /** Sends `request`. Rejects if the client responds with an error or has disconnected. */
  request(request: ControlRequest, signal?: AbortSignal): Promise<unknown>
}

/** The fields of the `init` message that features fill in. A feature may add others, such as `plugin_errors`. */
export interface Inventory {
  agents: { name: string; description: string; model?: string | undefined }[]
  skills: string[]
  mcp_servers: { name: string; status: string }[]
  plugins: { name: string; path: string }[]
  output_style: string
  available_output_styles: string[]
  [field: string]: unknown
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Emitted before the `init` message is sent. Each feature fills in its fields of `inventory`. */
    'reins/inventory'(conversation: Conversation, inventory: Inventory): Promise<void> | void
    /**
     * A client request, such as `mcp_status` or `rewind_files`. The feature that handles the subtype returns the
     * response.
     */
    'reins/control'(
      conversation: Conversation,
      request: ControlRequest,
    ): Promise<object | undefined> | object | undefined
  }
}
