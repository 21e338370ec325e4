import { escapeReminderTags } from '@reins/base'
import { type Conversation, TOOL_SEARCH } from '@reins/runtime'
import type { McpServer } from '../connection/server.ts'
import { truncateDescription } from '../tools/tool.ts'
import type { McpToolRegistry } from '../tools/registry.ts'

/**
 * Sends server instructions and status to the model. They are appended as reminders, so a late server does not
 * invalidate the prompt cache.
 */
export class ServerInstructionsNotifier {
  readonly #conversation: Conversation
  readonly #toolRegistry: McpToolRegistry
  readonly #servers: () => McpServer[]
  /** Derived from the history, so that it is also correct after a resume. */
  #sentReminders: Set<string> | undefined

  constructor(conversation: Conversation, toolRegistry: McpToolRegistry, servers: () => McpServer[]) {
    this.#conversation = conversation
    this.#toolRegistry = toolRegistry
    this.#servers = servers
  }

  update(): void {
    const sentReminders = (this.#sentReminders ??= new Set(this.#conversation.listReminders()))
    for (const server of this.#servers()) {
      const text = escapeReminderTags(this.#formatReminder(server))
      if (!text || sentReminders.has(text) || !this.#isRelevant(server)) continue
      sentReminders.add(text)
      this.#conversation.remind(text)
    }
  }

  restate(): void {
    this.#sentReminders = undefined
    this.update()
  }

  #formatReminder({ name, state, problem, instructions, tools }: McpServer): string {
    if (state === 'connected') {
      return instructions?.trim()
        ? `The MCP server ${name} says this about its own use:\n${truncateDescription(instructions.trim())}`
        : ''
    }
    // A server that has connected before is restarted by the next call.
    if (tools.length > 0) return ''
    if (state !== 'pending')
      return `The MCP server ${name} is not available, so tell the user if you need it. ${problem}`
    return this.#toolRegistry.canSearch ? `The MCP server ${name} is starting. ${TOOL_SEARCH} waits for its tools.` : ''
  }

  /** An agent that is denied a server's tools needs no reminder about it. */
  #isRelevant(server: McpServer): boolean {
    const names = new Set(this.#toolRegistry.listToolNames(server))
    return names.size === 0
      ? !this.#conversation.parent
      : this.#conversation.tools.list().some(({ name }) => names.has(name))
  }
}
