import type { LookupAddress } from 'node:dns'
import { isIP } from 'node:net'
import {
  areAddressesPublic,
  classifyHost,
  type DnsResolver,
  type Environment,
  getUrlHost,
  resolveProxy,
  UserError,
} from '@reins/base'
import { formatEndpoint } from './state.ts'

export interface NetworkPolicy {
  /** The local servers that were approved, as `host:port`. */
  approved: ReadonlySet<string>
  resolve: DnsResolver
  env: Environment
}

/** Either the validated IP addresses, pinned to prevent DNS rebinding, or the user's upstream proxy. */
export type Route = { addresses: LookupAddress[] } | { upstream: URL }

const LOOPBACK = ['127.0.0.1', '::1']

/**
 * No command-line flag disables all of these. Autofill, for example, would send the structure of every form to Google.
 */
const VENDOR_SERVICES = [
  /^(content-autofill|update|clientservices|optimizationguide-pa|passwordsleakcheck-pa)\.googleapis\.com$/,
  /^(clients[24]|android\.clients|mtalk)\.google\.com$|\.gvt[12]\.com$/,
  /^connectivitycheck\.gstatic\.com$/,
  /^edge\.microsoft\.com$|\.events\.data\.microsoft\.com$/,
]

/**
 * Checks the host name without resolving it: a user who approves any other name does not expect it to reach this
 * machine.
 */
export const isLoopbackUrl = async (url: URL): Promise<boolean> => (await classifyHost(getUrlHost(url))) === 'loopback'

/** Returns the route by which the browser may reach `url`. Throws `UserError` if the URL is blocked. */
export async function authorizeUrl(url: URL, { approved, resolve, env }: NetworkPolicy): Promise<Route> {
  const host = getUrlHost(url)
  if (VENDOR_SERVICES.some((service) => service.test(host))) {
    throw new UserError('telemetry', `${host} serves the browser's telemetry and updates, which are disabled.`)
  }
  const zone = await classifyHost(host)
  if (zone === 'private') throw createPrivateAddressError(host)
  if (zone === 'loopback') {
    if (approved.has(formatEndpoint(url))) return { addresses: (isIP(host) ? [host] : LOOPBACK).map(toLookupAddress) }
    throw new UserError('not-approved', `${formatEndpoint(url)} is a local server. Ask for it with open_browser.`)
  }
  const upstream = resolveProxy(url, env)
  const lookup = isIP(host) ? Promise.resolve([toLookupAddress(host)]) : resolve(host)
  // Behind some proxies, external host names do not resolve.
  const addresses = await (upstream ? lookup.catch(() => []) : lookup)
  if (!(await areAddressesPublic(addresses))) throw createPrivateAddressError(host)
  return upstream ? { upstream } : { addresses }
}

const toLookupAddress = (address: string): LookupAddress => ({ address, family: isIP(address) })

const createPrivateAddressError = (host: string): UserError =>
  new UserError('private-address', `${host} is a private address, which the browser may not reach.`)
