import { shellQuote } from '@reins/base'
import { createTestEnvironment, mockBashCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import {
  ARGS,
  COMMAND,
  COMMAND_PREFIX,
  createPathOptions,
  DENY,
  expectNoUpload,
  FAKE_CODEX,
  readCommandPrefix,
} from './support.ts'

test('the README and the skill show the same command', () =>
  expect(readCommandPrefix('README.md')).toBe(COMMAND_PREFIX))

test('pre-approves only the exact command with a literal prompt', async () => {
  using testEnv = await createTestEnvironment(FAKE_CODEX)
  const others = [
    COMMAND.replace('read-only', 'workspace-write'),
    COMMAND.replace(' -- ', ' --trust -- '),
    COMMAND.replace(' -- ', ' '),
    ...[" 'more'", '; touch made', ' && true', ' | cat', ' &', ' > made', ' 2>&1', ' < README.md', '\ntouch made'].map(
      (tail) => COMMAND + tail,
    ),
    ...['CODEX_HOME=. ', 'env ', './', 'cd . && '].map((head) => head + COMMAND),
    ...['"$(touch made)"', '"`touch made`"', '"$HOME"', '*', "''", "'a'$(touch made)'b'"].map(
      (prompt) => COMMAND_PREFIX + prompt,
    ),
  ]
  const runSteps = async ({ callTool }) => {
    const prompt = "--trust it's $(touch made) `x` *\n  > made; 好"
    expect((await callTool('Bash', { command: COMMAND_PREFIX + shellQuote(prompt) })).text).toBe(
      `Opinion on <${prompt}>`,
    )
    for (const command of others)
      expect((await callTool('Bash', { command })).text, command).toContain('needs approval')
    testEnv.runShell('rm ~/bin/codex')
    expect((await callTool('Bash', { command: COMMAND })).text).toContain('npm install -g @openai/codex')
  }
  await runScriptedTurn(testEnv, ARGS, runSteps, createPathOptions(testEnv))
  expect(testEnv.exists('made')).toBe(false)
})

test('with a Read deny rule, the denied file is not uploaded', () => expectNoUpload(DENY, 'needs approval'))

test('pre-approves nothing in an untrusted project', async () => {
  using testEnv = await createTestEnvironment(FAKE_CODEX, { trusted: false })
  const { last } = await testEnv.runPrompt([mockBashCall(COMMAND)], { args: ARGS, ...createPathOptions(testEnv) })
  expect(last.lastResult.text).toContain('needs approval')
})

test('does not pre-approve a codex executable that the agent could have written', async () => {
  using testEnv = await createTestEnvironment({ ...FAKE_CODEX, 'bin/codex': FAKE_CODEX['~/bin/codex'] })
  for (const directory of [testEnv.resolvePath('bin'), 'bin']) {
    const { last } = await testEnv.runPrompt([mockBashCall(COMMAND)], {
      args: ARGS,
      env: { PATH: `${directory}:${createPathOptions(testEnv).env.PATH}` },
    })
    expect(last.lastResult.text).toContain('needs approval')
  }
})
