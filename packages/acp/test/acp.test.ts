import { Readable } from 'node:stream'
import { pathToFileURL } from 'node:url'
import { createTestEnvironment, mockBashCall, mockHttpError, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { TestTerminal } from '@reins/testkit/terminal'
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, onTestFinished, test } from 'vitest'
import {
  APPLY,
  createTidesServer,
  listRunningPids,
  listStartedPids,
  START,
  writeCursorConfig,
} from '../../../plugins/proposals/test/support.ts'
import { parseMessages, waitForever } from '../../headless/test/support.ts'
import * as acp from '@agentclientprotocol/sdk'
import schema from '@agentclientprotocol/sdk/schema/v1/schema.json' with { type: 'json' }

const { initialize, authenticate, session } = acp.methods.agent

const ajv = new Ajv2020({ strict: false, validateFormats: false }).addSchema(schema, 'acp')

/** Asserts that each line of `stdout` matches the protocol's schema for its method. */
function expectValidMessages(stdout: string, methodsById: Map<unknown, string>) {
  for (const { id, method, params, result, error } of parseMessages(stdout)) {
    const [name] = error
      ? ['Error']
      : Object.entries(schema.$defs).find(
          ([key, type]) => type['x-method'] === (method ?? methodsById.get(id)) && key.endsWith('Response') === !method,
        )
    expect(ajv.validate(`acp#/$defs/${name}`, error ?? params ?? result) || [name, ajv.errors]).toBe(true)
  }
}

/**
 * Starts `reins acp` as an editor would. `choices` answers its permission requests in order; further requests are never
 * answered.
 */
async function connectEditor(testEnv, { choices = [], clientCapabilities = {}, env = {} } = {}) {
  const { child, output, done } = testEnv.spawn(['acp'], { cwd: '..', env })
  const methodsById = new Map()
  const toAgent = new WritableStream({
    write(bytes) {
      for (const { id, method } of parseMessages(Buffer.from(bytes).toString())) if (method) methodsById.set(id, method)
      child.stdin.write(bytes)
    },
  })
  onTestFinished(() => expectValidMessages(output.stdout, methodsById))
  const [updates, permissionRequests] = [[], []]
  const { agent } = acp
    .client()
    .onNotification(acp.methods.client.session.update, ({ params }) => void updates.push(params.update))
    .onRequest(acp.methods.client.session.requestPermission, ({ params }) => {
      const kind = choices[permissionRequests.push(params) - 1]
      const optionId = params.options.find((option) => option.kind === kind)?.optionId
      return optionId ? { outcome: { outcome: 'selected', optionId } } : new Promise(() => {})
    })
    .onRequest(acp.methods.client.elicitation.create, ({ params }) => {
      const [[name, { oneOf }]] = Object.entries(params.requestedSchema.properties)
      return { action: 'accept', content: { [name]: oneOf.at(-1).const } }
    })
    .connect(acp.ndJsonStream(toAgent, Readable.toWeb(child.stdout.map((text) => Buffer.from(text)))))
  const { authMethods } = await agent.request(initialize, { protocolVersion: acp.PROTOCOL_VERSION, clientCapabilities })
  const sessionParams = { cwd: testEnv.project, mcpServers: [] }
  const getUpdates = (kind) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind)
  return {
    agent,
    authMethods,
    permissionRequests,
    getUpdates,
    sessionParams,
    getAgentTexts: () => getUpdates('agent_message_chunk').map(({ content }) => content.text),
    startSession: (more) => agent.request(session.new, { ...sessionParams, ...more }),
    prompt: (sessionId, text, ...more) =>
      agent.request(session.prompt, { sessionId, prompt: [{ type: 'text', text }, ...more] }),
    disconnect: () => (child.stdin.end(), done),
  }
}

test('a patch is one edit with a diff for each file', async () => {
  using testEnv = await createTestEnvironment({ a: 'old\n' })
  const input = '*** Begin Patch\n*** Update File: a\n-old\n+new\n*** Add File: b\n+text\n*** End Patch'
  testEnv.model.addScript('FIX', [mockToolCall('apply_patch', { input }), mockText('done')])
  const editor = await connectEditor(testEnv, { choices: ['allow_once', 'allow_once'] })
  await editor.prompt((await editor.startSession()).sessionId, 'FIX')
  const [a, b] = ['a', 'b'].map((name) => testEnv.resolvePath(name))
  expect(editor.getUpdates('tool_call')).toMatchObject([{ kind: 'edit', locations: [{ path: a }, { path: b }] }])
  expect(editor.getUpdates('tool_call_update').at(-1).content).toEqual([
    { type: 'diff', path: a, oldText: 'old\n', newText: 'new\n' },
    { type: 'diff', path: b, oldText: null, newText: 'text\n' },
  ])
})

test('shows an edit as a diff for approval, and replays it when the session is loaded', async () => {
  using testEnv = await createTestEnvironment({
    'sum.js': 'one\na - b\n',
    'my notes.txt': 'LINKED-NOTE',
    'CLAUDE.md': 'HOUSE-RULE',
  })
  const path = testEnv.resolvePath('sum.js')
  const requests = testEnv.model.addScript('FIX', [
    mockToolCall('Edit', { file_path: path, old_string: 'a - b', new_string: 'a + b' }),
    mockText('line one\nline two'),
  ])
  const editor = await connectEditor(testEnv, { choices: ['allow_once'] })
  const { sessionId } = await editor.startSession()
  const link = { type: 'resource_link', name: 'notes', uri: pathToFileURL(testEnv.resolvePath('my notes.txt')).href }
  const selection = { type: 'resource', resource: { uri: 'untitled:1', text: 'UNSAVED-TEXT' } }
  expect(await editor.prompt(sessionId, 'FIX', link, selection)).toEqual({ stopReason: 'end_turn' })

  const diff = { type: 'diff', path, oldText: 'one\na - b\n', newText: 'one\na + b\n' }
  for (const marker of ['HOUSE-RULE', 'LINKED-NOTE', 'UNSAVED-TEXT']) expect(requests[0].text).toContain(marker)
  expect(editor.getUpdates('tool_call')).toMatchObject([{ kind: 'edit', title: 'Edit sum.js', locations: [{ path }] }])
  expect(editor.permissionRequests[0].toolCall.content[0]).toEqual(diff)
  expect(editor.getUpdates('tool_call_update')).toMatchObject([
    { status: 'in_progress' },
    { status: 'completed', content: [diff] },
  ])
  expect([editor.getAgentTexts().join(''), testEnv.read('sum.js')]).toEqual(['line one\nline two', 'one\na + b\n'])
  expect((await editor.disconnect()).code).toBe(0)

  const secondEditor = await connectEditor(testEnv)
  const listSessions = async (filter) => (await secondEditor.agent.request(session.list, filter)).sessions
  for (const filter of [{ cwd: testEnv.project }, {}])
    expect(await listSessions(filter)).toMatchObject([{ sessionId, cwd: testEnv.project }])
  expect(await listSessions({ cwd: testEnv.resolvePath('gone') })).toEqual([])
  await secondEditor.agent.request(session.load, { ...secondEditor.sessionParams, sessionId })
  expect(secondEditor.getUpdates('user_message_chunk')[0].content.text).toMatch(/^FIX/)
  expect([secondEditor.getUpdates('tool_call_update')[0].content, secondEditor.getAgentTexts()]).toEqual([
    [diff],
    ['line one\nline two'],
  ])
  await secondEditor.prompt(sessionId, 'AGAIN')
  expect(requests.at(-1).text).toMatch(/line two[^]*AGAIN/)
})

test('reject_once denies the tool call, and allow_always saves a rule', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('GO', [
    mockBashCall('touch refused'),
    mockBashCall('git tag one'),
    mockBashCall('git tag one -f'),
  ])
  const editor = await connectEditor(testEnv, { choices: ['reject_once', 'allow_always', 'allow_once'] })
  await editor.prompt((await editor.startSession()).sessionId, 'GO')
  expect([testEnv.exists('refused'), testEnv.runShell('git tag')]).toEqual([false, 'one\n'])
  expect(editor.getUpdates('tool_call_update')[0].status).toBe('failed')
  expect(testEnv.read('.claude/settings.local.json')).toContain('Bash(git tag')
})

test('rewind does not discard a file that the editor saved during a long command', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('GO', [
    mockBashCall('touch named.txt; sleep 3.1; until grep -qr MINE *.md; do sleep 0.05; done'),
  ])
  const editor = await connectEditor(testEnv, { choices: ['allow_once'] })
  const { sessionId } = await editor.startSession()
  const turn = editor.prompt(sessionId, 'GO')
  await waitUntil(() => testEnv.exists('named.txt'), 'the command')
  testEnv.write({ 'README.md': 'MINE' })
  await turn
  const answer = await editor.prompt(sessionId, '/rewind 1 code').then(() => editor.getAgentTexts().join(''), String)
  expect([testEnv.read('README.md'), answer]).toEqual(['MINE', expect.stringContaining('edits of your own')])
})

test("offers the editor's MCP server, shows a proposal in full and applies it only when approved", async () => {
  using testEnv = await createTestEnvironment()
  writeCursorConfig(testEnv)
  const requests = testEnv.model.addScript('GO', [
    mockToolCall('ToolSearch', { query: 'own' }),
    START,
    APPLY,
    START,
    APPLY,
  ])
  const editor = await connectEditor(testEnv, { choices: ['reject_once', 'allow_once'] })
  const { sessionId } = await editor.startSession({
    mcpServers: [{ name: 'own', ...createTidesServer(testEnv), env: [] }],
  })
  await editor.prompt(sessionId, 'GO')
  expect(requests[1].lastResult.blocks).toContainEqual({
    type: 'tool_reference',
    tool_name: expect.stringContaining('mcp__own__'),
  })
  expect(editor.permissionRequests[0].options.map(({ kind }) => kind)).toEqual(['allow_once', 'reject_once'])
  expect(editor.permissionRequests[0].toolCall.content[0].content.text).toContain('server.mjs')
  expect(requests[3].lastResult.text).toContain('The user denied')
  expect(listStartedPids(testEnv)).toHaveLength(2)
  await editor.disconnect()
  await waitUntil(() => listRunningPids(testEnv).length === 0, 'the servers to end')
})

test('cancelling or disconnecting during a permission request denies the tool call', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('GO', [mockBashCall('touch made'), mockBashCall('touch made')])
  const editor = await connectEditor(testEnv)
  const { sessionId } = await editor.startSession()
  const first = editor.prompt(sessionId, 'GO')
  await waitUntil(() => editor.permissionRequests.length === 1, 'the question')
  await editor.agent.notify(session.cancel, { sessionId })
  expect(await first).toEqual({ stopReason: 'cancelled' })

  const second = editor.prompt(sessionId, 'GO').catch(() => 'closed')
  await waitUntil(() => editor.permissionRequests.length === 2, 'the second question')
  expect([(await editor.disconnect()).code, await second, testEnv.exists('made')]).toEqual([0, 'closed', false])
})

test('cancel stops a pending prompt or a command, and a truncated reply reports max_tokens', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/commands/slow.md': '---\nallowed-tools: Bash\n---\n!`touch begun; sleep 600`',
  })
  testEnv.model.addScript('LONG', Array(5).fill({ ...mockText('on and on'), stopReason: 'max_tokens' }))
  const editor = await connectEditor(testEnv)
  const { sessionId } = await editor.startSession()
  const cancel = () => editor.agent.notify(session.cancel, { sessionId })
  const data = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='
  const image = { type: 'resource', resource: { uri: 'untitled:1', mimeType: 'image/png', blob: data } }
  testEnv.model.addScript('EARLY', [waitForever])
  const [early] = await Promise.all([editor.prompt(sessionId, 'EARLY', image), cancel()])

  const command = editor.prompt(sessionId, '/slow')
  await waitUntil(() => testEnv.exists('begun'), 'the command')
  await cancel()
  expect([early, await command]).toEqual([{ stopReason: 'cancelled' }, { stopReason: 'cancelled' }])
  const other = await editor.startSession()
  expect(await editor.prompt(other.sessionId, 'LONG', image)).toEqual({ stopReason: 'max_tokens' })
})

test('sends modes, commands, tasks and questions to the editor', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/commands/ship.md': '---\nargument-hint: [env]\n---\nSHIP to $ARGUMENTS',
  })
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }))
  const requests = testEnv.model.addScript('SHIP to prod', [
    mockToolCall('Write', { file_path: testEnv.resolvePath('a.txt'), content: 'text' }),
    mockToolCall('TaskCreate', { subject: 'Deploy', description: 'Do it.' }),
    mockToolCall('AskUserQuestion', {
      questions: [{ question: 'Which?', header: 'Colour', multiSelect: false, options }],
    }),
  ])
  const editor = await connectEditor(testEnv, { clientCapabilities: { elicitation: { form: {} } } })
  const { sessionId, modes } = await editor.startSession()
  expect(modes.availableModes.map(({ id }) => id)).not.toContain('bypassPermissions')
  await expect(editor.agent.request(session.setMode, { sessionId, modeId: 'bypassPermissions' })).rejects.toThrow(
    /bypass/i,
  )
  await editor.agent.request(session.setMode, { sessionId, modeId: 'acceptEdits' })
  await editor.prompt(sessionId, '/ship prod')
  expect(editor.getUpdates('available_commands_update')[0].availableCommands).toContainEqual(
    expect.objectContaining({ name: 'ship', input: { hint: '[env]' } }),
  )
  expect(editor.getUpdates('current_mode_update')).toMatchObject([{ currentModeId: 'acceptEdits' }])
  expect(editor.getUpdates('plan')).toMatchObject([{ entries: [{ content: 'Deploy', status: 'pending' }] }])
  expect([testEnv.exists('a.txt'), editor.permissionRequests]).toEqual([true, []])
  expect(requests.at(-1).lastResult.text).toContain('Blue')

  await editor.prompt(sessionId, '/clear')
  await editor.prompt(sessionId, 'AFRESH')
  expect(testEnv.model.requests.at(-1).text).not.toContain('SHIP to prod')
})

test('returns errors with their cause and keeps serving', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { env: { A: '1' } } }, { trusted: false })
  testEnv.model.addScript('GO', [mockHttpError(400, 'invalid_request_error', 'MODEL-SAYS-NO')])
  const editor = await connectEditor(testEnv)
  await expect(editor.startSession({ cwd: 'relative' })).rejects.toThrow('relative is not an absolute path')
  await expect(editor.agent.request(session.load, { ...editor.sessionParams, sessionId: 'gone' })).rejects.toThrow(
    'gone',
  )
  const { sessionId } = await editor.startSession()
  await expect(editor.prompt(sessionId, 'GO')).rejects.toThrow('MODEL-SAYS-NO')
  expect(await editor.prompt(sessionId, 'GO')).toEqual({ stopReason: 'end_turn' })
  expect(editor.getAgentTexts().join('')).toContain('reins trust add')
})

test('streams text to the editor before the reply finishes', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('TALK', [{ ...mockText('so far'), fault: 'stall' }])
  const editor = await connectEditor(testEnv)
  const { sessionId } = await editor.startSession()
  const prompting = editor.prompt(sessionId, 'TALK')
  await waitUntil(() => editor.getAgentTexts().join('') === 'so far', 'the text')
  await editor.agent.notify(session.cancel, { sessionId })
  expect(await prompting).toEqual({ stopReason: 'cancelled' })
})

const getSelections = ({ configOptions }) =>
  Object.fromEntries(configOptions.map(({ category, currentValue }) => [category, currentValue]))

test('the selected model and effort apply to the next request, and are not saved as defaults', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('GO', [mockText('done')])
  const editor = await connectEditor(testEnv, { clientCapabilities: { elicitation: { form: {} } } })
  const { sessionId } = await editor.startSession()
  const select = (configId, value) => editor.agent.request(session.setConfigOption, { sessionId, configId, value })
  await select('model', 'anthropic/claude-opus-5-6')
  await select('mode', 'plan')
  expect(getSelections(await select('effort', 'low'))).toEqual({
    mode: 'plan',
    model: 'anthropic/claude-opus-5-6',
    thought_level: 'low',
  })
  await expect(select('mode', 'bypassPermissions')).rejects.toMatchObject({ code: -32_602 })
  await editor.prompt(sessionId, 'GO')
  expect(requests[0].body).toMatchObject({ model: 'claude-opus-5-6', output_config: { effort: 'low' } })
  expect(testEnv.exists('~/.reins/settings.json')).toBe(false)
})

test('a model change by a command updates the selector', async () => {
  using testEnv = await createTestEnvironment()
  const editor = await connectEditor(testEnv)
  await editor.prompt((await editor.startSession()).sessionId, '/model haiku')
  expect(editor.getUpdates('config_option_update').map(getSelections)).toMatchObject([{ model: 'haiku' }])
})

test('reports the context size and cost before the prompt returns, and when the session is loaded', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('GO', [mockText('done')])
  const editor = await connectEditor(testEnv)
  const { sessionId } = await editor.startSession()
  await editor.prompt(sessionId, 'GO')
  const usage = editor.getUpdates('usage_update').at(-1)
  expect(Math.min(usage.used, usage.size - usage.used, usage.cost.amount)).toBeGreaterThan(0)
  await editor.disconnect()
  const reopened = await connectEditor(testEnv)
  await reopened.agent.request(session.load, { sessionId, ...reopened.sessionParams })
  expect(await waitUntil(() => reopened.getUpdates('usage_update')[0], 'the usage')).toEqual(usage)
})

const NO_PROVIDER = { ANTHROPIC_API_KEY: '', ANTHROPIC_BASE_URL: '', ANTHROPIC_MODEL: '' }
const AUTH_REQUIRED = { code: -32_000 }

test('requires authentication without an API key, and works without a restart after the terminal sign-in', async () => {
  using testEnv = await createTestEnvironment()
  const editor = await connectEditor(testEnv, { env: NO_PROVIDER, clientCapabilities: { auth: { terminal: true } } })
  const [terminalMethod, { id: methodId }] = editor.authMethods
  const { sessionId } = await editor.startSession()
  await expect(editor.prompt(sessionId, 'GO')).rejects.toMatchObject(AUTH_REQUIRED)
  await expect(editor.agent.request(authenticate, { methodId })).rejects.toMatchObject(AUTH_REQUIRED)

  using terminal = new TestTerminal(testEnv, ['acp', ...terminalMethod.args], { env: NO_PROVIDER })
  const answers = {
    'Provider:': 'custom',
    'Provider name [local]:': '',
    'API:': 'anthropic',
    'Base URL:': testEnv.model.url,
    'API key:': 'typed-secret-key',
    'Model:': 'local-model',
  }
  for (const [prompt, answer] of Object.entries(answers)) {
    await terminal.waitForText(prompt)
    terminal.submitLine(answer)
  }
  expect(await terminal.exited).toMatchObject({ exitCode: 0 })
  expect(terminal.text).not.toContain('typed-secret-key')

  await editor.agent.request(authenticate, { methodId })
  const requests = testEnv.model.addScript('GO', [mockText('done')])
  expect(await editor.prompt(sessionId, 'GO')).toEqual({ stopReason: 'end_turn' })
  expect(requests[0].body.model).toBe('local-model')
})

test('a prompt for a provider without an API key requires authentication, and works once the key is saved', async () => {
  using testEnv = await createTestEnvironment()
  const providers = { other: { api: 'anthropic', baseUrl: testEnv.model.url, apiKeyEnv: 'OTHER_KEY' } }
  testEnv.write({ '~/.reins/settings.json': { providers, defaultProvider: 'anthropic' } })
  const requests = testEnv.model.addScript('GO', [mockText('done')])
  const editor = await connectEditor(testEnv)
  const { sessionId } = await editor.startSession()
  await editor.prompt(sessionId, '/model other/big')
  await expect(editor.prompt(sessionId, 'GO')).rejects.toMatchObject(AUTH_REQUIRED)
  await expect(editor.agent.request(authenticate, { methodId: 'api-key' })).rejects.toMatchObject(AUTH_REQUIRED)
  await testEnv.run(['provider', 'key', 'other'], { stdin: 'stored-secret-key\n' })
  await editor.prompt(sessionId, 'GO')
  expect(requests).toHaveLength(1)
})
