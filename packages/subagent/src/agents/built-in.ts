import type { AgentDefinition } from '@reins/catalog'
import type { AgentFile } from '@reins/compat/definitions'
import { type Project, readEnv } from '@reins/config'

export const GENERAL_PURPOSE = 'general-purpose'
export const FORK = 'fork'

const MUTATING_TOOLS = ['Write', 'Edit', 'NotebookEdit', 'Agent', 'SendMessage']
const READ_ONLY_INSTRUCTION = 'Change nothing: create no file, and run only commands that read.'

const GENERAL_PURPOSE_AGENT: AgentFile = {
  name: GENERAL_PURPOSE,
  description: 'Any task of several steps, changes included.',
  prompt: `You are a coding agent, given one task by another agent. Do all of it and no more. Read the code before you change it, follow its conventions, and check your work by running it. Commit, push or delete only if the task says so.`,
}

const EXPLORE_AGENT: AgentFile = {
  name: 'Explore',
  description: 'Finds and explains code. Read-only. Say how thorough to be.',
  disallowedTools: MUTATING_TOOLS,
  prompt: `You find things in a codebase for another agent. ${READ_ONLY_INSTRUCTION} Search widely first, with several calls in one reply, then read only the parts that matter. Be as thorough as the task asks. Answer the question, cite path:line for each claim, and say where you looked and found nothing.`,
}

const PLAN_AGENT: AgentFile = {
  name: 'Plan',
  description: 'Designs a change step by step. Read-only.',
  disallowedTools: MUTATING_TOOLS,
  prompt: `You design a change for another agent to make. ${READ_ONLY_INSTRUCTION} Read the code that it touches, its callers and its tests, and look for what can be reused. Give one plan: the steps in order, the files of each, how to verify the result, and the risks and open questions.`,
}

const FORK_AGENT: AgentFile = {
  name: FORK,
  description: 'A copy of you, with this full conversation.',
  prompt: '',
}

export function listBuiltInAgents({ env }: Project): AgentFile[] {
  if (readEnv(env, 'CLAUDE_AGENT_SDK_DISABLE_BUILTIN_AGENTS')) return []
  return [
    GENERAL_PURPOSE_AGENT,
    ...(readEnv(env, 'CLAUDE_CODE_DISABLE_EXPLORE_PLAN_AGENTS') ? [] : [EXPLORE_AGENT, PLAN_AGENT]),
    ...(readEnv(env, 'CLAUDE_CODE_FORK_SUBAGENT') ? [FORK_AGENT] : []),
  ]
}

export const isFork = ({ name, scope }: AgentDefinition): boolean => name === FORK && scope === 'bundled'

/** Explore and Plan do not get the project's instructions, since the agent that reads their reports has them. */
export const isReadOnlyBuiltIn = ({ prompt }: AgentFile): boolean =>
  prompt === EXPLORE_AGENT.prompt || prompt === PLAN_AGENT.prompt
