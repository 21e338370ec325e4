import { stateFor } from '@reins/base'
import type { Conversation, ModelChoice } from '@reins/core'
import { formatRoute, getSubagentTier, getTierMode, getTierModel, resolveTierRoute } from './choices.ts'
import { isEscalated } from './escalation.ts'
import type { Tier } from './settings.ts'

/** A worker's tier is chosen with its task. */
export const assignedTiers = new WeakMap<Conversation, Tier>()

/** A subagent keeps the tier that it started on. A fork inherits its parent's tier, to share the prompt cache. */
const getInitialTier = stateFor((subagent: Conversation): Tier | undefined => {
  const policy = subagent.agentType === 'fork' ? 'inherit' : getSubagentTier(subagent)
  const inherited = subagent.parent && getTier(subagent.parent)
  return inherited && policy !== 'inherit' ? policy : inherited
})

/** Returns undefined when tiers are off, and for a subagent that has its own model or descends from one that has. */
export function getTier(conversation: Conversation): Tier | undefined {
  const baseTier = getBaseTier(conversation)
  return baseTier && getTierMode(conversation) === 'auto' && isEscalated(conversation) ? 'strong' : baseTier
}

function getBaseTier(conversation: Conversation): Tier | undefined {
  const { parent, model } = conversation
  const mode = getTierMode(conversation)
  if (assignedTiers.has(conversation)) return assignedTiers.get(conversation)
  if (mode === 'off') return undefined
  if (parent) return model === undefined || model === 'inherit' ? getInitialTier(conversation) : undefined
  if (mode !== 'auto') return mode
  return conversation.mode === 'plan' ? 'strong' : 'cheap'
}

export const mayEscalate = (conversation: Conversation): boolean =>
  getTierMode(conversation) === 'auto' && getBaseTier(conversation) === 'cheap'

export function getModelChoice(conversation: Conversation): ModelChoice | undefined {
  const tier = getTier(conversation)
  return tier && { model: getTierModel(conversation, tier) }
}

/** Also compares routes, since a skill or a fallback can substitute another model for the think tier's. */
export function isOnThinkTier(conversation: Conversation): boolean {
  const route = formatRoute(conversation.route)
  if (route !== formatRoute(resolveTierRoute(conversation, 'strong'))) return false
  const tier = getTier(conversation)
  return tier ? tier === 'strong' : route !== formatRoute(resolveTierRoute(conversation, 'cheap'))
}
