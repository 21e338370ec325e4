import { type ListingEntry } from '@reins/base'
import { getCatalog, type Skill } from '@reins/catalog'
import { readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { ListingLimits } from './listing-tracker.ts'

const CHARS_PER_TOKEN = 4
const DEFAULT_FRACTION = 0.01
const MAX_DEFAULT_BUDGET = 8000

export function listUsableSkills(conversation: Conversation): Skill[] {
  return conversation.tools.has('Skill')
    ? getCatalog(conversation).current.skills.filter(
        (skill) => skill.isForModel && getCatalog(conversation).isSkillAllowed(conversation, skill),
      )
    : []
}

export function listUsableAgents(conversation: Conversation): ListingEntry[] {
  return conversation.tools.has('Agent') ? getCatalog(conversation).listVisibleAgents(conversation) : []
}

export function toListingEntry({ name, description, subdirectory, override }: Skill): ListingEntry {
  if (override === 'name-only') return { name, description: '' }
  return { name, description: subdirectory ? `(for ${subdirectory}) ${description}` : description }
}

/** Agents get half the character budget of skills. */
export function getListingLimits(conversation: Conversation): { skills: ListingLimits; agents: ListingLimits } {
  const { env, settings } = conversation.project
  const windowChars = conversation.route.contextWindow * CHARS_PER_TOKEN
  const fraction = settings.get('skillListingBudgetFraction')
  const budget =
    readEnv(env, 'SLASH_COMMAND_TOOL_CHAR_BUDGET') ??
    (fraction ? windowChars * fraction : Math.min(windowChars * DEFAULT_FRACTION, MAX_DEFAULT_BUDGET))
  const maxLength = settings.get('skillListingMaxDescChars')
  return { skills: { budget, maxLength }, agents: { budget: budget / 2, maxLength } }
}
