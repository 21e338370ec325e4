import { formatBasicAuthorization, getErrorMessage, readBoundedBody, UserError } from '@reins/base'
import { LIMITS } from '@reins/compat/diagnostics'
import { describeMarketplace } from '@reins/compat/plugins'
import type { OperationContext } from '../manage/context.ts'

const TIMEOUT_MS = 60_000
const MAX_REDIRECTS = 5

/** Downloads a marketplace file. `headers` are sent only to the origin of `url`. */
export async function downloadFile(
  context: OperationContext,
  url: string,
  headers: Record<string, unknown> = {},
): Promise<Buffer> {
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(TIMEOUT_MS)])
  const originHeaders = Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [name.toLowerCase(), String(value)]),
  )
  const [{ createDispatcher }, { request }] = await Promise.all([import('@reins/base/dispatcher'), import('undici')])
  const dispatcher = createDispatcher(context.project.env)
  try {
    let currentUrl = new URL(url)
    for (let redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
      const response = await request(currentUrl, {
        dispatcher,
        signal,
        headers: {
          authorization: formatBasicAuthorization(currentUrl),
          ...(currentUrl.origin === new URL(url).origin && originHeaders),
        },
      })
      if (response.statusCode === 200) {
        const { body, isTruncated } = await readBoundedBody(response.body, LIMITS.marketplaceBytes)
        if (isTruncated) throw new Error(`it exceeds ${LIMITS.marketplaceBytes} bytes`)
        return body
      }
      response.body.on('error', () => {}).destroy()
      const [location] = [response.headers['location']].flat()
      if (!location) throw new Error(`the server responded with status ${response.statusCode}`)
      const next = new URL(location, currentUrl)
      if (next.protocol !== 'https:' && next.protocol !== currentUrl.protocol)
        throw new Error('it redirects from https to an insecure URL')
      currentUrl = next
    }
    throw new Error('too many redirects')
  } catch (cause) {
    context.signal.throwIfAborted()
    const reason = signal.aborted ? `timed out after ${TIMEOUT_MS} ms` : getErrorMessage(cause)
    throw new UserError('download', `Cannot download ${describeMarketplace({ source: 'url', url })}: ${reason}.`, {
      cause,
    })
  } finally {
    await dispatcher.destroy()
  }
}
