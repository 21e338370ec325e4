// The browser's half of the sign-in. The session secret is in `localStorage`, which, unlike a cookie, is scoped by port.
import { SECRET_NAME } from '../sign-in.ts'
import { WELCOME_HASH } from '../wire.ts'

/**
 * dsh's client has no hook for credentials, so this wraps `fetch` and `WebSocket`, for dsh plugins too. It reads the
 * secret for each request, so that open tabs reconnect after any tab signs in to a restarted server.
 */
const CREDENTIALS_SCRIPT = `<script>{
  const getSecret = () => localStorage.getItem('${SECRET_NAME}') ?? ''
  const nativeFetch = fetch
  globalThis.fetch = async (input, init) => {
    const request = new Request(input, init)
    if (new URL(request.url).host === location.host) request.headers.set('${SECRET_NAME}', getSecret())
    return nativeFetch(request)
  }
  globalThis.WebSocket = class extends WebSocket {
    constructor(input, protocols) {
      const url = new URL(input, location.href)
      if (url.host === location.host) url.searchParams.set('${SECRET_NAME}', getSecret())
      super(url, protocols)
    }
  }
}</script>`

export const injectCredentialsScript = (html: string): string => html.replace('<head>', `<head>${CREDENTIALS_SCRIPT}`)

/** Stores `secret`, which is base64url, and opens the page. */
export const renderSignInPage = (secret: string): string => `<!doctype html><title>Reins</title><script>
  localStorage.setItem('${SECRET_NAME}', '${secret}')
  location.replace('/${WELCOME_HASH}')
</script>`
