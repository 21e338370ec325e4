import { BlockList, isIP } from 'node:net'
import type { Environment } from '../util/environment.ts'
import { UserError } from '../util/errors.ts'
import { getUrlPort, isLoopbackUrl } from './hosts.ts'

/** Returns the proxy that `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` select for `url`, if any. */
export function resolveProxy(url: URL, env: Environment): URL | undefined {
  const names = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY']
  const isPlain = url.protocol === 'http:'
  const name = (isPlain ? [...names.slice(2), ...names] : names).find((other) => env[other])
  // Never proxy plain HTTP to loopback: the request must not leave this machine.
  if (!name || (isPlain && isLoopbackUrl(url))) return undefined
  const exempt = (env['no_proxy'] || env['NO_PROXY'] || '').toLowerCase().split(/[\s,]+/)
  if (exempt.some((entry) => entry !== '' && matchesNoProxyEntry(entry, url))) return undefined
  const address = env[name]?.includes('://') ? env[name] : `http://${env[name]}`
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address)
  throw new UserError('bad-proxy', `${name} must be the http:// or https:// URL of a proxy.`)
}

function matchesNoProxyEntry(entry: string, url: URL): boolean {
  const { hostname } = url
  const [network = '', bits] = entry.split('/')
  if (bits !== undefined) {
    if (isIP(network) !== 4 || isIP(hostname) !== 4 || !/^([12]?\d|3[0-2])$/.test(bits)) return false
    const range = new BlockList()
    range.addSubnet(network, Number(bits))
    return range.check(hostname)
  }
  const suffix = `.${entry.replace(/^\*?\./, '')}`
  const withPort = `${hostname}:${getUrlPort(url)}`
  return (
    entry === '*' || `[${entry}]` === hostname || `.${hostname}`.endsWith(suffix) || `.${withPort}`.endsWith(suffix)
  )
}
