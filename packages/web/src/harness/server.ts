import { STATUS_CODES } from 'node:http'
import { Service } from '@deepseek-ai/cordis'
import { type WebRoute, WebServer, type WebUpgradeRoute } from '@deepseek-ai/dsh-host-webserver'
import { hasCode, UserError } from '@reins/base'
import { type AccessLevel, SignIn } from '../sign-in.ts'
import { injectCredentialsScript, renderSignInPage } from './session-secret.ts'

/**
 * dsh's page needs inline scripts and `eval`. This policy blocks requests to other hosts, even for an image in a
 * model's reply.
 */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self' data: blob:",
  "script-src 'self' 'unsafe-inline' 'unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const HEADERS = new Map([
  ['content-security-policy', CONTENT_SECURITY_POLICY],
  ['referrer-policy', 'same-origin'],
  ['x-content-type-options', 'nosniff'],
  ['x-dns-prefetch-control', 'off'],
])

/** dsh's route for each plugin's `client.js`. A script element loads it, and cannot send the session secret. */
const CLIENT_SCRIPTS_PATH = '/plugins'

/** dsh's server with authentication on every route. The original accepts any local process and has no middleware. */
export default class AuthenticatedServer extends WebServer {
  readonly signIn: SignIn = new SignIn()

  override register(route: WebRoute): () => void {
    const requiredAccess = route.kind === 'prefix' && route.path === CLIENT_SCRIPTS_PATH ? 'static' : 'full'
    return super.register({ ...route, handler: this.withAuthentication(route.handler, requiredAccess) })
  }

  /** The fallback serves the page's static files. */
  override registerFallback(handler: WebRoute['handler']): () => void {
    return super.registerFallback(this.withAuthentication(handler, 'static'))
  }

  override applyIndexTaps(html: string): string {
    return injectCredentialsScript(super.applyIndexTaps(html))
  }

  override registerUpgrade({ path, handler }: WebUpgradeRoute): () => void {
    return super.registerUpgrade({
      path,
      handler: (request, socket, head) => {
        const authResult = this.signIn.authenticate(request, 'full')
        if (authResult.kind !== 'rejected') return handler(request, socket, head)
        const { status } = authResult
        socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`)
      },
    })
  }

  override async [Service.init](): Promise<void> {
    if (this.host !== '127.0.0.1') throw new UserError('not-loopback', 'Reins listens only on 127.0.0.1.')
    await super[Service.init]().catch((cause: unknown) => {
      if (!hasCode(cause, 'EADDRINUSE', 'EACCES')) throw cause
      const port = cause instanceof Error && 'port' in cause ? String(cause.port) : ''
      const problem = hasCode(cause, 'EACCES') ? 'requires elevated permissions' : 'is in use'
      throw new UserError('no-port', `Port ${port} ${problem}. Choose another with --port, or 0 for any free port.`, {
        cause,
      })
    })
  }

  private withAuthentication(handler: WebRoute['handler'], requiredAccess: AccessLevel): WebRoute['handler'] {
    return (request, response) => {
      const authResult = this.signIn.authenticate(request, requiredAccess)
      response.setHeaders(HEADERS)
      if (authResult.kind === 'authorized') return handler(request, response)
      response.setHeader('cache-control', 'no-store')
      if (authResult.kind === 'rejected') {
        response.writeHead(authResult.status, { 'content-type': 'text/plain' }).end(authResult.reason)
      } else {
        response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': authResult.cookie })
        response.end(renderSignInPage(authResult.secret))
      }
    }
  }
}
