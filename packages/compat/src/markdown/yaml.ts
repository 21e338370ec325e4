import { isRecord } from '../json/index.ts'

/** Each value counts as one, as does each character of a string or a key. */
const MAX_SIZE = 500_000

function rejectExecution(): never {
  throw new Error('Front matter is never executed.')
}

/** Returns the YAML mapping in `text`, or undefined if it is not a mapping. */
export async function parseYaml(text: string): Promise<Record<string, unknown> | undefined> {
  // gray-matter's comment search is quadratic in the length of a run of blank lines.
  if (/\s{256}/.test(text)) return undefined
  const { default: matter } = await import('gray-matter')
  try {
    // The opening line added here names no language. Passing options also disables a cache that hides errors.
    const { data } = matter(`---\n${text}\n---\n`, { engines: { javascript: rejectExecution } })
    return isRecord(data) && isWithinSizeLimit(data) ? data : undefined
  } catch {
    return undefined
  }
}

/** YAML aliases let a few lines expand to a cycle or to an exponentially large value. */
function isWithinSizeLimit(root: unknown): boolean {
  const values = [root]
  let characters = 0
  for (const value of values) {
    if (typeof value === 'string') characters += value.length
    else if (Array.isArray(value)) values.push(...value)
    else if (isRecord(value)) for (const entry of Object.entries(value)) values.push(...entry)
    if (values.length + characters > MAX_SIZE) return false
  }
  return true
}
