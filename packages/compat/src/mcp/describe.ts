import { isRemote, type ServerConfig } from './config.ts'

const MASK = '***'
const SECRET_NAME =
  /(token|secret|password|passwd|passphrase|key|credentials?|authorization)([_-]|$)|(^|[_-])(auth|cookie|pat|dsn)([_-]|$)/i
/** Excludes anything that could be a path or a command, because the user must see everything that would run. */
const TOKEN = /^(\w+ )?\w[\w.+/=~-]*$/

export const isSecretName = (name: string): boolean => SECRET_NAME.test(name)

/** Describes an unexpanded server config for the user or the model, with secrets masked. */
export function describeServer(config: ServerConfig): { summary: string; details: string[] } {
  if (config.type === 'sdk') return { summary: 'in the SDK client', details: [] }
  const formatLines = (label: string, values: Record<string, string>, separator: string): string[] =>
    Object.entries(values).map(([name, value]) => `${label} ${name}${separator}${maskValue(name, value)}`)
  const formatLine = (label: string, value: string | undefined): string[] => (value ? [`${label} ${value}`] : [])
  if (isRemote(config)) {
    return {
      summary: `${maskUrls(config.url)} (${config.type ?? 'http'})`,
      details: [
        ...formatLines('Header', config.headers, ': '),
        ...formatLine('Headers from the command', config.headersHelper),
        ...formatLine('OAuth client', config.oauth?.clientId),
        ...formatLine('OAuth client metadata', config.oauth?.clientMetadataUrl),
        ...formatLine('OAuth scopes', config.oauth?.scopes),
        ...formatLine('OAuth metadata', config.oauth?.authServerMetadataUrl),
      ],
    }
  }
  const words = config.args.map((word, index) => {
    const [, name, value = ''] = /^([\w-]+[=:] ?)(.+)$/.exec(word) ?? []
    if (name && isSecretName(name.replace(/[=:] ?$/, ''))) return name + maskToken(value)
    const before = config.args[index - 1]
    return maskValue(before?.startsWith('--') && !before.includes('=') ? before : '', word)
  })
  return {
    summary: [config.command, ...words]
      .map((word) => (/^[^\s'"]+$/.test(word) ? word : JSON.stringify(word)))
      .join(' '),
    details: [
      ...formatLines('Environment variable', config.env, '='),
      ...formatLine('Environment variables from', config.envFile),
      ...formatLine('Directory', config.cwd),
    ],
  }
}

const maskToken = (value: string): string => value.replace(TOKEN, `$1${MASK}`)

const maskValue = (name: string, value: string): string => maskUrls(isSecretName(name) ? maskToken(value) : value)

function maskUrls(text: string): string {
  return text
    .replace(/(:\/\/[\w.%-]*:)[^\s/@$;|&`]+@/g, `$1${MASK}@`)
    .replace(/([?&])([\w-]+)=[\w.+/=~%-]+/g, (matchText, mark: string, name: string) =>
      isSecretName(name) ? `${mark}${name}=${MASK}` : matchText,
    )
}
