import { createHash, randomBytes, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'

/** `static` covers the page's HTML, scripts, styles and fonts. `full` covers every route. */
export type AccessLevel = 'static' | 'full'

export type AuthResult =
  | { kind: 'authorized' }
  /** The request carried a valid token. The response sets `cookie`, and passes `secret` to the page. */
  | { kind: 'signed-in'; cookie: string; secret: string }
  | { kind: 'rejected'; status: 401 | 403; reason: string }

/** The name of the header, WebSocket query parameter and `localStorage` key that contain the session secret. */
export const SECRET_NAME = 'x-reins-secret'

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]']

const generateSecret = (): string => randomBytes(32).toString('base64url')
const computeSha256 = (text: string): Buffer => createHash('sha256').update(text).digest()
const matchesSecret = (candidate: unknown, secret: string): boolean =>
  typeof candidate === 'string' && timingSafeEqual(computeSha256(candidate), computeSha256(secret))

/** Either header is sufficient, because Safari before 16.4 sends no `Sec-Fetch-Site`. */
const isBrowser = (headers: IncomingHttpHeaders): boolean =>
  'sec-fetch-site' in headers || (headers.accept ?? '').includes('text/html')

/**
 * Authenticates requests to the server. Its secrets are valid until the process exits.
 *
 * A browser sends a cookie to every port of a host, so its cookie grants only `static` access, and the page sends the
 * session secret itself. Any other client receives the session secret as its cookie.
 */
export class SignIn {
  readonly token: string = generateSecret()
  readonly #sessionSecret = generateSecret()
  readonly #staticSecret = generateSecret()
  readonly #singleUse = new Set<string>()

  /** Creates a token for a browser's command line, which other users of the machine can read. */
  createSingleUseToken(): string {
    const token = generateSecret()
    this.#singleUse.add(token)
    return token
  }

  authenticate({ headers, method, url = '/' }: IncomingMessage, requiredAccess: AccessLevel): AuthResult {
    const { host = '', origin, cookie = '' } = headers
    // A host name that only resolves to loopback belongs to another site (DNS rebinding).
    const hostname = host.replace(/:\d+$/, '')
    if (!LOOPBACK_NAMES.includes(hostname)) return createRejection(403, 'Reins accepts only loopback host names.')
    if (origin !== undefined && origin !== `http://${host}`)
      return createRejection(403, 'Cross-origin requests are not allowed.')

    // Two servers must not overwrite each other's cookie. The port is the client's, which differs under SSH forwarding.
    const cookiePrefix = `reins-${host.slice(hostname.length + 1)}=`
    const query = URL.parse(url, 'http://localhost')?.searchParams
    const token = method === 'GET' && url.startsWith('/?') ? query?.get('token') : undefined
    if (token && (matchesSecret(token, this.token) || this.#singleUse.delete(token))) {
      const value = isBrowser(headers) ? this.#staticSecret : this.#sessionSecret
      const attributes = 'Path=/; HttpOnly; SameSite=Strict'
      return { kind: 'signed-in', cookie: `${cookiePrefix}${value}; ${attributes}`, secret: this.#sessionSecret }
    }

    const hasCookie = (value: string): boolean =>
      cookie.split(/;\s*/).some((pair) => matchesSecret(pair, cookiePrefix + value))
    const isAuthorized =
      matchesSecret(headers[SECRET_NAME] ?? query?.get(SECRET_NAME), this.#sessionSecret) ||
      hasCookie(this.#sessionSecret) ||
      (requiredAccess === 'static' && hasCookie(this.#staticSecret))
    if (isAuthorized) return { kind: 'authorized' }
    return createRejection(401, 'You are not signed in. Open the URL that Reins printed when it started.')
  }
}

const createRejection = (status: 401 | 403, reason: string): AuthResult => ({ kind: 'rejected', status, reason })
