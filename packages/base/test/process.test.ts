import { createTestEnvironment, mockBashCall, waitUntil } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { shellQuote } from '../src/process/quote.ts'
import { runProcess } from '../src/process/run.ts'

const runBash = (script, options = {}) =>
  runProcess('bash', ['--norc', '-c', script], { cwd: '/', env: { PATH: process.env.PATH }, ...options })

const isAlive = async (pid) => /^\s*[^Z\s]/.test((await runBash(`ps -o stat= -p ${pid}`)).stdout)

describe.each([false, true])('with preferPosixSpawn %s', (preferPosixSpawn) => {
  const start = (script, options = {}) => runBash(script, { preferPosixSpawn, ...options })

  test('returns stdout, stderr and the exit code, and passes only the given environment', async () => {
    const result = await start('cat; echo "[$HOME]" >&2; exit 3', { input: 'héllo\n' })
    expect(result).toEqual({ exitCode: 3, stdout: 'héllo\n', stderr: '[]\n', timedOut: false, failure: undefined })
  })

  test('a process need not read a large stdin', async () => {
    expect((await start('echo hi', { input: 'x'.repeat(5_000_000) })).stdout).toBe('hi\n')
  })

  test('a background child with open pipes neither delays the result nor is terminated', async () => {
    const { stdout, exitCode } = await start('sleep 60 & seq 50000; echo $!')
    const pid = Number(stdout.trim().split('\n')[50_000])
    expect([exitCode, await isAlive(pid)]).toEqual([0, true])
    process.kill(pid)
  })

  test('an abort terminates the process tree, including children that changed group or ignore SIGTERM', async () => {
    using testEnv = await createTestEnvironment()
    const controller = new AbortController()
    const script = `
    timeout 60 sleep 60 & echo $! >> pids
    (trap '' TERM; exec sleep 60) & echo $! >> pids
    set -m; sleep 60 & echo $! >> pids
    echo partial; touch ready; wait`
    const running = start(script, { cwd: testEnv.project, signal: controller.signal })
    await waitUntil(() => testEnv.exists('ready'), 'the children')
    controller.abort()
    expect(await running).toMatchObject({ exitCode: undefined, stdout: 'partial\n', failure: 'It was interrupted.' })
    for (const pid of testEnv.read('pids').trim().split('\n'))
      await waitUntil(async () => !(await isAlive(pid)), 'the end')
  })

  test('a timeout terminates the process', async () => {
    expect(await start('sleep 60', { timeoutMs: 50 })).toMatchObject({ exitCode: undefined, timedOut: true })
  })

  test('exceeding the output limit terminates the process', async () => {
    const flood = await start('yes', { maxOutput: 1000 })
    expect([flood.stdout.length, flood.failure]).toEqual([1000, 'It printed more than 1000 bytes.'])
  })

  test('a process that cannot start returns a failure instead of throwing', async () => {
    expect((await runProcess('no-such-program', [], { cwd: '/', env: {}, preferPosixSpawn })).failure).toMatch(/ENOENT/)
    expect((await start('echo \0')).failure).toMatch(/NUL character/)
    expect((await start('echo ran', { signal: AbortSignal.abort() })).stdout).toBe('')
  })

  test.each(['/no/such/directory', import.meta.filename])('the failure names an invalid cwd', async (cwd) => {
    expect((await start('true', { cwd })).failure).toContain(`The working directory ${cwd} does not exist`)
  })

  test('the child leads a process group, and has default signal handling', async () => {
    const { stdout, failure } = await start(
      'echo $(($(ps -o pgid= -p $$) - $$)); yes | true; echo $PIPESTATUS; kill $$',
    )
    expect([stdout, failure]).toEqual(['0\n141\n', 'bash was terminated by SIGTERM.'])
  })

  test("finds an executable on the child's PATH, with or without a #! line", async () => {
    using testEnv = await createTestEnvironment({
      'bin/first': '#!/bin/sh\necho "$1 $GREETING"',
      'bin/second': 'echo "$1 $GREETING"',
    })
    testEnv.runShell('chmod +x bin/*')
    const options = { cwd: testEnv.project, env: { PATH: 'bin', GREETING: 'héllo' }, preferPosixSpawn }
    for (const name of ['first', 'second'])
      expect((await runProcess(name, ['日本'], options)).stdout).toBe('日本 héllo\n')
  })
})

test('posix_spawn passes on the same descriptors as spawn', async () => {
  const results = await Promise.all(
    [false, true, true].map((preferPosixSpawn) => runBash('ls /dev/fd/', { preferPosixSpawn })),
  )
  expect(results.slice(1)).toEqual([results[0], results[0]])
})

test('shellQuote preserves shell metacharacters', async () => {
  const text = `it's $(touch x) \`y\` "z" \\ !\n*`
  expect((await runBash(`printf %s ${shellQuote(text)}`)).stdout).toBe(text)
})

test('commands run when a PATH entry cannot be resolved', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell('ln -s loop ~/loop')
  const env = { PATH: `${testEnv.resolvePath('~/loop/bin')}:${testEnv.env.PATH}` }
  expect((await testEnv.runPrompt([mockBashCall('echo hello')], { env })).last.lastResult.text).toBe('hello')
})
