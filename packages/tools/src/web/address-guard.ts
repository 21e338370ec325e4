import type { LookupAddress } from 'node:dns'
import type { LookupFunction } from 'node:net'
import { areAddressesPublic, classifyHost, type DnsResolver, UserError } from '@reins/base'

/** An IP literal is never resolved, so only this check sees it. */
export async function checkHost(host: string): Promise<void> {
  if ((await classifyHost(host)) !== 'public') throw createPrivateAddressError(host)
}

export async function checkAddresses(host: string, addresses: LookupAddress[]): Promise<void> {
  if (!(await areAddressesPublic(addresses))) throw createPrivateAddressError(host)
}

/** Validates the exact addresses that the socket will use, so DNS rebinding cannot bypass the check. */
export function createGuardedLookup(resolve: DnsResolver, mayBePrivate: boolean): LookupFunction {
  const resolveAndCheck = async (host: string): Promise<LookupAddress[]> => {
    const addresses = await resolve(host)
    if (!mayBePrivate) await checkAddresses(host, addresses)
    return addresses
  }
  return (host, { all }, callback) => {
    resolveAndCheck(host).then(
      (found) => (all ? callback(null, found) : callback(null, found[0]?.address ?? '', found[0]?.family)),
      (error: Error) => callback(error, []),
    )
  }
}

function createPrivateAddressError(host: string): UserError {
  const rule = `WebFetch(domain:${host.includes(':') ? `[${host}]` : host})`
  return new UserError(
    'private-address',
    `${host} is a local or private address. WebFetch reaches it only if the user adds the allow rule ${rule}.`,
  )
}
