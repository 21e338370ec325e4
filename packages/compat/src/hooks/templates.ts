import { getValueAtPath, isRecord } from '../json/index.ts'
import { matchesWildcard } from '../rules/index.ts'

type Variables = Readonly<Record<string, string | undefined>>

/** Substitutes `${NAME}` literally, for a command that runs without a shell. An unknown name is left unchanged. */
export function fillPlaceholders(text: string, values: Variables): string {
  return text.replace(
    /\$\{([\w.]+)\}/g,
    (matchText, name: string) => (Object.hasOwn(values, name) ? values[name] : undefined) ?? matchText,
  )
}

/**
 * Expands the `allowed` environment variables in a header value, and all others to an empty string. Strips line breaks
 * to prevent header injection.
 */
export function fillHeader(template: string, allowed: readonly string[], env: Variables): string {
  return template
    .replace(/\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))/g, (_match, braced?: string, bare?: string) => {
      const name = braced ?? bare ?? ''
      return allowed.includes(name) ? (env[name] ?? '') : ''
    })
    .replace(/[\r\n\0]/g, '')
}

/** Returns an MCP tool's arguments with each `${path}` replaced from the event's `payload`. */
export function fillToolInput(template: Record<string, unknown>, payload: unknown): Record<string, unknown> {
  const formatField = (_match: string, path: string): string => {
    const value = getValueAtPath(payload, path.split('.')) ?? ''
    return typeof value === 'string' ? value : JSON.stringify(value)
  }
  const fillValue = (value: unknown): unknown => {
    if (typeof value === 'string') return value.replace(/\$\{([\w.]+)\}/g, formatField)
    if (Array.isArray(value)) return value.map(fillValue)
    return isRecord(value) ? fillToolInput(value, payload) : value
  }
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillValue(value)]))
}

/** Whether one of the `allowedHttpHookUrls` patterns matches `rawUrl`. A `*` in the host never matches the path. */
export function isUrlAllowed(rawUrl: string, patterns: readonly string[]): boolean {
  const url = new URL(rawUrl)
  const port = url.port || (url.protocol === 'https:' ? '443' : '80')
  const origins = [url.origin, `${url.protocol}//${url.hostname}:${port}`]
  return patterns.some((pattern) => {
    const [, origin = '', path] = /^((?:[^/]*\/\/)?[^/]*)(\/.*)?$/.exec(pattern) ?? []
    const pathMatches = matchesWildcard(path ?? (origin.endsWith('*') ? '*' : '/'), url.pathname + url.search)
    return pathMatches && origins.some((each) => matchesWildcard(origin.toLowerCase(), each))
  })
}
