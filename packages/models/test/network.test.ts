import { createServer } from 'node:http'
import { createTestEnvironment, mockHttpError, mockText } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openConversation, READ } from './support.ts'
import { startServer } from './server.ts'

test('replaces a connection that the server closed, without counting a retry', async () => {
  using testEnv = await createTestEnvironment()
  const used = new WeakSet()
  const port = await startServer(
    createServer((request, response) => {
      if (used.has(request.socket)) return request.socket.destroy()
      used.add(request.socket)
      return testEnv.model.handleRequest(request, response)
    }),
  )
  testEnv.model.addScript('go', [READ, mockText('again')])
  await using reins = await openConversation(testEnv, {
    env: { ANTHROPIC_BASE_URL: `http://127.0.0.1:${port}`, CLAUDE_CODE_MAX_RETRIES: '0' },
  })
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'again' })
})

test.each([
  ['never responds', () => new Promise(() => {}), /did not respond within/],
  ['stalls in mid stream', { ...mockText('half'), fault: 'stall' }, /sent nothing for/],
])('times out if the server %s', async (_, step, message) => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('go', [step])
  const timeoutVariable = typeof step === 'function' ? 'API_TIMEOUT_MS' : 'CLAUDE_STREAM_IDLE_TIMEOUT_MS'
  await using reins = await openConversation(testEnv, {
    env: { [timeoutVariable]: '200', CLAUDE_CODE_MAX_RETRIES: '0' },
  })
  expect(await reins.send('go')).toMatchObject({
    failure: { code: 'TIMEOUT', message: expect.stringMatching(message) },
  })
})

test('retries honor Retry-After, discard a partial response, and stop at CLAUDE_CODE_MAX_RETRIES', async () => {
  using testEnv = await createTestEnvironment()
  const busy = mockHttpError(429, 'rate_limit_error', 'slow down', { 'retry-after': '0.05' })
  const requests = testEnv.model.addScript('go', [
    busy,
    { ...mockText('BROKEN'), fault: 'drop' },
    mockText('whole'),
    busy,
    busy,
    busy,
  ])
  await using reins = await openConversation(testEnv, { env: { CLAUDE_CODE_MAX_RETRIES: '2' } })
  const retries = []
  reins.conversation.on((event) => event.type === 'retry' && retries.push(event))
  expect(await reins.send('go')).toMatchObject({ text: 'whole' })
  expect(retries).toMatchObject([
    { attempt: 1, delayMs: 50 },
    { attempt: 2, failure: { code: 'TRANSPORT' } },
  ])
  expect(await reins.send('go')).toMatchObject({ failure: { code: 'RATE_LIMIT' } })
  expect(requests).toHaveLength(6)
  expect(requests[5].text).not.toContain('BROKEN')
})

test('rejects an API key that is invalid in an HTTP header, without printing it', async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, { env: { ANTHROPIC_API_KEY: '“pasted-with-quotes”' } })
  expect((await reins.send('go')).failure.message).toMatch(/^The header x-api-key contains a character[^“]*$/)
})
