import { statSync } from 'node:fs'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { Credentials } from '../src/credentials/store.ts'
import { resolveAppPaths } from '../src/project/paths.ts'

const FILE = '~/.reins/credentials.json'
const Entry = z.object({ key: z.string() })
const createStore = (testEnv) => new Credentials(resolveAppPaths({ env: testEnv.env, cwd: testEnv.project }))

test('concurrent edits are all saved, in a file with mode 0600', async () => {
  using testEnv = await createTestEnvironment({
    [FILE]: { version: 1, credentials: { 'mcp/a': { tokens: { access_token: 'T' }, url: 'U' } } },
  })
  const names = ['a', 'b', 'c', 'd']
  await Promise.all(names.map((name) => createStore(testEnv).set(`provider/${name}`, { key: name })))
  await createStore(testEnv).set('provider/d', undefined)
  expect(names.map((name) => createStore(testEnv).get(`provider/${name}`, Entry)?.key)).toEqual([
    'a',
    'b',
    'c',
    undefined,
  ])
  expect(createStore(testEnv).listSecrets().toSorted()).toEqual(['T', 'a', 'b', 'c'])
  expect(statSync(testEnv.resolvePath(FILE)).mode & 0o777).toBe(0o600)
})

test.each([
  ['{"version": 2}', /newer Reins/],
  ['{"credentials": {"a": "SECRET', /credentials\.json:1: Not valid JSON: [a-z ]+\.$/],
])('rejects the file %s and leaves it unchanged', async (text, message) => {
  using testEnv = await createTestEnvironment({ [FILE]: text })
  expect(() => createStore(testEnv).get('provider/a', Entry)).toThrow(message)
  await expect(createStore(testEnv).set('provider/a', { key: 'a' })).rejects.toThrow(message)
  expect(testEnv.read(FILE)).toBe(text)
})
