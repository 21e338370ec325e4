import { statSync } from 'node:fs'
import { runDoctorChecks } from '@reins/runtime'
import { createTestEnvironment } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  callToolText,
  createFixtureConfig,
  createLoggedConfig,
  createMcpOptions,
  getServersService,
  getServerStates,
  readLoggedPids,
} from './support.ts'

/** The server exits immediately, so the state `failed` shows that it was allowed to start. */
const createFailingConfig = (...args: string[]) => ({ command: 'false', args })

test("an untrusted project's servers are shown, do not start, and do not displace the user's", async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  testEnv.write({
    '.mcp.json': { fx: createLoggedConfig(testEnv), off: null },
    '.cursor/mcp.json': { mcpServers: { theirs: createLoggedConfig(testEnv) } },
    '~/.claude.json': { mcpServers: { fx: createFixtureConfig('plain', 'mine'), off: createFailingConfig() } },
    '~/.claude/settings.json': { enableAllProjectMcpServers: true },
  })
  const main = await openInProcess(testEnv, { allowedTools: ['mcp__fx'] })
  const held = (await (await getServersService(main)).survey(main.project)).filter(({ state }) => state === 'held')
  expect(held).toMatchObject([{ name: 'fx', summary: expect.stringContaining('server.mjs plain') }])
  expect(main.project.diagnostics).toMatchObject([{ kind: 'held', message: 'MCP server fx' }])
  expect(await callToolText(main, 'mcp__fx__who')).toContain('mine')
  expect(await getServerStates(main)).toHaveProperty('off', 'failed')
  expect((await main.submit('/mcp start theirs')).result.text).toContain('reins trust add')
  expect(readLoggedPids(testEnv)).toEqual([])
})

test("a project's server needs approval, which applies only to the command that was shown", async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { enabledMcpjsonServers: ['a', 'c'], disabledMcpjsonServers: ['c'] },
  })
  const servers = Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [name, createFailingConfig()]))
  testEnv.write({
    '.mcp.json': { mcpServers: servers },
    '~/.claude.json': {
      projects: { [testEnv.project]: { enabledMcpjsonServers: ['b', 'e'], disabledMcpServers: ['e'] } },
    },
  })
  const main = await openInProcess(testEnv)
  expect(await getServerStates(main)).toEqual({
    a: 'failed',
    b: 'failed',
    c: 'rejected',
    d: 'unapproved',
    e: 'disabled',
  })
  for (const line of ['approve d', 'enable e', 'disable a']) await main.submit(`/mcp ${line}`)
  expect(await getServerStates(main)).toEqual({ a: 'disabled', b: 'failed', c: 'rejected', d: 'failed', e: 'failed' })
  testEnv.write({ '.mcp.json': { mcpServers: { ...servers, d: createFailingConfig('changed') } } })
  await main.submit('/mcp')
  expect(await getServerStates(main)).toHaveProperty('d', 'unapproved')
  expect(await getServerStates(await openInProcess(testEnv, { trustProject: true }))).toMatchObject({
    c: 'rejected',
    d: 'failed',
  })
  expect(await getServerStates(await openInProcess(testEnv, { bare: true }))).toEqual({})
})

test('managed allowlists, denylists and managed-mcp.json decide which servers run', async () => {
  using testEnv = await createTestEnvironment({
    '~/managed/managed-settings.json': {
      allowManagedMcpServersOnly: true,
      allowedMcpServers: [{ serverCommand: ['false', 'good'] }, 'invalid-entry'],
    },
    '~/.claude/settings.json': {
      allowedMcpServers: [{ serverCommand: ['false'] }],
      deniedMcpServers: [{ serverName: 'named' }],
    },
    '~/.cursor/mcp.json': { mcpServers: { inert: createFailingConfig() } },
    '~/.claude.json': {
      mcpServers: {
        good: createFailingConfig('${ABSENT:-good}'),
        other: createFailingConfig(),
        named: createFailingConfig('good'),
      },
    },
  })
  expect(await getServerStates(await openInProcess(testEnv))).toEqual({
    good: 'failed',
    other: 'blocked',
    named: 'blocked',
    inert: 'blocked',
  })
  testEnv.write({ '~/managed/managed-mcp.json': { mcpServers: { theirs: createFailingConfig('good') } } })
  expect(await getServerStates(await openInProcess(testEnv))).toEqual({ theirs: 'failed' })
  await expect(openInProcess(testEnv, createMcpOptions({ mine: createFailingConfig('good') }))).rejects.toThrow(
    matchErrorCode('managed-servers', '--mcp-config'),
  )
})

test('doctor reports each issue with its line, and starts no server', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { enableAllProjectMcpServers: true },
    '~/.codex/config.toml': '[mcp_servers',
  })
  const main = await openInProcess(testEnv)
  const servers = {
    fx: createLoggedConfig(testEnv),
    odd: { command: 'x', args: 'y' },
    gone: { command: 'no-such-program' },
    web: { url: '${ADDRESS}' },
  }
  const lines = Object.entries(servers).map(([name, server]) => `"${name}": ${JSON.stringify(server)}, // note`)
  testEnv.write({ '.mcp.json': `\uFEFF{"mcpServers": {\r\n${lines.join('\r\n')}\r\n}}` })
  const { findings, diagnostics } = await runDoctorChecks(main.ctx, main.project)
  expect(findings.filter(({ topic }) => topic === 'MCP servers').map(({ name }) => name)).toEqual(['fx', 'gone', 'web'])
  expect(diagnostics).toMatchObject([
    { kind: 'broken', line: 3, message: 'The MCP server "odd" is skipped: "args" must be a list.' },
    { kind: 'repaired', line: 5 },
    { kind: 'ignored', file: testEnv.resolvePath('~/.codex/config.toml') },
    { kind: 'broken', message: expect.stringContaining('no-such-program') },
    { kind: 'ignored', message: expect.stringContaining('ADDRESS') },
  ])
  expect(readLoggedPids(testEnv)).toEqual([])
})

test('reins mcp keeps its own file, never writes ~/.claude.json, and checks health', async () => {
  using testEnv = await createTestEnvironment({
    '~/.claude.json': { mcpServers: { theirs: createFailingConfig(), twice: createFailingConfig() } },
    '.mcp.json': { bare: createFailingConfig() },
  })
  const before = testEnv.read('~/.claude.json')
  const run = (...words: string[]) => testEnv.run(words)
  const added = await Promise.all([
    run('mcp', 'add-json', 'twice', JSON.stringify(createFixtureConfig())),
    run('mcp', 'add', '-s', 'project', 'shared', '-e', 'API_KEY=hush-hush', '--', 'false', '--flag'),
    run('mcp', 'remove', 'theirs'),
  ])
  expect(added.map(({ code }) => code)).toEqual([0, 0, 0])
  expect(Object.keys(JSON.parse(testEnv.read('.mcp.json')))).toEqual(['bare', 'shared'])
  const [list, get, again, ambiguous] = await Promise.all([
    run('mcp', 'list'),
    run('mcp', 'get', 'shared'),
    run('mcp', 'add', 'twice', 'x'),
    run('mcp', 'remove', 'twice'),
  ])
  expect(list.stdout).toMatch(/✔ twice +connected, \d+ tools \(local\).*- bare +pending approval.*✘ shared +failed/s)
  expect(list.stdout).not.toContain('theirs')
  expect(get.stdout).toContain('Environment variable API_KEY=***')
  expect(again.stderr).toContain('already')
  expect(ambiguous.stderr).toContain('local and user')
  expect(testEnv.read('~/.claude.json')).toBe(before)
  expect(JSON.parse(testEnv.read('~/.reins/mcp.json')).version).toBe(1)
  expect(statSync(testEnv.resolvePath('~/.reins/mcp.json')).mode & 0o077).toBe(0)
})

test('a preset that is enabled becomes a server of the user, and nothing is started', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.run(['preset', 'enable', 'memory'])
  expect((await testEnv.run(['preset', 'list'])).stdout).toMatch(/context7 +inert.*memory +enabled.*playwright +inert/s)
  expect(JSON.parse(testEnv.read('~/.reins/mcp.json')).mcpServers.memory.args[1]).toMatch(/server-memory@\d/)
  await testEnv.run(['preset', 'disable', 'memory'])
  expect(JSON.parse(testEnv.read('~/.reins/mcp.json')).mcpServers).toEqual({})
})

test('an unreadable --mcp-config is fatal, and an invalid entry is reported in init', async () => {
  using testEnv = await createTestEnvironment()
  expect(await testEnv.runPrompt([], { args: ['--mcp-config', 'absent.json'] })).toMatchObject({
    code: 1,
    requests: [],
  })
  const { stdout } = await testEnv.run([
    '-p',
    '--output-format',
    'stream-json',
    '--mcp-config',
    '{"a": {"type": "grpc"}}',
    'say hello',
  ])
  expect(JSON.parse(stdout.split('\n')[0]).mcp_server_errors).toMatchObject([{ name: 'a', type: 'unknown_type' }])
})

test("removing Claude Code's server in one scope keeps the server of the same name in another", async () => {
  using testEnv = await createTestEnvironment()
  const mcpServers = { db: createFailingConfig() }
  testEnv.write({ '~/.claude.json': { mcpServers, projects: { [testEnv.project]: { mcpServers } } } })
  await testEnv.run(['mcp', 'remove', 'db', '--scope', 'local'])
  expect((await testEnv.run(['mcp', 'list'])).stdout).toContain('failed (user)')
})

test("copies Claude Desktop's servers, and resets approvals", async () => {
  const desktop = { mcpServers: { 'bad name': createFailingConfig(), good: createFailingConfig() } }
  using testEnv = await createTestEnvironment({
    '~/.config/Claude/claude_desktop_config.json': desktop,
    '~/Library/Application Support/Claude/claude_desktop_config.json': desktop,
  })
  const { stdout } = await testEnv.run(['mcp', 'add-from-claude-desktop', '--scope', 'project'])
  expect(stdout).toMatch(/unlike "bad name".*Added good/s)
  await testEnv.run(['mcp', 'reset-project-choices'])
  expect((await testEnv.run(['mcp', 'approve', 'good'])).stdout).toBe('Approved good: false\n')
  await testEnv.run(['mcp', 'reset-project-choices'])
  expect(await getServerStates(await openInProcess(testEnv))).toEqual({ good: 'unapproved' })
  testEnv.write({ '~/managed/managed-settings.json': { strictPluginOnlyCustomization: ['mcp'] } })
  expect(await getServerStates(await openInProcess(testEnv))).toEqual({ good: 'blocked' })
})
