import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { connectClient } from './serve-client.ts'

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=='

test.each([
  ['legacy', 'legacy'],
  ['modern', 'auto'],
])('a %s client lists and calls the built-in tools', async (era, mode) => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'old\n', 'dot.png': Buffer.from(PNG, 'base64') })
  const { client, callTool } = await connectClient(testEnv, mode)
  expect(client.getProtocolEra()).toBe(era)
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['Bash', 'Edit']))
  const file = { file_path: testEnv.resolvePath('a.txt') }
  // The second read may come from another chat of the client, which has not seen the first.
  for (const _ of [1, 2]) expect((await callTool('Read', file)).content[0].text).toContain('old')
  await callTool('Edit', { ...file, old_string: 'old', new_string: 'new' })
  expect(testEnv.read('a.txt')).toBe('new\n')
  const { content } = await callTool('Read', { file_path: testEnv.resolvePath('dot.png') })
  expect(content).toContainEqual({ type: 'image', mimeType: 'image/png', data: PNG })
})

test('a deny rule applies to a call from the client', async () => {
  using testEnv = await createTestEnvironment({
    'a.txt': 'keep',
    '.claude/settings.json': { permissions: { deny: ['Bash(rm *)'] } },
  })
  const { callTool } = await connectClient(testEnv)
  expect(await callTool('Bash', { command: 'rm a.txt' })).toMatchObject({ isError: true })
  expect(testEnv.read('a.txt')).toBe('keep')
})

test('a background command that ends causes no model request', async () => {
  using testEnv = await createTestEnvironment()
  const { callTool } = await connectClient(testEnv)
  await callTool('Bash', { command: 'touch done', run_in_background: true })
  await waitUntil(() => testEnv.exists('done'), 'the background command')
  expect((await callTool('Bash', { command: 'sleep 0.3; echo later' })).content[0].text).toContain('later')
  expect(testEnv.model.requests).toEqual([])
})
