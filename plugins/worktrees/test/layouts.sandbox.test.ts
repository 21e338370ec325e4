import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { COMMIT, LAYOUTS } from './support.ts'

test.each(LAYOUTS)('in $name, the sandbox allows a commit, but no hook', async ({ setUp, cwd, gitDir }) => {
  using testEnv = await createTestEnvironment({ '~/.claude/settings.json': { sandbox: { enabled: true } } })
  setUp(testEnv)
  const createWrite = (path) =>
    mockBashCall(`node -e 'fs.writeFileSync(process.argv[1], "")' ${testEnv.resolvePath(path)}`)
  const [commit, hook] = [mockBashCall(COMMIT), createWrite(`${gitDir}/hooks/post-commit`)]
  const enter = mockToolCall('EnterWorktree', { name: 'login' })
  const steps = [commit, hook, enter, mockBashCall(`date > date.txt; ${COMMIT}`), hook, createWrite(`${cwd}/new.txt`)]
  const { last } = await testEnv.runPrompt(steps, { cwd, args: ['--trust-project'] })
  expect(last.results.map(({ isError }) => isError)).toEqual([false, true, false, false, true, true])
})
