import { symlinkSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, mockToolCalls, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { toDirectoryName } from '../src/names.ts'
import { ALLOW, COMMIT, createHook, createIsolatedAgentCall, listBranches, runCommand, TREE } from './support.ts'

const listLinkedWorktrees = (testEnv) =>
  testEnv
    .runShell('git worktree list --porcelain')
    .match(/(?<=^worktree ).+/gm)
    .slice(1)

test.each([
  ['login', 'login'],
  ['feat/login', 'feat+login'],
  ['#12', 'pr-12'],
  ['https://example.com/a/b/-/merge_requests/7/diffs', 'pr-7'],
])('maps the name %s to the directory %s', (name, directory) => expect(toDirectoryName(name)).toBe(directory))

test.each(['', '../x', '-x', '/x', 'a b', 'a/../b', 'x.lock', '.git', 'a;b'])('rejects the name %j', (name) => {
  expect(() => toDirectoryName(name)).toThrow(matchErrorCode('bad-name'))
})

test('keeps and reports a commit at exit, and a resume returns to the worktree', async () => {
  using testEnv = await createTestEnvironment()
  const first = await testEnv.runPrompt([mockBashCall(COMMIT)], { args: ['-w', 'login', ...ALLOW] })
  expect(first.requests[0].system).toContain(`Working directory: ${testEnv.resolvePath(TREE)}`)
  expect(first.stderr).toContain('on the branch worktree-login. It contains 1 unmerged commit')
  expect(testEnv.runShell('git status --short')).toBe('')
  const runPwd = (...args) => testEnv.runPrompt([mockBashCall('pwd')], { args: ['--continue', ...args] })
  expect((await runPwd()).last.lastResult.text).toContain(TREE)
  expect((await runPwd('--fork-session')).last.lastResult.text).not.toContain(TREE)

  testEnv.runShell(`rm -rf ${TREE}`)
  const reopened = await testEnv.runPrompt([mockBashCall('git log -1')], { args: ['-w', 'login'] })
  expect(reopened.last.lastResult.text).toContain('WORK')
})

test('applies rules, hooks, instructions and searches in the worktree, and denies writes to the main checkout', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'HOUSE-RULE',
    '.gitignore': 'config/keys.json\n',
    '.worktreeinclude': 'config/keys.json\n',
    'config/keys.json': 'PRIVATE',
    '.claude/settings.json': {
      permissions: { deny: ['Read(/config/keys.json)'] },
      hooks: { Stop: [{ hooks: [{ type: 'command', command: 'pwd > ~/hook-cwd' }] }] },
    },
  })
  testEnv.runShell('git add . && git commit -qm config')
  const denied = [
    mockToolCall('Read', { file_path: testEnv.resolvePath(`${TREE}/config/keys.json`) }),
    mockToolCall('Write', { file_path: testEnv.resolvePath(`${TREE}/.claude/settings.local.json`), content: '{}' }),
    mockBashCall('echo x > ../../../README.md'),
    mockBashCall(`git -C ${testEnv.project} reset --hard`),
    mockBashCall(`git --git-dir=${testEnv.project}/.git commit --allow-empty -m x`),
    mockBashCall(`cd ${testEnv.project} && npm run build`),
  ]
  const allowed = [
    mockBashCall(`git -C ${testEnv.project} log -1`),
    mockBashCall(COMMIT),
    mockToolCall('Grep', { pattern: 'HOUSE' }),
  ]
  const { last } = await testEnv.runPrompt([...denied, ...allowed], { args: ['-w', 'login', ...ALLOW] })
  expect(last.results.map(({ isError }) => isError)).toEqual([...denied.map(() => true), ...allowed.map(() => false)])
  expect(last.results[5].text).toContain('another checkout')
  expect(last.lastResult.text).toContain('CLAUDE.md')
  expect(last.text.match(/HOUSE-RULE/g)).toHaveLength(1)
  expect(testEnv.read('~/hook-cwd').trim()).toBe(testEnv.resolvePath(TREE))

  const outside = await testEnv.runPrompt([denied[0]])
  expect(outside.last.lastResult.isError).toBe(true)
})

test('the model enters and leaves a worktree, and cannot delete work without user approval', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell('git worktree add -q ../outside -b outside')
  const callEnter = (input) => mockToolCall('EnterWorktree', input)
  const callRemove = (input = {}) => mockToolCall('ExitWorktree', { action: 'remove', ...input })
  const steps = [
    [callRemove(), true],
    [callEnter({ path: '../outside' }), true],
    [callEnter({ name: 'empty' }), false],
    [callRemove(), false],
    [callEnter({ name: 'login' }), false],
    [mockBashCall(COMMIT), false],
    [callRemove(), true],
    [callRemove({ discard_changes: true }), true],
    [mockToolCall('ExitWorktree', { action: 'keep' }), false],
    [mockBashCall('touch back.txt'), false],
  ]
  const args = [...ALLOW, 'EnterWorktree', 'ExitWorktree']
  const { last } = await testEnv.runPrompt(
    steps.map(([step]) => step),
    { args },
  )
  expect(last.results.map(({ isError }) => isError)).toEqual(steps.map(([, isError]) => isError))
  expect(listBranches(testEnv)).toEqual(['main', 'outside', 'worktree-login'])
  expect(testEnv.exists('back.txt')).toBe(true)
})

test('keeps only the subagent worktrees that contain work, including ignored files', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': '.env\nout/\n__pycache__/\nvendor/\n',
    '.worktreeinclude': '.env\n',
    '.env': 'A=1',
    'vendor/big': 'x',
    '.claude/settings.json': { worktree: { symlinkDirectories: ['vendor'] } },
  })
  testEnv.runShell('git add . && git commit -qm config')
  const tasks = {
    IDLE: 'cat vendor/big .env && mkdir __pycache__ && touch __pycache__/x',
    COMMITS: COMMIT,
    OUTPUT: 'mkdir out && touch out/x',
  }
  const parent = testEnv.model.addScript('PARENT', [
    mockToolCalls(...Object.keys(tasks).map((prompt) => createIsolatedAgentCall(prompt))),
  ])
  const [idle] = Object.entries(tasks).map(([prompt, text]) => testEnv.model.addScript(prompt, [mockBashCall(text)]))
  await testEnv.run(['-p', 'PARENT', ...ALLOW])
  expect(idle[1].lastResult.text).toContain('xA=1')
  expect(parent[1].results.map(({ text }) => /It contains (.*)\./.exec(text)?.[1])).toEqual([
    undefined,
    '1 unmerged commit',
    '1 uncommitted file',
  ])
  expect([listLinkedWorktrees(testEnv).length, listBranches(testEnv).length, testEnv.exists('vendor/big')]).toEqual([
    2,
    3,
    true,
  ])
})

test('a worktree stays until its last user is gone, and a continued subagent finds its work', async () => {
  using testEnv = await createTestEnvironment()
  const parent = testEnv.model.addScript('PARENT', [
    mockToolCalls(createIsolatedAgentCall('OUTER', { name: 'outer' })),
    mockToolCall('SendMessage', { to: 'outer', message: 'go on' }),
  ])
  const backgroundAgent = mockToolCall('Agent', { description: 'd', prompt: 'INNER', run_in_background: true })
  const outer = testEnv.model.addScript('OUTER', [
    backgroundAgent,
    mockText('I am done'),
    mockText('so is it'),
    mockBashCall('cat late.txt'),
  ])
  testEnv.model.addScript('INNER', [
    () => waitUntil(() => outer.length === 2, 'the outer agent').then(() => mockBashCall('echo LATE > late.txt')),
  ])
  await testEnv.run(['-p', 'PARENT', ...ALLOW])
  expect(parent[1].lastResult.text).toContain('1 uncommitted file')
  expect(outer[4].lastResult.text).toContain('LATE')
  expect([listLinkedWorktrees(testEnv).length, testEnv.exists('late.txt')]).toEqual([1, false])
})

test('uses hooks instead of git, and removes only an untouched copy', async () => {
  const hooks = {
    WorktreeCreate: createHook('echo a banner; d=$(mktemp -d ~/copy-XXXX); cp README.md $d; echo $d'),
    WorktreeRemove: createHook(`rm -r "$(grep -o "$HOME/copy-...." | tail -1)"`),
  }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const parent = testEnv.model.addScript('PARENT', [
    mockToolCalls(createIsolatedAgentCall('IDLE'), createIsolatedAgentCall('BUSY')),
  ])
  testEnv.model.addScript('BUSY', [mockBashCall('echo more >> README.md')])
  await testEnv.run(['-p', 'PARENT', ...ALLOW])
  expect(parent[1].lastResult.text).toContain('1 uncommitted file')
  expect(testEnv.runShell('cat ~/copy-*/README.md')).toBe('# demo\nmore\n')
})

test('combines a pull request, sparse paths and a launch in a subdirectory', async () => {
  using testEnv = await createTestEnvironment({ 'app/a': 'a', 'other/b': 'b' })
  testEnv.runShell(
    'git add . && git commit -qm more && git clone -q --bare . ../origin.git && git remote add origin ../origin.git',
  )
  testEnv.runShell(
    `git switch -qc pr && ${COMMIT} && git push -q origin HEAD:refs/merge-requests/7/head && git switch -q main`,
  )
  const args = ['-w', '#7', '--settings', '{"worktree":{"sparsePaths":["app"]}}']
  const { last } = await testEnv.runPrompt([mockBashCall('pwd')], { args, cwd: 'app' })
  expect(last.lastResult.text).toContain('.claude/worktrees/pr-7/app')
  expect(testEnv.runShell('ls', '.claude/worktrees/pr-7')).toBe('README.md\napp\nnew.txt\n')
})

test('rejects a symlink, a plain directory, and an untrusted repository that would run a program', async () => {
  using testEnv = await createTestEnvironment(
    { [`${TREE}/file`]: 'x', '.git/hooks/post-checkout': '#!/bin/sh\ntouch ~/ran' },
    { trusted: false },
  )
  const startInWorktree = (name) => testEnv.runPrompt([], { args: ['-w', name] })
  symlinkSync(testEnv.home, testEnv.resolvePath('.claude/worktrees/link'))
  expect((await startInWorktree('link')).stderr).toContain('through a symlink')
  expect((await startInWorktree('login')).stderr).toContain('Refusing to use')
  expect((await startInWorktree('plain')).code).toBe(0)
  testEnv.runShell('git config core.fsmonitor "touch ~/ran"')
  expect(await startInWorktree('other')).toMatchObject({ code: 1, stderr: expect.stringContaining('reins trust') })
  expect(testEnv.exists('~/ran')).toBe(false)
})

test('/branch switches, merges, undoes a conflict, cleans up, and asks before it deletes work', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  for (const name of ['clash', 'login']) await runCommand(conversation, `/branch switch ${name}`)
  expect(conversation.directory).toBe(testEnv.resolvePath(TREE))
  testEnv.runShell(COMMIT, TREE)
  testEnv.runShell(COMMIT.replace('echo new', 'echo other'), '.claude/worktrees/clash')
  expect((await runCommand(conversation, '/branch')).items).toMatchObject([
    { label: 'clash', current: false },
    { label: 'login', detail: 'worktree-login, 1 unmerged commit', current: true },
  ])
  expect((await runCommand(conversation, '/branch merge')).text).toBe('Merged worktree-login into main.')
  expect((await runCommand(conversation, '/branch merge clash')).text).toContain('conflicts in new.txt')
  expect([testEnv.read('new.txt'), testEnv.runShell('git status --short')]).toEqual(['new\n', ''])

  await runCommand(conversation, '/branch exit')
  await runCommand(conversation, '/branch clean')
  expect(listBranches(testEnv)).toEqual(['main', 'worktree-clash'])
  const question = await runCommand(conversation, '/branch remove clash')
  expect(question.form.body).toContain('WORK')
  testEnv.write({ '.claude/worktrees/clash/later.txt': 'x' })
  await expect(question.submit({ answer: 'delete' })).rejects.toThrow(matchErrorCode('changed'))
  await (await runCommand(conversation, '/branch remove clash')).submit({ answer: 'delete' })
  expect([listBranches(testEnv), listLinkedWorktrees(testEnv)]).toEqual([['main'], []])
})

test('keeps an unnamed worktree across /clear, and removes it at exit unless another process uses it', async () => {
  using testEnv = await createTestEnvironment()
  const host = { approve: async () => ({ kind: 'deny' }) }
  const first = await openInProcess(testEnv, { host, worktree: true })
  const { ctx, project, directory } = first
  await first.close('clear')
  const second = await ctx.conversations.open({ project, host, cleared: true })
  expect(second.directory).toBe(directory)
  const other = Promise.withResolvers()
  const seen = testEnv.model.addScript('OTHER', [() => other.promise])
  const done = testEnv.run(['-p', 'OTHER', '-w', directory.split('/').at(-1)])
  await waitUntil(() => seen.length, 'the other process')
  expect((await runCommand(second, '/branch remove')).text).toContain('another Reins')
  other.resolve(mockText('done'))
  await done
  await second.close('prompt_input_exit')
  expect([listBranches(testEnv), listLinkedWorktrees(testEnv)]).toEqual([['main'], []])
})

test('fails every request for a worktree when the plugin is disabled', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/settings.json': { enabledPlugins: { 'worktrees@reins': false } },
  })
  expect(await testEnv.runPrompt([], { args: ['-w', 'login'] })).toMatchObject({ code: 1, requests: [] })
  const { last } = await testEnv.runPrompt([mockToolCalls(createIsolatedAgentCall('CHILD'))])
  expect(last.lastResult.text).toContain('needs the worktrees plugin')
})
