import { randomUUID } from 'node:crypto'
import { CallId } from '@deepseek-ai/dsh-llm'
import { readEnv } from '@reins/config'
import * as z from 'zod/mini'
import type { Conversation } from '../conversation/conversation.ts'
import { awaitedResults, listRegisteredTools, toTool } from './registry.ts'
import type { Tool, ToolResult } from './tool.ts'

export const TOOL_SEARCH = 'ToolSearch'

/**
 * The tools of one conversation: `conversation.tools`. A tool is available if it is registered and enabled, no
 * restriction removes it, and no deny rule covers all of its calls.
 */
export class ConversationTools {
  readonly #conversation: Conversation
  readonly #filters = new Set<(name: string) => boolean>()
  #loadedNames: Set<string> | undefined

  /** @internal */
  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  /** Returns the tool that is registered as `name`, even if it is not available. */
  find(name: string): Tool | undefined {
    const { ctx, agent } = this.#conversation
    const definition = ctx.tools.get(name, agent)
    return definition && toTool(definition)
  }

  /** Returns whether the tool `name` is available. A deferred tool counts before it is loaded. */
  has(name: string): boolean {
    const tool = this.find(name)
    return tool !== undefined && this.#isAvailable(tool)
  }

  /** Lists the available tools, including deferred ones, sorted by name. */
  list(): Tool[] {
    return listRegisteredTools(this.#conversation).filter(
      (tool) => (tool.isListed?.(this.#conversation) ?? true) && this.#isAvailable(tool),
    )
  }

  /** Lists the tools whose schemas are sent to the model. Without ToolSearch, no tool is deferred. */
  listLoaded(): Tool[] {
    const tools = this.list()
    const canSearch =
      readEnv(this.#conversation.project.env, 'ENABLE_TOOL_SEARCH') && tools.some(({ name }) => name === TOOL_SEARCH)
    if (!canSearch || !tools.some(({ deferred }) => deferred)) return tools.filter(({ name }) => name !== TOOL_SEARCH)
    return tools.filter(({ name, deferred }) => !deferred || this.#getLoadedNames().has(name))
  }

  /** Sends the schemas of the deferred tools in `names` to the model, without invalidating the prompt cache. */
  load(names: string[]): void {
    const loadedNames = this.#getLoadedNames()
    for (const name of names) loadedNames.add(name)
    this.#conversation.record.set('loadedTools', [...loadedNames])
  }

  /**
   * Removes every tool for which `keep` returns false, until the returned function is called. A removed tool is
   * neither sent to the model nor run.
   */
  restrict(keep: (name: string) => boolean): () => void {
    this.#filters.add(keep)
    return () => void this.#filters.delete(keep)
  }

  /** Returns the description of `tool` that the model receives in this conversation. */
  getDescription({ description }: Tool): string {
    return typeof description === 'string' ? description : description(this.#conversation)
  }

  /**
   * Runs the tool `name` with the same hooks and permission checks as a call from the model, without adding it to the
   * history. A denial or a failure is a result with `isError`. `id` becomes the ID of the call.
   */
  async call(name: string, input: unknown, signal: AbortSignal, id = `call_${randomUUID()}`): Promise<ToolResult> {
    const { ctx, agent } = this.#conversation
    const callId = CallId(id)
    awaitedResults.set(callId, undefined)
    try {
      const { content, isError } = await ctx.tools.execute({ callId, name, arguments: input, agent, signal })
      return awaitedResults.get(callId) ?? { content, isError }
    } finally {
      awaitedResults.delete(callId)
    }
  }

  /**
   * Like `has`, but ignores deny rules, so that authorization can report the rule.
   * @internal
   */
  isEnabled(tool: Tool): boolean {
    // `--tools` filters only built-in tools, so `--tools ""` leaves just the MCP tools.
    const selectedNames = tool.name.startsWith('mcp__') ? undefined : this.#conversation.project.options.tools
    const name = tool.delegatesTo ?? tool.name
    return (
      (selectedNames?.includes(name) ?? true) &&
      (tool.isEnabled?.(this.#conversation) ?? true) &&
      this.#filters.values().every((keep) => keep(name))
    )
  }

  #isAvailable(tool: Tool): boolean {
    return this.isEnabled(tool) && !this.#conversation.ctx.permissions.isToolDenied(this.#conversation, tool.name)
  }

  #getLoadedNames(): Set<string> {
    return (this.#loadedNames ??= new Set(this.#conversation.record.get('loadedTools', z.array(z.string()))))
  }
}
