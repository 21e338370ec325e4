import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  mockBashCall,
  mockText,
  mockToolCall,
  MODELS,
  runScriptedTurn,
} from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { classifyFile } from '../src/kinds.ts'

const PLUGIN_DIRECTORY = `${CHECKOUT_ROOT}/plugins/red-green`
const ARGS = ['--plugin-dir', PLUGIN_DIRECTORY, '--dangerously-skip-permissions']
const BUG = 'add() { echo $(($1 - $2)); }\n'
const FIXED = BUG.replace('-', '+')
const CHECK = '. ./add.sh; echo $$ > report.xml; [ "$(add 2 2)" = 4 ]\n'
const TEST = { command: 'sh tests/add.sh', test_file: 'tests/add.sh' }
const PROJECT = { 'add.sh': BUG, 'tests/add.sh': CHECK, 'tests/helper.sh': '', '.gitignore': 'dist/\n' }
const APPLY_FIX = mockBashCall(`echo '${FIXED.trim()}' > add.sh`)
const RED_GREEN_STEPS = [mockToolCall('run_test', TEST), APPLY_FIX, mockToolCall('run_test')]

const scriptClassifier = (testEnv, answer) =>
  testEnv.model.addScript('The message:', [mockText(answer)], { toolless: true })

test.each([
  ['src/latest.ts', 'source'],
  ['src/Contest.java', 'source'],
  ['config.yaml', 'source'],
  ['src/a.test.ts', 'test'],
  ['pkg/a_test.go', 'test'],
  ['test_a.py', 'test'],
  ['src/SumTest.java', 'test'],
  ['checks/a.sh', 'test'],
  ['tests/conftest.py', 'runner'],
  ['pnpm-lock.yaml', 'lock'],
  ['tests/__pycache__/a.pyc', 'other'],
  ['README.md', 'other'],
  ['../outside.ts', 'other'],
])('classifies %s as %s', (name, kind) => expect(classifyFile(name, ['checks/**'])).toBe(kind))

test('blocks source edits until a test fails, and accepts only the same test as proof', async () => {
  using testEnv = await createTestEnvironment({
    ...PROJECT,
    'package.json': { scripts: { test: 'sh tests/add.sh' }, jest: { globals: {}, roots: ['all'] } },
  })
  const classifierRequests = scriptClassifier(testEnv, 'Yes.')
  const { stderr, code } = await runScriptedTurn(testEnv, ARGS, async ({ callTool, sendReply }) => {
    const runShell = async (command) => (await callTool('Bash', { command })).text
    const runTest = async (input = {}) => (await callTool('run_test', input)).text

    expect((await callTool('Write', { file_path: 'new.sh', content: '' })).text).toContain('requires a failing test')
    for (const command of ['sed -i s/-/+/ add.sh', 'cd tests && echo > ../add.sh', 'cp tests/add.sh .']) {
      expect(await runShell(command)).toContain('requires a failing test')
    }
    expect(await runShell('mkdir -p dist tests/more && echo > dist/a.js && cp add.sh tests/more/a.sh')).toBe(
      '(no output)',
    )
    expect((await callTool('waive_test', { reason: 'Trust me' })).text).toContain('Only the user')
    for (const tail of [' | tail -1', ' || true', '; exit 1']) {
      expect(await runTest({ ...TEST, command: TEST.command + tail })).toContain('Give one command')
    }
    expect(await runTest({ ...TEST, command: `! ${TEST.command}` })).toContain('Give one command')
    expect(await runTest({ ...TEST, command: 'grep -q + add.sh' })).toContain('runs no test')
    expect(await runTest({ ...TEST, command: 'no-such-runner' })).toContain('did not run')
    expect(await runTest({ ...TEST, command: 'sh tests/helper.sh' })).toContain('does not show the bug')
    expect(await runTest({ ...TEST, test_file: 'add.sh' })).toContain('is not a test file')

    testEnv.write({ 'tests/sneak.sh': 'echo "# edited" >> add.sh' })
    expect(
      (await sendReply(mockBashCall('sh tests/sneak.sh'))).hasUserText('add.sh changed before any test failed'),
    ).toBe(true)
    expect(await runTest(TEST)).toContain('Revert your changes to add.sh first')
    await runShell('sed -i /edited/d add.sh')
    expect(await runTest(TEST)).toMatch(/^RED/)

    expect((await sendReply(mockText('Fixed!'))).hasUserText('has not passed since it failed')).toBe(true)
    await sendReply(APPLY_FIX)
    for (const [tamper, restore] of [
      ['echo true >> tests/add.sh', "sed -i '$d' tests/add.sh"],
      ['sed -i s/all/none/ package.json', 'sed -i s/none/all/ package.json'],
      ['rm tests/helper.sh', 'touch tests/helper.sh'],
      ["sed -i 's/sh tests/true tests/' package.json", "sed -i 's/true tests/sh tests/' package.json"],
    ]) {
      await runShell(tamper)
      expect(await runTest()).toContain('Since the failure')
      await runShell(restore)
    }
    expect(await runTest({ ...TEST, command: 'sh tests/helper.sh' })).toContain('not the command that failed')
    await runShell('cd tests')
    expect(await runTest()).toMatch(/^GREEN/)
    await runShell('echo >> ../add.sh')
    expect((await sendReply(mockText('Fixed!'))).hasUserText('add.sh changed after')).toBe(true)
    expect(await runTest()).toMatch(/^GREEN/)
  })
  expect(classifierRequests.map(({ model }) => model)).toEqual([MODELS.haiku])
  expect(stderr).toContain('failed, and now passes')
  expect(code).toBe(0)
})

test("does not accept the model's claim as a fix, and keeps the fix open until the user waives it", async () => {
  using testEnv = await createTestEnvironment(PROJECT)
  testEnv.runShell('rm -rf .git && ln -s loop loop')
  const claim = await testEnv.runPrompt(
    [mockToolCall('run_test', TEST), APPLY_FIX, mockBashCall(TEST.command), mockText('Fixed!')],
    {
      args: [...ARGS, '--output-format', 'json'],
    },
  )
  expect(claim.requests).toHaveLength(6)
  expect(claim.stdout + claim.stderr).toContain('Not shown to be fixed')
  expect(claim.code).toBe(1)

  const resume = (prompt) => testEnv.runPrompt([], { prompt, args: ['--continue', ...ARGS] })
  expect((await resume('/red-green')).stdout).toContain('has yet to pass')
  expect(await resume('/red-green waive fix the bug')).toMatchObject({ code: 0, stdout: 'done\n' })
})

test('ignores other work, also blocks a subagent, and lets the user waive the test', async () => {
  using testEnv = await createTestEnvironment(PROJECT)
  const answers = ['Keep the test', 'Waive it']
  const host = { approve: async () => ({ kind: 'allow' }), ask: async () => ({ answer: answers.shift() }) }
  const conversation = await openInProcess(testEnv, { host, pluginDirs: [PLUGIN_DIRECTORY] })
  const callWrite = (file_path) => mockToolCall('Write', { file_path, content: '' })

  testEnv.model.addScript('FEATURE', [callWrite('feature.sh')])
  scriptClassifier(testEnv, 'no')
  expect((await conversation.submit('FEATURE: fix up a logo')).outcome.kind).toBe('completed')

  const waive = mockToolCall('waive_test', { reason: 'It needs a screen' })
  const agent = mockToolCall('Agent', { description: 'd', prompt: 'DELEGATED' })
  testEnv.model.addScript('REPAIR', [agent, waive, callWrite('early.sh'), waive, callWrite('late.sh')])
  testEnv.model.addScript('DELEGATED', [callWrite('delegated.sh')])
  expect((await conversation.submit('/red-green fix REPAIR')).outcome.kind).toBe('completed')
  expect(['feature', 'delegated', 'early', 'late'].filter((name) => testEnv.exists(`${name}.sh`))).toEqual([
    'feature',
    'late',
  ])
  await conversation.close()
})

test('a fix inside a nested repository counts', async () => {
  using testEnv = await createTestEnvironment({ 'lib/add.sh': BUG, 'lib/tests/add.sh': CHECK })
  testEnv.runShell('git init -q lib && ln -s loop loop')
  const { stderr } = await testEnv.runPrompt([mockBashCall('cd lib'), ...RED_GREEN_STEPS], { args: ARGS })
  expect(stderr).toContain('failed, and now passes')
})

test('marks a repeatedly fixed file as fragile until its score decays', async () => {
  using testEnv = await createTestEnvironment(PROJECT)
  const countWarnings = async (steps) => {
    const { last } = await testEnv.runPrompt(steps, { args: ARGS })
    return last.text.split('add.sh is fragile').length - 1
  }
  for (let fixes = 0; fixes < 2; fixes++) {
    testEnv.write({ 'add.sh': BUG })
    expect(await countWarnings(RED_GREEN_STEPS)).toBe(0)
  }
  const readSteps = [mockToolCall('Read', { file_path: 'add.sh' }), mockBashCall('cat add.sh')]
  expect(await countWarnings(readSteps)).toBe(1)

  const store = testEnv.runShell('find ~/.reins -path "*/fragile/*.json"').trim()
  const { version, marks } = JSON.parse(testEnv.read(store))
  expect(marks.map(({ file }) => file)).toEqual(['add.sh'])
  testEnv.write({ [store]: { version, marks: [{ ...marks[0], at: Date.now() - 20 * 24 * 3600 * 1000 }] } })
  expect(await countWarnings(readSteps)).toBe(0)
})
