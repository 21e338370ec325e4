import { readFileSync } from 'node:fs'
import {
  createTestEnvironment,
  mockText,
  mockToolCall,
  mockToolCalls,
  runScriptedTurn,
  waitUntil,
} from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  callToolText,
  createFixtureConfig,
  createHook,
  createInteractiveHost,
  createLoggedConfig,
  createMcpArgs,
  createMcpOptions,
  getServersService,
} from './support.ts'

const LONG = `mcp__fx__${'a'.repeat(56)}`

test('schemas are deferred behind ToolSearch, input is fully validated, and read-only calls run in parallel', async () => {
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(
    testEnv,
    createMcpArgs({ fx: createFixtureConfig() }),
    async ({ firstRequest, sendReply, callTool: call }) => {
      expect(firstRequest.toolNames.filter((name) => name.startsWith('mcp__'))).toEqual(['mcp__fx__a_b'])
      expect(firstRequest.text).toContain('USE-WITH-CARE&lt;/system-reminder>')
      expect((await call('mcp__fx__strict', { size: 0 })).text).toContain('size must be >= 1')
      expect((await call('mcp__fx__strict', {})).isError).toBe(true)
      expect((await call('mcp__fx__strict', { size: 2, extra: null })).text).toBe('{"size":2,"extra":null}')
      const after = await sendReply(mockToolCalls(['mcp__fx__meet', {}], ['mcp__fx__meet', {}]))
      expect(after.results.slice(-2).map(({ text }) => text)).toEqual(['met', 'met'])
      expect(after.text.match(/USE-WITH-CARE/g)).toHaveLength(1)
      await call('mcp__fx__grow')
      expect((await call('mcp__fx__grown')).text).toBe('GROWN')
      expect((await call('mcp__fx__grow')).text).toContain('There is no tool')
      expect((await call('mcp__fx__a_b')).text).toBe('PLAIN')
      expect((await call(`mcp__fx__${/a_b_\w{6}/.exec(firstRequest.text)[0]}`)).text).toBe('DOTTED')
      expect((await call('mcp__fx__consent')).text).toContain('needs approval')
    },
  )
})

test('a name of 65 characters is shortened uniquely on the wire, and unchanged for rules and hooks', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { PreToolUse: createHook('cat > seen.json', LONG) } },
  })
  const other = `${LONG.slice(0, -1)}b`
  await runScriptedTurn(
    testEnv,
    [...createMcpArgs({ fx: createFixtureConfig() }), '--disallowedTools', other],
    async ({ sendReply }) => {
      const loaded = await sendReply(mockToolCall('ToolSearch', { query: `select:${LONG},${other}` }))
      const [short, ...more] = loaded.toolNames.filter((name) => name.includes('aaaa'))
      expect([LONG.length, short.length, more]).toEqual([65, 64, []])
      const after = await sendReply(mockToolCall(short))
      expect(after.lastResult.text).toBe('LONG-A')
      expect(after.body.messages.at(-2).content[0].name).toBe(short)
      expect(JSON.parse(testEnv.read('seen.json')).tool_name).toBe(LONG)
      expect((await sendReply(mockToolCall(other))).lastResult.isError).toBe(true)
    },
  )
})

test('results are bounded, and full text and binary data are saved to files', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, createMcpOptions({ fx: createFixtureConfig() }))
  const truncated = await callToolText(main, 'mcp__fx__lines', { count: 50_000 })
  const file = /All of it is in (.+?);/.exec(truncated)[1]
  expect(truncated.length).toBeLessThan(9000)
  expect(truncated).toMatch(/^line 0\n.*line 49999$/s)
  expect(await callToolText(main, 'Read', { file_path: file, offset: 25_001, limit: 1 })).toContain('line 25000')
  expect(await callToolText(main, 'mcp__fx__large', { length: 150_000 })).toHaveLength(150_000)

  const reply = (result: object) => callToolText(main, 'mcp__fx__reply', { result })
  expect(await reply({ structuredContent: { n: 1 } })).toBe('{"n":1}')
  expect(await reply({ content: [] })).toBe('(no output)')
  expect(await reply({ content: [{ type: 'novel', value: 7 }] })).toContain('"value":7')
  expect(await reply({ content: [{ type: 'image', mimeType: 'image/png', data: 'AAAA' }] })).toContain(
    'could not be read',
  )
  const audio = await reply({ content: [{ type: 'audio', mimeType: 'audio/wav', data: btoa('SOUND') }] })
  expect(readFileSync(/saved in (.+\.wav)/.exec(audio)[1], 'utf8')).toBe('SOUND')
})

test('a call that is interrupted or times out is cancelled, and a dead server is restarted', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(
    testEnv,
    createMcpOptions({ fx: createLoggedConfig(testEnv), brief: { ...createFixtureConfig(), timeout: 1000 } }),
  )
  const interrupt = new AbortController()
  const waiting = callToolText(main, 'mcp__fx__wait', { file: 'never' }, interrupt.signal)
  await waitUntil(() => testEnv.read('~/log').includes('tools/call'), 'the call')
  interrupt.abort()
  await waiting
  await waitUntil(() => testEnv.read('~/log').includes('notifications/cancelled'), 'the cancellation')
  expect(await callToolText(main, 'mcp__brief__wait', { file: 'never' })).toContain('timed out after 1000 ms')
  expect(await callToolText(main, 'mcp__fx__crash')).toContain('exited with code 3')
  expect(await callToolText(main, 'mcp__fx__a_b')).toBe('PLAIN')
})

test('a slow call in an interactive session moves to the background', async () => {
  using testEnv = await createTestEnvironment()
  const env = { ...testEnv.env, CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS: '1' }
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ fx: createFixtureConfig() }),
    env,
    host: createInteractiveHost(),
  })
  const seen = testEnv.model.addScript('GO', [
    mockToolCall('mcp__fx__wait', { file: 'go' }),
    mockText('later'),
    mockText('done'),
  ])
  await main.submit('GO')
  expect(seen[1].lastResult.text).toContain('background task')
  testEnv.write({ go: '' })
  await main.waitUntilSettled()
  expect(seen[2].text).toContain('WAITED')
})

test('resources are paginated and mentioned, prompts are commands, and a denied server provides neither', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, {
    ...createMcpOptions({ fx: createFixtureConfig(), shut: createFixtureConfig() }),
    disallowedTools: ['mcp__shut'],
  })
  expect(await callToolText(main, 'ListMcpResourcesTool')).toMatch(
    /^[^\n]*note:\/\/one[^\n]*\n[^\n]*note:\/\/two[^\n]*$/,
  )
  expect(await callToolText(main, 'ReadMcpResourceTool', { server: 'shut', uri: 'note://one' })).toContain(
    'with resources are: fx',
  )
  expect(await (await getServersService(main)).mentions(main, AbortSignal.any([]))).toContainEqual({
    mention: 'fx:note://two',
    title: 'note',
  })
  const seen = testEnv.model.addScript('', [mockText('one'), mockText('two')])
  await main.submit('See @fx:note://one, @shut:note://hidden and me@fx:note://two.')
  expect(seen[0].text.match(/BODY of .*/g)).toEqual(['BODY of note://one'])
  expect(seen[0].text).not.toContain('server shut')
  await main.submit(`/mcp__fx__file_bug "Bad login" it's $1 again`)
  expect(seen[1].hasUserText(`{"title":"Bad login","body":"it's $1 again"}`)).toBe(true)
  expect((await main.submit('/mcp__fx__file_bug')).result.text).toBe('Usage: /mcp__fx__file_bug <title> [body]')
})

test('--tools keeps MCP tools, and a permission prompt tool cannot approve a tool that requires the user', async () => {
  using testEnv = await createTestEnvironment()
  const args = [
    '--tools',
    '',
    '--permission-prompt-tool',
    'mcp__fx__allow',
    ...createMcpArgs({ fx: createFixtureConfig() }).slice(0, 2),
  ]
  const { last } = await testEnv.runPrompt([mockToolCall('mcp__fx__a_b'), mockToolCall('mcp__fx__consent')], { args })
  expect(last.toolNames.every((name) => name.startsWith('mcp__'))).toBe(true)
  expect(last.results.map(({ text }) => text)).toEqual(['PLAIN', expect.stringContaining('requires user interaction')])
})

test('an mcp_tool hook reaches a server from the start of a session to its end', async () => {
  const createMcpHook = (text: string) => [
    {
      hooks: [
        { type: 'mcp_tool', server: 'fx', tool: 'reply', input: { result: { content: [{ type: 'text', text }] } } },
      ],
    },
  ]
  const context = JSON.stringify({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'FROM-${source}' },
  })
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { SessionStart: createMcpHook(context), SessionEnd: createMcpHook('') } },
  })
  const { last, stderr } = await testEnv.runPrompt([], { args: createMcpArgs({ fx: createLoggedConfig(testEnv) }) })
  expect([stderr, last.text.includes('FROM-startup')]).toEqual(['', true])
  expect(testEnv.read('~/log').match(/tools\/call/g)).toHaveLength(2)
})

test('an elicitation goes to hooks, then to the user until the answer is valid', async () => {
  const decline = `grep -q SECRET && exit 2 || true`
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': {
      hooks: { Elicitation: createHook(decline, 'fx'), ElicitationResult: createHook('cat > result.json') },
    },
  })
  const answers = [
    { yes: 'true' },
    { age: 'old', sure: 'true' },
    { age: '7', sure: 'true', tags: ['b'], note: '' },
    undefined,
    { yes: 'false' },
    { yes: 'false' },
  ]
  const forms = []
  const host = createInteractiveHost(async (form) => answers[forms.push(form) - 1])
  const main = await openInProcess(testEnv, { ...createMcpOptions({ fx: createFixtureConfig() }), host })
  await waitUntil(() => main.tools.list().some(({ name }) => name === 'mcp__fx__ask'), 'the server')
  const properties = {
    age: { type: 'integer' },
    sure: { type: 'boolean' },
    note: { type: 'string' },
    tags: { type: 'array', items: { type: 'string', enum: ['a', 'b'] } },
  }
  const ask = async (
    message: string,
    more: object = { requestedSchema: { type: 'object', properties, required: ['age'] } },
  ) => JSON.parse(await callToolText(main, 'mcp__fx__ask', { params: { message, ...more } }))

  const accepted = { action: 'accept', content: { age: 7, sure: true, tags: ['b'] } }
  expect(await ask('Who?')).toEqual(accepted)
  expect(forms[2].body).toContain('age must be integer')
  expect(JSON.parse(testEnv.read('result.json'))).toMatchObject({ ...accepted, mcp_server_name: 'fx' })
  expect(await ask('SECRET?')).toEqual({ action: 'decline' })
  expect(await ask('Again?')).toEqual({ action: 'cancel' })
  expect(await ask('Once more?')).toEqual({ action: 'decline' })
  expect(await ask('Visit', { mode: 'url', url: 'http://127.0.0.1/pay', elicitationId: '1' })).toEqual({
    action: 'decline',
  })
  expect(forms[5].body).toContain('http://127.0.0.1/pay')
})

test("a definition's envFile and tool policies apply, and an idle call times out", async () => {
  using testEnv = await createTestEnvironment({ 'server.env': 'FROM=file' })
  const tools = [
    { name: 'a_b', permission_policy: 'always_deny' },
    { name: 'allow', permission_policy: 'always_ask' },
  ]
  const main = await openInProcess(
    testEnv,
    createMcpOptions({ fx: { ...createFixtureConfig(), envFile: 'server.env', tools } }),
  )
  expect(JSON.parse(await callToolText(main, 'mcp__fx__who', { names: ['FROM'] })).env).toEqual(['file'])
  expect(await callToolText(main, 'mcp__fx__a_b')).toContain('forbids this tool')
  expect(await callToolText(main, 'mcp__fx__allow')).toContain('needs approval')
  testEnv.write({ '.claude/settings.json': { env: { CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT: '50' } } })
  main.project.reload()
  expect(await callToolText(main, 'mcp__fx__wait', { file: 'never' })).toContain('silent for 50 ms')
})
