import { once } from 'node:events'
import { createTestEnvironment, mockText, type TestEnvironment, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { getResultMessage, JSON_OUT, waitForever } from '../../headless/test/support.ts'

const ID = '5b1e7c52-9d0a-4c3f-8e21-7a6b4d2f0c11'

/** Runs one turn. Returns the session ID and the prompts that the model received. */
async function runTurn(testEnv: TestEnvironment, prompt: string, ...args: string[]) {
  const run = await testEnv.runPrompt([mockText('fine')], { prompt: `SAID-${prompt}`, args: [...JSON_OUT, ...args] })
  return { id: getResultMessage(run).session_id, prompts: run.last.text.match(/(?<=SAID-)\w+/g), stderr: run.stderr }
}

test('resumes a conversation by ID, by name or as the latest, and a fork leaves it unchanged', async () => {
  using testEnv = await createTestEnvironment()
  expect(await runTurn(testEnv, 'a', '--session-id', ID, '--name', 'my work')).toMatchObject({ id: ID })
  const fork = await runTurn(testEnv, 'b', '--resume', 'my work', '--fork-session')
  expect(fork).toMatchObject({ id: expect.not.stringMatching(ID), prompts: ['a', 'b'] })
  expect(await runTurn(testEnv, 'c', '--continue')).toMatchObject({ id: fork.id, prompts: ['a', 'b', 'c'] })
  expect(await runTurn(testEnv, 'd', '-r', ID)).toMatchObject({ id: ID, prompts: ['a', 'd'] })
})

test('--no-session-persistence saves nothing, and does not modify the resumed conversation', async () => {
  using testEnv = await createTestEnvironment()
  await runTurn(testEnv, 'kept')
  expect((await runTurn(testEnv, 'passing', '-c', '--no-session-persistence')).prompts).toEqual(['kept', 'passing'])
  expect(testEnv.runShell('grep -rl SAID-passing ~ || true')).toBe('')
  expect((await runTurn(testEnv, 'next', '-c')).prompts).toEqual(['kept', 'next'])
})

test('a second process forks a locked conversation, and takes over the lock of a dead process immediately', async () => {
  using testEnv = await createTestEnvironment()
  const { id } = await runTurn(testEnv, 'a')
  const stalledRequests = testEnv.model.addScript('SAID-held', [waitForever])
  const { child } = testEnv.spawn(['-p', 'SAID-held', '--resume', id])
  child.stdin.end()
  await waitUntil(() => stalledRequests.length, 'the first process to be at work')

  const second = await runTurn(testEnv, 'b', '--resume', id)
  expect(second).toMatchObject({ id: expect.not.stringMatching(id), stderr: expect.stringContaining('open elsewhere') })

  child.kill('SIGKILL')
  await once(child, 'exit')
  expect(await runTurn(testEnv, 'c', '--resume', id)).toEqual({ id, prompts: ['a', 'held', 'c'], stderr: '' })
})

test('reports why a conversation cannot be opened', async () => {
  using testEnv = await createTestEnvironment()
  const getStderr = async (...args: string[]) => (await testEnv.runPrompt([], { args })).stderr
  expect(await getStderr('-c')).toContain('no conversation to continue')
  expect(await getStderr('-r', ID)).toContain(ID)
  expect(await getStderr('--session-id', 'seven')).toContain('must be a UUID')
  expect(testEnv.model.requests).toEqual([])
})
