import { UserError } from '@reins/base'
import type { Goal } from './goal.ts'

const DEFAULT_TURNS = 20
const MAX_CHARACTERS = 4000
const USAGE = 'Use /goal [--check "COMMAND"] [--turns COUNT] [--usd AMOUNT] CONDITION.'
/** A value is either quoted or a single word. An unclosed quote, or one closed inside a word, does not match. */
const OPTION = /^--([\w-]+)(?:=|\s+)(?:"((?:\\.|[^"\\])*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|([^\s"'`“]\S*))(?:\s+|$)/

/** Parses the arguments of `/goal`. Options are recognized only at the start, since the condition may mention one. */
export function parseGoal(text: string): Goal {
  if (text.length > MAX_CHARACTERS) throw new UserError('too-long', `A goal has at most ${MAX_CHARACTERS} characters.`)
  const goal: Goal = { condition: text, turns: DEFAULT_TURNS }
  while (goal.condition.startsWith('--')) {
    const [matchedText = '', name, inDoubleQuotes, ...otherVariants] = OPTION.exec(goal.condition) ?? []
    const value = inDoubleQuotes?.replaceAll('\\"', '"') ?? otherVariants.find(Boolean) ?? ''
    if (name === 'check' && value.trim()) goal.check = value.trim()
    else if (name === 'turns' && /^[1-9]\d*$/.test(value)) goal.turns = Number(value)
    else if (name === 'usd' && Number.isFinite(Number(value)) && Number(value) > 0) goal.usd = Number(value)
    else throw new UserError('bad-input', USAGE)
    goal.condition = goal.condition.slice(matchedText.length)
  }
  if (!goal.condition && !goal.check) throw new UserError('bad-input', USAGE)
  return goal
}
