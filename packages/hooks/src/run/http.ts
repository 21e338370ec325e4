import { getErrorMessage, readBoundedBody, UserError } from '@reins/base'
import { fillHeader, type Handler, type HookOutput, isUrlAllowed, parseJsonObject } from '@reins/compat/hooks'
import type { HookInvocation } from './run.ts'

const MAX_BODY_BYTES = 8 * 1024 * 1024

export async function runHttpHook(
  handler: Handler<'http'>,
  { conversation, payload, signal }: HookInvocation,
): Promise<HookOutput> {
  const { settings, env } = conversation.project
  const allowedUrls = settings.get('allowedHttpHookUrls')
  if (allowedUrls && !isUrlAllowed(handler.url, allowedUrls)) {
    throw new UserError('url-not-allowed', 'its URL is not in allowedHttpHookUrls')
  }
  const outerLimit = settings.get('httpHookAllowedEnvVars')
  const allowed = (handler.allowedEnvVars ?? []).filter((name) => outerLimit?.includes(name) ?? true)
  const headers = new Headers({ 'content-type': 'application/json' })
  for (const [name, value] of Object.entries(handler.headers ?? {})) headers.set(name, fillHeader(value, allowed, env))
  // A redirect would send the payload and headers to a URL that was not configured.
  const request = { method: 'POST', headers, body: JSON.stringify(payload), redirect: 'manual', signal } as const
  const response = await fetch(handler.url, request).catch((error: unknown) => {
    const cause = error instanceof Error ? error.cause : undefined
    throw new UserError('no-answer', cause ? getErrorMessage(cause) || 'no connection' : 'its URL cannot be used', {
      cause: error,
    })
  })
  const { body: bytes, isTruncated } = await readBoundedBody(response.body, MAX_BODY_BYTES)
  if (isTruncated) throw new UserError('too-large', `the answer has more than ${MAX_BODY_BYTES} bytes`)
  const body = bytes.toString()
  if (!response.ok) throw new UserError('http-status', `the server answered with status ${response.status}`)
  if (body.trim() !== '' && !parseJsonObject(body)) throw new UserError('not-json', 'the answer is not a JSON object')
  return { exitCode: 0, stdout: body, stderr: '' }
}
