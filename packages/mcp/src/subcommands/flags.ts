import { UserError } from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'

export interface ServerFlags {
  transport?: 'stdio' | 'http' | 'sse'
  env?: string[]
  header?: string[]
  clientId?: string
  callbackPort?: string
}

/** Builds the definition that `reins mcp add` writes. */
export function buildDefinition(target: string, args: string[], flags: ServerFlags): object {
  const scheme = /^(http|ws)s?:\/\//i.exec(target)?.[1]?.toLowerCase()
  const { transport = scheme ?? 'stdio', clientId, callbackPort } = flags
  const env = parsePairs(flags.env, /^([^\s=]+)=(.*)$/s, '--env takes NAME=value')
  const headers = parsePairs(flags.header, /^([\w.-]+):\s*(.*)$/, '--header takes "Name: value"')
  if (transport === 'stdio') {
    if (headers) throw new UserError('usage', '--header is for a server with a URL. Use --env for a command.')
    return { type: transport, command: target, args, env: env ?? {} }
  }
  if (env || args.length > 0)
    throw new UserError('usage', 'A server with a URL takes no arguments and no --env. Use --header.')
  const oauth = clientId || callbackPort ? { clientId, callbackPort: callbackPort && Number(callbackPort) } : undefined
  return { type: transport, url: target, headers, oauth }
}

export function parseDefinition(json: string): unknown {
  const { value, issue } = parseLooseJson(json)
  if (issue) throw new UserError('broken-json', issue.message)
  return value
}

function parsePairs(values: string[] | undefined, pattern: RegExp, usage: string): Record<string, string> | undefined {
  const pairs = values?.map((value) => {
    const [, name, text] = pattern.exec(value) ?? []
    // The value may be a secret, so the error does not quote it.
    if (name === undefined)
      throw new UserError('usage', `${usage}. Put the server's name before it, and "--" before a command.`)
    return [name, text]
  })
  return pairs && Object.fromEntries(pairs)
}
