// A request starts with its list of tools, so a change to that list invalidates the prompt cache and the model's
// earlier reasoning. The list therefore stays as it was first sent, and each change is appended to the history as a
// reminder. The history alone then determines what the model knows, also after a resume, a rewind or a compaction.
import type { ToolSchema } from '@deepseek-ai/dsh-llm'
import { stateFor } from '@reins/base'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import type { Conversation } from '../conversation/conversation.ts'
import { TOOL_SEARCH } from './conversation-tools.ts'
import type { Tool } from './tool.ts'

const DEFINITIONS_HEADING = 'These tools are now available, in addition to the others:\n'
const REMOVALS_HEADING = 'These tools are no longer available:\n'

interface Declarations {
  /** The request's list of tools. Undefined if there is no ToolSearch, in which case the list itself changes. */
  fixedTools?: readonly ToolSchema[] | undefined
  /** The loaded tools that a dsh plugin removed from the request. */
  hiddenNames?: ReadonlySet<string>
}

const getDeclarations = stateFor((_: Conversation): Declarations => ({}))

/** Returns the list of tools for the next request. `assembledNames` are the tools that dsh's plugins left in it. */
export function declareTools(conversation: Conversation, assembledNames: ReadonlySet<string>): ToolSchema[] {
  const state = getDeclarations(conversation)
  const loaded = conversation.tools.listLoaded()
  state.hiddenNames = new Set(loaded.map(({ name }) => name)).difference(assembledNames)
  const tools = loaded.filter(({ name }) => assembledNames.has(name)).map((tool) => toToolSchema(conversation, tool))
  state.fixedTools = undefined
  if (!hasToolSearch(tools)) return tools
  const cachedTools = findCachedTools(conversation)
  const announced = cachedTools ? undefined : collectKnownTools(conversation, [])
  state.fixedTools = cachedTools ?? tools.filter(({ name }) => name === TOOL_SEARCH || !announced?.has(name))
  return [...state.fixedTools]
}

export const hasToolSearch = (tools: readonly ToolSchema[]): boolean => tools.some(({ name }) => name === TOOL_SEARCH)

/** Returns the tools of the previous request, unless another model or system prompt invalidates the cache anyway. */
function findCachedTools(conversation: Conversation): readonly ToolSchema[] | undefined {
  const { agent, ctx, project, route, systemPrompt } = conversation
  const { config, system = '', tools = [] } = agent.session.requestHeader() ?? {}
  const isCached =
    config?.model === route.model &&
    hasToolSearch(tools) &&
    system.includes(ctx.models.mask(project, systemPrompt.text))
  return isCached ? tools : undefined
}

/** Lists the loaded tools that are in the request's list. The history defines the others. */
export function listDeclaredTools(conversation: Conversation): Tool[] {
  const { fixedTools } = getDeclarations(conversation)
  return conversation.tools.listLoaded().filter((tool) => fixedTools?.some(({ name }) => name === tool.name) ?? true)
}

/** Reminds the model of each tool that was loaded, changed or removed since it was last told. */
export function announceToolChanges(conversation: Conversation): void {
  const { ctx, project } = conversation
  const { fixedTools, hiddenNames } = getDeclarations(conversation)
  if (!fixedTools) return
  const known = collectKnownTools(conversation, fixedTools)
  const tools = conversation.tools
    .listLoaded()
    .filter(({ name }) => !hiddenNames?.has(name))
    .map((tool) => toToolSchema(conversation, tool))
  const findChanged = (schemas: ToolSchema[]): ToolSchema[] =>
    schemas.filter((schema) => formatDefinition(schema) !== known.get(schema.name))
  // The history contains masked definitions.
  const changed = findChanged(ctx.models.mask(project, findChanged(tools)))
  const removedNames = new Set(known.keys()).difference(new Set(tools.map(({ name }) => name)))
  if (removedNames.size > 0) conversation.remind(REMOVALS_HEADING + [...removedNames].join('\n'))
  if (changed.length > 0) conversation.remind(formatToolDefinitions(changed))
}

/** Returns the latest definition of each tool that the model takes to be available, by name. */
function collectKnownTools(conversation: Conversation, fixedTools: readonly ToolSchema[]): Map<string, string> {
  const known = new Map(fixedTools.map((tool) => [tool.name, formatDefinition(tool)]))
  for (const reminder of conversation.listReminders()) {
    for (const tool of parseToolDefinitions(reminder)) known.set(tool.name, formatDefinition(tool))
    if (reminder.startsWith(REMOVALS_HEADING)) for (const name of reminder.split('\n')) known.delete(name)
  }
  return known
}

function toToolSchema(conversation: Conversation, tool: Tool): ToolSchema {
  return { name: tool.name, description: conversation.tools.getDescription(tool), parameters: tool.parameters }
}

/** Returns one line of JSON. An MCP server writes the description, so it must not be able to close the reminder. */
function formatDefinition({ name, description, parameters }: ToolSchema): string {
  return JSON.stringify({ name, description, parameters }).replace(/<(?=[\s/]*system-reminder)/gi, '\\u003c')
}

export const formatToolDefinitions = (tools: readonly ToolSchema[]): string =>
  DEFINITIONS_HEADING + tools.map(formatDefinition).join('\n')

export const isToolChangeReminder = (reminder: string): boolean =>
  reminder.startsWith(DEFINITIONS_HEADING) || reminder.startsWith(REMOVALS_HEADING)

/** Reverses `formatToolDefinitions`. Returns an empty array for any other reminder. */
export function parseToolDefinitions(reminder: string): ToolSchema[] {
  if (!reminder.startsWith(DEFINITIONS_HEADING)) return []
  const lines = reminder.slice(DEFINITIONS_HEADING.length).split('\n')
  return lines.map((line) => parseLooseJson(line).value).filter(isToolSchema)
}

const isToolSchema = (value: unknown): value is ToolSchema =>
  isRecord(value) &&
  typeof value['name'] === 'string' &&
  typeof value['description'] === 'string' &&
  isRecord(value['parameters'])
