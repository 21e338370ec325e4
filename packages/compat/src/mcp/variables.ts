import { isRemote, type ServerConfig } from './config.ts'

export type VariableLookup = (name: string) => string | undefined

/** `env:` and `/` are Cursor syntax. */
const REFERENCE = /\$\{(?:env:)?([A-Za-z_][\w.]*|user_config\.[\w.-]+|\/)(?::-([^}]{0,4096}))?\}/g

/** Expands `${NAME}` and `${NAME:-default}` in a single pass. An unknown name is left unchanged. */
export function expandText(text: string, lookUp: VariableLookup, onMissing?: (name: string) => void): string {
  return text.replace(REFERENCE, (matchText, name: string, fallback: string | undefined) => {
    const value = lookUp(name)
    if (fallback !== undefined) return value || fallback
    if (value === undefined) onMissing?.(name)
    return value ?? matchText
  })
}

/** `headersHelper` is not expanded: it runs in a shell, which reads variables from the environment. */
export function expandServer(
  config: ServerConfig,
  lookUp: VariableLookup,
): { config: ServerConfig; missing: string[] } {
  const missing = new Set<string>()
  const expand = (text: string): string => expandText(text, lookUp, (name) => missing.add(name))
  const expandValues = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, expand(value)]))
  const expanded = { ...config }
  if (expanded.type === 'stdio') {
    expanded.command = expand(expanded.command)
    expanded.args = expanded.args.map(expand)
    expanded.env = expandValues(expanded.env)
    expanded.cwd &&= expand(expanded.cwd)
    expanded.envFile &&= expand(expanded.envFile)
  } else if (isRemote(expanded)) {
    expanded.url = expand(expanded.url)
    expanded.headers = expandValues(expanded.headers)
    if (expanded.oauth?.clientId) expanded.oauth = { ...expanded.oauth, clientId: expand(expanded.oauth.clientId) }
  }
  return { config: expanded, missing: [...missing] }
}

/** Returns the fields with leading or trailing whitespace, as when a token was pasted with its newline. */
export function findPaddedFields(config: ServerConfig): string[] {
  if (config.type === 'sdk') return []
  const isPadded = (text: string): boolean => text !== text.trim()
  const findPaddedKeys = (key: string, values: Record<string, string> | string[]): string[] =>
    Object.entries(values)
      .filter((pair) => pair.some(isPadded))
      .map(([name]) => key + name)
  return isRemote(config)
    ? [...findPaddedKeys('', { url: config.url }), ...findPaddedKeys('headers.', config.headers)]
    : [
        ...findPaddedKeys('', { command: config.command }),
        ...findPaddedKeys('args.', config.args),
        ...findPaddedKeys('env.', config.env),
      ]
}
