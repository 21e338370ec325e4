import { createTestEnvironment, mockBashCall, mockToolCall, runScriptedTurn, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  ALLOW_TOOLS_ARGS,
  blockWithReason,
  createHookGroup,
  matchAll,
  readRecordedPayloads,
  recordPayload,
  runIfPayloadContains,
  SETTINGS_FILE,
  withHooks,
} from './support.ts'

const LOCAL = '.claude/settings.local.json'
const createBlockingHook = (word) => ({
  hooks: { PreToolUse: [createHookGroup('Bash', runIfPayloadContains(word, blockWithReason('GUARDED')))] },
})

test('an invalid matcher is reported on stderr, and the valid hook and the deny rule still apply', async () => {
  const hooks = {
    PreToolUse: [
      createHookGroup({}, 'true'),
      createHookGroup('Bash', runIfPayloadContains('hooked', blockWithReason('NO'))),
    ],
  }
  using testEnv = await createTestEnvironment(withHooks(hooks, { permissions: { deny: ['Bash(mkdir *)'] } }))
  const { stderr } = await testEnv.runPrompt(
    [mockBashCall('touch hooked'), mockBashCall('mkdir ruled'), mockBashCall('touch fine')],
    { args: ALLOW_TOOLS_ARGS },
  )
  expect(['hooked', 'ruled', 'fine'].filter((name) => testEnv.exists(name))).toEqual(['fine'])
  expect(stderr).toMatch(/settings\.json:5: "hooks\.PreToolUse\.0\.matcher"/)
})

test.each([SETTINGS_FILE, LOCAL, '.codex/hooks.json'])(
  "an untrusted project's PreToolUse hook in %s does not run, and matching calls are denied",
  async (file) => {
    const hooks = {
      SessionStart: matchAll(recordPayload()),
      PreToolUse: matchAll({ if: 'Bash(touch *)', command: recordPayload() }),
    }
    using testEnv = await createTestEnvironment({ [file]: { hooks } }, { trusted: false })
    const { last, stderr } = await testEnv.runPrompt([mockBashCall('touch guarded'), mockBashCall('mkdir other')], {
      args: ALLOW_TOOLS_ARGS,
    })
    expect([readRecordedPayloads(testEnv), testEnv.exists('guarded'), testEnv.exists('other')]).toEqual([
      [],
      false,
      true,
    ])
    expect(last.results[0].text).toContain('reins trust add')
    expect(stderr).toMatch(/not trusted.*hooks/)
  },
)

test('hooks from all files run, a duplicate runs once, and disableAllHooks and --bare disable them', async () => {
  const files = ['~/.claude/settings.json', SETTINGS_FILE, LOCAL, '~/.codex/hooks.json']
  const mark = (name) => `echo ${name} >> "$HOME/ran"`
  using testEnv = await createTestEnvironment(
    Object.fromEntries(files.map((file, index) => [file, { hooks: { Stop: matchAll(mark(index), mark('shared')) } }])),
  )
  await testEnv.runPrompt([], { args: ['--settings', '{"disableAllHooks": true}'] })
  await testEnv.runPrompt([], {
    args: ['--bare', '--settings', JSON.stringify({ hooks: { Stop: matchAll(mark('flag')) } })],
  })
  await testEnv.runPrompt()
  expect(testEnv.read('~/ran').trim().split('\n').toSorted()).toEqual(['0', '1', '2', '3', 'flag', 'shared'])
})

const ADD_FILE_PATCH = '*** Begin Patch\n*** Add File: a.txt\n+one\n*** End Patch'

test.each([
  ['Write', { file_path: 'a.txt', content: 'one\n' }],
  ['apply_patch', { input: ADD_FILE_PATCH }],
])('a Codex apply_patch hook receives a call of %s as a patch', async (tool, input) => {
  const command = `${recordPayload()}; ${blockWithReason('NO')}`
  const toml = `[[hooks.PreToolUse]]\nmatcher = "^apply_patch$"\n[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = ${JSON.stringify(command)}\n`
  using testEnv = await createTestEnvironment({ '.codex/config.toml': toml })
  await testEnv.runPrompt([mockToolCall(tool, input)], { args: ALLOW_TOOLS_ARGS })
  expect(readRecordedPayloads(testEnv)).toMatchObject([
    { tool_name: 'apply_patch', tool_input: { command: ADD_FILE_PATCH }, turn_id: expect.any(String) },
  ])
  expect(testEnv.exists('a.txt')).toBe(false)
})

test('settings edits apply from the next call, unless the file is invalid or a ConfigChange hook blocks them', async () => {
  const review = `${recordPayload()}; ! grep -q disableAllHooks ${LOCAL} || exit 2`
  using testEnv = await createTestEnvironment({
    '~/.claude/settings.json': { hooks: { ConfigChange: [createHookGroup('local_settings', review)] } },
  })
  const isBlocked = async (use, word) => (await use('Bash', { command: `echo ${word}` })).isError
  const run = await runScriptedTurn(testEnv, ALLOW_TOOLS_ARGS, async ({ callTool }) => {
    testEnv.write({ [LOCAL]: createBlockingHook('one') })
    expect(await isBlocked(callTool, 'one')).toBe(true)
    testEnv.write({ [LOCAL]: '{ "hooks": {', [SETTINGS_FILE]: createBlockingHook('two') })
    expect([await isBlocked(callTool, 'two'), await isBlocked(callTool, 'one')]).toEqual([true, true])
    testEnv.write({ [LOCAL]: { disableAllHooks: true } })
    await waitUntil(() => readRecordedPayloads(testEnv).length > 1, 'the review')
    testEnv.runShell(`rm ${SETTINGS_FILE}`)
    expect([await isBlocked(callTool, 'two'), await isBlocked(callTool, 'one')]).toEqual([false, true])
  })
  expect(run.stderr).toMatch(/previous settings remain in effect[^]*kept the edit/)
  expect(readRecordedPayloads(testEnv)[0]).toMatchObject({
    source: 'local_settings',
    file_path: testEnv.resolvePath(LOCAL),
  })
})

test('with a host, a settings edit is detected between turns', async () => {
  using testEnv = await createTestEnvironment(withHooks({ ConfigChange: matchAll(recordPayload()) }))
  const conversation = await openInProcess(testEnv, { host: { approve: async () => ({ kind: 'deny' }) } })
  const { project } = conversation
  await conversation.submit('PROMPT')
  testEnv.write({ [LOCAL]: { language: 'Welsh' } })
  await waitUntil(() => project.settings.layers.some(({ data }) => data.language === 'Welsh'), 'the edit')
  expect(readRecordedPayloads(testEnv)).toMatchObject([{ source: 'local_settings' }])
})

test('a skill edit fires ConfigChange, and a blocked edit leaves the skill unchanged', async () => {
  const file = '.claude/skills/go/SKILL.md'
  using testEnv = await createTestEnvironment({
    [file]: '---\ndescription: Goes\n---\nFIRST',
    ...withHooks({ ConfigChange: [createHookGroup('skills', `${recordPayload()}; ! grep -q BAD ${file} || exit 2`)] }),
  })
  const edit = (old_string, new_string) => mockToolCall('Edit', { file_path: file, old_string, new_string })
  const go = mockToolCall('Skill', { skill: 'go' })
  const { requests, stderr } = await testEnv.runPrompt([edit('FIRST', 'BAD'), go, edit('BAD', 'GOOD'), go], {
    args: ['--dangerously-skip-permissions'],
  })
  expect([
    requests[2].text.includes('FIRST'),
    requests[2].text.includes('BAD'),
    requests[4].text.includes('GOOD'),
  ]).toEqual([true, false, true])
  expect(readRecordedPayloads(testEnv)).toMatchObject(
    Array(2).fill({ source: 'skills', file_path: testEnv.resolvePath(file) }),
  )
  expect(stderr).toContain('kept the edit')
})

test('a hook can read the plan from planFilePath before anyone approves it', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({ PreToolUse: [createHookGroup('ExitPlanMode', recordPayload())] }),
  )
  await testEnv.runPrompt([mockToolCall('ExitPlanMode', { plan: '# PLAN' })], { args: ['--permission-mode', 'plan'] })
  expect(testEnv.read(readRecordedPayloads(testEnv)[0].tool_input.planFilePath)).toBe('# PLAN')
})

test('FileChanged watches the files in its matcher and those in watchPaths', async () => {
  const name = `printf '{"hookSpecificOutput":{"hookEventName":"SessionStart","watchPaths":["%s/named"]}}' "$HOME"`
  using testEnv = await createTestEnvironment({
    '.envrc': '1',
    ...withHooks({
      SessionStart: matchAll(name),
      FileChanged: [createHookGroup('.envrc', 'true'), createHookGroup('', recordPayload())],
    }),
  })
  const waitForFileEvent = (event, file) =>
    waitUntil(
      () =>
        readRecordedPayloads(testEnv).some(
          (each) => each.event === event && each.file_path === testEnv.resolvePath(file),
        ),
      event,
    )
  const run = await runScriptedTurn(testEnv, [], async () => {
    testEnv.write({ '.envrc': '2', unwatched: '' })
    await waitForFileEvent('change', '.envrc')
    testEnv.write({ '~/named': '' })
    await waitForFileEvent('add', '~/named')
    testEnv.runShell('rm .envrc')
    await waitForFileEvent('unlink', '.envrc')
  })
  expect([run.code, testEnv.read('~/events.log').includes('unwatched')]).toEqual([0, false])
})

test('/hooks lists each hook with its last result, and doctor reports hooks that cannot run', async () => {
  using testEnv = await createTestEnvironment({
    'plain.sh': 'true',
    ...withHooks({
      SessionStart: matchAll('true', 'exit 3'),
      PreToolUse: [
        createHookGroup('Bash(make:*)', 'node gone.js', '"$CLAUDE_PROJECT_DIR"/plain.sh', 'cat $CLAUDE_TOOL_FILE_PATH'),
      ],
      PostToolUse: [createHookGroup('Edit|write', 'true')],
      PreCompact: matchAll(
        'no-such-runner a',
        'no-such-runner b | cat',
        'optional || true',
        'cd x',
        'if x; then y; fi',
        'f () { :; }; f',
      ),
      Someday: matchAll('true'),
    }),
  })
  const { stdout } = await testEnv.run(['-p', '/hooks'])
  expect(stdout).toMatch(/Hooks of \.claude\/settings\.json[^]*SessionStart.*true.*ok.*\d+ ms/)
  expect(stdout).toMatch(/exit 3.*failed: exit code 3[^]*gone\.js.*not run yet/)
  expect(stdout).toMatch(/ plain\.sh +not run yet/)
  const report = (await testEnv.run(['doctor'])).stdout.replace(/\s+/g, ' ')
  expect(report.match(/\d+ hooks? cannot run.*?found/g)).toEqual([
    '2 hooks cannot run, because the executable no-such-runner was not found',
  ])
  for (const finding of [
    'gone.js, which does not exist',
    'not executable',
    '$CLAUDE_TOOL_FILE_PATH, which',
    '"if"',
    '"Someday"',
    'does not fire for Write',
  ]) {
    expect(report).toContain(finding)
  }
})
