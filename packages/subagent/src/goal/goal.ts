import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'

const RECORD_KEY = 'goal'

const Goal = z.object({
  condition: z.string(),
  /** A command that must succeed. Without one, a model evaluates the condition. */
  check: z.optional(z.string()),
  /** The maximum number of times that the agent may stop with the goal unmet. */
  turns: z.number(),
  usd: z.optional(z.number()),
})

export type Goal = z.infer<typeof Goal>

/** Stored in the conversation's record, so it survives a resume. */
export const getGoal = ({ record }: Conversation): Goal | undefined => record.get(RECORD_KEY, Goal)

export const saveGoal = ({ record }: Conversation, goal: Goal | undefined): void => record.set(RECORD_KEY, goal)

export function describeGoal({ condition, check }: Goal): string {
  return [condition, check && `\`${check}\` succeeds`].filter(Boolean).join(', so that ')
}

export function formatGoalPrompt(goal: Goal): string {
  return `Work until this goal is met, and show the evidence. Never weaken the check to pass it.\nGoal: ${describeGoal(goal)}`
}
