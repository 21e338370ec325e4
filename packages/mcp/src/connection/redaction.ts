import { isRemote, isSecretName, type ServerConfig } from '@reins/compat/mcp'

export type Redactor = (text: string) => string

const MIN_LENGTH = 6

/** Returns a function that redacts a server's secrets from its error messages. `values` are its expanded variables. */
export function createRedactor(config: ServerConfig, values: Map<string, string>): Redactor {
  const named = Object.entries(isRemote(config) ? config.headers : config.type === 'stdio' ? config.env : {})
  const query = isRemote(config) ? (URL.parse(config.url)?.searchParams ?? []) : []
  const secrets = [...values, ...named, ...query]
    .filter(([name]) => isSecretName(name) || name.startsWith('user_config.'))
    .map(([, value]) => value.trim().replace(/^(Bearer|Basic|Token) /i, ''))
    .filter(({ length }) => length >= MIN_LENGTH)
    .toSorted((a, b) => b.length - a.length)
  return (text) =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, 'REDACTED'), text)
      .replace(/(?<=Bearer )[\w.+/=~-]{16,}/g, 'REDACTED')
}
