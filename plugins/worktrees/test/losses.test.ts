import { createTestEnvironment, mockBashCall, mockText, mockToolCall, mockToolCalls, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { ALLOW, COMMIT, createHook, createIsolatedAgentCall, listBranches, runCommand, TREE } from './support.ts'

const REMOVE = mockToolCall('ExitWorktree', { action: 'remove' })

test('keeps a branch with unmerged commits when its directory was deleted', async () => {
  using testEnv = await createTestEnvironment()
  const deleteThenRemove = () => (testEnv.runShell(`rm -rf ${TREE}`), REMOVE)
  const { last } = await testEnv.runPrompt([mockBashCall(COMMIT), deleteThenRemove], {
    args: ['-w', 'login', ...ALLOW],
  })
  expect(listBranches(testEnv)).toEqual(['main', 'worktree-login'])
  expect(last.lastResult.text).toContain('The branch worktree-login is kept')
})

test("counts inherited commits as work once the worktree's branch is the last to contain them", async () => {
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { worktree: { baseRef: 'head' } } })
  const conversation = await openInProcess(testEnv)
  await runCommand(conversation, '/branch switch login')
  testEnv.runShell(COMMIT, TREE)
  await runCommand(conversation, '/branch switch second')
  await runCommand(conversation, '/branch clean')
  expect(listBranches(testEnv)).toEqual(['main', 'worktree-second'])
  expect((await runCommand(conversation, '/branch remove')).form?.body).toContain('WORK')
})

test('counts a commit on another branch, and assume-unchanged or skip-worktree changes, as work', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const scripts = {
    assumed: 'git update-index --assume-unchanged README.md && echo more >> README.md',
    renamed: `git switch -qc feature && ${COMMIT}`,
    skipped: 'git update-index --skip-worktree README.md && echo more >> README.md',
    spare: 'git update-index --skip-worktree README.md',
  }
  for (const [name, script] of Object.entries(scripts)) {
    await runCommand(conversation, `/branch switch ${name}`)
    testEnv.runShell(script, `.claude/worktrees/${name}`)
    await runCommand(conversation, '/branch exit')
  }
  await runCommand(conversation, '/branch clean')
  expect((await runCommand(conversation, '/branch')).items.map(({ detail }) => detail)).toEqual([
    'worktree-assumed, 1 uncommitted file',
    'feature, 1 unmerged commit',
    'worktree-skipped, 1 uncommitted file',
  ])
})

test.each([
  ['a commit', 'git worktree add -q ~/copy -b mine', COMMIT],
  ['a stash', 'git clone -q . ~/copy', 'echo more >> README.md && git stash -q'],
])('%s prevents the WorktreeRemove hook from deleting a checkout', async (_, createCommand, workCommand) => {
  const hooks = {
    WorktreeCreate: createHook(`${createCommand} && echo ~/copy`),
    WorktreeRemove: createHook('rm -rf ~/copy'),
  }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const parent = testEnv.model.addScript('PARENT', [mockToolCalls(createIsolatedAgentCall('BUSY'))])
  testEnv.model.addScript('BUSY', [mockBashCall(workCommand)])
  await testEnv.run(['-p', 'PARENT', ...ALLOW])
  expect(testEnv.exists('~/copy')).toBe(true)
  expect(parent[1].lastResult.text).toContain('unmerged commit')
})

test('a merge replaces no ignored file, and a shared directory is never committed', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': '.env\nvendor/\n',
    '.env': 'MINE',
    'vendor/big': 'x',
    '~/.reins/settings.json': { worktree: { symlinkDirectories: ['vendor'] } },
  })
  testEnv.runShell('git add . && git commit -qm config')
  const conversation = await openInProcess(testEnv)
  await runCommand(conversation, '/branch switch login')
  testEnv.runShell('git commit -q --allow-empty -m meanwhile')
  expect(testEnv.runShell(`${COMMIT} && git ls-files vendor`, TREE)).toBe('')
  testEnv.runShell('echo THEIRS > .env && git add -f .env vendor && git commit -qm forced', TREE)
  const { text } = await runCommand(conversation, '/branch merge')
  expect([testEnv.read('.env'), testEnv.exists('vendor/big')]).toEqual(['MINE', true])
  expect(text).toMatch(/Nothing was merged.*\.env, vendor/)
})

test('a Reins that was started inside a worktree keeps it', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(`git worktree add -q ${TREE} -b worktree-login`)
  const other = Promise.withResolvers()
  const seen = testEnv.model.addScript('OTHER', [() => other.promise])
  const done = testEnv.run(['-p', 'OTHER'], { cwd: TREE })
  await waitUntil(() => seen.length, 'the other process')
  const { text } = await runCommand(await openInProcess(testEnv), '/branch clean')
  other.resolve(mockText('done'))
  await done
  expect(text).toContain('it is in use')
})

test('removes a worktree whose setup fails', async () => {
  using testEnv = await createTestEnvironment()
  const args = ['-w', 'login', '--settings', '{"worktree":{"sparsePaths":["a*"]}}']
  expect(await testEnv.runPrompt([], { args })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('sparse-checkout'),
  })
  expect([testEnv.exists(TREE), listBranches(testEnv)]).toEqual([false, ['main']])
})
