export const TIERS = ['strong', 'cheap'] as const
export const MODES = ['auto', ...TIERS, 'off'] as const
export const SUBAGENT_TIERS = ['inherit', ...TIERS] as const

export type Tier = (typeof TIERS)[number]
export type Mode = (typeof MODES)[number]

export const TITLES: Record<Tier, string> = { strong: 'think tier', cheap: 'build tier' }
