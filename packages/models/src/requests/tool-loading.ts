import { readEnv } from '@reins/config'
import { formatToolDefinitions, hasToolSearch, TOOL_SEARCH } from '@reins/runtime'
import type { ToolCallBlock, ToolSchema } from '@reins/runtime/llm'
import { canSendBetas } from '../apis/anthropic.ts'
import type { RequestOptions, ToolLoading } from '../apis/api.ts'
import { toObjectSchema } from '../apis/schemas.ts'
import { simplifySchema } from '../apis/simple-schema.ts'
import { parseClaudeModel } from '../routing/known-models.ts'
import { CALL_TOOL, createCallTool, getCallInputType, wrapArguments } from '../wire/call-tool.ts'
import { toWireName } from '../wire/tool-names.ts'
import { listAddedTools, type Part, type Turn } from '../wire/turns.ts'
import type { RequestJob } from './job.ts'

type Server = Pick<RequestOptions, 'project' | 'provider' | 'route' | 'rejectedFields' | 'rejectedTools' | 'quirks'>

/** Anthropic changes its hidden prompt once any tool is deferred, so one is deferred from the first request on. */
const DEFERRED_PLACEHOLDER: ToolSchema = {
  name: 'Reserved',
  description: 'Unused.',
  parameters: { type: 'object', properties: {} },
}

/** Returns the tools of `job` in the form that `server` accepts. */
export function buildToolOptions(
  { tools: declaredTools = [], messages }: RequestJob,
  server: Server,
): Pick<RequestOptions, 'tools' | 'loadedTools' | 'toolLoading'> {
  const tools = adaptTools(declaredTools, server)
  if (!hasToolSearch(tools)) return { tools, loadedTools: [], toolLoading: undefined }
  const toolLoading = selectToolLoading(server)
  const firstDefinitions = new Map<string, ToolSchema>()
  for (const tool of listAddedTools(messages)) firstDefinitions.getOrInsert(tool.name, tool)
  for (const { name } of declaredTools) firstDefinitions.delete(name)
  const loadedTools = adaptTools([...firstDefinitions.values()], server)
  if (toolLoading === 'text')
    tools.push(...adaptTools([createCallTool(getCallInputType(server.provider.api, server.route.model))], server))
  else if (toolLoading !== 'additional_tools') loadedTools.unshift(DEFERRED_PLACEHOLDER)
  return { tools, loadedTools, toolLoading }
}

function adaptTools(tools: readonly ToolSchema[], { quirks, rejectedTools }: Server): ToolSchema[] {
  const convertSchema = quirks.has('simple-schemas') ? simplifySchema : toObjectSchema
  return tools
    .map(({ name, description, parameters }) => ({
      name: toWireName(name),
      description,
      parameters: convertSchema(parameters),
    }))
    .filter(({ name }) => !rejectedTools.has(name))
}

/** Returns the best method that the model supports and the server has not rejected. */
function selectToolLoading(request: Server): ToolLoading {
  const { project, provider, route, rejectedFields } = request
  if (provider.api === 'openai-responses') {
    // Other servers of this API skip an input item that they do not know.
    const isSupported = provider.name === 'openai' && Number(/^gpt-(\d+(\.\d)?)/.exec(route.model)?.[1]) >= 5.6
    return isSupported && !rejectedFields.has('additional_tools') ? 'additional_tools' : 'text'
  }
  const { version = 0 } = parseClaudeModel(route.model) ?? {}
  if (provider.api !== 'anthropic' || version < 4.5 || rejectedFields.has('defer_loading')) return 'text'
  if (readEnv(project.env, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS')) return 'text'
  return version > 5 && canSendBetas(request) && !rejectedFields.has('tool_addition')
    ? 'tool_addition'
    : 'tool_reference'
}

/** Leaves in `turn.addedTools` the definitions that the API can load, and converts the others to text. */
export function partitionToolDefinitions(turn: Turn, request: RequestOptions): Turn {
  if (turn.role === 'assistant' || turn.addedTools.length === 0) return turn
  const searchIndex = turn.results.findLastIndex(({ call, isError }) => call.name === TOOL_SEARCH && !isError)
  const isLoadable = (tool: ToolSchema): boolean => {
    const name = toWireName(tool.name)
    // Only `tool_addition` can replace a declared tool.
    if (request.toolLoading === 'tool_addition') return true
    if (request.toolLoading === 'additional_tools') return !request.tools.some((declared) => declared.name === name)
    if (request.toolLoading !== 'tool_reference' || searchIndex < 0) return false
    const deferred = request.loadedTools.find((loaded) => loaded.name === name)
    return JSON.stringify([deferred]) === JSON.stringify(adaptTools([tool], request))
  }
  const accepted = turn.addedTools.filter(({ name }) => !request.rejectedTools.has(toWireName(name)))
  const loadingTurn = { ...turn, addedTools: adaptTools(accepted.filter(isLoadable), request) }
  const others = accepted.filter((tool) => !isLoadable(tool)).map((tool) => ({ ...tool, name: toWireName(tool.name) }))
  if (others.length === 0) return loadingTurn
  const usage = request.toolLoading === 'text' ? `\nCall them with ${CALL_TOOL}.` : ''
  const text = formatToolDefinitions(others) + usage
  // Many chat templates drop the reasoning before a user message, so the text goes in a tool result if there is one.
  const search = turn.results[searchIndex]
  if (!search) return { ...loadingTurn, parts: [createReminderPart(text), ...turn.parts] }
  return {
    ...loadingTurn,
    results: turn.results.with(searchIndex, { ...search, parts: [...search.parts, { type: 'text', text }] }),
  }
}

const createReminderPart = (text: string): Part => ({
  type: 'text',
  text: `<system-reminder>\n${text}\n</system-reminder>`,
})

/**
 * Returns `call` as a `CallTool` call if the model made it so. `wasWrapped` is undefined for another model's call,
 * which is wrapped if this model would have to.
 */
export function wrapCall(call: ToolCallBlock, wasWrapped: boolean | undefined, request: RequestOptions): ToolCallBlock {
  const isWrapped =
    request.toolLoading === 'text' && (wasWrapped ?? !request.tools.some(({ name }) => name === toWireName(call.name)))
  if (!isWrapped) return call
  const json = wrapArguments(
    { ...call, name: toWireName(call.name) },
    getCallInputType(request.provider.api, request.route.model),
  )
  return { ...call, name: CALL_TOOL, arguments: json }
}
