import * as z from 'zod/mini'

export const Effects = z.object({
  tools: z.array(z.string()),
  commands: z.array(z.string()),
  events: z.array(z.string()),
})

/** What a plugin registers. */
export type Effects = z.infer<typeof Effects>

const KINDS = ['tools', 'commands', 'events'] as const

const formatNames = (names: string[]): string => names.join(', ') || 'none'

export function describeEffects(effects: Effects): string {
  return KINDS.map((kind) => `${kind}: ${formatNames(effects[kind])}`).join('; ')
}

/** Returns a line for each effect that is only declared or only observed. */
export function listMismatches(declared: Effects, observed: Effects): string[] {
  const listDifference = (effects: Effects, other: Effects, label: string): string[] =>
    KINDS.flatMap((kind) => {
      const names = effects[kind].filter((name) => !other[kind].includes(name))
      return names.length > 0 ? `${label} ${kind}: ${formatNames(names)}` : []
    })
  return [
    ...listDifference(observed, declared, 'Undeclared'),
    ...listDifference(declared, observed, 'Declared, but missing,'),
  ]
}
