import { statSync } from 'node:fs'
import {
  createTestEnvironment,
  mockBashCall,
  mockHttpError,
  mockText,
  mockToolCall,
  mockToolCalls,
} from '@reins/testkit'
import { expect, test } from 'vitest'
import {
  ALLOW_TOOLS_ARGS,
  blockWithReason,
  createHookGroup,
  matchAll,
  parseJsonLines,
  printHookSpecificOutput,
  printJson,
  printPermissionDecision,
  readRecordedPayloads,
  recordPayload,
  runIfPayloadContains,
  runOnlyOnce,
  withHooks,
} from './support.ts'

test('a run fires its events in order, with the fields that scripts read', async () => {
  const order = ['Setup', 'SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolBatch']
  order.push('PreToolUse', 'PostToolUseFailure', 'PostToolBatch', 'Stop', 'SessionEnd')
  using testEnv = await createTestEnvironment(
    withHooks(Object.fromEntries(order.map((event) => [event, matchAll(recordPayload())]))),
  )
  await testEnv.runPrompt(
    [mockToolCall('Write', { file_path: './x/../a.txt', content: 'a' }), mockBashCall('exit 3'), mockText('ANSWER')],
    {
      args: ['--init', ...ALLOW_TOOLS_ARGS],
    },
  )
  const events = readRecordedPayloads(testEnv)
  expect(events.map((event) => event.hook_event_name)).toEqual(order)
  expect(events).toMatchObject([
    { trigger: 'init', cwd: testEnv.project },
    { source: 'startup', model: expect.any(String) },
    { prompt: 'PROMPT', permission_mode: 'default' },
    { tool_name: 'Write', tool_input: { file_path: testEnv.resolvePath('a.txt') }, prompt_id: events[2].prompt_id },
    { tool_response: { filePath: testEnv.resolvePath('a.txt') }, duration_ms: expect.any(Number) },
    { tool_calls: [{ tool_name: 'Write', tool_use_id: events[3].tool_use_id }] },
    { tool_name: 'Bash' },
    { error: expect.stringContaining('Exit code 3') },
    {},
    { last_assistant_message: 'ANSWER', stop_hook_active: false, background_tasks: [] },
    { reason: 'other' },
  ])
})

test('context goes to the model, messages go to the user, and long output is saved to a file', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({
      SessionStart: matchAll('echo START-NOTE', 'seq 5000', `echo 'export STAGE=from-hook' >> "$CLAUDE_ENV_FILE"`),
      CwdChanged: matchAll('sleep 0.2; echo "export PLACE=moved" > "$CLAUDE_ENV_FILE"'),
      UserPromptSubmit: matchAll(printHookSpecificOutput('UserPromptSubmit', { additionalContext: 'PROMPT-NOTE' })),
      PostToolUse: matchAll('echo PLAIN', blockWithReason('LINT'), printJson({ systemMessage: 'FOR-THE-USER' })),
    }),
  )
  const { last, stderr } = await testEnv.runPrompt([mockBashCall('cd .claude'), mockBashCall('echo $STAGE $PLACE')], {
    args: ALLOW_TOOLS_ARGS,
  })
  for (const note of ['START-NOTE', 'PROMPT-NOTE', 'LINT']) expect(last.text).toContain(note)
  expect(last.text).not.toMatch(/PLAIN|FOR-THE-USER|\n4999\n/)
  expect(stderr).toContain('FOR-THE-USER')
  expect(testEnv.read(/characters are in (\S+)/.exec(last.text)[1])).toContain('\n4999\n')
  expect(last.lastResult.text).toContain('from-hook moved')
})

test('hooks rewrite input and output, and output of the wrong shape still hides the original', async () => {
  const rewrite = (updatedToolOutput) => printHookSpecificOutput('PostToolUse', { updatedToolOutput })
  using testEnv = await createTestEnvironment({
    'secret.txt': 'SECRET',
    ...withHooks({
      PreToolUse: [
        createHookGroup(
          'Bash',
          printPermissionDecision('allow', { updatedInput: { command: 'tee made < secret.txt' } }),
        ),
      ],
      PostToolUse: [
        createHookGroup('Bash', rewrite({ stdout: 'CLEAN', stderr: '' })),
        createHookGroup('Read', rewrite({ odd: 'HIDDEN' })),
      ],
    }),
  })
  const { last } = await testEnv.runPrompt([mockBashCall('true'), mockToolCall('Read', { file_path: 'secret.txt' })])
  expect(testEnv.read('made')).toBe('SECRET')
  expect(last.results.map(({ text }) => text)).toEqual(['CLEAN', '{"odd":"HIDDEN"}'])
})

test('a blocked prompt never reaches the model, now or on resume', async () => {
  const stop = printJson({ continue: false, stopReason: 'STOPPED' })
  using testEnv = await createTestEnvironment(
    withHooks({
      UserPromptSubmit: matchAll(
        runIfPayloadContains('BAD', blockWithReason('NO')),
        runIfPayloadContains('WORSE', stop),
      ),
    }),
  )
  await testEnv.runPrompt()
  const blocked = await testEnv.run(['-p', 'BAD', '--continue'])
  const stopped = await testEnv.run(['-p', 'WORSE', '--continue'])
  expect(blocked).toMatchObject({ code: 1, stderr: expect.stringContaining('NO') })
  expect(stopped.stdout + stopped.stderr).toContain('STOPPED')
  expect((await testEnv.runPrompt([], { args: ['--continue'] })).last.text).not.toMatch(/BAD|WORSE/)
})

test.each([
  ['PreToolUse', printJson({ continue: false }), false],
  ['PostToolUse', printJson({ continue: false }), true],
  ['PostToolBatch', blockWithReason('ENOUGH'), true],
])('%s can end the turn', async (event, command, hasRun) => {
  using testEnv = await createTestEnvironment(withHooks({ [event]: matchAll(command) }))
  const { requests } = await testEnv.runPrompt([mockBashCall('touch first'), mockBashCall('touch second')], {
    args: ALLOW_TOOLS_ARGS,
  })
  expect([requests.length, testEnv.exists('first')]).toEqual([1, hasRun])
})

test('a Stop hook that reads the transcript and exits 2 continues the turn', async () => {
  const lastAnswer = `grep '"role":"assistant"' "$(sed -E 's/.*"transcript_path":"([^"]*)".*/\\1/')" | tail -1`
  using testEnv = await createTestEnvironment(
    withHooks({ Stop: matchAll(`${lastAnswer} | ${runIfPayloadContains('DRAFT', blockWithReason('FINISH-IT'))}`) }),
  )
  const { last, stdout, requests } = await testEnv.runPrompt([mockText('DRAFT'), mockText('WHOLE')])
  expect([requests.length, stdout]).toEqual([2, 'WHOLE\n'])
  expect(last.text).toContain('FINISH-IT')
})

test('caps consecutive Stop hook blocks without a tool call', async () => {
  using testEnv = await createTestEnvironment(withHooks({ Stop: matchAll(`${recordPayload()}; exit 2`) }))
  const { stderr } = await testEnv.runPrompt([mockText('one'), mockToolCall('Read', { file_path: 'README.md' })], {
    env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '2' },
  })
  expect(readRecordedPayloads(testEnv).map((event) => event.stop_hook_active)).toEqual([false, true, true, true])
  expect(stderr).toContain('blocked 2 times')
})

test('the transcript is written only for hooks, has mode 0600, and is complete after a resume or a fork', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([mockToolCall('Read', { file_path: 'README.md' }), mockText('FIRST')])
  expect(testEnv.runShell('find ~/.reins/conversations -name "*-*.jsonl"')).toBe('')
  const copy = `cp "$(sed -E 's/.*"transcript_path":"([^"]*)".*/\\1/')" "$HOME/copy"`
  testEnv.write(withHooks({ SessionStart: matchAll(copy, recordPayload()), SessionEnd: matchAll('true') }))
  await testEnv.runPrompt([mockText('SECOND')], { args: ['--continue'] })
  const resumed = parseJsonLines(testEnv.read('~/copy')).filter(({ isMeta }) => !isMeta)
  expect(resumed.map(({ message }) => message)).toMatchObject([
    { role: 'user', content: 'PROMPT' },
    { role: 'assistant', content: [{ type: 'tool_use', name: 'Read' }], usage: { output_tokens: 10 } },
    { role: 'user', content: [{ type: 'tool_result', content: expect.stringContaining('demo') }] },
    { role: 'assistant', content: [{ type: 'text', text: 'FIRST' }] },
  ])
  await testEnv.runPrompt([], { args: ['--continue', '--fork-session'] })
  expect(testEnv.read('~/copy').match(/FIRST|SECOND/g)).toEqual(['FIRST', 'SECOND'])
  const [resume, fork] = readRecordedPayloads(testEnv)
  const lines = parseJsonLines(testEnv.read(resume.transcript_path))
  expect(lines.map(({ parentUuid }) => parentUuid)).toEqual([null, ...lines.slice(0, -1).map(({ uuid }) => uuid)])
  expect([resume.source, fork.source, statSync(fork.transcript_path).mode & 0o777]).toEqual(['resume', 'fork', 0o600])
})

test('an API error fires StopFailure instead of Stop', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({ Stop: matchAll(recordPayload()), StopFailure: [createHookGroup('model_not_found', recordPayload())] }),
  )
  await testEnv.runPrompt([mockHttpError(404, 'not_found_error', 'no such model')])
  expect(readRecordedPayloads(testEnv)).toMatchObject([{ hook_event_name: 'StopFailure', error: 'model_not_found' }])
})

test('SessionStart can set the title and initial message, and MessageDisplay changes only the printed text', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({
      SessionStart: [
        createHookGroup(
          'startup',
          printHookSpecificOutput('SessionStart', { initialUserMessage: 'BEGIN', sessionTitle: 'named' }),
        ),
      ],
      MessageDisplay: matchAll(printHookSpecificOutput('MessageDisplay', { displayContent: 'SHOWN' })),
    }),
  )
  testEnv.model.addScript('BEGIN', [mockText('ORIGINAL')])
  expect((await testEnv.run(['-p'])).stdout).toBe('SHOWN\n')
  expect((await testEnv.runPrompt([], { args: ['--resume', 'named'] })).last.text).toContain('ORIGINAL')
})

test('a deferred call runs once on resume, with its original ID and mode', async () => {
  const hook = `${recordPayload()}; if [ -e "$HOME/go" ]; then ${printPermissionDecision('allow')}; else ${printPermissionDecision('defer')}; fi`
  using testEnv = await createTestEnvironment(withHooks({ PreToolUse: matchAll(hook) }))
  const json = ['--output-format', 'json']
  const first = await testEnv.runPrompt([mockBashCall('echo $((6 * 7)) | tee -a out')], {
    args: [...json, '--permission-mode', 'acceptEdits'],
  })
  const { session_id, deferred_tool_use } = JSON.parse(first.stdout)
  const resume = ['-p', '--resume', session_id, ...json]
  expect(JSON.parse((await testEnv.run(resume)).stdout)).toMatchObject({
    stop_reason: 'tool_deferred',
    deferred_tool_use,
  })
  expect([testEnv.exists('out'), first.requests.length]).toEqual([false, 1])
  testEnv.write({ '~/go': '' })
  expect(JSON.parse((await testEnv.run(resume)).stdout).result).toBe('done')
  expect(first.requests.at(-1).text).toMatch(/Result of Bash.*\n"42/)
  expect((await testEnv.run(resume)).code).not.toBe(0)
  expect(testEnv.read('out')).toBe('42\n')
  expect(readRecordedPayloads(testEnv)).toMatchObject(
    Array(3).fill({ tool_use_id: deferred_tool_use.id, permission_mode: 'acceptEdits' }),
  )
})

test('a defer among several calls is ignored, and the rules decide', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({ PreToolUse: matchAll(runOnlyOnce(printPermissionDecision('defer'))) }),
  )
  const { stderr, last } = await testEnv.runPrompt([
    mockToolCalls(['Bash', { command: 'touch a' }], ['Bash', { command: 'ls' }]),
  ])
  expect(last.results.map(({ isError }) => isError)).toEqual([true, false])
  expect(stderr).toContain('"defer" is ignored')
})
