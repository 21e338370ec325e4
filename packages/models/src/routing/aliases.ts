import { FAMILIES } from './presets.ts'

/** Vendor-neutral names for the four model families. */
const SYNONYMS = new Map([
  ['draft', 'sonnet'],
  ['blueprint', 'opus'],
  ['sketch', 'haiku'],
  ['masterplan', 'fable'],
  ['best', 'opus'],
])

export const ALIASES: readonly string[] = [...FAMILIES, 'architect', 'gauge', 'vision']

/** Returns the canonical form of an alias. Any other name is returned unchanged. */
export function normalizeAlias(name: string): string {
  const lower = name.toLowerCase()
  return SYNONYMS.get(lower) ?? ([...ALIASES, 'opusplan', 'inherit', 'default'].includes(lower) ? lower : name)
}

/** Splits Claude Code's `[1m]` suffix, which requests the 1M-token context window, from `name`. */
export function parseContextSuffix(name: string): { base: string; isLongContext: boolean } {
  const base = name.trim().replace(/\[1m\]$/i, '')
  return { base, isLongContext: base !== name.trim() }
}
