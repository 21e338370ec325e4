import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { hasCode, UserError } from '@reins/base'

/** The local server that receives the OAuth redirect. */
export interface CallbackServer extends Disposable {
  url: string
  /** Resolves to the query of the first request with `state`. Any other request is rejected, and the wait continues. */
  waitForRedirect(state: string): Promise<URLSearchParams>
}

export async function listenForCallback(port: number): Promise<CallbackServer> {
  const server = createServer().listen(port, '127.0.0.1')
  await once(server, 'listening').catch((cause: unknown) => {
    if (!hasCode(cause, 'EADDRINUSE')) throw cause
    throw new UserError('port-in-use', `The callback port ${port} is in use. Free it, or set another.`, { cause })
  })
  const url = `http://localhost:${(server.address() as AddressInfo).port}/callback`
  return {
    url,
    waitForRedirect: (state) =>
      new Promise((resolve) => {
        server.on('request', (request, response) => {
          const query = URL.parse(request.url ?? '', url)?.searchParams
          response.setHeader('content-type', 'text/plain; charset=utf-8')
          if (query?.get('state') !== state)
            return void response.writeHead(400).end('This is not the sign-in that Reins is waiting for.')
          response.end('You can close this tab and go back to Reins.', () => resolve(query))
        })
      }),
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  }
}
