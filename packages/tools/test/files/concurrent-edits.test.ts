import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'

const ALLOW = ['--allowedTools', 'Edit,Write']
const createEdit = (key) =>
  mockToolCall('Edit', { file_path: 'data/shared.txt', old_string: `${key}=0`, new_string: `${key}=1` })

/** Returns the arguments that run `body` between Reins's read and its write of a file. */
function createListenerArgs(testEnv, body) {
  testEnv.write({
    '~/listener.mjs': `import * as fs from 'node:fs'
      export const apply = (ctx) => void ctx.on('reins/file-changing', async (_, path) => { ${body} })`,
    '~/listener.yml': [{ insert: [{ id: 'listener', name: testEnv.resolvePath('~/listener.mjs') }] }],
  })
  return [...ALLOW, '--patch', testEnv.resolvePath('~/listener.yml')]
}

test('simultaneous edits by processes with different homes are all applied', async () => {
  const keys = ['a', 'b', 'c']
  using testEnv = await createTestEnvironment({ 'data/shared.txt': `a=0\nb=0\nc=0\n${'padding\n'.repeat(200_000)}` })
  const barrier = Promise.withResolvers()
  let arrivalCount = 0
  const runs = keys.map((key) => {
    const waitAndEdit = async () => {
      if (++arrivalCount === keys.length) barrier.resolve()
      await barrier.promise
      return createEdit(key)
    }
    testEnv.model.addScript(`WORKER-${key}`, [waitAndEdit])
    return testEnv.run(['-p', `WORKER-${key}`, ...ALLOW], { env: { REINS_HOME: testEnv.resolvePath(`~/home-${key}`) } })
  })
  await Promise.all(runs)
  expect(testEnv.read('data/shared.txt').slice(0, 12)).toBe('a=1\nb=1\nc=1\n')
  expect(readdirSync(testEnv.resolvePath('data'))).toEqual(['shared.txt'])
})

test('an edit waits for the process that holds the lock, and proceeds when it is killed', async () => {
  using testEnv = await createTestEnvironment({ 'data/shared.txt': 'a=0\nb=0\n' })
  const args = createListenerArgs(
    testEnv,
    `fs.writeFileSync('locked', ''); await new Promise(() => setInterval(() => {}, 1000))`,
  )
  testEnv.model.addScript('HOLDER', [createEdit('a')])
  const holder = testEnv.spawn(['-p', 'HOLDER', ...args])
  holder.child.stdin.end()
  await waitUntil(() => testEnv.exists('locked'), 'the first process to take the lock')
  const killAndEdit = () => {
    setTimeout(() => holder.child.kill('SIGKILL'), 100)
    return createEdit('b')
  }
  const recordState = () => mockToolCall('Write', { file_path: 'signal', content: String(holder.child.killed) })
  await testEnv.runPrompt([killAndEdit, recordState], { args: ALLOW })
  expect([testEnv.read('data/shared.txt'), testEnv.read('signal')]).toEqual(['a=0\nb=1\n', 'true'])
})

const SAVE_ONCE = `if (!globalThis.isSaved) fs.writeFileSync(path, 'a=0\\nb=7\\n'); globalThis.isSaved = true`

test('Edit keeps what another process saves between the read and the write', async () => {
  using testEnv = await createTestEnvironment({ 'data/shared.txt': 'a=0\nb=0\n' })
  await testEnv.runPrompt([createEdit('a')], { args: createListenerArgs(testEnv, SAVE_ONCE) })
  expect(testEnv.read('data/shared.txt')).toBe('a=1\nb=7\n')
})

test('a write during the rename is kept in a file that the result names', async () => {
  using testEnv = await createTestEnvironment({ 'data/shared.txt': 'a=0\n' })
  const writeDuringRename = `const { renameSync } = fs.default
    fs.default.renameSync = (from, to) => (to === path && fs.appendFileSync(path, 'b=7\\n'), renameSync(from, to))`
  const { last } = await testEnv.runPrompt([createEdit('a')], { args: createListenerArgs(testEnv, writeDuringRename) })
  const [copy] = /\S+\.conflict-\w+/.exec(last.lastResult.text)
  expect([testEnv.read('data/shared.txt'), testEnv.read(copy)]).toEqual(['a=1\n', 'a=0\nb=7\n'])
})

test('Write rejects a file that another process creates between the read and the write', async () => {
  using testEnv = await createTestEnvironment()
  const write = mockToolCall('Write', { file_path: 'new.txt', content: 'lost' })
  const { last } = await testEnv.runPrompt([write], { args: createListenerArgs(testEnv, SAVE_ONCE) })
  expect([last.lastResult.isError, testEnv.read('new.txt')]).toEqual([true, 'a=0\nb=7\n'])
})
