import { createTestEnvironment, mockBashCall, mockHttpError, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import {
  connectClient,
  createHookConfig,
  formatUserLine,
  getResultMessage,
  parseMessages,
  STREAM_OUT,
  waitForever,
  writePlugin,
} from './support.ts'

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

const getMessageKind = ({ type, subtype }) => (type === 'system' ? subtype : type)

describe('stream-json output', () => {
  test('reports retries, tool calls, denials and images in order, with init first', async () => {
    using testEnv = await createTestEnvironment({
      'dot.png': Buffer.from(PIXEL, 'base64'),
      '.claude/settings.local.json': '{',
    })
    const overloaded = mockHttpError(529, 'overloaded_error', 'busy', { 'retry-after': '0' })
    const steps = [
      overloaded,
      mockToolCall('Read', { file_path: testEnv.resolvePath('dot.png') }),
      mockBashCall('touch no'),
      mockText('a\u2028b'),
    ]
    const run = await testEnv.runPrompt(steps, { args: STREAM_OUT })
    const all = parseMessages(run.stdout)
    expect(all.map(getMessageKind).join(' ')).toBe(
      'init informational api_retry assistant user assistant permission_denied user assistant result',
    )
    expect(all[2]).toMatchObject({ attempt: 1, error_status: 529, error: 'overloaded' })
    expect(all[4].message.content[0].content).toContainEqual(expect.objectContaining({ type: 'image' }))
    expect(all.at(-1)).toMatchObject({ result: 'a\u2028b', num_turns: 3, permission_denials: [{ tool_name: 'Bash' }] })
    expect(all[4].tool_use_result).toMatchObject({ type: 'image' })
    expect(run.stdout).not.toContain('\u2028')
  })

  test('emits partial messages that concatenate to each reply', async () => {
    using testEnv = await createTestEnvironment()
    const thinking = { type: 'thinking', thinking: 'hm', signature: 's' } as const
    const step = {
      content: [thinking, ...mockText('one\ntwo').content, ...mockBashCall('true').content],
      lineDelayMs: 0,
    }
    const all = parseMessages(
      (await testEnv.runPrompt([step], { args: [...STREAM_OUT, '--include-partial-messages'] })).stdout,
    )
    const first = all.findIndex(({ type }) => type === 'assistant')
    const events = all.slice(1, first).map(({ event }) => event)
    const kinds = events.map(({ type, content_block: block, delta }) => block?.type ?? delta?.type ?? type)
    expect(events.map(({ delta }) => delta?.text ?? '').join('')).toBe('one\ntwo')
    expect(kinds.filter((kind, index) => kind !== kinds[index - 1]).join(' ')).toBe(
      'message_start thinking thinking_delta content_block_stop text text_delta content_block_stop ' +
        'tool_use input_json_delta content_block_stop message_delta message_stop',
    )
    expect(JSON.parse(events.at(-4).delta.partial_json)).toEqual({ command: 'true' })
    expect(events.at(-2).delta.stop_reason).toBe('tool_use')
    expect(all[first].message.id).toBe(events[0].message.id)
  })

  test('always reports SessionStart hooks, reports others on request, and lets MessageDisplay rewrite the answer', async () => {
    const hookOutput = JSON.stringify({
      hookSpecificOutput: { hookEventName: 'MessageDisplay', displayContent: 'SHOWN' },
    })
    const hooks = {
      SessionStart: createHookConfig('true'),
      Stop: createHookConfig('true'),
      MessageDisplay: createHookConfig(`echo '${hookOutput}'`),
    }
    using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
    const listHookEvents = ({ stdout }) =>
      parseMessages(stdout).flatMap((m) => (m.subtype === 'hook_response' ? m.hook_event : []))
    const plain = await testEnv.runPrompt([mockText('SECRET')], { args: STREAM_OUT })
    expect(listHookEvents(plain)).toEqual(['SessionStart'])
    expect([getResultMessage(plain).result, plain.stdout.includes('SECRET')]).toEqual(['SHOWN', false])
    expect(listHookEvents(await testEnv.runPrompt([], { args: [...STREAM_OUT, '--include-hook-events'] }))).toContain(
      'Stop',
    )
    expect((await testEnv.runPrompt([mockText('SECRET')])).stdout).toBe('SHOWN\n')
  })

  test("collects the init inventory from plugins, and marks a subagent's messages", async () => {
    using testEnv = await createTestEnvironment()
    const args = writePlugin(
      testEnv,
      `ctx.on('reins/inventory', (_, { agents }) => void agents.push({ name: 'scout', description: '' }))
       ctx.on('reins/step', async (parent) => {
         if (parent.parent) return
         const prepare = (child) => void (child.parentCallId = 'CALL')
         const child = await parent.ctx.conversations.open({ project: parent.project, parent, prepare })
         await child.submit('CHILD')
         await child.close()
       })`,
    )
    const listChildBlockTypes = async (...more: string[]) => {
      testEnv.model.addScript('CHILD', [
        mockToolCall('Read', { file_path: testEnv.resolvePath('README.md') }),
        mockText('report'),
      ])
      const all = parseMessages((await testEnv.run(['-p', 'PROMPT', ...STREAM_OUT, ...args, ...more])).stdout)
      expect([all[0].agents, all.at(-1).result, all.at(-1).num_turns]).toEqual([
        expect.arrayContaining(['scout']),
        'ok',
        1,
      ])
      return all
        .filter((message) => message.parent_tool_use_id === 'CALL')
        .map(({ message }) => message.content[0].type)
    }
    expect(await listChildBlockTypes()).toEqual(['tool_use', 'tool_result'])
    expect(await listChildBlockTypes('--forward-subagent-text')).toEqual(['tool_use', 'tool_result', 'text'])
  })
})

describe('stream-json input', () => {
  test('skips an invalid line with a warning, and keeps the conversation', async () => {
    using testEnv = await createTestEnvironment()
    const requests = testEnv.model.addScript('FIRST', [mockText('one'), mockText('two')])
    const image = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } }
    const stdin = [
      `\uFEFF${formatUserLine('FIRST \u2028', { uuid: 'mine' }).replace('\n', '\r\n')}`,
      '{"type": "user", oops\n\n[1]\n{"type":"keep_alive"}\n',
      formatUserLine([{ type: 'audio' }]),
      formatUserLine('ASIDE', { shouldQuery: false }),
      formatUserLine([image, { type: 'text', text: 'SECOND' }]).trimEnd(),
    ].join('')
    const run = await testEnv.run(['-p', '--input-format', 'stream-json', ...STREAM_OUT, '--replay-user-messages'], {
      stdin,
    })
    const all = parseMessages(run.stdout)
    expect(all.filter(({ type }) => type === 'result').map(({ result, errors }) => result ?? errors[0])).toEqual([
      'one',
      expect.stringContaining('"audio" block'),
      'two',
    ])
    expect(all.filter(({ isReplay }) => isReplay).map(({ uuid }) => uuid)).toEqual([
      'mine',
      ...Array(3).fill(expect.any(String)),
    ])
    expect([run.code, run.stderr.match(/line \d(?=:)/g)]).toEqual([1, ['line 2', 'line 4']])
    expect(requests[1].text).toMatch(/FIRST.*one.*ASIDE.*SECOND/s)
    expect(JSON.stringify(requests[1].body)).toContain('"type":"image"')
  })

  test('rejects a line as soon as it exceeds the size limit, and keeps reading', async () => {
    using testEnv = await createTestEnvironment()
    const client = connectClient(testEnv)
    client.write('x'.repeat(65 * 1024 * 1024))
    await waitUntil(() => client.output.stderr.includes('exceeds 64 MB'), 'the warning')
    client.write(`\n${formatUserLine('PROMPT')}`)
    expect(await client.waitForMessage('result')).toMatchObject({ result: 'ok' })
  })

  test('responds to an invalid request with an error, and an interrupt cancels a prompt that has not started', async () => {
    using testEnv = await createTestEnvironment()
    testEnv.model.addScript('STUCK', [waitForever])
    testEnv.model.addScript('NEXT', [mockText('back')])
    const client = connectClient(testEnv)
    const formatRequest = (fields: object) =>
      `${JSON.stringify({ type: 'control_request', request_id: 'id', request: fields })}\n`
    for (const [fields, error] of [
      [{ subtype: 'no_such' }, '"no_such" is not supported'],
      [{ subtype: 'set_permission_mode', mode: 7 }, '"mode" is missing or invalid'],
      [{ subtype: 'set_permission_mode', mode: 'bypassPermissions' }, '--allow-dangerously-skip-permissions'],
    ] as const) {
      client.write(formatRequest(fields))
      expect((await client.waitForMessage('control_response')).response.error).toContain(error)
    }
    client.write(
      formatUserLine('STUCK') + formatUserLine('NEXT', { uuid: 'later' }) + formatRequest({ subtype: 'interrupt' }),
    )
    expect((await client.waitForMessage('control_response')).response.response).toEqual({ still_queued: ['later'] })
    expect((await client.waitForMessage('result')).subtype).toBe('error_during_execution')
    expect((await client.waitForMessage('result')).result).toBe('back')
    expect((await client.end()).code).toBe(0)
  })

  test('never treats a malformed response, an error or the end of input as approval', async () => {
    using testEnv = await createTestEnvironment()
    const requests = testEnv.model.addScript('PROMPT', Array(4).fill(mockBashCall('touch ran')))
    const client = connectClient(testEnv, ['--permission-prompt-tool', 'stdio'])
    client.write(formatUserLine('PROMPT'))
    for (const answer of [
      { subtype: 'success', response: { behavior: 'yes' } },
      { subtype: 'error', error: 'crashed' },
    ]) {
      const { request_id } = await client.waitForMessage('control_request')
      client.send({ type: 'control_response', response: { ...answer, request_id } })
    }
    await client.waitForMessage('control_request')
    expect(getResultMessage(await client.end()).permission_denials).toHaveLength(4)
    expect([testEnv.exists('ran'), requests.length]).toEqual([false, 5])
  })

  test('follows a command that switches to a new conversation', async () => {
    using testEnv = await createTestEnvironment()
    const body = `ctx.slashCommands.register({ name: 'afresh', description: '', run: () => ({ kind: 'switch', to: {} }) })`
    const args = [
      '-p',
      '--input-format',
      'stream-json',
      ...STREAM_OUT,
      ...writePlugin(testEnv, body, ['slashCommands']),
    ]
    const all = parseMessages(
      (await testEnv.run(args, { stdin: ['OLD', '/afresh', 'NEW'].map((text) => formatUserLine(text)).join('') }))
        .stdout,
    )
    const reset = all.find(({ type }) => type === 'conversation_reset')
    expect([reset.session_id, reset.new_conversation_id]).toEqual([all[0].session_id, all.at(-1).session_id])
    expect(testEnv.model.requests.map((request) => request.hasUserText('OLD'))).toEqual([true, false])
  })
})
