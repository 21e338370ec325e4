/** Matches, in JSON text, an escaped backslash (to skip it) or a lone surrogate. Complete pairs are never escaped. */
const LONE_SURROGATE = /(\\\\)|\\ud[89a-f][\da-f]{2}/g

/** Serializes `value`, replacing lone surrogates (left by truncation), which most servers reject as invalid JSON. */
export function toWireJson(value: unknown): string {
  const json = JSON.stringify(value)
  return json.includes('\\ud') ? json.replace(LONE_SURROGATE, (_, backslash?: string) => backslash ?? '\ufffd') : json
}
