import { UserError } from '@reins/base'
import type { AgentFile } from '@reins/compat/definitions'
import { JUDGE_INSTRUCTIONS } from '@reins/compat/hooks'
import { type Conversation, getFailureReason, type HookRunner } from '@reins/runtime'
import { runToCompletion } from '../runs/run.ts'

const HOOK_AGENT: AgentFile = {
  name: 'hook-check',
  description: 'Decides a hook of the type "agent".',
  prompt: `${JUDGE_INSTRUCTIONS} Look at the project first if that helps, but change nothing.`,
  tools: ['Read', 'Grep', 'Glob', 'Bash'],
  model: 'haiku',
  // The hook may run while a permission prompt is displayed, and it has a timeout.
  permissionMode: 'dontAsk',
  maxTurns: 50,
}

const hookAgents = new WeakSet<Conversation>()

/** Runs a hook of type `agent`. Such hooks are skipped inside a hook agent, or each one would start another. */
export const runAgentHook: HookRunner = async (handler, conversation, signal) => {
  if (handler.type !== 'agent' || hookAgents.has(conversation)) return '{"ok": true}'
  const { prompt, model } = handler
  const prepare = (subagent: Conversation): void => void hookAgents.add(subagent)
  const { outcome } = await runToCompletion(
    conversation,
    { agent: HOOK_AGENT, description: 'a hook', prompt, model, prepare },
    signal,
  )
  const failureReason = getFailureReason(outcome)
  if (failureReason !== undefined) throw new UserError('subagent-failed', failureReason)
  return outcome.text
}
