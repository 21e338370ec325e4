import { Project } from '@reins/config'
import { addWorkingDirectory } from '@reins/permissions'
import { addAgentServers } from '@reins/runtime'
import { createTestEnvironment, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess, stubPluginComponents } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  callToolText,
  createFixtureConfig,
  createInteractiveHost,
  createLoggedConfig,
  createMcpArgs,
  createMcpOptions,
  getServersService,
  getServerStates,
  listRunningPids,
  readLoggedPids,
} from './support.ts'

const hasTool = (conversation, tool: string) => conversation.tools.list().some(({ name }) => name === tool)

test('a server that never responds times out, and it and its child are terminated', async () => {
  using testEnv = await createTestEnvironment()
  const quit = { ...createFixtureConfig('quit'), env: { API_KEY: '${MY_KEY}' } }
  const env = { MY_KEY: 'sesame-open' }
  const { child, done } = testEnv.spawn([
    '-p',
    'PROMPT',
    ...createMcpArgs({ deaf: createLoggedConfig(testEnv, 'deaf') }),
  ])
  child.stdin.end()
  await waitUntil(() => listRunningPids(testEnv).length === 2, 'the server and its child')
  child.kill('SIGINT')
  await done
  expect(listRunningPids(testEnv)).toEqual([])

  const { code, stderr, last } = await testEnv.runPrompt([], {
    args: createMcpArgs({ deaf: { ...createLoggedConfig(testEnv, 'deaf'), startupTimeout: 300 }, quit }),
    env,
  })
  expect([code, listRunningPids(testEnv)]).toEqual([0, []])
  expect(stderr).toContain('deaf failed. It did not start within 300 ms')
  expect(stderr).toContain('quit failed. It exited with code 2. bad key REDACTED')
  expect(last.text).toContain('The MCP server deaf is not available')
})

test('nothing of the SDK loads until a server is configured', async () => {
  const spy = `const fs = require('fs'), { readFileSync } = fs
    fs.readFileSync = (file, ...rest) => {
      const content = readFileSync(file, ...rest)
      if (content.includes('notifications/elicitation/complete')) fs.writeFileSync('loaded', '')
      return content
    }`
  using testEnv = await createTestEnvironment({
    '~/spy.cjs': spy,
    '~/.cursor/mcp.json': { mcpServers: { fx: createFixtureConfig() } },
  })
  testEnv.command = [process.execPath, '--require', testEnv.resolvePath('~/spy.cjs'), testEnv.command[1]]
  expect((await testEnv.runPrompt([], { prompt: '/mcp' })).stdout).toMatch(/fx +inert/)
  expect(testEnv.exists('loaded')).toBe(false)
  await testEnv.runPrompt([], { prompt: '/mcp start fx' })
  expect(testEnv.exists('loaded')).toBe(true)
})

test('no server outlives kill -9', async () => {
  using testEnv = await createTestEnvironment()
  const { child } = testEnv.spawn(['-p', 'PROMPT', ...createMcpArgs({ deaf: createLoggedConfig(testEnv, 'deaf') })])
  child.stdin.end()
  await waitUntil(() => listRunningPids(testEnv).length === 2, 'the server and its child')
  child.kill('SIGKILL')
  await expect.poll(() => listRunningPids(testEnv)).toEqual([])
})

test('an interactive session does not wait, but ToolSearch waits for a server that is starting', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ fx: createFixtureConfig('late', 'go') }),
    host: createInteractiveHost(),
  })
  const search = () => {
    testEnv.write({ go: '' })
    return mockToolCall('ToolSearch', { query: 'select:mcp__fx__who' })
  }
  const seen = testEnv.model.addScript('HELLO', [search, mockText('done')])
  await main.submit('HELLO')
  expect(seen[0].text).toContain('fx is starting')
  expect(seen[1].toolNames).toContain('mcp__fx__who')
  expect(seen[1].system).toBe(seen[0].system)
})

test('subagents and /clear share the servers of their project, and another project has its own', async () => {
  using testEnv = await createTestEnvironment({ '~/extra/file': '' })
  const first = await openInProcess(testEnv, createMcpOptions({ fx: createLoggedConfig(testEnv) }))
  const { ctx, project } = first
  const definition = {
    file: 'agent.md',
    scope: 'user',
    mcpServers: [{ name: 'fx' }, { name: 'own', config: createLoggedConfig(testEnv) }],
  }
  const child = await ctx.conversations.open({
    project,
    parent: first,
    prepare: (one) => addAgentServers(one, definition),
  })
  expect([hasTool(child, 'mcp__fx__who'), hasTool(child, 'mcp__own__who'), hasTool(first, 'mcp__own__who')]).toEqual([
    true,
    true,
    false,
  ])
  expect(listRunningPids(testEnv)).toHaveLength(2)
  await child.close()
  await first.close('clear')
  const second = await ctx.conversations.open({ project, cleared: true })
  expect(listRunningPids(testEnv)).toEqual(readLoggedPids(testEnv).slice(0, 1))

  const listRoots = () => callToolText(second, 'mcp__fx__ask', { method: 'roots/list' })
  expect(await listRoots()).toContain(`file://${testEnv.project}`)
  addWorkingDirectory(second, testEnv.resolvePath('~/extra'), 'slash_command')
  await second.submit('Go on')
  expect(await listRoots()).toContain('/extra')
  expect(testEnv.read('~/log')).toContain('notifications/roots/list_changed')

  const elsewhere = new Project({
    ...project.options,
    cwd: testEnv.resolvePath('~/extra'),
    settings: '{"env":{"MARK":"other"}}',
  })
  const other = await ctx.conversations.open({ project: elsewhere })
  expect(JSON.parse(await callToolText(other, 'mcp__fx__who', { names: ['MARK', 'CLAUDE_PROJECT_DIR'] })).env).toEqual([
    'other',
    testEnv.resolvePath('~/extra'),
  ])
  await second.close()
  expect(listRunningPids(testEnv)).toEqual(readLoggedPids(testEnv).slice(2))
  await other.close()
  expect(listRunningPids(testEnv)).toEqual([])
})

test("a plugin's servers start and stop with it, under its name and with its variables", async () => {
  using testEnv = await createTestEnvironment()
  const installed = []
  const main = await openInProcess(testEnv, {
    allowedTools: ['mcp__plugin_my_kit_db'],
    prepare: (ctx) => stubPluginComponents(ctx, { servers: installed }),
  })
  const variables = { CLAUDE_PLUGIN_ROOT: '/My Plugins/kit', 'user_config.team': '${HOME}' }
  const db = createLoggedConfig(testEnv, 'plain', '${CLAUDE_PLUGIN_ROOT}/x', '${user_config.team}')
  installed.push({ plugin: 'my.kit', file: '.mcp.json', servers: { db }, variables })
  main.project.reload()
  const seen = testEnv.model.addScript('', [
    mockToolCall('mcp__plugin_my_kit_db__who', { names: ['CLAUDE_PLUGIN_ROOT'] }),
  ])
  await main.submit('Use it')
  expect(seen[0].text).toContain('mcp__plugin_my_kit_db__{')
  expect(JSON.parse(seen[1].lastResult.text)).toMatchObject({
    words: ['/My Plugins/kit/x', '${HOME}'],
    env: ['/My Plugins/kit'],
  })
  expect(await getServerStates(main)).toEqual({ 'plugin:my.kit:db': 'connected' })
  installed.length = 0
  await (await getServersService(main)).refresh(main)
  expect([
    hasTool(main, 'mcp__plugin_my_kit_db__who'),
    hasTool(main, 'ListMcpResourcesTool'),
    listRunningPids(testEnv),
  ]).toEqual([false, false, []])
})

test("Cursor's and Codex's servers and the presets are inert until the user starts one", async () => {
  using testEnv = await createTestEnvironment()
  const { command, args } = createFixtureConfig('plain', 'from-codex')
  const cursor = {
    ...createFixtureConfig('plain', '${env:MY_TOKEN}', '${workspaceFolderBasename}'),
    env: { LOG: testEnv.resolvePath('~/log'), API_KEY: 'literal-secret' },
  }
  testEnv.write({
    '~/.cursor/mcp.json': { mcpServers: { cursor } },
    '~/.codex/config.toml': `[mcp_servers.codex]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\nenabled_tools = ["who"]`,
  })
  const { stdout } = await testEnv.runPrompt([], { args: ['--output-format', 'stream-json'] })
  expect(JSON.parse(stdout.split('\n')[0]).mcp_servers).toEqual([])

  const main = await openInProcess(testEnv, {
    env: { ...testEnv.env, MY_TOKEN: 'expanded-secret' },
    allowedTools: ['mcp__cursor'],
  })
  const servers = await getServersService(main)
  const listed = await servers.list(main)
  expect(listed.map(({ name, state }) => `${name} ${state}`)).toEqual(
    ['cursor', 'codex', 'context7', 'memory', 'playwright'].map((name) => `${name} inert`),
  )
  expect(JSON.stringify(listed)).not.toMatch(/expanded-secret|literal-secret/)
  expect(readLoggedPids(testEnv)).toEqual([])

  await expect(servers.start(main, { ...listed[0], digest: 'older' })).rejects.toThrow(matchErrorCode('changed'))
  const menu = await (await main.submit('/mcp')).result.items[0].choose()
  expect((await menu.items[0].choose()).text).toMatch(/^cursor: connected/)
  expect(JSON.parse(await callToolText(main, 'mcp__cursor__who')).words).toEqual(['expanded-secret', 'project'])
  expect((await servers.start(main, listed[1])).tools).toEqual(['mcp__codex__who'])
  await servers.stop(main, 'cursor')
  expect([hasTool(main, 'mcp__cursor__who'), listRunningPids(testEnv), await getServerStates(main)]).toEqual([
    false,
    [],
    { cursor: 'inert', codex: 'connected' },
  ])
})

test("an agent definition's inline server is not available to the main conversation", async () => {
  const servers = JSON.stringify([{ own: createFixtureConfig() }, 'absent'])
  using testEnv = await createTestEnvironment({
    '.claude/agents/db.md': `---\nname: db\ndescription: Asks.\nmcpServers: ${servers}\n---\nAsk.`,
  })
  const delegate = mockToolCall('Agent', {
    subagent_type: 'db',
    description: 'ask',
    prompt: 'ERRAND',
    run_in_background: false,
  })
  const parent = testEnv.model.addScript('PROMPT', [delegate, mockToolCall('mcp__own__a_b')])
  const child = testEnv.model.addScript('ERRAND', [mockToolCall('mcp__own__a_b')])
  const { stderr } = await testEnv.run(['-p', 'PROMPT', '--allowedTools', 'mcp__own'])
  expect(child[1].lastResult.text).toBe('PLAIN')
  expect(parent[2].lastResult.text).toContain('There is no tool')
  expect(stderr).toContain('cannot use the MCP server "absent"')
})

test("the user's own server starts in the project only once that is trusted", async () => {
  using testEnv = await createTestEnvironment(
    { '~/.claude.json': { mcpServers: { fx: createFixtureConfig() } } },
    { trusted: false },
  )
  const start = async (...args: string[]) => {
    const steps = [mockToolCall('mcp__fx__who', {}), mockText('done')]
    const { last } = await testEnv.runPrompt(steps, { args: [...args, '--allowedTools', 'mcp__fx'] })
    return /"cwd\\*":\\*"([^"\\]+)/.exec(last.text)?.[1]
  }
  expect(await start()).toBe(testEnv.resolvePath('~/.reins/mcp-start'))
  expect(await start('--trust-project')).toBe(testEnv.project)
})

test('a server of --mcp-config starts outside an untrusted project too, and its relative paths still work', async () => {
  const { command, args } = createFixtureConfig('plain', '.', 'some-server', '--db=./a.db')
  const files = { 'some-server/index.js': '', 'vars.env': 'FROM=file', 'tools/start.mjs': `import '${args[0]}'` }
  using testEnv = await createTestEnvironment(files, { trusted: false })
  const own = { command, args: ['tools/start.mjs', ...args.slice(1)], envFile: 'vars.env' }
  const steps = ['own', 'here'].map((name) => mockToolCall(`mcp__${name}__who`, { names: ['FROM'] }))
  const { last } = await testEnv.runPrompt(steps, { args: createMcpArgs({ own, here: { ...own, cwd: '.' } }) })
  expect(last.results.map(({ text }) => JSON.parse(text))).toEqual([
    {
      cwd: testEnv.resolvePath('~/.reins/mcp-start'),
      words: [`${testEnv.project}/.`, 'some-server', `--db=${testEnv.project}/./a.db`],
      env: ['file'],
    },
    { cwd: testEnv.project, words: args.slice(2), env: ['file'] },
  ])
})
