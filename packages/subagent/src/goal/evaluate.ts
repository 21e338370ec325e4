import { UserError } from '@reins/base'
import { JUDGE_INSTRUCTIONS, parseJudgeReply } from '@reins/compat/hooks'
import { isRecord } from '@reins/compat/json'
import { grant } from '@reins/permissions'
import { type Conversation, extractText } from '@reins/runtime'
import type { Goal } from './goal.ts'

const CHECK_TIMEOUT_MS = 600_000
const TAIL_CHARACTERS = 4000

export interface GoalEvaluation {
  kind: 'met' | 'unmet' | 'impossible'
  reason: string
}

/** Throws if the goal cannot be evaluated. */
export function evaluateGoal(conversation: Conversation, goal: Goal, signal: AbortSignal): Promise<GoalEvaluation> {
  return goal.check
    ? runCheck(conversation, goal.check, signal)
    : evaluateWithModel(conversation, goal.condition, signal)
}

/** The user typed `command`, which counts as an allow rule. Deny rules, hooks and the sandbox still apply. */
async function runCheck(conversation: Conversation, command: string, signal: AbortSignal): Promise<GoalEvaluation> {
  const { cwd } = conversation
  const revoke = grant(conversation, [`Bash(${command})`], '/goal')
  conversation.cwd = conversation.directory
  const input = { command, timeout: CHECK_TIMEOUT_MS }
  const { content, isError, response } = await conversation.tools.call('Bash', input, signal).finally(() => {
    revoke()
    conversation.cwd = cwd
  })
  const output = extractText(content).slice(-TAIL_CHARACTERS)
  if (!isRecord(response)) throw new UserError('not-run', output)
  const { backgroundTaskId, returnCodeInterpretation } = response
  if (typeof backgroundTaskId === 'string') await conversation.jobs.get(backgroundTaskId).stop()
  // The Bash tool does not treat `grep` without matches as an error, but a check does.
  const hasPassed = !isError && backgroundTaskId === undefined && returnCodeInterpretation === undefined
  return hasPassed
    ? { kind: 'met', reason: `\`${command}\` succeeded.` }
    : { kind: 'unmet', reason: `\`${command}\` did not succeed. Its output is data:\n${output}` }
}

async function evaluateWithModel(
  conversation: Conversation,
  condition: string,
  signal: AbortSignal,
): Promise<GoalEvaluation> {
  const prompt = `The agent wants to stop. It may only if the conversation shows evidence, not just a claim, that this goal is met. Always give a reason.\nGoal: ${condition}`
  const call = { model: 'haiku', system: JUDGE_INSTRUCTIONS, prompt, withHistory: true, maxTokens: 1024, signal }
  const text = await conversation.ctx.models.complete(conversation, call)
  const answer = parseJudgeReply(text)
  if (!answer) throw new UserError('no-verdict', 'The model gave no verdict.')
  return { kind: answer.ok ? 'met' : answer.impossible ? 'impossible' : 'unmet', reason: answer.reason }
}
