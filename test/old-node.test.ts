import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

test('an older Node prints a one-line upgrade message', async () => {
  using testEnv = await createTestEnvironment({
    'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '24.1.0' })",
  })
  const run = await testEnv.run(['--version'], { env: { NODE_OPTIONS: '--require ./old.cjs' } })
  expect(run).toMatchObject({ code: 1, stdout: '' })
  expect(run.stderr).toMatch(/^Reins needs Node 26 or later, and this is 24\.1\.0\. Upgrade Node.*\n$/)
})
