import { UserError } from '@reins/base'
import { type AgentDefinition, getCatalog } from '@reins/catalog'
import { readEnv } from '@reins/config'
import { isNameDenied } from '@reins/permissions'
import { activePlugins, type Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { FORK, GENERAL_PURPOSE } from './built-in.ts'

const MAX_LISTED_AGENTS = 20

export const AGENT_RECORD_KEY = 'agent'

/** The subagent types that `tools: Agent(a, b)` allows a conversation that runs as an agent. */
export const allowedTypes = new WeakMap<Conversation, (name: string) => boolean>()

const getDepth = ({ parent }: Conversation): number => (parent ? getDepth(parent) + 1 : 0)

export function canDelegate(conversation: Conversation): boolean {
  const limit = readEnv(conversation.project.env, 'CLAUDE_CODE_MAX_SUBAGENT_SPAWN_DEPTH')
  return getDepth(conversation) < limit
}

export function isAgentHidden(conversation: Conversation, name: string): boolean {
  if (name === FORK && conversation.agentType === FORK) return true
  return allowedTypes.get(conversation)?.(name) === false || isNameDenied(conversation, 'Agent', name)
}

/** Applies deny rules too, so that neither a skill nor a workflow can start a denied agent. */
export function getAgent(conversation: Conversation, name: string = GENERAL_PURPOSE): AgentDefinition {
  const catalog = getCatalog(conversation)
  const agent = catalog.findAgent(name)
  if (agent && !isAgentHidden(conversation, agent.name)) return agent
  const names = catalog.current.agents.map((other) => other.name).filter((other) => !isAgentHidden(conversation, other))
  const listed = names.length > MAX_LISTED_AGENTS ? [...names.slice(0, MAX_LISTED_AGENTS), 'and more'] : names
  const reason = agent ? `The agent type ${agent.name} is not allowed here.` : `Unknown agent type ${name}.`
  throw new UserError('no-agent', `${reason} Available types: ${listed.join(', ') || 'none'}.`)
}

export interface AgentRequest {
  name: string
  from: 'flag' | 'record' | 'setting'
  /** The plugin whose settings request the agent. */
  plugin?: string | undefined
}

/** Returns the agent that a main conversation should run as, if any. */
export function findRequestedAgent(conversation: Conversation): AgentRequest | undefined {
  const { parent, project, record } = conversation
  if (parent) return undefined
  const plugin = activePlugins(conversation).findLast(({ agent }) => agent)
  const choices: (Omit<AgentRequest, 'name'> & { name: string | undefined })[] = [
    { from: 'flag', name: project.options.agent },
    { from: 'record', name: record.get(AGENT_RECORD_KEY, z.string()) },
    { from: 'setting', name: project.settings.get('agent') },
    { from: 'setting', name: plugin?.agent, plugin: plugin?.name },
  ]
  return choices.find((choice): choice is AgentRequest => Boolean(choice.name))
}
