export const asString = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined)

/** Normalizes a field that accepts a single value or a list. */
export function toArray(value: unknown): unknown[] {
  if (value === undefined || value === null) return []
  return Array.isArray(value) ? value : [value]
}

export const toStringArray = (value: unknown): string[] => toArray(value).filter((item) => typeof item === 'string')
