/** The longest model ID that is matched, which bounds the time of the patterns below. */
const MAX_ID_LENGTH = 256
/** Bedrock's `us.anthropic.` and `meta.`. */
const VENDOR_PREFIX = /^(?:[a-z-]+\.)+(?=[a-z])/
const CLOUD_VERSION_SUFFIX = /-v\d+:\d+$|(?<=claude-.*)-v\d+$/
const SNAPSHOT_SUFFIX = /-(?:\d{4}-\d\d-\d\d|\d{8}|\d{4}|\d\d-\d{4}|0\d-\d\d|1[0-2]-\d\d|00\d|latest)$/

/**
 * Returns `model` in lower case, with dashes for dots, and without a gateway's prefix or `[1m]`. A date and a `:tag`
 * remain, since they can select another price.
 */
export function normalizeModelId(model: string): string {
  const id = model.slice(-MAX_ID_LENGTH).trim().toLowerCase().replace('[1m]', '')
  return id
    .slice(id.lastIndexOf('/') + 1)
    .replace(VENDOR_PREFIX, '')
    .replace(CLOUD_VERSION_SUFFIX, '')
    // Fireworks writes 5.3 as `5p3`, and Vertex puts `@` before a date.
    .replace(/[._@\s]|(?<=\d)p(?=\d)/g, '-')
    .replace(/^.+-(?=claude-)/, '')
}

/** Returns the normalized IDs that `model` matches, from the most specific to the one without a tag or date. */
export function listModelIdVariants(model: string): string[] {
  const id = normalizeModelId(model)
  const untagged = id.replace(/:.*/, '')
  // Ollama's `gpt-oss:20b` is `gpt-oss-20b` elsewhere.
  const sized = id.replace(/:(\d+b\b).*/, '-$1')
  const undated = untagged.replace(SNAPSHOT_SUFFIX, '')
  // Some gateways keep Claude 3's word order for later models: `claude-4-5-sonnet`.
  const reordered = undated.replace(/^claude-([4-9](?:-\d)?)-([a-z]+)$/, 'claude-$2-$1')
  return [...new Set([id, sized, untagged, undated, reordered])]
}

/** Returns the one name that every ID of a model shares, such as `claude-opus-5-5`. */
export const toCanonicalModelId = (model: string): string => listModelIdVariants(model).at(-1) ?? model
