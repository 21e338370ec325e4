import { stripControlCharacters } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/runtime'
import { describeGoal, formatGoalPrompt, getGoal, type Goal, saveGoal } from './goal.ts'
import { computeGoalCost, getGoalProgress, resetGoalProgress } from './goal-loop.ts'
import { parseGoal } from './syntax.ts'

const CLEAR_KEYWORDS = ['clear', 'stop', 'off', 'reset', 'none', 'cancel']

const toTextResult = (text: string): CommandResult => ({ kind: 'text', text: stripControlCharacters(text) })

export async function runGoalCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const text = args.trim()
  const current = getGoal(conversation)
  if (text === '') return toTextResult(await formatGoalStatus(conversation, current))
  if (CLEAR_KEYWORDS.includes(text.toLowerCase())) {
    saveGoal(conversation, undefined)
    if (current) conversation.remind('The user cleared the goal.')
    return toTextResult(current ? `Goal cleared: ${describeGoal(current)}` : 'No goal set.')
  }
  const goal = parseGoal(text)
  await resetGoalProgress(conversation)
  saveGoal(conversation, goal)
  return { kind: 'prompt', text: formatGoalPrompt(goal) }
}

async function formatGoalStatus(conversation: Conversation, goal: Goal | undefined): Promise<string> {
  const { turns, startedAt, lastReason, outcome } = getGoalProgress(conversation)
  if (!goal) return ['No goal set.', outcome].filter(Boolean).join(' ')
  const minutes = Math.round((Date.now() - startedAt) / 60_000)
  const spent = await computeGoalCost(conversation)
  const cost = spent === undefined ? '' : `, $${spent.toFixed(2)}${goal.usd ? ` of $${goal.usd}` : ''}`
  const used = `${turns} of ${goal.turns} turns, ${minutes} min${cost}`
  return [`Goal: ${describeGoal(goal)}`, used, lastReason && `Last check: ${lastReason}`].filter(Boolean).join('\n')
}
