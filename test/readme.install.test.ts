import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment, mockBashCall, mockText, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { expectWorkingReins } from './install-checks.ts'
import { commitWorkingTree, registrySettings, runInShellEnvironment, USER_PATH as PATH } from './support.ts'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'reins-readme-')))
const checkout = join(scratch, 'a checkout')
const prefix = join(scratch, 'prefix')

afterAll(() => rmSync(scratch, { recursive: true, force: true }))

/** Each line of each code block, without its comment. */
const COMMANDS = [...readFileSync(join(CHECKOUT_ROOT, 'README.md'), 'utf8').matchAll(/^ *```.*\n([^]*?)^ *```/gm)]
  .flatMap(([, block]) => block.split('\n'))
  .map((line) => line.replace(/(^|\s)#.*/, '').trim())
  .filter(Boolean)

async function expectSuccess(testEnv, line, options = {}) {
  testEnv.command = ['sh', '-c', line]
  const ran = await testEnv.run([], options)
  expect(ran, ran.stdout + ran.stderr).toMatchObject({ code: 0 })
  return ran.stdout
}

/** How each command is run, and what must then be true. */
const CHECKS = {
  async 'npm start -- demo'(testEnv, line) {
    const shown = await expectSuccess(testEnv, line, {
      cwd: checkout,
      env: { ...registrySettings, TMPDIR: testEnv.root },
    })
    expect(shown).toContain('All 3 tests pass')
  },
  // npm needs the developer's own registry and caches.
  async 'npm install -g "./$(npm pack)"'(_, line) {
    await runInShellEnvironment('sh', ['-c', line], checkout, { PATH, npm_config_prefix: prefix })
  },
  // The whole suite would include this test, so it runs one file. What follows must work without the checkout.
  async 'npm test'(testEnv, line) {
    expect(await expectSuccess(testEnv, `${line} -- test/build`, { cwd: checkout })).toContain('1 passed')
    rmSync(checkout, { recursive: true })
  },
  async 'export ANTHROPIC_API_KEY=...'(testEnv, line) {
    const typed = line.replace('...', 'the-key-of-the-reader')
    testEnv.env.ANTHROPIC_API_KEY = (await expectSuccess(testEnv, `${typed}; printenv ANTHROPIC_API_KEY`)).trim()
  },
  async 'reins trust add .'(testEnv, line) {
    expect(await expectSuccess(testEnv, line)).toBe(`Trusted ${testEnv.project}.\n`)
  },
  async 'reins doctor'(testEnv, line) {
    expect(await expectSuccess(testEnv, line)).toContain('CLAUDE.md')
  },
  async reins(testEnv, line) {
    testEnv.command = ['sh', '-c', line]
    testEnv.model.addScript('IN THE TERMINAL', [mockText('Hello there.')])
    using terminal = await openTerminal(testEnv)
    terminal.submitLine('IN THE TERMINAL')
    await terminal.waitForText('Hello there.')
    await terminal.waitForIdle()
    terminal.press('/exit', KEYS.enter)
    expect(await terminal.exited).toMatchObject({ exitCode: 0 })
  },
  async 'reins -p "fix the failing test" --allowedTools Bash Edit'(testEnv, line) {
    const file_path = testEnv.resolvePath('answer.txt')
    const edit = mockToolCall('Edit', { file_path, old_string: '41', new_string: '42' })
    const steps = [
      mockToolCall('Read', { file_path }),
      edit,
      mockBashCall('grep -q 42 answer.txt && touch passed'),
      mockText('Fixed.'),
    ]
    const requests = testEnv.model.addScript('fix the failing test', steps)
    expect(await expectSuccess(testEnv, line)).toBe('Fixed.\n')
    expect([testEnv.exists('passed'), requests[0].headers['x-api-key']]).toEqual([true, 'the-key-of-the-reader'])
  },
}

test('every command of the README has a check here, and every check its command', () => {
  expect(COMMANDS).toEqual(Object.keys(CHECKS))
})

describe('in a fresh checkout, with Node and npm alone', { timeout: 480_000 }, () => {
  beforeAll(async () => {
    await commitWorkingTree(checkout)
  }, 300_000)

  test("npm start sets up a fresh checkout once, and runs Reins in the caller's directory", async () => {
    using testEnv = await createTestEnvironment()
    testEnv.command = ['npm', '--prefix', checkout, 'start', '--']
    const first = await testEnv.run(['--version'], { env: { ...registrySettings, PATH } })
    expect(first).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+.*\n$/) })
    expect(first.stderr).toContain('Building')

    const steps = [mockBashCall('echo "$PWD $(node --version) [$npm_lifecycle_event]"'), mockText('two words')]
    const second = await testEnv.runPrompt(steps, { args: ['--allowedTools', 'Bash'], env: { PATH } })
    expect(second).toMatchObject({ code: 0, stdout: 'two words\n', stderr: '' })
    expect(second.last.lastResult.text).toContain(`${testEnv.project} ${process.version} []`)
  })

  test("the README's commands work, in their order", async () => {
    using testEnv = await createTestEnvironment({ 'CLAUDE.md': 'Be brief.', 'answer.txt': '41\n' }, { trusted: false })
    Object.assign(testEnv.env, { PATH: [join(prefix, 'bin'), PATH].join(delimiter), ANTHROPIC_API_KEY: undefined })
    for (const line of COMMANDS) await CHECKS[line](testEnv, line)
    testEnv.command = ['reins']
    await expectWorkingReins(testEnv)
  })
})
