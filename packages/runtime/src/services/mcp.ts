import type { McpServerControl } from '../servers/index.ts'

/** Provided by `@reins/mcp`. */
export interface McpService {
  /** Loads the MCP client on first use. */
  getControl(): Promise<McpServerControl>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    mcpService: McpService
  }
}
