import { pathToFileURL } from 'node:url'
import { signalGroup } from '@reins/base'
import { getPluginControl } from '@reins/runtime'
import { createTestEnvironment, mockToolCall, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { createFakeServerFiles, PLUGIN, startConversation } from './setup.ts'

const HOVER = { operation: 'hover', filePath: 'a.fake', line: 1, character: 1 }
const RENAME = { filePath: 'a.fake', line: 1, symbol: 'old', newName: 'fresh' }
const readServerPids = (testEnv) =>
  testEnv.exists('~/pids') ? testEnv.read('~/pids').trim().split('\n').map(Number) : []
const waitForServersToExit = (testEnv) =>
  waitUntil(() => readServerPids(testEnv).every((pid) => !signalGroup(pid, 0)), 'the servers to exit')
const startWithFakeServer = (files = {}, options = {}, server = {}) =>
  startConversation(
    { ...createFakeServerFiles(server), 'a.fake': 'old\n', ...files },
    { plugins: ['~/fake'], ...options },
  )

test('reports a server that crashes, sends invalid output or hangs, and limits restarts', async () => {
  const { testEnv, runTool } = await startWithFakeServer(
    {},
    { settings: { codeIntel: { timeoutMs: 3000 } } },
    { startupTimeout: 60_000 },
  )
  const requestHover = (response) => (
    testEnv.write({ '~/script.json': { 'textDocument/hover': response } }),
    runTool('LSP', HOVER)
  )
  expect(readServerPids(testEnv)).toEqual([])
  expect(await requestHover('die')).toBe('ERROR The fake language server stopped with code 3. out of cheese')
  expect(await requestHover('invalid-output')).toContain('sent an invalid LSP message')
  expect(await requestHover('hang')).toContain('did not respond within 3000 ms')
  expect(await requestHover({ contents: 'fine' })).toBe('fine')
  await requestHover('die')
  expect(await requestHover({ contents: 'fine' })).toContain('not started again')
  expect(readServerPids(testEnv)).toHaveLength(4)
  await waitForServersToExit(testEnv)
})

test('no server outlives Reins, whether it exits or is killed', async () => {
  using testEnv = await createTestEnvironment({ ...createFakeServerFiles(), 'a.fake': 'old\n' })
  const args = ['--plugin-dir', PLUGIN, '--plugin-dir', testEnv.resolvePath('~/fake')]
  const { last, code } = await testEnv.runPrompt([mockToolCall('LSP', HOVER)], { args })
  expect([code, last.lastResult.text]).toEqual([0, 'Nothing found.'])
  testEnv.write({ '~/script.json': { initialize: 'hang' } })
  testEnv.model.addScript('KILLED', [mockToolCall('LSP', HOVER)])
  const { child } = testEnv.spawn(['-p', 'KILLED', ...args])
  child.stdin.end()
  await waitUntil(() => readServerPids(testEnv).length === 2, 'the second server')
  child.kill('SIGKILL')
  await waitForServersToExit(testEnv)
})

test('an edit reports only the errors that it caused, from a server that pushes them', async () => {
  const { testEnv, runTool } = await startWithFakeServer({ 'a.fake': 'one\nBAD old\n' })
  const runEdit = (old_string, new_string) => runTool('Edit', { file_path: 'a.fake', old_string, new_string })
  expect(await runEdit('one', 'one\nBAD new')).toBe('Edited a.fake.\nNew errors:\na.fake:2:1 found BAD new')
  expect(await runEdit('one', 'zero\none')).toBe('Edited a.fake.')
  // A server may skip a text that it has seen before, and then publishes no diagnostics for it.
  expect(testEnv.read('~/notifications').match(/didChange /g)).toHaveLength(2)
})

test('a patch reports the errors that it caused', async () => {
  const { runTool } = await startWithFakeServer({ 'a.fake': 'one\n', 'b.fake': 'two\n' })
  const input = '*** Begin Patch\n*** Delete File: a.fake\n*** Update File: b.fake\n+BAD new\n*** End Patch'
  expect(await runTool('apply_patch', { input })).toContain('b.fake:2:1 found BAD new')
})

test('retries a busy server, notifies it of watched files, and reports its health errors', async () => {
  const watchers = [{ globPattern: '**/*.{mod,work}' }, { globPattern: '**' }]
  const register = [{ id: '1', method: 'workspace/didChangeWatchedFiles', registerOptions: { watchers } }]
  const script = { initialize: { register }, 'textDocument/hover': { busyAtFirst: true, contents: 'fine' } }
  const { testEnv, runTool } = await startWithFakeServer({ '~/script.json': script, 'go.mod': '' })
  expect(await runTool('LSP', HOVER)).toBe('fine')
  testEnv.write({ 'go.mod': 'changed', 'other.txt': '' })
  await runTool('LSP', HOVER)
  expect(testEnv.read('~/notifications').match(/\w+\.\w+","type":\d/g)).toEqual(['go.mod","type":2'])
  const status = { health: 'error', quiescent: true, message: 'No workspace.' }
  testEnv.write({ '~/script.json': { 'textDocument/hover': { status } } })
  expect(await runTool('LSP', HOVER)).toBe('Nothing found.\n[The server is not working properly: No workspace.]')
  expect(await runTool('semantic_refactor', RENAME)).toContain('No workspace. Nothing was changed.')
})

test('passes --use-dirty-headers to clangd, and shows the install command when a server fails to start', async () => {
  const { runTool } = await startConversation({ '~/bin/clangd': '#!/bin/sh\necho "$@" >&2; exit 1', 'a.c': 'x\n' })
  expect(await runTool('LSP', { ...HOVER, filePath: 'a.c' })).toMatch(/code 1. --use-dirty-headers\n.*Install it with/)
})

test('sends the errors from a slow server as a reminder', async () => {
  const { runTool, conversation } = await startWithFakeServer({}, { settings: { codeIntel: { diagnosticsWaitMs: 0 } } })
  expect(await runTool('Edit', { file_path: 'a.fake', old_string: 'old', new_string: 'BAD' })).toBe('Edited a.fake.')
  await waitUntil(
    () => conversation.listReminders().some((text) => text.includes('a.fake:1:1 found BAD')),
    'the reminder',
  )
})

test('an untrusted project starts no server', async () => {
  const { testEnv, runTool } = await startWithFakeServer({}, { trusted: false })
  expect(await runTool('LSP', HOVER)).toContain('reins trust add')
  await runTool('Edit', { file_path: 'a.fake', old_string: 'old', new_string: 'BAD' })
  expect(readServerPids(testEnv)).toEqual([])
})

test('fetches a missing server only after approval, and otherwise shows its install command', async () => {
  const npm = `#!/bin/sh
echo "$@" >> ~/npm-calls; mkdir -p node_modules/.bin; cp ~/server node_modules/.bin/pyright-langserver`
  const server = `#!/bin/sh\nexec node ${PLUGIN}/test/fixtures/server.mjs`
  const files = { '~/bin/npm': npm, '~/server': server, '~/script.json': {}, 'a.py': 'x\n' }
  const { testEnv, runTool, user } = await startConversation(files, { servers: false })
  const requestHover = () => runTool('LSP', { ...HOVER, filePath: 'a.py' })
  user.answer = () => ({ kind: 'deny' })
  expect(await requestHover()).toContain('Install it with: npm install -g pyright@1.1.414')
  expect(testEnv.exists('~/npm-calls')).toBe(false)
  user.answer = () => ({ kind: 'allow' })
  expect(await Promise.all([requestHover(), requestHover()])).toEqual(['Nothing found.', 'Nothing found.'])
  expect(testEnv.read('~/npm-calls')).toMatch(/^install --ignore-scripts .* pyright@1.1.414\n$/)
  expect(user.requests).toHaveLength(2)

  const { stdout } = await testEnv.run(['doctor', '--plugin-dir', PLUGIN])
  expect(stdout.replace(/\s+/g, ' ')).toContain('Install it with: go install golang.org/x/tools/gopls')
})

test('changes nothing when a rename cannot be applied completely', async () => {
  const files = { '~/outside.fake': 'old\n', 'locked.fake': 'old\n', 'b.fake': 'old\n', '.claude/c.fake': 'old\n' }
  const { testEnv, runTool, user } = await startWithFakeServer(files, {
    settings: { permissions: { deny: ['Edit(locked.fake)'] } },
  })
  testEnv.runShell('ln -s ~/outside.fake link.fake')
  const toUri = (name) => pathToFileURL(testEnv.resolvePath(name)).href
  const createEdit = (from, to) => ({
    range: { start: { line: 0, character: from }, end: { line: 0, character: to } },
    newText: 'fresh',
  })
  const createChange = (name, version = null, edits = [createEdit(0, 3)]) => ({
    textDocument: { uri: toUri(name), version },
    edits,
  })
  const attemptRename = (other, declaration?) => {
    testEnv.write({
      '~/script.json': {
        initialize: { capabilities: { declarationProvider: true } },
        'textDocument/declaration': declaration,
        'textDocument/rename': { documentChanges: [createChange('a.fake'), other] },
      },
    })
    return runTool('semantic_refactor', RENAME)
  }
  expect(await attemptRename(createChange('~/outside.fake'))).toContain('outside the workspace')
  expect(await attemptRename(createChange('link.fake'))).toContain('outside the workspace')
  expect(await attemptRename({ kind: 'delete', uri: toUri('b.fake') })).toContain('only text edits')
  expect(await attemptRename(createChange('b.fake', 999))).toContain('another version')
  expect(await attemptRename(createChange('b.fake', null, [createEdit(0, 2), createEdit(1, 3)]))).toContain('overlap')
  expect(await attemptRename(createChange('locked.fake'))).toMatch(/^ERROR Denied/)
  const declaration = { uri: toUri('b.fake'), range: createEdit(0, 3).range }
  expect(await attemptRename(createChange('a.fake'), declaration)).toContain('miss the declaration in b.fake')
  expect(user.requests).toEqual([])

  user.answer = () => ({ kind: 'deny' })
  expect(await attemptRename(createChange('.claude/c.fake'))).toContain('denied')
  expect(user.requests[0].preview.text).toContain('is a protected path')
  user.answer = () => (testEnv.write({ 'b.fake': 'mine\n' }), { kind: 'allow' })
  expect(await attemptRename(createChange('b.fake'))).toContain('is stale')
  expect([testEnv.read('a.fake'), testEnv.read('b.fake')]).toEqual(['old\n', 'mine\n'])
})

test('loading the plugin mid-conversation adds its tools, and unloading it terminates its servers', async () => {
  using testEnv = await createTestEnvironment({ ...createFakeServerFiles(), 'a.fake': 'old\n' })
  const conversation = await openInProcess(testEnv, { pluginDirs: [testEnv.resolvePath('~/fake')] })
  const control = await getPluginControl(conversation.ctx)
  const plugin = control.listPlugins(conversation).find(({ name }) => name === 'code-intel')
  await control.load(conversation, plugin)
  const { content } = await conversation.tools.call('LSP', HOVER, new AbortController().signal)
  expect([content, readServerPids(testEnv).length]).toEqual(['Nothing found.', 1])
  await control.unload(conversation, plugin.id)
  await waitForServersToExit(testEnv)
  await conversation.close()
})
