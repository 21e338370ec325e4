import { type DnsResolver, type Environment, getUrlHost, resolveProxy, UserError } from '@reins/base'
import { checkAddresses, checkHost, createGuardedLookup } from './address-guard.ts'
import { type HttpResult, sendRequest } from './http.ts'

const MAX_REDIRECTS = 10
const REDIRECTS = new Set([301, 302, 303, 307, 308])
const ACCEPT = 'text/markdown, text/html;q=0.9, text/*;q=0.8, */*;q=0.5'

export interface DownloadOptions {
  env: Environment
  resolve: DnsResolver
  /** Whether an allow rule lets this host be a local or private one. */
  isExplicitlyAllowed(url: URL): boolean
  signal: AbortSignal
}

export interface Download extends HttpResult {
  url: URL
  /** A redirect that was not followed, because its target has not passed the permission check. */
  movedTo?: URL
}

export async function downloadPage(requested: URL, options: DownloadOptions): Promise<Download> {
  let url = new URL(requested)
  if (!url.port && !options.isExplicitlyAllowed(url)) url.protocol = 'https:'
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const result = await requestGuarded(url, options)
    const location = REDIRECTS.has(result.response.status) ? result.response.headers.get('location') : null
    if (location === null) return { ...result, url }
    const next = URL.parse(location, url.href)
    if (!next?.protocol.match(/^https?:$/)) {
      throw new UserError('bad-redirect', `${url.href} redirects to ${location}, which is not an http or https URL.`)
    }
    if (!options.isExplicitlyAllowed(next)) await checkHost(getUrlHost(next))
    if (!isSameHostRedirect(url, next)) return { ...result, url, movedTo: next }
    url = next
  }
  throw new UserError('redirect-loop', `${requested.href} redirects more than ${MAX_REDIRECTS} times.`)
}

const isSameHostRedirect = (from: URL, to: URL): boolean =>
  to.host === from.host && (to.protocol === from.protocol || to.protocol === 'https:')

async function requestGuarded(url: URL, options: DownloadOptions): Promise<HttpResult> {
  const { env, resolve, signal } = options
  const host = getUrlHost(url)
  const isExplicitlyAllowed = options.isExplicitlyAllowed(url)
  if (!isExplicitlyAllowed) await checkHost(host)
  // A proxy makes the connection itself, so resolve and check first. Behind some proxies, external names do not resolve
  // at all.
  if (!isExplicitlyAllowed && resolveProxy(url, env)) await checkAddresses(host, await resolve(host).catch(() => []))
  return sendRequest(url, {
    env,
    signal,
    headers: { accept: ACCEPT },
    lookup: createGuardedLookup(resolve, isExplicitlyAllowed),
  })
}
