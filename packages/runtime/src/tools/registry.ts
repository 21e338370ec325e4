import type { Context } from '@deepseek-ai/cordis'
import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { JsonValue, ToolDefinition, ToolExecution } from '@deepseek-ai/dsh-tools'
import { getErrorMessage, stateFor, truncateToLine, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import type { Conversation } from '../conversation/conversation.ts'
import { type PluginScope, reachOf } from '../plugins/scope.ts'
import type { ScheduledCall } from './pipeline.ts'
import type { Tool, ToolCall, ToolResult } from './tool.ts'

/** An authorized call. dsh freezes its own arguments, so rewritten input is stored here. */
export interface ApprovedCall {
  call: ToolCall
  result?: ToolResult
  resumePipeline(scheduled: ScheduledCall): Promise<ToolResult>
}

export const approvedCalls = new WeakMap<Pick<ToolExecution, 'signal'>, ApprovedCall>()

/** The full results for `conversation.tools.call`, by call ID. dsh returns only the content for the model. */
export const awaitedResults = new Map<string, ToolResult | undefined>()

const toolsByDefinition = new WeakMap<ToolDefinition, Tool>()

/** dsh's lookup is linear, so listing thousands of MCP tools through it would take quadratic time. */
const getContextTools = stateFor((_: Context) => new Map<string, Tool>())

/**
 * Registers `tools` until `ctx` is disposed. Use a plugin's context for all conversations, `conversation.agent.ctx` for
 * one.
 */
export function registerTools(ctx: Context, ...tools: Tool[]): () => void {
  const isInScope = reachOf(ctx)
  const disposers = tools.map((tool) => {
    const definition = toToolDefinition(tool)
    const scopedTool = isInScope ? restrictToScope(isInScope, tool) : tool
    toolsByDefinition.set(definition, scopedTool)
    const dispose = ctx.tools.register(definition)
    getContextTools(ctx).set(tool.name, scopedTool)
    return () => {
      if (getContextTools(ctx).get(tool.name) === scopedTool) getContextTools(ctx).delete(tool.name)
      dispose()
    }
  })
  return () => disposers.forEach((dispose) => dispose())
}

const restrictToScope = (isInScope: PluginScope, tool: Tool): Tool => ({
  ...tool,
  isEnabled: (conversation) => isInScope(conversation) && (tool.isEnabled?.(conversation) ?? true),
})

export const toTool = (definition: ToolDefinition): Tool =>
  toolsByDefinition.get(definition) ?? adaptDshTool(definition)

/** Listing copies every schema, so the result is cached until dsh emits `tools/change`. */
const getToolListCache = stateFor((conversation: Conversation) => {
  const listing: { tools?: Tool[] | undefined } = {}
  conversation.agent.ctx.on('tools/change', () => void (listing.tools = undefined))
  return listing
})

export function listRegisteredTools(conversation: Conversation): Tool[] {
  return (getToolListCache(conversation).tools ??= conversation.ctx.tools
    .schemas(conversation.agent)
    .flatMap(({ name }) => getContextTools(conversation.agent.ctx).get(name) ?? conversation.tools.find(name) ?? [])
    .toSorted((a, b) => (a.name < b.name ? -1 : 1)))
}

export function getResultBlocks({ content }: ToolResult): ContentBlock[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content
}

export const createResultMeta = ({ display }: ToolResult): JsonValue => JSON.parse(JSON.stringify({ display }))

function toToolDefinition(tool: Tool): ToolDefinition {
  return {
    name: tool.name,
    description: typeof tool.description === 'string' ? tool.description : '',
    parameters: tool.parameters,
    isConcurrencySafe: (input) => tool.isParallel?.(tool.parse(input)) ?? false,
    // `attachToolPipeline` sets the content and the value, after masking.
    output: { schema: {}, render: () => [], presentationMeta: (_input, meta) => meta },
    async execute(_input, execution) {
      const entry = approvedCalls.get(execution)
      if (!entry) throw new UserError('ungated', `${tool.name} runs only in a Reins conversation.`)
      try {
        entry.result = await tool.run({ ...entry.call, signal: execution.signal })
      } catch (error) {
        entry.result = { content: execution.signal.aborted ? 'Interrupted.' : getErrorMessage(error), isError: true }
      }
      return null
    },
  }
}

/** Adapts a dsh plugin's tool for permission checks. dsh executes it, and its file and network access is unknown. */
const adaptDshTool = stateFor(({ name, description, parameters }: ToolDefinition): Tool => ({
  name,
  description,
  parameters,
  parse(input) {
    if (isRecord(input)) return input
    throw new UserError('bad-input', `The arguments of ${name} must be one valid JSON object.`)
  },
  access: () => ({ kind: 'other' }),
  summary: (input) => truncateToLine(JSON.stringify(input), 120),
  run: ({ conversation, input, signal }) => conversation.tools.call(name, input, signal),
}))

export function isDshTool({ ctx, agent }: Conversation, name: string): boolean {
  const definition = ctx.tools.get(name, agent)
  return definition !== undefined && !toolsByDefinition.has(definition)
}
