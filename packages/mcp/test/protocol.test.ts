import { defineTool, registerTools } from '@reins/runtime'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  callToolText,
  createFixtureConfig,
  createInteractiveHost,
  createLoggedConfig,
  createMcpOptions,
  getServerStates,
} from './support.ts'

const countRequests = (testEnv, method: string) =>
  testEnv
    .read('~/log')
    .split('\n')
    .filter((line) => line === method).length

test('an aborted start does not cancel `initialize`', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ fx: createLoggedConfig(testEnv, 'late', 'never') }),
    host: createInteractiveHost(),
  })
  await waitUntil(() => testEnv.exists('~/log') && countRequests(testEnv, 'initialize'), 'the request')
  await main.close()
  expect(countRequests(testEnv, 'notifications/cancelled')).toBe(0)
})

test('a task returns its own error, is cancelled as a task, and is requested only from a server that supports tasks', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(
    testEnv,
    createMcpOptions({ fx: createLoggedConfig(testEnv, 'tasks'), plain: createFixtureConfig() }),
  )
  expect(await callToolText(main, 'mcp__plain__job')).toBe('NO-TASK')
  const stopper = new AbortController()
  const working = callToolText(main, 'mcp__fx__job', { status: 'working' }, stopper.signal).catch(String)
  await waitUntil(() => countRequests(testEnv, 'tasks/get') > 1, 'the polling')
  stopper.abort()
  await working
  expect(await callToolText(main, 'mcp__fx__job', { status: 'failed' })).toContain('OUT-OF-DISK')
  expect([countRequests(testEnv, 'tasks/cancel'), countRequests(testEnv, 'notifications/cancelled')]).toEqual([1, 0])
})

test('a task reports progress after its creation', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createFixtureConfig('tasks') }))
  const outputs = []
  main.on((event) => event.type === 'tool-output' && outputs.push(event.text))
  await callToolText(main, 'mcp__fx__job', { status: 'failed' })
  expect(outputs).toContain('1 of 2\n')
})

test('a malformed response completes its call, and a malformed tool affects no other', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createFixtureConfig('sloppy') }))
  const names = main.tools.list().map(({ name }) => name)
  expect(names.filter((name) => /^mcp__fx__(who|deep)/.test(name))).toEqual(['mcp__fx__who'])
  const ok = '{"content":[{"type":"text","text":"OK"}]}'
  const deep = '['.repeat(20_000) + ']'.repeat(20_000)
  for (const [line, outcome] of [
    [`{"jsonrpc":"2.0","id":ID,"result":${ok},"error":null}`, /^OK$/],
    [`[{"jsonrpc":"2.0","id":ID,"result":${ok}}]`, /^OK$/],
    [`{"a":${deep}}\n{"jsonrpc":"2.0","id":ID,"result":${ok}}`, /^OK$/],
    ['{"jsonrpc":"2.0","id":ID,"error":{"code":-32602,"message":"BROKE"}}', /MCP error -32602: BROKE/],
    ['{"jsonrpc":"2.0","id":ID,"result":null}', /no result/],
    ['{"jsonrpc":"2.0","id":ID,"error":"BROKE"}', /BROKE/],
    ['{"jsonrpc":"2.0","id":ID,"result":{"content":"text"}}', /"content" is missing or not valid/],
    [`{"jsonrpc":"2.0","id":ID,"result":{"structuredContent":${deep}}}`, /nested too deeply/],
  ])
    expect(await callToolText(main, 'mcp__fx__raw', { line })).toMatch(outcome)
  expect(await callToolText(main, 'mcp__fx__slow', { word: `${'a'.repeat(60)}!` })).toBe('JUDGED')
})

test('a structured result reaches the model once', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createFixtureConfig() }))
  const reply = (content: object[], structuredContent: object) =>
    callToolText(main, 'mcp__fx__reply', { result: { content, structuredContent } })
  const rows = Array.from({ length: 40 }, (_, id) => ({ id, name: 'ROW' }))
  const audio = [{ type: 'audio', mimeType: 'audio/wav', data: 'QUJD'.repeat(100) }]
  expect(await reply([{ type: 'text', text: 'Found 40.' }], { rows })).toMatch(/ROW[^]*Found 40/)
  expect(await reply([{ type: 'text', text: 'Created.' }], { id: 4711 })).toMatch(/4711[^]*Created/)
  expect(await reply([{ type: 'text', text: '{ "a": 1, "b": 2 }' }], { b: 2, a: 1 })).toBe('{ "a": 1, "b": 2 }')
  expect(await reply([{ type: 'text', text: '5' }], { result: 5 })).toBe('5')
  expect(await reply(audio, { content: audio })).not.toContain('QUJD')
})

test('a call that requires a URL elicitation shows the URL to the user', async () => {
  using testEnv = await createTestEnvironment()
  const forms = []
  const host = createInteractiveHost(async (form) => ({ yes: String(forms.push(form) === 1) }))
  const main = await openInProcess(testEnv, { ...createMcpOptions({ fx: createFixtureConfig() }), host })
  await waitUntil(async () => (await getServerStates(main)).fx === 'connected', 'the server')
  const elicitations = [{ mode: 'url', elicitationId: '1', url: 'http://127.0.0.1/link', message: 'Link it.' }]
  const error = { code: -32_042, message: 'More is needed.', data: { elicitations } }
  const line = `{"jsonrpc":"2.0","id":ID,"error":${JSON.stringify(error)}}`
  expect(await callToolText(main, 'mcp__fx__raw', { line })).toContain('once they have finished')
  expect(await callToolText(main, 'mcp__fx__raw', { line })).toContain('has not agreed')
  expect(forms[0].body).toContain('http://127.0.0.1/link')
})

test('rate-limits a server that announces a change after each list', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createLoggedConfig(testEnv, 'restless') }))
  const calls = 100
  for (let count = 0; count < calls; count++) await callToolText(main, 'mcp__fx__a_b')
  expect(countRequests(testEnv, 'tools/list')).toBeLessThan(calls)
})

test('many thousands of tools are listed', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv)
  const before = main.tools.list().length
  const tool = defineTool({ name: 'tool', description: 'Does nothing.', parameters: {}, deferred: true })
  registerTools(main.agent.ctx, ...Array.from({ length: 15_000 }, (_, index) => ({ ...tool, name: `tool${index}` })))
  expect(main.tools.list()).toHaveLength(before + 15_000)
})
