import { type IncomingMessage, request, validateHeaderName, validateHeaderValue } from 'node:http'
import { getErrorMessage, hasCode, MAX_TIMER_MS, VERSION } from '@reins/base'
import { type Project, readEnv, readExplicitEnv } from '@reins/config'
import { LlmError } from '@reins/runtime/llm'
import { getHttpAgent } from './agents.ts'

/** How long to wait for the server to end a complete response, so that the connection can be reused. */
const CLOSE_TIMEOUT_MS = 500
const MAX_TUNNEL_ATTEMPTS = 8
const MAX_REPLY_CHARACTERS = 128 * 1024 * 1024

export interface HttpCall {
  project: Project
  url: URL
  headers: Record<string, string | undefined>
  /** Without a body, the method is GET. */
  body?: Buffer[]
  signal?: AbortSignal | undefined
}

/** Resolves once the response headers arrive. Redirects are not followed, since they would forward the API key. */
export async function sendRequest(call: HttpCall): Promise<IncomingMessage> {
  const { project, url, body, signal } = call
  const length = body?.reduce((sum, chunk) => sum + chunk.length, 0)
  const headers = validateHeaders({
    'user-agent': `reins/${VERSION}`,
    ...(body && { 'content-type': 'application/json', 'content-length': String(length) }),
    ...call.headers,
  })
  const agent = await getHttpAgent(project, url)
  const createRequest = url.protocol === 'https:' ? (await import('node:https')).request : request
  const timeoutMs = Math.min(readEnv(project.env, 'API_TIMEOUT_MS'), MAX_TIMER_MS)
  for (let attempt = 1; ; attempt++) {
    const outgoing = createRequest(url, { method: body ? 'POST' : 'GET', headers, agent, signal })
    const { promise, resolve, reject } = Promise.withResolvers<IncomingMessage>()
    const timer = setTimeout(() => {
      reject(
        new LlmError(
          `${url.host} did not respond within ${timeoutMs / 1000} s. API_TIMEOUT_MS sets the timeout.`,
          'TIMEOUT',
        ),
      )
      outgoing.destroy()
    }, timeoutMs)
    outgoing.on('response', resolve).on('error', reject)
    for (const chunk of body ?? []) outgoing.write(chunk)
    outgoing.end()
    try {
      return await promise
    } catch (error) {
      // Two connection resets are retried silently. A server may close an idle connection just as it is reused, and the
      // pool is finite. Node also drops a new tunnel, before any request is on it, if the TLS handshake arrives very
      // early.
      const isRetryable = outgoing.reusedSocket || (!outgoing.socket && attempt < MAX_TUNNEL_ATTEMPTS)
      if (!isRetryable || !hasCode(error, 'ECONNRESET', 'EPIPE')) throw toConnectionError(error, url)
    } finally {
      clearTimeout(timer)
    }
  }
}

/** Yields the response text as it arrives. Once `isComplete` returns true, connection errors are ignored. */
export async function* readTextChunks(
  response: IncomingMessage,
  { project, url }: HttpCall,
  isComplete = () => false,
): AsyncGenerator<string> {
  const idleTimeoutMs = getStreamIdleTimeout(project)
  const abortResponse = (): void => {
    response.destroy(
      new LlmError(
        `${url.host} sent nothing for ${idleTimeoutMs / 1000} s. API_TIMEOUT_MS sets the timeout.`,
        'TIMEOUT',
      ),
    )
  }
  const idleTimer = setTimeout(abortResponse, idleTimeoutMs)
  let closeTimer: NodeJS.Timeout | undefined
  let size = 0
  try {
    for await (const chunk of response.setEncoding('utf8') as AsyncIterable<string>) {
      size += chunk.length
      if (size > MAX_REPLY_CHARACTERS)
        throw new LlmError(
          `The response from ${url.host} exceeds ${MAX_REPLY_CHARACTERS} characters.`,
          'INVALID_RESPONSE',
        )
      yield chunk
      idleTimer.refresh()
      if (isComplete()) closeTimer ??= setTimeout(abortResponse, CLOSE_TIMEOUT_MS)
    }
  } catch (error) {
    if (!isComplete()) throw toConnectionError(error, url)
  } finally {
    clearTimeout(idleTimer)
    clearTimeout(closeTimer)
  }
}

export async function readResponseText(response: IncomingMessage, call: HttpCall, maxLength: number): Promise<string> {
  let text = ''
  for await (const chunk of readTextChunks(response, call)) if ((text += chunk).length > maxLength) break
  return text
}

function getStreamIdleTimeout({ env }: Project): number {
  const timeoutMs =
    readExplicitEnv(env, 'CLAUDE_STREAM_IDLE_TIMEOUT_MS') ??
    readExplicitEnv(env, 'API_TIMEOUT_MS') ??
    readEnv(env, 'CLAUDE_STREAM_IDLE_TIMEOUT_MS')
  return Math.min(timeoutMs, MAX_TIMER_MS)
}

function validateHeaders(headers: HttpCall['headers']): Record<string, string> {
  const definedHeaders = Object.entries(headers).flatMap(([name, value]) =>
    value ? [[name.toLowerCase(), value] as const] : [],
  )
  for (const [name, value] of definedHeaders) {
    let label = 'A header'
    try {
      validateHeaderName(name)
      label = `The header ${name}`
      validateHeaderValue(name, value)
    } catch {
      throw new LlmError(
        `${label} contains a character that is not valid in HTTP, such as a curly quote or a line break.`,
        'INVALID_REQUEST',
      )
    }
  }
  return Object.fromEntries(definedHeaders)
}

function toConnectionError(error: unknown, { host }: URL): LlmError {
  if (error instanceof LlmError) return error
  const code = error instanceof Error && 'code' in error ? String(error.code) : ''
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_SSL|ERR_OSSL|EPROTO/.test(code)) {
    const fix = 'If it uses a private certificate authority, set NODE_EXTRA_CA_CERTS to the CA certificate.'
    return new LlmError(`The TLS connection to ${host} failed (${code}). ${fix}`, 'TLS', { cause: error })
  }
  if (['ECONNREFUSED', 'ENOTFOUND'].includes(code)) {
    const fix = 'Check the URL, that the server is running, and any proxy settings.'
    return new LlmError(`${host} cannot be reached (${code}). ${fix}`, 'UNREACHABLE', { cause: error })
  }
  return new LlmError(`The connection to ${host} was lost (${code || getErrorMessage(error)}).`, 'TRANSPORT', {
    cause: error,
  })
}
