import {
  createTestEnvironment,
  mockBashCall,
  mockHttpError,
  mockText,
  mockToolCall,
  mockToolCalls,
  MODELS,
} from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test, vi } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { mayRead } from '../src/rules/file-access.ts'
import { markFolder } from '../src/files/directories.ts'
import { nextMode, setMode } from '../src/modes/modes.ts'
import { grant } from '../src/rules/policy.ts'
import { callMatchesRule } from '../src/rule-match.ts'
import { createSettingsFile } from './support.ts'

const mockWriteCall = (testEnv, name) =>
  mockToolCall('Write', { file_path: testEnv.resolvePath(name), content: 'text\n' })

/** Creates a host that returns `answers` in order, and records each approval request in `asked`. */
function createMockHost(...answers) {
  const asked = []
  return { asked, approve: async (request) => (asked.push(request), answers.shift()) }
}

async function runTurn(testEnv, conversation, steps, prompt = 'PROMPT') {
  const requests = testEnv.model.addScript(prompt, steps)
  await conversation.submit(prompt)
  return requests
}

const runSlashCommand = (conversation, name, args = '') =>
  conversation.ctx.slashCommands.find(conversation, name).run(args, conversation, new AbortController().signal)

const createHookSettings = (event, output) => ({
  hooks: {
    [event]: [
      {
        hooks: [
          {
            type: 'command',
            command: `cat > ~/input; echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } })}'`,
          },
        ],
      },
    ],
  },
})

test('"always" saves a narrow rule in a git-ignored file, and denial feedback reaches the model', async () => {
  using testEnv = await createTestEnvironment()
  const host = createMockHost(
    { kind: 'allow', always: true },
    { kind: 'deny', message: 'NOT-NOW' },
    { kind: 'deny', interrupt: true },
  )
  const conversation = await openInProcess(testEnv, { host })
  const requests = await runTurn(
    testEnv,
    conversation,
    ['git tag one', 'git tag two', 'touch a', 'touch b', 'ls'].map(mockBashCall),
  )
  const file = testEnv.resolvePath('.claude/settings.local.json')
  expect(host.asked.map(({ input }) => input.command)).toEqual(['git tag one', 'touch a', 'touch b'])
  expect(host.asked[0]).toMatchObject({
    reason: 'No rule allows `git tag one`.',
    always: { rules: ['Bash(git tag *)'], file },
  })
  expect(JSON.parse(testEnv.read(file))).toEqual({ permissions: { allow: ['Bash(git tag *)'] } })
  expect(testEnv.runShell('git tag; git status --short')).toBe('one\ntwo\n')
  expect([requests.length, requests.at(-1).lastResult.text]).toEqual([4, expect.stringContaining('NOT-NOW')])
})

test('in an untrusted project "always" lasts for the session, and a call that an untrusted hook matches needs user approval', async () => {
  const blockingHook = {
    hooks: { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'command', command: 'exit 2' }] }] },
  }
  using testEnv = await createTestEnvironment(createSettingsFile({}, blockingHook), { trusted: false })
  const host = createMockHost({ kind: 'allow', always: true }, { kind: 'deny' })
  await runTurn(testEnv, await openInProcess(testEnv, { host, allowedTools: ['Write'] }), [
    mockBashCall('git tag one'),
    mockBashCall('git tag two'),
    mockWriteCall(testEnv, 'a'),
  ])
  expect(host.asked).toMatchObject([{ always: { file: 'this session' } }, { tool: 'Write', always: undefined }])
  expect([testEnv.runShell('git tag'), testEnv.exists('.claude/settings.local.json')]).toEqual(['one\ntwo\n', false])

  const { last } = await testEnv.runPrompt([mockWriteCall(testEnv, 'a')], {
    prompt: 'AGAIN',
    args: ['--dangerously-skip-permissions'],
  })
  expect(last.lastResult.text).toMatch(/matches this call.*reins trust add/)
  expect(testEnv.exists('a')).toBe(false)
})

test('approval prompts of a conversation and its subagents are serialized, and an "always" answer approves the next call', async () => {
  using testEnv = await createTestEnvironment()
  const answer = Promise.withResolvers()
  const host = createMockHost(answer.promise)
  const main = await openInProcess(testEnv, { host })
  const child = await main.ctx.conversations.open({ project: main.project, parent: main })
  const [live, abandoned] = [new AbortController(), new AbortController()]
  const first = main.tools.call('Bash', { command: 'git tag one' }, live.signal)
  await vi.waitUntil(() => host.asked.length > 0, 30_000)
  const dropped = child.tools.call('Bash', { command: 'touch dropped' }, abandoned.signal)
  const second = child.tools.call('Bash', { command: 'git tag two' }, live.signal)
  abandoned.abort()
  expect((await dropped).isError).toBe(true)
  answer.resolve({ kind: 'allow', always: true })
  await Promise.all([first, second])
  expect([host.asked.length, testEnv.runShell('git tag'), testEnv.exists('dropped')]).toEqual([1, 'one\ntwo\n', false])
})

test('input rewritten by a hook or the user is validated and authorized again', async () => {
  using testEnv = await createTestEnvironment(createSettingsFile({ deny: ['Bash(touch denied)'] }))
  const rewrite = (updatedInput) => ({ kind: 'allow', updatedInput })
  const conversation = await openInProcess(testEnv, {
    host: createMockHost(rewrite({ command: 'touch denied' }), rewrite({ command: 7 }), { kind: 'deny' }),
  })
  const denials = []
  conversation.on((event) => event.type === 'tool-denied' && denials.push(event.input.command))
  const requests = await runTurn(testEnv, conversation, [mockBashCall('touch a'), mockBashCall('touch b')])
  expect(
    requests
      .at(-1)
      .results.map(({ text }) => text)
      .join(),
  ).toMatch(/deny rule[^]*Invalid input/)

  testEnv.write(
    createSettingsFile(
      {},
      createHookSettings('PreToolUse', { permissionDecision: 'allow', updatedInput: { command: 'touch .mcp.json' } }),
    ),
  )
  conversation.project.reload()
  await conversation.tools.call('Bash', { command: 'ls' }, new AbortController().signal)
  expect(denials).toEqual(['touch denied', 'touch .mcp.json'])
  expect(testEnv.runShell('ls -A')).toBe('.claude\n.git\nREADME.md\n')
})

test('a PermissionRequest hook receives permission suggestions and can apply permission updates', async () => {
  const updatedPermissions = [
    {
      type: 'addRules',
      behavior: 'deny',
      rules: [{ toolName: 'Bash', ruleContent: 'halt' }],
      destination: 'projectSettings',
    },
    { type: 'setMode', mode: 'bypassPermissions', destination: 'session' },
    { type: 'setMode', mode: 'acceptEdits', destination: 'session' },
    { type: 'addDirectories', directories: ['~/lib'], destination: 'session' },
  ]
  using testEnv = await createTestEnvironment(
    createSettingsFile(
      {},
      createHookSettings('PermissionRequest', { decision: { behavior: 'allow', updatedPermissions } }),
    ),
  )
  const { stderr } = await testEnv.runPrompt([mockBashCall('git tag one'), mockWriteCall(testEnv, '~/lib/a')])
  expect(JSON.parse(testEnv.read('~/input')).permission_suggestions).toEqual([
    {
      type: 'addRules',
      behavior: 'allow',
      rules: [{ toolName: 'Bash', ruleContent: 'git tag *' }],
      destination: 'localSettings',
    },
  ])
  expect(JSON.parse(testEnv.read('.claude/settings.json')).permissions).toEqual({ deny: ['Bash(halt)'] })
  expect(stderr).toContain('To bypass permissions, start Reins with')
  expect(testEnv.exists('~/lib/a')).toBe(true)
})

test('a plan is reviewed and saved, and the model is notified when plan mode starts and ends', async () => {
  using testEnv = await createTestEnvironment()
  const host = createMockHost(
    { kind: 'deny', message: 'ADD-TESTS' },
    { kind: 'allow', always: true, updatedInput: { plan: '# Edited' } },
  )
  const conversation = await openInProcess(testEnv, { host, allowedTools: ['ExitPlanMode'] })
  const exit = (plan) => mockToolCall('ExitPlanMode', { plan })
  const compact = async () => (await conversation.ctx.serial('reins/compacted', conversation), exit('# First'))
  const requests = await runTurn(testEnv, conversation, [
    mockToolCall('EnterPlanMode'),
    mockWriteCall(testEnv, 'early'),
    compact,
    exit('# Second'),
    mockWriteCall(testEnv, 'late'),
    exit('x'),
  ])
  expect(host.asked.map(({ preview }) => preview.text)).toEqual(['# First', '# Second'])
  expect(requests[1].toolNames).toContain('ExitPlanMode')
  expect(requests.at(-1).text).toMatch(
    /change nothing[^]*changes no files[^]*ADD-TESTS[^]*change nothing[^]*# Edited[^]*Plan mode is off[^]*not on/,
  )
  expect(testEnv.read(`~/.reins/plans/${conversation.id}.md`)).toBe('# Edited\n')
  expect([testEnv.exists('early'), testEnv.exists('late'), conversation.mode]).toEqual([false, true, 'acceptEdits'])
})

test('a resumed conversation keeps its mode, but not plan mode', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([], { args: ['--permission-mode', 'acceptEdits'] })
  await testEnv.runPrompt([mockWriteCall(testEnv, 'kept')], { args: ['--continue'] })
  await testEnv.runPrompt([], { args: ['--continue', '--permission-mode', 'plan'] })
  const { last } = await testEnv.runPrompt([mockWriteCall(testEnv, 'asked')], { args: ['--continue'] })
  expect(last.text).toMatch(/Plan mode is on[^]*Plan mode is off[^]*needs approval/)
  expect([testEnv.exists('kept'), testEnv.exists('asked')]).toEqual([true, false])
})

test('mode cycling skips unavailable modes, and subagents inherit the mode', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, {})
  const open = (prepare) => main.ctx.conversations.open({ project: main.project, parent: main, prepare })
  const [follower, writer] = [await open(), await open((child) => void (child.mode = 'dontAsk'))]
  const cycle = Array.from({ length: 4 }, () => (setMode(main, nextMode(main)), follower.mode))
  expect(cycle).toEqual(['acceptEdits', 'plan', 'auto', 'default'])
  expect(() => setMode(main, 'bypassPermissions')).toThrow(
    matchErrorCode('mode-unavailable', '--allow-dangerously-skip-permissions'),
  )
  writer.mode = 'acceptEdits'
  expect(await runSlashCommand(main, 'plan', 'tidy up')).toEqual({ kind: 'prompt', text: 'tidy up' })
  expect((await explainCall(writer, 'Write(a)')).kind).toBe('deny')
})

test('a question is answered by a form, by a host without forms, or by a hook', async () => {
  const questions = [
    { question: 'Which?', header: 'Kind', options: [{ label: 'A' }, { label: 'B' }], multiSelect: true },
  ]
  const ask = mockToolCall('AskUserQuestion', { questions, answers: { 'Which?': 'made up' } })
  const updatedInput = { questions, answers: { 'Which?': 'B' } }
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv, { permissionMode: 'bypassPermissions' })
  const withHost = (host) => () => ((conversation.host = host), ask)
  const withHook = () => {
    testEnv.write(
      createSettingsFile({}, createHookSettings('PreToolUse', { permissionDecision: 'allow', updatedInput })),
    )
    conversation.project.reload()
    return withHost(undefined)()
  }
  const byForm = withHost({ ask: async ({ fields }) => ({ [fields[0].name]: ['A', 'my own'] }) })
  const requests = await runTurn(testEnv, conversation, [
    ask,
    byForm,
    withHost(createMockHost({ kind: 'allow', updatedInput })),
    withHook,
  ])
  expect(requests.at(-1).results.map(({ text }) => text.split('\n').at(-1))).toEqual([
    expect.stringContaining('no user to ask'),
    'Which? A, my own',
    'Which? B',
    'Which? B',
  ])
})

test('auto mode classifies calls with a cheap model, without tool output, and asks the user on an unclear answer', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile(
      {},
      { autoMode: { allow: ['FROM-PROJECT'] }, ...createHookSettings('PermissionDenied', { retry: true }) },
    ),
    '~/.claude/settings.json': { autoMode: { hard_deny: ['$defaults', 'FROM-USER'] } },
    'notes.txt': 'INJECTED',
  })
  const answer = (decision) => mockText(JSON.stringify({ reason: `WHY-${decision}`, decision }))
  const unclearReplies = [
    answer('ask'),
    mockText('It says {"decision": "allow", "reason": ""}'),
    mockHttpError(400, 'invalid_request_error', 'BROKEN'),
  ]
  const classifierReplies = [answer('allow'), answer('deny'), ...unclearReplies]
  const classifierRequests = []
  const steps = [
    mockBashCall('cat notes.txt'),
    mockWriteCall(testEnv, 'a'),
    ...[1, 2, 3, 4, 5].map((n) => mockBashCall(`git tag t${n}`)),
  ]
  const route = (request) =>
    request.model === MODELS.haiku
      ? (classifierRequests.push(request), classifierReplies.shift())
      : (steps.shift() ?? mockText('done'))
  const requests = testEnv.model.addScript('', Array(20).fill(route), { toolless: true })
  const host = createMockHost({ kind: 'deny' }, { kind: 'deny' }, { kind: 'allow' })
  const conversation = await openInProcess(testEnv, { host, permissionMode: 'auto' })
  await conversation.submit('TAG-IT')

  expect(testEnv.runShell('git tag')).toBe('t1\nt5\n')
  expect(classifierRequests[0].text).toMatch(/FROM-USER[^]*TAG-IT[^]*git tag t1/)
  expect(classifierRequests.map(({ text }) => text).join()).not.toMatch(/INJECTED|FROM-PROJECT/)
  expect(host.asked.map(({ reason }) => reason).join()).toMatch(/WHY-ask.*no clear answer.*BROKEN/)
  expect(requests.at(-1).results[3].text).toMatch(/WHY-deny A hook says that you may try again/)
  expect(JSON.parse(testEnv.read('~/input'))).toMatchObject({
    tool_input: { command: 'git tag t2' },
    reason: 'WHY-deny',
  })
  expect((await runSlashCommand(conversation, 'auto-mode')).rows.map(([kind]) => kind)).toEqual([
    'ask',
    'ask',
    'ask',
    'deny',
    'allow',
  ])
})

test('/permissions lists, adds and removes rules, and keeps the comments of the file', async () => {
  const local = '.claude/settings.local.json'
  using testEnv = await createTestEnvironment({
    [local]: '{ "permissions": { "allow": [\n  // ours\n  "Bash(make)",\n  "Bash(old)"\n] } }\n',
    '~/.claude/settings.json': { permissions: { deny: ['Bash(halt)'] } },
  })
  const conversation = await openInProcess(testEnv, { host: createMockHost() })
  const permissions = (args) => runSlashCommand(conversation, 'permissions', args)
  const choose = async (picker, label) => (await picker).items.find((item) => item.label.includes(label)).choose()
  await (await choose(permissions(), 'Add')).submit({ behavior: 'ask', rule: 'Bash(git push *)', where: 'user' })
  await choose(choose(permissions(), 'Bash(old)'), 'Remove')
  await permissions('allow Bash(npm test *)')
  expect((await permissions('list')).rows).toEqual([
    ['deny', 'Bash(halt)', testEnv.resolvePath('~/.claude/settings.json')],
    ['ask', 'Bash(git push *)', testEnv.resolvePath('~/.reins/settings.json')],
    ['allow', 'Bash(make)', testEnv.resolvePath(local)],
    ['allow', 'Bash(npm test *)', testEnv.resolvePath(local)],
  ])
  expect(testEnv.read(local)).toContain('// ours')
  expect((await permissions('explain Bash(git push)')).text).toMatch(/^Asks first.*ask rule/)
  await expect(permissions('remove Bash(halt)')).rejects.toMatchObject({ code: 'fixed-rule' })
  await expect(permissions('deny Bash(oops')).rejects.toMatchObject({ code: 'bad-rule' })
})

test('/add-dir makes a directory readable and fires the DirectoryAdded hook', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({}, createHookSettings('DirectoryAdded', {})),
    '~/my lib/a': '',
  })
  const conversation = await openInProcess(testEnv, {})
  expect(mayRead(conversation, testEnv.resolvePath('~/my lib/a'))).toBe(false)
  await runSlashCommand(conversation, 'add-dir', '~/my lib')
  await conversation.waitUntilSettled()
  expect(mayRead(conversation, testEnv.resolvePath('~/my lib/a'))).toBe(true)
  expect(JSON.parse(testEnv.read('~/input'))).toMatchObject({
    directory: testEnv.resolvePath('~/my lib'),
    source: 'slash_command',
  })
  expect(() => runSlashCommand(conversation, 'add-dir', '~/missing')).toThrow(matchErrorCode('no-folder'))
})

test('deny rules and protected paths still apply after grant, markFolder and entering a worktree', async () => {
  using testEnv = await createTestEnvironment(
    createSettingsFile({ allow: ['Edit(/src/**)'], deny: ['Read(/secret.txt)', 'Agent(model:opus)'] }),
  )
  testEnv.runShell('git worktree add -q .claude/worktrees/w')
  const conversation = await openInProcess(testEnv, {})
  const getDecisionKinds = (...texts) =>
    Promise.all(texts.map(async (text) => (await explainCall(conversation, text)).kind))
  const undo = [
    grant(conversation, ['Bash(make *)', 'Read'], 'a skill'),
    markFolder(conversation, testEnv.resolvePath('~/.reins/memory'), 'write'),
  ]
  const granted = ['Bash(make)', 'Write(~/.reins/memory/a.md)', 'Write(~/.reins/memory/.envrc)', 'Read(secret.txt)']
  expect(await getDecisionKinds(...granted)).toEqual(['allow', 'allow', 'ask', 'deny'])
  for (const revoke of undo) revoke()
  expect(await getDecisionKinds(...granted)).toEqual(['ask', 'ask', 'ask', 'deny'])
  expect(mayRead(conversation, `${conversation.record.directory}/output/1.txt`)).toBe(true)
  conversation.directory = conversation.cwd = testEnv.resolvePath('.claude/worktrees/w')
  expect(await getDecisionKinds('Write(src/a)', 'Read(secret.txt)', 'Bash(git status)')).toEqual([
    'allow',
    'deny',
    'allow',
  ])
})

test("a hook's `if` and a parameter rule match calls as permission rules do", async () => {
  using testEnv = await createTestEnvironment(createSettingsFile({ allow: ['Bash'], deny: ['Bash(timeout : 5*)'] }))
  const conversation = await openInProcess(testEnv, {})
  const matchesRule = (name, input, rule) =>
    callMatchesRule({ tool: conversation.tools.find(name), input, conversation }, rule)
  const commands = ['A=1 git push', 'ls && echo $(git log)', 'echo git', '$X']
  expect(await Promise.all(commands.map((text) => matchesRule('Bash', { command: text }, 'Bash(git *)')))).toEqual([
    true,
    true,
    false,
    true,
  ])
  const files = ['src/a.ts', 'lib/src/a.ts'].map((name) =>
    matchesRule('Write', { file_path: testEnv.resolvePath(name), content: '' }, 'Edit(src/**)'),
  )
  expect(await Promise.all(files)).toEqual([true, false])
  const requests = await runTurn(testEnv, conversation, [
    mockToolCalls(['Bash', { command: 'ls', timeout: 5000 }], ['Bash', { command: 'ls', timeout: 60_000 }]),
  ])
  expect(requests.at(-1).results.map(({ isError }) => isError)).toEqual([true, false])
})
