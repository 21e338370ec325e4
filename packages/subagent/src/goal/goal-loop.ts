import { isDeepStrictEqual } from 'node:util'
import { formatCount, getErrorMessage, stateFor, stripControlCharacters, truncateToLine } from '@reins/base'
import { type Conversation, sanitizeSubagentReport } from '@reins/runtime'
import { formatGoalPrompt, getGoal, type Goal, saveGoal } from './goal.ts'
import { evaluateGoal } from './evaluate.ts'

const MAX_IDLE_TURNS = 3

/** The goal's progress in this process. */
interface GoalProgress {
  startedAt: number
  /** The conversation's cost before the goal was set. */
  baseUsd: number
  turns: number
  /** The number of consecutive turns without a tool call. */
  idleTurns: number
  /** Whether a tool was called since the last check. */
  hasCalledTool?: boolean
  lastReason?: string | undefined
  /** How the last goal ended. */
  outcome?: string | undefined
}

const createProgress = (): GoalProgress => ({
  startedAt: Date.now(),
  baseUsd: 0,
  turns: 0,
  idleTurns: 0,
  lastReason: '',
  outcome: '',
})

export const getGoalProgress = stateFor((conversation: Conversation): GoalProgress => {
  const progress = createProgress()
  conversation.on(({ type }) => {
    if (type === 'tool-start') progress.hasCalledTool = true
    if (type === 'turn-end') Object.assign(progress, { idleTurns: 0, hasCalledTool: false })
  })
  return progress
})

export async function resetGoalProgress(conversation: Conversation): Promise<void> {
  const { costUsd = 0 } = await conversation.ctx.models.spending(conversation)
  Object.assign(getGoalProgress(conversation), createProgress(), { baseUsd: costUsd })
}

/** Returns the cost since the goal was set, or undefined if a price is unknown. */
export async function computeGoalCost(conversation: Conversation): Promise<number | undefined> {
  const { costUsd } = await conversation.ctx.models.spending(conversation)
  return costUsd === undefined ? undefined : costUsd - getGoalProgress(conversation).baseUsd
}

/** Called when the agent is about to stop. Starts another turn, unless the goal is met or its budget is exhausted. */
export async function enforceGoal(conversation: Conversation, goal: Goal, signal: AbortSignal): Promise<void> {
  // The reports of running subagents start another turn, and the goal is checked at the end of that one.
  if (conversation.jobs.listRunning().some(({ work }) => work.kind === 'agent')) return
  const progress = getGoalProgress(conversation)
  const endGoal = (outcome: string): string => {
    saveGoal(conversation, undefined)
    return (progress.outcome = stripControlCharacters(outcome))
  }
  const stopTurn = (reason: string): void => conversation.stop({ kind: 'max-turns', reason })

  const evaluation = await evaluateGoal(conversation, goal, signal).catch((error: unknown) => {
    signal.throwIfAborted()
    stopTurn(`The goal could not be checked, and stays set. ${stripControlCharacters(getErrorMessage(error))}`)
  })
  // The user may have cleared or replaced the goal meanwhile.
  if (!evaluation || !isDeepStrictEqual(getGoal(conversation), goal)) return
  const reason = (progress.lastReason = truncateToLine(stripControlCharacters(evaluation.reason), 200))
  const turns = formatCount(++progress.turns, 'turn')
  if (evaluation.kind === 'met') return conversation.notify('info', endGoal(`Goal met after ${turns}. ${reason}`))
  if (evaluation.kind === 'impossible') return stopTurn(endGoal(`The goal cannot be met. ${reason}`))
  const limit = await findReachedLimit(conversation, goal)
  if (limit) return stopTurn(endGoal(`The goal is not met, and ${limit}. ${reason}`))
  progress.idleTurns = progress.hasCalledTool ? 0 : progress.idleTurns + 1
  progress.hasCalledTool = false
  if (progress.idleTurns >= MAX_IDLE_TURNS) {
    return stopTurn(`The goal is not met, and the agent has stopped using tools. It stays set. ${reason}`)
  }
  conversation.notify('info', `Goal not met yet (turn ${progress.turns} of ${goal.turns}). ${reason}`)
  conversation.wake(
    `The goal is not met yet. ${sanitizeSubagentReport(evaluation.reason)}\n\n${formatGoalPrompt(goal)}`,
  )
}

async function findReachedLimit(conversation: Conversation, { turns, usd }: Goal): Promise<string | undefined> {
  if (getGoalProgress(conversation).turns >= turns) return `its budget of ${formatCount(turns, 'turn')} is exhausted`
  if (usd === undefined) return undefined
  const spent = await computeGoalCost(conversation)
  if (spent === undefined) return `its budget of $${usd} cannot be enforced, since the model's price is not known`
  return spent >= usd ? `its budget of $${usd} is exhausted` : undefined
}
