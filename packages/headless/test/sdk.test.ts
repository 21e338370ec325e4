import { type Options, query } from '@anthropic-ai/claude-agent-sdk'
import {
  createTestEnvironment,
  mockBashCall,
  mockText,
  mockToolCall,
  MODELS,
  type TestEnvironment,
  waitUntil,
} from '@reins/testkit'
import { expect, test } from 'vitest'
import { waitForever, writePlugin } from './support.ts'

const createSdkOptions = (testEnv: TestEnvironment, options: Options): Options => ({
  pathToClaudeCodeExecutable: testEnv.command[1],
  cwd: testEnv.project,
  env: testEnv.env,
  ...options,
})

const runQuery = (testEnv: TestEnvironment, prompt: string, options: Options = {}) =>
  Array.fromAsync(query({ prompt, options: createSdkOptions(testEnv, options) }))

/** A query whose prompts are sent one at a time. */
function startStreamingQuery(testEnv: TestEnvironment, options: Options = {}) {
  const { readable, writable } = new TransformStream()
  const writer = writable.getWriter()
  const session = query({ prompt: readable, options: createSdkOptions(testEnv, options) })
  return {
    session,
    send: (content: string) =>
      writer.write({ type: 'user', message: { role: 'user', content }, parent_tool_use_id: null }),
    async waitForMessage(kind: string) {
      for (;;) {
        const { value } = await session.next()
        if (!value || value.type === kind || value.subtype === kind) return value
      }
    },
    [Symbol.dispose]: () => session.close(),
  }
}

test('a query applies its system prompt options and schema, and can be resumed', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('FIRST', [
    mockToolCall('StructuredOutput', { n: 1 }),
    mockText('Done'),
    mockText('again'),
  ])
  const first = await runQuery(testEnv, 'FIRST', {
    systemPrompt: { type: 'preset', preset: 'claude_code', append: 'APPENDED' },
    outputFormat: { type: 'json_schema', schema: { type: 'object', required: ['n'] } },
    model: 'haiku',
    title: 'my title',
  })
  expect(first[0]).toMatchObject({ subtype: 'init', cwd: testEnv.project, model: MODELS.haiku })
  expect(first.at(-1)).toMatchObject({ subtype: 'success', structured_output: { n: 1 } })
  expect(requests[0].system).toMatch(/You are Reins.*APPENDED/s)

  const second = await runQuery(testEnv, 'SECOND', { resume: 'my title', systemPrompt: 'ONLY THIS' })
  expect(second.at(-1)).toMatchObject({ result: 'again', session_id: first[0].session_id })
  expect(requests[2].system).toBe('ONLY THIS')
})

test('canUseTool can deny a call, rewrite its input, and accept a permission suggestion', async () => {
  using testEnv = await createTestEnvironment()
  const steps = ['a', 'b', 'c', 'd'].map((name) =>
    mockToolCall('Write', { file_path: testEnv.resolvePath(name), content: name }),
  )
  const requests = testEnv.model.addScript('PROMPT', steps)
  const requestedContents: unknown[] = []
  await runQuery(testEnv, 'PROMPT', {
    async canUseTool(_tool, input, { suggestions }) {
      requestedContents.push(input['content'])
      if (input['content'] === 'a') return { behavior: 'deny', message: 'NOT-THAT' }
      if (input['content'] === 'b') return { behavior: 'allow', updatedInput: { ...input, content: 'rewritten' } }
      return { behavior: 'allow', updatedInput: input, updatedPermissions: suggestions }
    },
  })
  expect(requests[1].lastResult.text).toContain('NOT-THAT')
  expect([testEnv.exists('a'), testEnv.read('b'), testEnv.read('d')]).toEqual([false, 'rewritten', 'd'])
  expect(requestedContents).toEqual(['a', 'b', 'c'])
})

test("canUseTool answers the model's question", async () => {
  using testEnv = await createTestEnvironment()
  const questions = [{ question: 'Which?', options: [{ label: 'this' }, { label: 'that' }] }]
  const requests = testEnv.model.addScript('PROMPT', [mockToolCall('AskUserQuestion', { questions })])
  await runQuery(testEnv, 'PROMPT', {
    canUseTool: async (_tool, input) => ({
      behavior: 'allow',
      updatedInput: { ...input, answers: { 'Which?': 'that' } },
    }),
  })
  expect(requests[1].lastResult.text).toContain('Which? that')
})

test('reports a background task, and the client can stop it', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('PROMPT', [mockToolCall('Bash', { command: 'sleep 600', run_in_background: true })])
  using client = startStreamingQuery(testEnv, { allowedTools: ['Bash'] })
  await client.send('PROMPT')
  const { task_id } = await client.waitForMessage('task_started')
  await client.session.stopTask(task_id)
  expect(await client.waitForMessage('task_notification')).toMatchObject({ task_id, status: 'stopped' })
})

test('hook callbacks add context at session start and block a tool call', async () => {
  using testEnv = await createTestEnvironment({}, { trusted: false })
  const requests = testEnv.model.addScript('PROMPT', [mockBashCall('touch ran')])
  const inputs: unknown[] = []
  const onSessionStart = async () => ({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'CONTEXT' },
  })
  const onPreToolUse = async (input, toolUseId) => {
    inputs.push([input.tool_input, toolUseId])
    const decision = { permissionDecision: 'deny', permissionDecisionReason: 'GUARDED' }
    return { hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } }
  }
  const hooks = {
    SessionStart: [{ hooks: [onSessionStart] }],
    PreToolUse: [{ matcher: 'Bash', hooks: [onPreToolUse] }],
  }
  await runQuery(testEnv, 'PROMPT', { allowedTools: ['Bash'], hooks })
  expect(requests[1].text).toMatch(/CONTEXT.*GUARDED/s)
  expect([inputs, testEnv.exists('ran')]).toEqual([
    [[{ command: 'touch ran' }, expect.stringMatching(/^toolu/)]],
    false,
  ])
})

test('a session can be interrupted, and can change its model, mode and settings', async () => {
  using testEnv = await createTestEnvironment()
  let approvalSignal: AbortSignal | undefined
  using client = startStreamingQuery(testEnv, {
    canUseTool: (_tool, _input, { signal }) => ((approvalSignal = signal), waitForever()),
  })
  const { session } = client
  expect(await session.supportedCommands()).toContainEqual(expect.objectContaining({ name: 'doctor' }))
  expect(await session.mcpServerStatus()).toEqual([])

  testEnv.model.addScript('FIRST', [mockBashCall('touch ran')])
  await client.send('FIRST')
  await waitUntil(() => approvalSignal, 'the question')
  await session.interrupt()
  expect(await client.waitForMessage('result')).toMatchObject({ subtype: 'error_during_execution' })
  expect([approvalSignal?.aborted, testEnv.exists('ran')]).toEqual([true, false])

  const write = (name: string) => mockToolCall('Write', { file_path: testEnv.resolvePath(name), content: 'x' })
  const requests = testEnv.model.addScript('SECOND', [write('fine'), write('locked')])
  await session.setModel('opus')
  await session.setPermissionMode('acceptEdits')
  await session.applyFlagSettings({ permissions: { deny: ['Edit(locked)'] }, effortLevel: 'low' })
  await client.send('SECOND')
  expect(await client.waitForMessage('result')).toMatchObject({ subtype: 'success' })
  expect([requests[0].model, testEnv.exists('fine'), testEnv.exists('locked')]).toEqual([MODELS.opus, true, false])
  expect(requests[0].body.thinking.budget_tokens).toBe(2048)
})

test('the client still answers approvals for a turn that background work starts after the first result', async () => {
  using testEnv = await createTestEnvironment()
  const [, patch] = writePlugin(
    testEnv,
    `const { existsSync } = process.getBuiltinModule('node:fs')
     const work = async (conversation) => {
       while (!existsSync(conversation.directory + '/go')) await new Promise((resolve) => setTimeout(resolve, 20))
       conversation.wake('finished')
     }
     ctx.on('reins/open', (conversation) => conversation.trackBackgroundWork(work(conversation)))`,
  )
  testEnv.model.addScript('PROMPT', [mockText('started'), mockBashCall('touch late'), mockText('finished')])
  const options = createSdkOptions(testEnv, { extraArgs: { patch }, canUseTool: async () => ({ behavior: 'allow' }) })
  const results = []
  for await (const message of query({ prompt: 'PROMPT', options })) {
    if (message.type !== 'result') continue
    results.push(message.result)
    testEnv.write({ go: '' })
  }
  expect([results, testEnv.exists('late')]).toEqual([['started', 'finished'], true])
})

test.each([[['ferry']], [[]]])('the option skills: %j limits what the model sees and can load', async (skills) => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/ferry/SKILL.md': '---\ndescription: Books a crossing\n---\nSAIL',
    '.claude/skills/anchor/SKILL.md': '---\ndescription: Drops the hook\n---\nSTAY',
  })
  testEnv.model.addScript('PROMPT', [
    mockToolCall('Skill', { skill: 'anchor' }),
    mockToolCall('capability_search', { query: 'anchor ferry' }),
  ])
  await runQuery(testEnv, 'PROMPT', { skills, allowedTools: ['Skill'] })
  const sent = JSON.stringify(testEnv.model.requests)
  expect(sent.includes('Books a crossing')).toBe(skills.length > 0)
  expect(sent).not.toMatch(/Drops the hook|STAY/)
  expect(sent).toContain('Only the user can run /anchor')
  expect(sent.includes('skill:ferry')).toBe(skills.length > 0)
})

test('an unsupported option fails the query with its name', async () => {
  using testEnv = await createTestEnvironment()
  await expect(runQuery(testEnv, 'PROMPT', { toolAliases: { Bash: 'Other' } })).rejects.toThrow(
    'toolAliases is not supported',
  )
  expect(testEnv.model.requests).toEqual([])
})

test('a query resumes at an earlier message and leaves the original conversation unchanged', async () => {
  using testEnv = await createTestEnvironment()
  const requests = testEnv.model.addScript('FIRST', [
    mockToolCall('Glob', { pattern: '*' }),
    mockText('one'),
    mockText('two'),
    mockText('three'),
  ])
  const first = await runQuery(testEnv, 'FIRST')
  const resume = first[0].session_id
  const [inside, answer] = first.filter(({ type }) => type === 'assistant').map(({ uuid }) => uuid)
  await runQuery(testEnv, 'SECOND', { resume, resumeSessionAt: answer })
  const third = await runQuery(testEnv, 'THIRD', { resume, resumeSessionAt: answer })
  expect(requests[3].text).toMatch(/FIRST[^]*\bone\b[^]*THIRD/)
  expect([requests[3].text.includes('SECOND'), third[0].session_id === resume]).toEqual([false, false])
  await expect(runQuery(testEnv, 'FOURTH', { resume, resumeSessionAt: inside })).rejects.toThrow(
    'is in the middle of a turn',
  )
})

test('applies verbatimPrompts, planModeInstructions, plugins, thinking display and permissionPrompts', async () => {
  using testEnv = await createTestEnvironment({
    'notes.txt': 'PRIVATE-NOTE',
    '~/kit/.claude-plugin/plugin.json': { name: 'kit' },
  })
  const requests = testEnv.model.addScript('/clear', [mockBashCall('touch ran')])
  const messages = await runQuery(testEnv, '/clear @notes.txt', {
    verbatimPrompts: true,
    permissionMode: 'plan',
    planModeInstructions: 'THREE-STEPS',
    plugins: [{ type: 'local', path: testEnv.resolvePath('~/kit') }],
    pluginDelivery: 'initialize',
    model: 'claude-opus-4-7',
    thinking: { type: 'adaptive', display: 'summarized' },
    permissionPrompts: 'none',
    canUseTool: async () => ({ behavior: 'allow' }),
  })
  expect(requests[0].text).toMatch(/THREE-STEPS[^]*\/clear @notes.txt/)
  expect([requests[0].text.includes('PRIVATE-NOTE'), testEnv.exists('ran')]).toEqual([false, false])
  expect(requests[0].body.thinking).toMatchObject({ type: 'adaptive', display: 'summarized' })
  expect(messages[0].plugins).toContainEqual(expect.objectContaining({ name: 'kit' }))
})

test('a session reads files, reloads skills and plugins, and changes its thinking budget and model', async () => {
  using testEnv = await createTestEnvironment({ 'open.txt': 'abcdef', '.env': 'KEY' })
  using client = startStreamingQuery(testEnv, {
    model: 'haiku',
    maxThinkingTokens: 2000,
    disallowedTools: ['Read(.env)'],
  })
  const { session } = client
  expect(await session.readFile('open.txt', { maxBytes: 3 })).toMatchObject({ contents: 'abc', truncated: true })
  for (const path of ['.env', '~/.gitconfig', 'absent']) expect(await session.readFile(path)).toBe(null)
  testEnv.write({ '.claude/skills/late/SKILL.md': '---\ndescription: Came late\n---\nGo' })
  expect((await session.reloadSkills()).skills).toContainEqual(expect.objectContaining({ name: 'late' }))
  expect(await session.reloadPlugins()).toMatchObject({ error_count: 0, mcpServers: [] })

  await session.applyFlagSettings({ model: 'opus' })
  const requests = testEnv.model.addScript('PROMPT', [mockText('one'), mockText('two')])
  for (const tokens of [3000, null]) {
    await session.setMaxThinkingTokens(tokens)
    await client.send('PROMPT')
    await client.waitForMessage('result')
  }
  expect(requests.map(({ model, body }) => [model, body.thinking.budget_tokens])).toEqual([
    [MODELS.opus, 3000],
    [MODELS.opus, 2000],
  ])
})
