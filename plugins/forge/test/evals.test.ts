import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

test('reins eval shows how to install the plugin', async () => {
  using testEnv = await createTestEnvironment()
  expect(await testEnv.run(['eval', 'run'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('install forge@reins'),
  })
})
