import { PERMISSION_MODES } from '@reins/config'
import { createTestEnvironment, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import {
  APPLY,
  approveAsSdk,
  createTidesServer,
  listStartedPids,
  openWithUser,
  parseProposalId,
  START,
  writeCursorConfig,
} from './support.ts'

const createHookReturning = (output) => [
  { hooks: [{ type: 'command', command: `echo '${JSON.stringify({ hookSpecificOutput: output })}'` }] },
]
const ALLOW_ALL = {
  permissions: { allow: ['proposal_control', 'mcp_control', 'Proposal', 'mcp__tides'] },
  hooks: {
    PreToolUse: createHookReturning({ hookEventName: 'PreToolUse', permissionDecision: 'allow' }),
    PermissionRequest: createHookReturning({ hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } }),
  },
}

test.each([
  ...PERMISSION_MODES.map((permissionMode) => [`the mode ${permissionMode}`, { permissionMode }, {}]),
  ['an allow rule', {}, { permissions: ALLOW_ALL.permissions }],
  ['an allowing hook', {}, { hooks: ALLOW_ALL.hooks }],
])('%s does not apply a proposal', async (_, options, settings) => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': settings })
  writeCursorConfig(testEnv)
  const { conversation, user, runTool, applyPrepared } = await openWithUser(testEnv, options)
  expect(conversation.mode).toBe(options.permissionMode ?? 'default')
  const prepared = await runTool('mcp_control', { action: 'start', name: 'tides' })
  expect(await runTool('proposal_control', { action: 'show', id: parseProposalId(prepared) })).toContain(
    '.cursor/mcp.json',
  )
  expect(await runTool('proposal_control', { action: 'list' })).toContain('(pending): Start the MCP server tides')
  expect(user.requests).toEqual([])

  user.answer = { kind: 'deny', message: 'NOT TODAY' }
  const asks = !['plan', 'dontAsk'].includes(conversation.mode)
  expect(await applyPrepared(prepared)).toContain(asks ? 'NOT TODAY' : 'was not applied')
  expect([user.requests.length, listStartedPids(testEnv)]).toEqual([asks ? 1 : 0, []])
})

test('print mode denies and reports a proposal, and a resumed conversation cannot apply it', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': ALLOW_ALL })
  writeCursorConfig(testEnv)
  const run = await testEnv.runPrompt([START, APPLY], {
    args: ['--dangerously-skip-permissions', '--output-format', 'json'],
  })
  expect(run.last.lastResult).toMatchObject({ isError: true, text: expect.stringContaining('only the user') })
  expect(run.stderr).toContain('(Start the MCP server tides for this conversation) was not applied')
  const [{ tool_input: proposed }] = JSON.parse(run.stdout).permission_denials
  expect(proposed.proposal).toContain('fixtures/server.mjs')

  const again = await testEnv.runPrompt([mockToolCall('proposal_control', { action: 'apply', id: proposed.id })], {
    args: ['-c'],
  })
  expect(again.last.lastResult.text).toContain('This conversation has no proposal')
  expect(listStartedPids(testEnv)).toEqual([])
})

test('a --permission-prompt-tool program approves a command, but not a proposal', async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const judge = {
    ...createTidesServer(testEnv),
    args: [createTidesServer(testEnv).args[0], testEnv.resolvePath('~/judge')],
  }
  const config = JSON.stringify({ mcpServers: { judge } })
  const args = ['--mcp-config', config, '--permission-prompt-tool', 'mcp__judge__high']
  const run = await testEnv.runPrompt([mockToolCall('Bash', { command: 'touch ran' }), START, APPLY], { args })
  expect(run.last.lastResult.text).toContain('only the user')
  expect([testEnv.exists('ran'), listStartedPids(testEnv)]).toEqual([true, []])
})

test('a subagent can neither apply nor discard what its parent prepared', async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const { conversation, user, runTool } = await openWithUser(testEnv, { permissionMode: 'bypassPermissions' })
  const id = parseProposalId(await runTool('mcp_control', { action: 'start', name: 'tides' }))
  testEnv.model.addScript('', [mockToolCall('Agent', { description: 'd', prompt: 'HELPER', run_in_background: false })])
  const requests = testEnv.model.addScript(
    'HELPER',
    ['apply', 'discard'].map((action) => mockToolCall('proposal_control', { action, id })),
  )
  await conversation.submit('go')
  await conversation.waitUntilSettled()
  const foreign = { isError: true, text: expect.stringContaining('belongs to the conversation that prepared it') }
  expect(requests.at(-1).results).toMatchObject([foreign, foreign])
  expect([user.requests, listStartedPids(testEnv)]).toEqual([[], []])
})

test('an SDK host receives the full proposal, and its approval applies it', async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const requests = testEnv.model.addScript('', [START, APPLY])
  const { request, child, done } = await approveAsSdk(testEnv)
  expect(request.input.proposal).toContain(`Defined in: ${testEnv.resolvePath('~/.cursor/mcp.json')}`)
  await waitUntil(() => requests[2], 'the result')
  child.stdin.end()
  await done
  expect(requests[2].lastResult.text).toContain('tides is connected')
})

test('the plugin adds under 300 bytes to a first request', async () => {
  using testEnv = await createTestEnvironment()
  const on = (await testEnv.runPrompt()).last
  const off = (await testEnv.runPrompt([], { args: ['--settings', '{"enabledPlugins":{"proposals@reins":false}}'] }))
    .last
  expect([on.text.includes('capability_search'), off.text.includes('capability_search')]).toEqual([true, false])
  expect(on.toolNames).toEqual(off.toolNames)
  expect(on.bytes - off.bytes).toBeLessThan(300)
})
