import { statSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, runScriptedTurn, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { CommandOutput } from '../src/shell/output.ts'

const ALLOW = ['--permission-mode', 'bypassPermissions']
/** Leaves a grandchild in its own process group, and writes its PID to `pid`. */
const NESTED = {
  'nested.sh': "#!/bin/bash\ntimeout 60 bash -c 'echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 60' &\nwait\n",
}

const waitForStart = (testEnv) => waitUntil(() => testEnv.exists('pid'), 'the command to start')
const isAlive = (testEnv) => /^\s*[^Z\s]/.test(testEnv.runShell('ps -o stat= -p $(cat pid) || true'))
const waitForExit = (testEnv) => waitUntil(() => !isAlive(testEnv), 'the process to end')
const parseTaskId = ({ text }) => /task (\w+)/.exec(text)[1]

test('a command behaves as it does under bash -c', async () => {
  using testEnv = await createTestEnvironment({
    '~/.bashrc': 'echo FROM-RC; ls() { echo changed; }',
    '~/elsewhere/sub/x': '',
  })
  const cases = {
    'echo a; echo b >&2; echo c > /dev/stderr; echo d | tee /dev/stdout': 'a\nb\nc\nd\nd',
    "cat <<'END'\nit's $HOME \\ `x`\nEND": "it's $HOME \\ `x`",
    'echo done # a comment': 'done',
    'echo "$# [$1] [${__reins-}]"; ls': '0 [] []\nREADME.md',
    'exec 3>three; echo x >&3; cat three; rm three': 'x',
    "printf 'a\\0b\\033[31mc'": 'a␀bc',
    'cat; read line; echo $?': '1',
    'sleep 0 & wait; echo waited': 'waited',
    'exec echo replaced': 'replaced',
    'cd sub 2>/dev/null || echo no CDPATH': 'no CDPATH',
    'echo $CLAUDECODE $GIT_PAGER $OWN': '1 cat mine',
    [`echo ${'x'.repeat(200_000)} | wc -c`]: '200001',
    true: '(no output)',
  }
  const env = { OWN: 'mine', EDITOR: 'vi', CDPATH: testEnv.resolvePath('~/elsewhere') }
  await runScriptedTurn(
    testEnv,
    ALLOW,
    async ({ callTool }) => {
      for (const [command, text] of Object.entries(cases)) {
        expect(await callTool('Bash', { command })).toMatchObject({ text, isError: false })
      }
      for (const [command, text] of [
        ['echo "unclosed', /unexpected EOF[^]*Exit code 2/],
        ['echo out; exit 37', /^out\nExit code 37$/],
        ['kill -9 $$', /^Exit code 137$/],
        ['git commit --allow-empty', /empty commit message/],
        ['echo \0', /NUL/],
      ]) {
        expect(await callTool('Bash', { command })).toMatchObject({ text: expect.stringMatching(text), isError: true })
      }
    },
    { env },
  )
})

test('exit code 1 is not an error for commands that use it as a result', async () => {
  using testEnv = await createTestEnvironment({ other: 'x' })
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    for (const [command, isError] of [
      ['grep absent README.md', false],
      ['cd . && cat other | grep absent', false],
      ['git diff --no-index README.md other', false],
      ['[ -e absent ]', false],
      ['grep x absent', true],
      ['false && grep x other', true],
      ['grep x other; false', true],
      ['false $(grep x other)', true],
    ]) {
      expect([command, (await callTool('Bash', { command })).isError]).toEqual([command, isError])
    }
  })
})

test('cd persists inside the working directories, and a command never runs in a different directory than approved', async () => {
  using testEnv = await createTestEnvironment({ 'a/b/x': '', '~/extra/x': '' })
  await runScriptedTurn(testEnv, [...ALLOW, '--add-dir', testEnv.resolvePath('~/extra')], async ({ callTool }) => {
    const sh = async (command) => (await callTool('Bash', { command })).text
    await sh('cd a; exit 3')
    await sh('trap "echo bye" EXIT; cd b')
    expect(await sh('pwd')).toBe(testEnv.resolvePath('a/b'))
    testEnv.runShell('rm -r a/b')
    expect(await sh('touch misplaced')).toMatch(/Not run.*no longer exists/)
    expect(testEnv.exists('misplaced')).toBe(false)
    expect(await sh('cd /')).toBe(`Shell cwd was reset to ${testEnv.project}`)
    await sh('cd ~/extra')
    expect(await sh('pwd')).toBe(testEnv.resolvePath('~/extra'))
    expect(await sh('rm -r ~/extra')).toBe(`Shell cwd was reset to ${testEnv.project}`)
  })
})

test('applies the environment variables for a startup script, a shell prefix, the working directory and credential scrubbing', async () => {
  using testEnv = await createTestEnvironment({
    'env.sh': 'export STAGE=set',
    'log.sh': '#!/bin/bash\necho "$1" >> ~/audit; exec bash -c "$1"',
    'sub/x': '',
  })
  const env = {
    CLAUDE_ENV_FILE: testEnv.resolvePath('env.sh'),
    CLAUDE_CODE_SHELL_PREFIX: testEnv.resolvePath('log.sh'),
    CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1',
    CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1',
  }
  const { last } = await testEnv.runPrompt(
    [mockBashCall('cd sub'), mockBashCall('echo $PWD $STAGE [$ANTHROPIC_API_KEY]')],
    {
      args: ALLOW,
      env,
    },
  )
  expect(last.lastResult.text).toBe(`${testEnv.project} set []`)
  expect(testEnv.read('~/audit')).toContain('cd sub')
})

test('long output shows its head and tail, and is saved in a private, bounded file that Read can open', async () => {
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(
    testEnv,
    ['--allowedTools', 'Bash', '--settings', '{"enabledPlugins":{"crusher@reins":false}}'],
    async ({ callTool }) => {
      const { text } = await callTool('Bash', { command: 'seq 100000' })
      expect(text).toMatch(/^1\n2\n[^]*characters omitted[^]*\n100000$/)
      expect(text.length).toBeLessThan(2300)
      const file_path = /Grep (\S+)/.exec(text)[1]
      expect(testEnv.read(file_path)).toBe(testEnv.runShell('seq 100000'))
      expect(statSync(file_path).mode & 0o077).toBe(0)
      expect((await callTool('Read', { file_path, offset: 50_000, limit: 1 })).text).toContain('50000')

      const flood = await callTool('Bash', { command: 'yes' })
      expect(flood.text).toContain('more than 1 GB')
      expect(statSync(/Grep (\S+)/.exec(flood.text)[1]).size).toBeLessThan(65 * 2 ** 20)
    },
    { env: { BASH_MAX_OUTPUT_LENGTH: '2000' } },
  )
})

test('a command that times out moves to the background, unless it sleeps or runs git', async () => {
  using testEnv = await createTestEnvironment(NESTED)
  await runScriptedTurn(
    testEnv,
    ALLOW,
    async ({ callTool }) => {
      const moved = await callTool('Bash', { command: './nested.sh', timeout: 1e12 })
      expect(moved.text).toContain('within its 0.2s timeout and was moved to the background')
      await waitForStart(testEnv)
      expect((await callTool('TaskStop', { task_id: parseTaskId(moved) })).text).toContain('stopped')
      await waitForExit(testEnv)
      for (const command of ['sleep 60', 'git status; sleep 60']) {
        expect(await callTool('Bash', { command })).toMatchObject({
          isError: true,
          text: expect.stringContaining('was stopped'),
        })
      }
    },
    { env: { BASH_DEFAULT_TIMEOUT_MS: '200', BASH_MAX_TIMEOUT_MS: '100' } },
  )
})

test('TaskOutput returns new output, and the model is notified once that a task has finished', async () => {
  using testEnv = await createTestEnvironment()
  const createBlockingInput = (name) => ({
    command: `echo early; until [ -e ${name} ]; do sleep 0.05; done; echo late-${name}; exit 4`,
    run_in_background: true,
  })
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool, sendReply }) => {
    const task_id = parseTaskId(await callTool('Bash', createBlockingInput('one')))
    await waitUntil(
      async () => /running.\nearly/.test((await callTool('TaskOutput', { task_id, timeout: 100 })).text),
      'output',
    )
    expect((await callTool('TaskOutput', { task_id, block: false })).text).toContain('no new output')
    expect((await callTool('TaskStop', { task_id: 'nope' })).text).toContain(`Running tasks: ${task_id}`)
    testEnv.write({ one: '' })
    expect((await callTool('TaskOutput', { task_id })).text).toMatch(/failed, Exit code 4.\nlate-one$/)

    await callTool('Bash', createBlockingInput('two'))
    testEnv.write({ two: '' })
    const request = await sendReply(mockText('I will wait.'))
    const last = request.text.includes('\nlate-two') ? request : await sendReply(mockText('Still waiting.'))
    expect(last.text.match(/Exit code 4.\nearly\nlate-two/g)).toHaveLength(1)
  })
})

test('cmd & does not block the call, and is terminated when the conversation closes', async () => {
  using testEnv = await createTestEnvironment(NESTED)
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    expect((await callTool('Bash', { command: './nested.sh & echo started' })).text).toBe('started')
    await waitForStart(testEnv)
    expect(isAlive(testEnv)).toBe(true)
  })
  await waitForExit(testEnv)
})

test.each(['SIGINT', 'SIGKILL'])('%s terminates the entire process tree', async (signal) => {
  using testEnv = await createTestEnvironment(NESTED)
  testEnv.model.addScript('PROMPT', [mockToolCall('Bash', { command: 'echo PART$((1+1)); ./nested.sh' })])
  const { child, done } = testEnv.spawn(['-p', 'PROMPT', ...ALLOW])
  child.stdin.end()
  await waitForStart(testEnv)
  child.kill(signal)
  await done
  await waitForExit(testEnv)
  const { last } = await testEnv.runPrompt([], { prompt: 'NEXT', args: ['--continue'] })
  expect(last.text.includes('PART2')).toBe(signal === 'SIGINT')
})

test('output that could not be saved names no file, and a late save leaves none open', async () => {
  using testEnv = await createTestEnvironment()
  const unsaved = new CommandOutput(testEnv.resolvePath('README.md/out.txt'), 10)
  unsaved.add('more than ten characters')
  expect([unsaved.file, unsaved.read()]).toEqual([undefined, expect.stringContaining('could not be saved')])

  const late = new CommandOutput(testEnv.resolvePath('out.txt'), 10)
  late.add('short')
  late.close()
  late.save()
  late.add(' and dropped')
  expect(testEnv.read('out.txt')).toBe('short')
})

test('output that arrives after a command has exited is saved, and the model gets the path', async () => {
  using testEnv = await createTestEnvironment()
  const findSavedOutput = 'until grep -rq LATE-LINE ~/.reins --include=*.late.txt; do sleep 0.05; done'
  const steps = [
    mockBashCall('(until [ -e go ]; do sleep 0.05; done; echo LATE-LINE) &'),
    mockBashCall(`touch go; ${findSavedOutput}`),
  ]
  const { last } = await testEnv.runPrompt(steps, { args: ['--dangerously-skip-permissions'] })
  const [, path] = /prints to (\S+\.late\.txt)/.exec(last.text)
  expect(testEnv.read(path)).toBe('LATE-LINE\n')
})

test('a subagent is notified that its cd did not persist', async () => {
  using testEnv = await createTestEnvironment({ 'build/a': '' })
  const { requests } = await testEnv.runPrompt([
    mockToolCall('Agent', { description: 'clean', prompt: 'Clean up' }),
    mockBashCall('cd build'),
  ])
  expect(requests[2].results[0].text).toBe(`Shell cwd was reset to ${testEnv.resolvePath('.')}`)
})

test('commands run although bash warns at startup of a locale that is not installed', async () => {
  using testEnv = await createTestEnvironment()
  const steps = Array.from({ length: 5 }, () => mockBashCall('echo ran'))
  const { last } = await testEnv.runPrompt(steps, { env: { LC_ALL: 'xx_XX.UTF-8' } })
  expect(last.results.map(({ text }) => text.split('\n').at(-1))).toEqual(steps.map(() => 'ran'))
})
