import { UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import type { Conversation } from '@reins/runtime'
import { AGENT_RECORD_KEY, type AgentRequest, allowedTypes } from './choice.ts'
import { applyAgentDefinition } from './configure.ts'
import { parseToolList } from './tool-list.ts'

/** The tool that implements the caller's `--json-schema`. */
const STRUCTURED_OUTPUT_TOOL = 'StructuredOutput'

/** Implements `--agent`: applies an agent definition to the main conversation. Explicit flags take precedence. */
export async function applyMainAgent(conversation: Conversation, { name, from, plugin }: AgentRequest): Promise<void> {
  const { project, record, client, origin, ctx } = conversation
  const catalog = getCatalog(conversation)
  catalog.declareAgents(client?.declared['agents'])
  const { agents } = await catalog.load()
  const agent = (plugin === undefined ? undefined : catalog.findAgent(`${plugin}:${name}`)) ?? catalog.findAgent(name)
  if (!agent) {
    const reason = `Unknown agent ${name}.`
    if (from !== 'flag') return conversation.notify('warning', `${reason} This conversation uses the default tools.`)
    throw new UserError('no-agent', `${reason} Available agents: ${agents.map((other) => other.name).join(', ')}.`)
  }

  const { allowsType } = parseToolList(agent)
  if (allowsType) allowedTypes.set(conversation, allowsType)
  record.set(AGENT_RECORD_KEY, agent.name)
  conversation.maxSteps ??= agent.maxTurns
  if (agent.model && !project.options.model) conversation.model = agent.model
  if (agent.effort && !project.options.effort) ctx.models.setEffort(conversation, agent.effort)
  applyAgentDefinition(conversation, agent, { tools: [STRUCTURED_OUTPUT_TOOL] })
  if (origin !== 'startup' && origin !== 'clear') return
  if (origin === 'startup') conversation.queue.initialPrompt = agent.initialPrompt
  if (agent.skills)
    await ctx.get('skillService')?.preloadSkills(conversation, agent.skills, new AbortController().signal)
}
