export type JsonPath = (string | number)[]

/** Well above the depth of any real document, and well below the depth that overflows the stack during traversal. */
export const MAX_NESTING = 200

/** `JSON.parse` accepts any depth, but `JSON.stringify` and `structuredClone` do not. */
export function isNestedTooDeeply(value: unknown, remainingDepth: number = MAX_NESTING): boolean {
  if (typeof value !== 'object' || value === null) return false
  return remainingDepth === 0 || Object.values(value).some((inner) => isNestedTooDeeply(inner, remainingDepth - 1))
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function getValueAtPath(root: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), root)
}
