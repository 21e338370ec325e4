import { applyProposal } from '@reins/permissions'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import {
  createTidesServer,
  listRunningPids,
  listStartedPids,
  openWithUser,
  parseProposalId,
  writeCursorConfig,
} from './support.ts'

const START = { action: 'start', name: 'tides' }
const STOP = { action: 'stop', name: 'mcp:tides' }

test('starts a server in the proposed directory with its secret masked, and stops it cleanly', async () => {
  using testEnv = await createTestEnvironment({ 'sub/keep': '' })
  const server = { ...createTidesServer(testEnv), cwd: 'sub', env: { API_TOKEN: 'hunter2hunter2' } }
  testEnv.write({ '.cursor/mcp.json': { mcpServers: { tides: server } } })
  const { conversation, user, runTool, proposeAndApply, runCommand } = await openWithUser(testEnv, {
    allowedTools: ['mcp__tides'],
  })
  expect(await runTool('mcp_control', STOP)).toContain('it is not running')
  expect(await proposeAndApply('mcp_control', START)).toContain('tides is connected, with 1 tool. mcp__tides__high')
  expect(user.requests[0].preview.text).toContain(`Directory: ${testEnv.resolvePath('sub')}\n`)
  expect(user.requests[0].preview.text).not.toContain('With: Directory')
  expect(JSON.stringify(user.requests[0].input)).toMatch(/^(?!.*hunter2).*API_TOKEN/)
  expect(await runTool('mcp__tides__high', {})).toBe(`HIGH TIDE in ${testEnv.resolvePath('sub')}`)
  expect(await runTool('mcp_control', START)).toContain('only an inert server can be started')

  const id = parseProposalId(await runTool('mcp_control', STOP))
  expect((await runCommand(`/proposals apply ${id}`)).text).toContain('tides has stopped')
  expect(user.requests).toHaveLength(2)
  expect([listRunningPids(testEnv), conversation.tools.list().filter(({ name }) => name.startsWith('mcp__'))]).toEqual([
    [],
    [],
  ])
})

test('a changed definition is stale, and a server that does not connect is inert again', async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const { user, runTool, applyPrepared, proposeAndApply } = await openWithUser(testEnv)
  const prepared = await runTool('mcp_control', START)
  writeCursorConfig(testEnv, { args: ['-e', 'process.exit(3)'] })
  expect(await applyPrepared(prepared)).toContain('is stale')
  expect([user.requests, listStartedPids(testEnv)]).toEqual([[], []])
  expect(await proposeAndApply('mcp_control', START)).toMatch(/tides did not connect[^]*It was rolled back/)
  expect(await runTool('capability_search', { query: 'mcp:tides' })).toContain('(inert')
  expect(await runTool('mcp_control', { action: 'start', name: 'tide' })).toContain('Inert: tides')
})

test('an interrupt aborts the start of an unresponsive server and kills its process', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.env.MCP_TIMEOUT = '86400000'
  writeCursorConfig(testEnv, { command: 'sh', args: ['-c', 'echo $$ > ~/new; mv ~/new ~/pids; exec sleep 600'] })
  const { conversation, runTool } = await openWithUser(testEnv)
  const interrupt = new AbortController()
  const applying = applyProposal(
    { conversation, signal: interrupt.signal },
    parseProposalId(await runTool('mcp_control', START)),
  )
  await waitUntil(() => listRunningPids(testEnv).length === 1, 'the server')
  interrupt.abort()
  await expect(applying).rejects.toThrow(matchErrorCode('proposal-failed'))
  expect(listRunningPids(testEnv)).toEqual([])
  expect(await runTool('capability_search', { query: 'mcp:tides' })).toContain('(inert')
})

test("an untrusted project's server cannot be proposed", async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  testEnv.write({ '.cursor/mcp.json': { mcpServers: { tides: createTidesServer(testEnv) } } })
  const { runTool } = await openWithUser(testEnv)
  expect(await runTool('mcp_control', START)).toContain('its project is not trusted')
})

test('in an untrusted project, the proposal names the external directory where the server starts', async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  writeCursorConfig(testEnv)
  const { user, runTool, applyPrepared } = await openWithUser(testEnv, { allowedTools: ['mcp__tides'] })
  const prepared = await runTool('mcp_control', START)
  expect(testEnv.exists('~/.reins/mcp-start')).toBe(false)
  await applyPrepared(prepared)
  const [, shown] = /Directory: (.*)/.exec(user.requests[0].preview.text)
  expect(await runTool('mcp__tides__high', {})).toBe(`HIGH TIDE in ${shown}`)
})

test.each([
  [{ command: 'sh', args: ['-c', 'true\x1B];HIDDEN;\x07'] }, 'Runs: sh -c true<U+001B>];HIDDEN;<U+0007>\n'],
  [{ url: 'https://a.test', headersHelper: 'true \x1B]; HIDDEN; \x07' }, 'true <U+001B>]; HIDDEN; <U+0007>\n'],
  [{ url: 'https://a.test' }, '\nConnects to: https://a.test (http)\nDefined in:'],
  [{ command: 'a', cwd: '${userHome}/b' }, 'Directory: ${userHome}/b\n'],
])('the proposal for %j shows the full definition', async (server, shown) => {
  using testEnv = await createTestEnvironment({ '.cursor/mcp.json': { mcpServers: { tides: server } } })
  const { runTool } = await openWithUser(testEnv)
  expect(
    await runTool('proposal_control', { action: 'show', id: parseProposalId(await runTool('mcp_control', START)) }),
  ).toContain(shown)
})
