import { once } from 'node:events'
import { createTestEnvironment, mockBashCall, mockHttpError, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { formatCommandResult } from '@reins/runtime'
import {
  createHookConfig,
  getResultMessage,
  JSON_OUT,
  parseMessages,
  STREAM_OUT,
  waitForever,
  writePlugin,
} from './support.ts'

describe('stdin', () => {
  test('is added to the prompt, without its byte order mark', async () => {
    using testEnv = await createTestEnvironment()
    const { last, stdout, stderr } = await testEnv.runPrompt([mockText('# Answer')], { stdin: '\uFEFFünï\n' })
    expect(last.hasUserText('PROMPT\n\nünï')).toBe(true)
    expect([stdout, stderr]).toEqual(['# Answer\n', ''])
  })

  test('times out when it stays open without data', async () => {
    using testEnv = await createTestEnvironment()
    const run = await testEnv.spawn(['-p', 'PROMPT']).done
    expect(run).toMatchObject({ code: 0, stdout: 'ok\n', stderr: expect.stringContaining('No data on stdin') })
  })

  test('is rejected as soon as it exceeds the size limit', async () => {
    using testEnv = await createTestEnvironment()
    const { child, done } = testEnv.spawn(['-p', 'PROMPT'])
    child.stdin.write('x'.repeat(11 * 1024 * 1024))
    expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining('exceeds 10 MB') })
  })
})

describe('stdout', () => {
  test('delivers all output to a slow reader', async () => {
    using testEnv = await createTestEnvironment({
      '.claude/settings.json': { hooks: { SessionEnd: createHookConfig('touch ended') } },
    })
    const answer = 'a long answer '.repeat(60_000)
    testEnv.model.addScript('PROMPT', [mockText(answer)])
    const { child, done } = testEnv.spawn(['-p', 'PROMPT'])
    child.stdin.end()
    child.stdout.pause()
    await waitUntil(() => testEnv.exists('ended'), 'the end of the run')
    child.stdout.resume()
    expect((await done).stdout === `${answer}\n`).toBe(true)
  })

  test('exits silently when the reader closes the pipe', async () => {
    using testEnv = await createTestEnvironment()
    const { child, done } = testEnv.spawn(['-p', 'PROMPT', ...STREAM_OUT, '--allowedTools', 'Bash'])
    const closeStdout = async () => (await once(child.stdout.destroy(), 'close'), mockBashCall('sleep 60'))
    testEnv.model.addScript('PROMPT', [closeStdout])
    child.stdin.end()
    expect(await done).toMatchObject({ code: 141, stderr: '' })
  })

  test('stays empty when a request fails, and JSON output reports the error', async () => {
    using testEnv = await createTestEnvironment()
    const errorResponse = [mockHttpError(400, 'invalid_request_error', 'NO-GOOD')]
    expect(await testEnv.runPrompt(errorResponse)).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('NO-GOOD'),
    })
    expect(getResultMessage(await testEnv.runPrompt(errorResponse, { args: JSON_OUT }))).toMatchObject({
      is_error: true,
      api_error_status: 400,
      result: expect.stringContaining('NO-GOOD'),
    })
  })
})

test('writes progress to stderr without control characters', async () => {
  using testEnv = await createTestEnvironment()
  const step = {
    content: [...mockText('Looking\u001B[2J.').content, ...mockBashCall('printf "\\033]0;x\\007seen"').content],
  }
  const run = await testEnv.runPrompt([step, mockText('answer')], { args: ['--verbose', '--allowedTools', 'Bash'] })
  expect(run.stdout).toBe('answer\n')
  expect(run.stderr).toMatch(/^Looking\.\n● Bash printf.*\n {2}└ seen\n$/)
})

test.each([
  ['SIGINT', 130, ['error_during_execution']],
  ['SIGTERM', 143, []],
] as const)(
  '%s exits with %i after the SessionEnd hooks, and the conversation can be resumed',
  async (signal, code, results) => {
    using testEnv = await createTestEnvironment({
      '.claude/settings.json': { hooks: { SessionEnd: createHookConfig('touch ended') } },
    })
    const requests = testEnv.model.addScript('FIRST', [waitForever])
    const { child, done } = testEnv.spawn(['-p', 'FIRST', ...JSON_OUT])
    child.stdin.end()
    await waitUntil(() => requests.length, 'the request')
    child.kill(signal)
    const run = await done
    expect([run.code, parseMessages(run.stdout).map(({ subtype }) => subtype)]).toEqual([code, results])
    expect(testEnv.exists('ended')).toBe(true)
    expect((await testEnv.runPrompt([], { args: ['-c'] })).last.hasUserText('FIRST')).toBe(true)
  },
)

test('a signal does not wait for a blocking SessionStart hook', async () => {
  const hooks = { SessionStart: createHookConfig('echo $$ > pid; exec sleep 600') }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const { child, done } = testEnv.spawn(['-p', 'PROMPT'])
  child.stdin.end()
  const pid = await waitUntil(() => testEnv.exists('pid') && testEnv.read('pid').trim(), 'the hook')
  child.kill('SIGTERM')
  expect(await done).toMatchObject({ code: 143, stdout: '' })
  await waitUntil(() => !/^[^Z]/.test(testEnv.runShell(`ps -o stat= -p ${pid} || true`).trim()), 'the hook to end')
  expect(testEnv.model.requests).toEqual([])
})

test('the result waits for background work until the timeout', async () => {
  using testEnv = await createTestEnvironment()
  const args = writePlugin(
    testEnv,
    `ctx.on('reins/open', (conversation) => conversation.trackBackgroundWork(new Promise(() => {})))`,
  )
  const run = await testEnv.runPrompt([mockText('so far')], {
    args,
    env: { CLAUDE_CODE_PRINT_BG_WAIT_CEILING_MS: '50' },
  })
  expect(run).toMatchObject({ code: 0, stdout: 'so far\n', stderr: expect.stringContaining('timed out after 50 ms') })
})

test('--tools warns about unknown tool names', async () => {
  using testEnv = await createTestEnvironment()
  const { last, stderr } = await testEnv.runPrompt([], { args: ['--tools', 'Read,Raed'] })
  expect([last.toolNames, stderr]).toEqual([['Read'], expect.stringMatching(/Unknown tools in --tools: Raed\.\n$/)])
})

test('--permission-prompt-tool calls a tool that is hidden from the model', async () => {
  using testEnv = await createTestEnvironment()
  const args = writePlugin(
    testEnv,
    `const answers = ['{"behavior":"deny","message":"NOT-THAT"}', 'yes please', '{"behavior":"allow"}']
     core.registerTools(ctx, {
       name: 'mcp__gate__approve', description: '', parameters: { type: 'object' },
       parse: (input) => input, access: () => ({ kind: 'other' }), summary: () => '',
       run: ({ input }) => ({ content: input.tool_name === 'Bash' ? answers.shift() : '' }),
     })`,
    ['tools'],
  )
  const steps = [
    mockBashCall('touch a'),
    mockBashCall('touch b'),
    mockToolCall('mcp__gate__approve'),
    mockBashCall('touch c'),
  ]
  const { last } = await testEnv.runPrompt(steps, { args: [...args, '--permission-prompt-tool', 'mcp__gate__approve'] })
  expect(last.text).toMatch(/NOT-THAT.*The approval request failed.*There is no tool mcp__gate__approve/s)
  expect(['a', 'b', 'c'].filter((name) => testEnv.exists(name))).toEqual(['c'])
})

describe('--json-schema', () => {
  const countSchema = JSON.stringify({
    type: 'object',
    properties: { bugs: { type: 'integer', minimum: 0 } },
    required: ['bugs'],
  })

  test('retries until the value matches the schema, even with --tools, and still runs Stop hooks', async () => {
    using testEnv = await createTestEnvironment({
      '.claude/settings.json': { hooks: { Stop: createHookConfig('touch stopped') } },
    })
    const steps = [
      mockText('three'),
      mockToolCall('StructuredOutput', { bugs: -1 }),
      mockToolCall('StructuredOutput', { bugs: 3 }),
    ]
    const run = await testEnv.runPrompt(steps, { args: [...JSON_OUT, '--json-schema', countSchema, '--tools', ''] })
    expect(run.last.results[0]).toMatchObject({ isError: true, text: expect.stringContaining('bugs must be >= 0') })
    expect(getResultMessage(run)).toMatchObject({
      is_error: false,
      structured_output: { bugs: 3 },
      result: '{"bugs":3}',
    })
    expect(testEnv.exists('stopped')).toBe(true)
  })

  test('accepts an array schema and prints the value as text output', async () => {
    using testEnv = await createTestEnvironment()
    const list = {
      type: 'array',
      items: { $ref: '#/$defs/mail' },
      $defs: { mail: { type: 'string', format: 'email' } },
    }
    const run = await testEnv.runPrompt([mockToolCall('StructuredOutput', { value: ['a'] })], {
      args: ['--json-schema', JSON.stringify(list)],
    })
    expect(run.stdout).toBe('["a"]\n')
  })

  test.each([[mockText('no')], [mockToolCall('StructuredOutput', {})]])('fails after the last retry', async (step) => {
    using testEnv = await createTestEnvironment()
    const env = { MAX_STRUCTURED_OUTPUT_RETRIES: '1' }
    const run = await testEnv.runPrompt(Array(9).fill(step), { args: [...JSON_OUT, '--json-schema', countSchema], env })
    expect([run.code, run.requests.length]).toEqual([1, 2])
    expect(getResultMessage(run)).toMatchObject({ subtype: 'error_max_structured_output_retries', is_error: true })
  })

  test.each(['{"type":', '{"type":"thing"}'])('rejects %s before any request', async (schema) => {
    using testEnv = await createTestEnvironment()
    const run = await testEnv.runPrompt([], { args: ['--json-schema', schema] })
    expect(run).toMatchObject({ code: 1, requests: [], stderr: expect.stringContaining('not a valid JSON Schema') })
  })
})

test('a deferred call ends the run, and resuming without a prompt runs it', async () => {
  const createDecisionCommand = (permissionDecision: string) =>
    `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } })}'`
  const hooks = {
    PreToolUse: createHookConfig(
      `if [ -e go ]; then ${createDecisionCommand('allow')}; else ${createDecisionCommand('defer')}; fi`,
    ),
  }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const paused = getResultMessage(
    await testEnv.runPrompt([mockBashCall('touch later'), mockText('carried on')], { args: JSON_OUT }),
  )
  expect(paused).toMatchObject({ stop_reason: 'tool_deferred', deferred_tool_use: { name: 'Bash' }, is_error: false })
  testEnv.write({ go: '' })
  const resume = () => testEnv.run(['-p', '--resume', paused.session_id])
  expect([(await resume()).stdout, testEnv.exists('later')]).toEqual(['carried on\n', true])
  expect(await resume()).toMatchObject({ code: 1, stderr: expect.stringContaining('No prompt provided') })
})

test('--init-only runs the Setup hook and sends no request', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { Setup: createHookConfig('touch set-up') } },
  })
  expect(await testEnv.spawn(['--init-only']).done).toMatchObject({ code: 0, stdout: '' })
  expect([testEnv.exists('set-up'), testEnv.model.requests]).toEqual([true, []])
})

describe('slash commands', () => {
  test('run without a model, and fail if unknown or disabled', async () => {
    using testEnv = await createTestEnvironment()
    expect(await testEnv.run(['-p', '/doctor'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('(trusted)'),
    })
    const off = await testEnv.run(['-p', '/doctor', '--disable-slash-commands'])
    expect(off).toMatchObject({ code: 1, stdout: '', stderr: 'There is no command /doctor.\n' })
    expect(testEnv.model.requests).toEqual([])
  })

  const choose = () => ({ kind: 'none' }) as const
  test.each([
    [
      { kind: 'table', title: 'T', columns: ['Name', 'N'], rows: [['longer one', '1']] },
      'T\nName        N\nlonger one  1',
    ],
    [
      {
        kind: 'picker',
        title: 'T',
        items: [
          { label: 'a', current: true, detail: 'now', choose },
          { label: 'bb', choose },
        ],
      },
      'T\n* a   now\n- bb',
    ],
    [{ kind: 'picker', title: 'T', items: [], empty: 'None.' }, 'T\nNone.'],
    [
      { kind: 'form', form: { title: 'T', fields: [] }, submit: choose },
      '"T" requires interactive input, which print mode does not support.',
    ],
  ])('are formatted as text: %#', (result, text) => {
    expect(formatCommandResult(result)).toEqual({ text, isError: result.kind === 'form' })
  })
})
