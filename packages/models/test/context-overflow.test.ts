import { createServer } from 'node:http'
import { mockText } from '@reins/testkit'
import { expect, test } from 'vitest'
import { ProviderError } from '../src/wire/provider-error.ts'
import { startServer } from './server.ts'
import { createVendorEnvironment, openConversation, READ } from './support.ts'
import { createDelta } from './vendors/openai-chat.ts'
import { createErrorResponse, createEventStream, startVendor } from './vendors/vendor.ts'

test.each([
  ['context shift is disabled', undefined],
  ['Context size has been exceeded.', undefined],
  ['request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it', 8192],
  ['input (9000 tokens) is larger than the max context size (8192 tokens). skipping', 8192],
  [{ message: 'too large', type: 'exceed_context_size_error', n_prompt_tokens: 9000, n_ctx: 8192 }, 8192],
  ['However, the model is loaded with context length of only 4096 tokens, which is not enough.', 4096],
  ['The decoder prompt (length 5951) is longer than the maximum model length of 4096.', 4096],
  ["This model's maximum context length is 32,768 tokens. However, you requested 40,000 tokens.", 32_768],
  ["The input (35000 tokens) is longer than the model's context length (32768 tokens).", 32_768],
  ['Input length (35000 tokens) exceeds the maximum allowed length (32762 tokens).', 32_762],
  ['litellm.ContextWindowExceededError: Model=m, Max Input Tokens=16385, Got=20000', 16_385],
  ['prompt is too long: 213462 tokens > 200000 maximum', 200_000],
])('%j is an overflow of the context window %s', (error, contextWindow) => {
  const { isContextOverflow, contextWindow: actual } = new ProviderError(500, JSON.stringify({ error }))
  expect([isContextOverflow, actual]).toEqual([true, contextWindow])
})

test('the context window in an overflow error replaces the assumed one', async () => {
  const overflow = createErrorResponse(400, 'request (30052 tokens) exceeds the available context size (20224 tokens)')
  const vendor = await startVendor('openai', [READ, overflow, mockText('<summary>notes</summary>')])
  using testEnv = await createVendorEnvironment({ vendor })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'done' })
  expect(reins.conversation.route).toMatchObject({ contextWindow: 20_224, maxOutputTokens: 5056 })
})

test("warns if the token count stops at Ollama's default context size", async () => {
  const vendor = await startVendor('openai', [
    { ...READ, usage: { input: 2200 } },
    { ...mockText('done'), usage: { input: 4000 } },
  ])
  using testEnv = await createVendorEnvironment({ vendor })
  testEnv.write({ 'README.md': 'export const value = compute(100, "abcdefgh")\n'.repeat(240) })
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(reins.notices).toEqual([expect.stringContaining('truncated the prompt')])
})

test('continues a response that reaches the output limit but is reported as complete', async () => {
  const vendor = await startVendor('openai-responses', [{ ...mockText('not '), usage: { output: 100 } }])
  using testEnv = await createVendorEnvironment({ vendor }, { models: { m: { maxOutputTokens: 100 } } })
  await using reins = await openConversation(testEnv)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed', text: 'not done' })
})

test('follows the context size of llama.cpp across a restart', async () => {
  let contextSize = 20_000
  const server = createServer((request, response) => {
    const props = JSON.stringify({ default_generation_settings: { n_ctx: contextSize } })
    const reply = createEventStream(createDelta({ content: 'done' }, 'stop')).raw
    response.writeHead(200, { server: 'llama.cpp' }).end(request.url === '/props?model=m' ? props : reply)
  })
  const url = `http://127.0.0.1:${await startServer(server)}/v1`
  using testEnv = await createVendorEnvironment({ box: { api: 'openai', url, key: 'key' } })
  await using reins = await openConversation(testEnv)
  await reins.send('first')
  expect(reins.conversation.route.contextWindow).toBe(20_000)
  contextSize = 200_000
  await reins.send('second')
  expect(reins.conversation.route.contextWindow).toBe(200_000)
})
