import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { addSubmodules, ALLOW, LAYOUTS, runCommand, TREE } from './support.ts'

test.each(LAYOUTS)('in $name, a new worktree is writable and git files are not', async ({ setUp, cwd, gitDir }) => {
  using testEnv = await createTestEnvironment()
  setUp(testEnv)
  await testEnv.run(['trust', 'add', '.'], { cwd })
  const createWrite = (path) => mockToolCall('Write', { file_path: path, content: 'text\n' })
  const hook = `${testEnv.resolvePath(gitDir)}/hooks/post-commit`
  const steps = [createWrite('notes.txt'), createWrite(hook), createWrite('.claude/settings.json')]
  const args = ['--permission-mode', 'acceptEdits']
  const enter = mockToolCall('EnterWorktree', { name: 'login' })
  const { last } = await testEnv.runPrompt([...steps, enter, ...steps], { cwd, args })
  expect(last.results.map(({ isError }) => isError)).toEqual([false, true, true, false, false, true, true])

  const worktree = /Now working in (\S+),/.exec(last.results[3].text)[1]
  testEnv.write({ [`${worktree}/.claude/settings.json`]: { env: { TRUSTED: 'yes' } } })
  const inside = await testEnv.runPrompt([mockBashCall('printenv TRUSTED')], { cwd: worktree, args: ALLOW })
  expect(inside.last.lastResult.text).toBe('yes')
})

test('a new worktree gets nested submodules from the checkout, and reports one that is not there', async () => {
  using testEnv = await createTestEnvironment()
  addSubmodules(testEnv)
  testEnv.runShell(`git -c protocol.file.allow=always submodule add -q ../inner unused && git commit -qm unused
    git submodule deinit -q unused; git config submodule.vendor/library.update '!touch ~/ran'; rm -rf ../library ../inner`)
  const command = 'cat vendor/library/inner/inner.txt; git status --short; git -C vendor/library remote get-url origin'
  const { last, stderr } = await testEnv.runPrompt([mockBashCall(command)], { args: ['-w', 'login', ...ALLOW] })
  expect(last.lastResult.text).toBe(`INNER\n${testEnv.resolvePath('../library')}`)
  for (const text of [stderr, last.text]) expect(text).toContain('login/unused is empty. It is not checked out')
  expect(testEnv.exists('~/ran')).toBe(false)
})

test('removes a worktree with submodules only if they contain no work', async () => {
  using testEnv = await createTestEnvironment()
  addSubmodules(testEnv)
  const conversation = await openInProcess(testEnv)
  await runCommand(conversation, '/branch switch login')
  await runCommand(conversation, '/branch exit')
  const cleanWorktrees = async () => (await runCommand(conversation, '/branch clean')).text
  const inner = `${TREE}/vendor/library/inner`

  testEnv.runShell('echo secret > local.env', inner)
  expect(await cleanWorktrees()).toContain('it contains 1 uncommitted file')
  testEnv.runShell('rm local.env; git commit -q --allow-empty -m WORK; git checkout -q HEAD~', inner)
  testEnv.runShell('git submodule deinit -q inner', `${TREE}/vendor/library`)
  expect(await cleanWorktrees()).toContain('it contains 1 unmerged commit')
  const gitDir = '.git/worktrees/login/modules/vendor/library/modules/inner'
  testEnv.runShell(`git --git-dir=${gitDir} reflog expire --expire=now --all`)
  expect(await cleanWorktrees()).toContain('Removed')
})

test('a merge copies the commits of nested submodules, so that they outlive the worktree', async () => {
  using testEnv = await createTestEnvironment()
  addSubmodules(testEnv)
  const conversation = await openInProcess(testEnv)
  await runCommand(conversation, '/branch switch login')
  await runCommand(conversation, '/branch exit')
  testEnv.write({ [`${TREE}/vendor/library/inner/inner.txt`]: 'CHANGED' })
  for (const path of ['vendor/library/inner', 'vendor/library', '.'])
    testEnv.runShell('git commit -qam WORK', `${TREE}/${path}`)
  expect((await runCommand(conversation, '/branch merge login')).text).toContain('git submodule update')
  expect((await runCommand(conversation, '/branch clean')).text).toContain('Removed')
  testEnv.runShell('git submodule update -q --recursive --no-fetch')
  expect(testEnv.read('vendor/library/inner/inner.txt')).toBe('CHANGED')
})
