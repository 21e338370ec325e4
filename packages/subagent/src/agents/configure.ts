import type { AgentDefinition } from '@reins/catalog'
import type { PermissionMode } from '@reins/config'
import { getModeRestriction, grant } from '@reins/permissions'
import { addAgentServers, addHooks, type Conversation } from '@reins/runtime'
import { MEMORY_TOOLS, setUpAgentMemory } from './memory.ts'
import { parseToolList } from './tool-list.ts'

/** These tools control the user's main conversation. */
export const MAIN_ONLY_TOOLS = ['Workflow', 'TaskOutput', 'ScheduleWakeup']

/** The user chose these modes for all agents, so no definition overrides them. */
const INHERITED_MODES: PermissionMode[] = ['bypassPermissions', 'acceptEdits', 'auto']

/** The definition that each conversation runs as. */
export const activeDefinitions = new WeakMap<Conversation, AgentDefinition>()

interface AgentExtras {
  /** Tools that the agent has regardless of its definition. */
  tools?: string[]
  /** Appended to the definition's prompt. */
  promptSuffix?: string
}

/**
 * Applies `agent` to a conversation that is about to open: prompt, memory, tools, permission mode, hooks and MCP
 * servers.
 */
export function applyAgentDefinition(conversation: Conversation, agent: AgentDefinition, extras: AgentExtras): void {
  const { parent, project } = conversation
  const { name, file, hooks, variables, isUntrusted } = agent
  const list = parseToolList(agent)
  const memory = setUpAgentMemory(conversation, agent, list)
  const added = [...(extras.tools ?? []), ...(memory ? MEMORY_TOOLS : [])]
  const prompt = [agent.prompt, memory, extras.promptSuffix].filter(Boolean).join('\n\n')

  activeDefinitions.set(conversation, agent)
  conversation.agentType = name
  if (prompt && (parent || project.options.systemPrompt === undefined)) conversation.systemPrompt.replace(prompt)
  conversation.tools.restrict((tool) => added.includes(tool) || list.allowsTool(tool))
  if (parent) conversation.tools.restrict((tool) => added.includes(tool) || !MAIN_ONLY_TOOLS.includes(tool))
  if (list.denyRules.length > 0) grant(conversation, list.denyRules, `the agent ${name}`, 'deny')
  applyPermissionMode(conversation, agent)
  if (hooks !== undefined) addHooks(conversation, { scope: 'agent', file, hooks, variables, isUntrusted })
  addAgentServers(conversation, agent)
}

function applyPermissionMode(conversation: Conversation, { permissionMode, file }: AgentDefinition): void {
  const { parent, project } = conversation
  const isModeFixed = parent ? INHERITED_MODES.includes(parent.mode) : project.options.permissionMode !== undefined
  if (permissionMode === undefined || isModeFixed) return
  const restriction = getModeRestriction(project, permissionMode)
  if (restriction === undefined) conversation.mode = permissionMode
  else
    project.report({ kind: 'broken', file, message: `"permissionMode: ${permissionMode}" is ignored. ${restriction}` })
}
