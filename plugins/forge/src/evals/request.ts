import { parseArgs } from 'node:util'
import { getErrorMessage, UserError } from '@reins/base'

export const USAGE = `tasks                             list the tasks
verify                            show that each fails untouched, and passes with its solution
snapshot                          freeze the set-up
run [SNAPSHOT]                    run the tasks
compare diff BASELINE [SNAPSHOT]  did anything regress?
compare ablate REF [SNAPSHOT]     with and without skill:NAME, plugin:NAME or forged:NAME
show [ID]                         a snapshot, a result, or the list of results

--task NAME    only this task; may be repeated
--repeats N    runs of each task: 1, or 3 in a comparison
--budget USD   maximum cost of one run of one task: 0.5
--model NAME   freeze this model instead of the current one
--forged NAME  freeze this forged plugin too; may be repeated`

export const DEFAULT_BUDGET_USD = 0.5
const MAX_REPEATS = 20

/** The common form of a request from the tool, the slash command and `reins eval`. */
export interface EvalRequest {
  action: string
  /** The arguments after the action. */
  operands: string[]
  tasks: string[]
  repeats: number | undefined
  budgetUsd: number | undefined
  model: string | undefined
  forged: string[]
}

export const createUsageError = (message: string): UserError => new UserError('usage', `${message}\n\n${USAGE}`)

export function parseRequest(args: string[]): EvalRequest {
  const single = { type: 'string' } as const
  const repeatable = { type: 'string', multiple: true } as const
  try {
    const options = { task: repeatable, forged: repeatable, repeats: single, budget: single, model: single }
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true })
    const [action = 'help', ...operands] = positionals
    const { task: tasks = [], forged = [], model } = values
    return {
      action,
      operands,
      tasks,
      forged,
      model,
      repeats: parseOptionalNumber(values.repeats),
      budgetUsd: parseOptionalNumber(values.budget),
    }
  } catch (error) {
    throw createUsageError(getErrorMessage(error).replace(/\. To specify.*/s, '.'))
  }
}

const parseOptionalNumber = (text: string | undefined): number | undefined =>
  text === undefined ? undefined : Number(text)

export function checkLimits({ repeats = 1, budgetUsd = DEFAULT_BUDGET_USD }: EvalRequest): void {
  if (!Number.isInteger(repeats) || repeats < 1 || repeats > MAX_REPEATS) {
    throw new UserError('usage', `The repeats must be an integer from 1 to ${MAX_REPEATS}.`)
  }
  if (!Number.isFinite(budgetUsd) || budgetUsd <= 0) throw new UserError('usage', 'The budget must be above 0 dollars.')
}
