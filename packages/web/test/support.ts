import { once } from 'node:events'
import { request } from 'node:http'
import { waitUntil } from '@reins/testkit'
import { chromium } from 'playwright-core'

export const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'MDEyMzQ1Njc4OWFiY2RlZg==',
}
export const SOCKETS = ['/api/events.mux', '/api/events.host', '/api/reins.news']

/** Uses `node:http`, because `fetch` does not send a custom `Host` or `Upgrade` header. */
export async function getStatus(url, headers, body?) {
  const sent = request(url, { method: body ? 'POST' : 'GET', headers, agent: false }).end(body)
  const [response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')])
  response.socket.destroy()
  return response.statusCode
}

/** Starts `reins web` on a free port, and returns a signed-in API client. */
export async function startWebServer(testEnv, args = [], options = {}) {
  const running = testEnv.spawn(['web', '--no-open', '--port', '0', ...args], options)
  return { ...running, ...(await signIn(running)) }
}

export async function signIn({ child, output }) {
  const [signInUrl] = await waitUntil(() => {
    if (child.exitCode !== null) throw new Error(output.stderr)
    return /http:\S+token=\S+/.exec(output.stdout)
  }, 'the sign-in URL')
  const { origin } = new URL(signInUrl)
  const cookie = (await fetch(signInUrl)).headers.getSetCookie()[0].split(';')[0]
  const post = async (channel, method, payload) => {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const headers = { cookie, 'content-type': 'application/json' }
    const response = await fetch(`${origin}/${channel}/${method}`, { method: 'POST', headers, body })
    const { result } = await response.json()
    if (!result.ok) throw new Error(result.error.message)
    return result.value
  }
  const api = (method, payload = {}) => post('api', method, payload)
  return {
    signInUrl,
    origin,
    cookie,
    api,
    call: (method, payload) => post('reins', method, payload),
    start: async (cwd) => (await api('session.create', { cwd })).sessionId,
    prompt: (sessionId, text) => api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text }] }),
    /** Waits until the log contains `text` and the turn has ended. */
    waitForText: (sessionId, text) =>
      waitUntil(async () => {
        const events = (await api('session.history', { sessionId })).events.map(({ event }) => event)
        const index = events.findLastIndex((event) => JSON.stringify(event).includes(text))
        return index >= 0 && events.slice(index).some(({ type }) => type === 'turn/end')
      }, text),
  }
}

/** Connects to the event socket, as a page does. */
export async function connectEventSocket({ origin, cookie }) {
  const socket = new WebSocket(`${origin.replace('http', 'ws')}/api/reins.news`, { headers: { cookie } })
  const events = []
  socket.addEventListener('message', ({ data }) => events.push(JSON.parse(data)))
  await waitUntil(() => socket.readyState === WebSocket.OPEN, 'the socket')
  const getView = (id) => events.findLast((event) => event.view?.id === id)?.view
  const waitForCard = (id, kind, text = '') =>
    waitUntil(
      () => getView(id)?.cards.find((one) => one.kind === kind && JSON.stringify(one).includes(text)),
      `a ${kind} card ${text}`,
    )
  return { events, getView, waitForCard, close: () => socket.close() }
}

export const launchBrowser = () =>
  chromium.launch({
    executablePath: process.env['CHROMIUM'] ?? '/usr/bin/chromium',
    // Only loopback resolves, regardless of what the page or the browser requests.
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--disable-gpu'],
  })
