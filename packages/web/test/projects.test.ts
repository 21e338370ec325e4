import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createProject } from '../src/projects.ts'

test('another workspace gets the flags that restrict access, and none that grant it', async () => {
  using testEnv = await createTestEnvironment({ '~/other/file': '' })
  const limits = { safeMode: true, strictMcpConfig: true, disallowedTools: ['Bash'] }
  const launch = { cwd: testEnv.project, env: testEnv.env, allowedTools: ['Edit'], ...limits }
  const { options } = createProject(testEnv.resolvePath('~/other'), launch)
  expect(options).toMatchObject(limits)
  expect(options.allowedTools).toBeUndefined()
})

test.each(['mine.json', '{"model": "opus"}'])('--settings %s applies in every workspace', async (settings) => {
  using testEnv = await createTestEnvironment({
    'mine.json': { model: 'opus' },
    '~/other/mine.json': { model: 'theirs' },
  })
  const project = createProject(testEnv.resolvePath('~/other'), { cwd: testEnv.project, env: testEnv.env, settings })
  expect(project.settings.layers.map(({ data }) => data)).toEqual([{ model: 'opus' }])
})
