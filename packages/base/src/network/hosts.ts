import type { LookupAddress } from 'node:dns'
import { unescape } from 'node:querystring'

/** The network of a host: the internet, this machine, or anything else, such as the user's LAN. */
export type NetworkZone = 'public' | 'loopback' | 'private'

export type DnsResolver = (host: string) => Promise<LookupAddress[]>

const LOOPBACK_HOSTNAME = /^(localhost|127(\.\d+){3}|\[::1\])$/
const LOOPBACK_NAME = /(^|\.)localhost$/
/** Names that are never on the public internet, regardless of the resolver. */
const PRIVATE_NAME = /^[^.]*$|\.(local|internal|home\.arpa)$/

export const resolveWithSystemDns: DnsResolver = async (host) =>
  (await import('node:dns/promises')).lookup(host, { all: true })

/** Returns the hostname without IPv6 brackets or a trailing dot. */
export const getUrlHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$|(?<!\.)\.+$/g, '')

export const getUrlPort = ({ port, protocol }: URL): number => Number(port || (protocol === 'https:' ? 443 : 80))

/** Whether `url` names this machine as `localhost` or by a loopback address. It needs no DNS lookup. */
export const isLoopbackUrl = ({ hostname }: URL): boolean => LOOPBACK_HOSTNAME.test(hostname)

/** Returns the `Basic` authorization for the credentials in `url`, or undefined if it has none. */
export function formatBasicAuthorization({ username, password }: URL): string | undefined {
  if (!username && !password) return undefined
  return `Basic ${Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64')}`
}

/**
 * Classifies `host` without DNS. A public name may resolve to a private address, so also check `areAddressesPublic`.
 */
export async function classifyHost(host: string): Promise<NetworkZone> {
  const { classifyAddress } = await import('./ranges.ts')
  return (
    classifyAddress(host) ?? (LOOPBACK_NAME.test(host) ? 'loopback' : PRIVATE_NAME.test(host) ? 'private' : 'public')
  )
}

export async function areAddressesPublic(addresses: LookupAddress[]): Promise<boolean> {
  const { classifyAddress } = await import('./ranges.ts')
  return addresses.every(({ address }) => classifyAddress(address) === 'public')
}
