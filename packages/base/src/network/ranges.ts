import ipaddr from 'ipaddr.js'
import type { NetworkZone } from './hosts.ts'

/** Azure's metadata service address, which is in a public range. */
const AZURE_HOST = '168.63.129.16'

/** Returns undefined if `text` is not an IP address. */
export function classifyAddress(text: string): NetworkZone | undefined {
  if (!ipaddr.isValid(text)) return undefined
  const address = ipaddr.process(text)
  const range = address.range()
  if (range === 'loopback') return 'loopback'
  // Only 2000::/3 is allocated for global IPv6 unicast. Other ranges include encodings of IPv4 addresses.
  const isGlobal = address.kind() === 'ipv4' || address.match(ipaddr.parseCIDR('2000::/3'))
  return isGlobal && range === 'unicast' && address.toString() !== AZURE_HOST ? 'public' : 'private'
}
