// Not exported from the package's index, so that only the code that sends a request loads undici.
import type { LookupFunction } from 'node:net'
import { Agent, type Dispatcher, Pool, ProxyAgent } from 'undici'
import type { Environment } from '../util/environment.ts'
import { isLoopbackUrl } from './hosts.ts'
import { resolveProxy } from './proxy.ts'

interface DispatcherOptions {
  /** Resolves the host of a direct connection. It is not used for the proxy's host. */
  lookup?: LookupFunction | undefined
  /** Connects directly to loopback over HTTPS too. Plain HTTP to loopback is never proxied. */
  bypassesProxyForLoopback?: boolean
  limits?: Pick<Pool.Options, 'headersTimeout' | 'bodyTimeout' | 'maxResponseSize'>
}

/** Creates a dispatcher that connects to each origin directly, or through the proxy that `env` selects for it. */
export function createDispatcher(
  env: Environment,
  { lookup, bypassesProxyForLoopback, limits }: DispatcherOptions = {},
): Dispatcher {
  const createPool = (origin: string | URL, options: object): Pool => new Pool(origin, { ...options, ...limits })
  return new Agent({
    connect: { lookup },
    factory(origin, options) {
      const url = new URL(origin)
      const proxy = bypassesProxyForLoopback && isLoopbackUrl(url) ? undefined : resolveProxy(url, env)
      return proxy ? new ProxyAgent({ uri: proxy.href, factory: createPool }) : createPool(origin, options)
    },
  })
}
