import type { AgentDefinition } from '@reins/catalog'
import { type Conversation, registerTools, type Tool } from '@reins/runtime'
import { activeDefinitions, applyAgentDefinition, MAIN_ONLY_TOOLS } from './configure.ts'

/**
 * A fork inherits every restriction of `original`, and sends the same prompt and tools in order to share its prompt
 * cache.
 */
export function copyAgentConfig(
  fork: Conversation,
  original: Conversation,
  agent: AgentDefinition,
  extraTools: string[],
): void {
  const offered = original.tools.listLoaded()
  const stubs = offered
    .filter((tool) => MAIN_ONLY_TOOLS.includes(tool.name) || tool.isEnabled?.(fork) === false)
    .map((tool) => createToolStub(tool, original))
  registerTools(fork.agent.ctx, ...stubs)
  const definition = { ...agent, ...activeDefinitions.get(original), name: agent.name, permissionMode: undefined }
  applyAgentDefinition(fork, definition, { tools: [...extraTools, ...listToolNames(stubs)] })
  fork.systemPrompt.inheritFrom(original.systemPrompt)
  fork.tools.load(listToolNames(offered))
}

const listToolNames = (tools: Tool[]): string[] => tools.map(({ name }) => name)

/** Creates a stub with the definition of a tool that the fork cannot use. Calling it returns an error. */
function createToolStub(tool: Tool, original: Conversation): Tool {
  const { name, parameters, deferred } = tool
  return {
    name,
    parameters,
    deferred,
    description: original.tools.getDescription(tool),
    parse: () => ({}),
    access: () => ({ kind: 'none' }),
    summary: () => '',
    run: () => ({ content: `A fork cannot use ${name}. Say in your report what you needed.`, isError: true }),
  }
}
