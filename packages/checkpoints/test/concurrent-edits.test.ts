import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openFrontEnd } from './support.ts'

const WAIT_FOR_SAVE = 'touch ~/began; until [ -e ~/saved ]; do sleep 0.01; done'

async function saveDuringCommand(testEnv, turn, files) {
  await waitUntil(() => testEnv.exists('~/began'), 'the command')
  testEnv.write({ ...files, '~/saved': '' })
  await turn
}

test('a non-interactive rewind needs keep or overwrite for a file that was saved while a command ran', async () => {
  using testEnv = await createTestEnvironment({ 'old/b.js': 'b' })
  await using ui = await openFrontEnd(testEnv, { host: undefined })
  const turn = ui.prompt('FIRST', mockBashCall(`rm -r old; chmod -R u+r .; touch made.txt; ${WAIT_FOR_SAVE}`))
  await saveDuringCommand(testEnv, turn, { 'new.txt': 'MINE', 'README.md': 'MINE' })
  expect((await ui.command('/rewind 1 code')).text).toMatch(/your own: README\.md, new\.txt\. Nothing was restored/)
  await ui.command('/rewind 1 code keep')
  expect(['README.md', 'new.txt', 'old/b.js'].map((name) => testEnv.read(name))).toEqual(['MINE', 'MINE', 'b'])
  expect(testEnv.exists('made.txt')).toBe(false)
})

test("the first option keeps the user's save to a file that the command also wrote", async () => {
  using testEnv = await createTestEnvironment({ 'a.js': 'a' })
  await using ui = await openFrontEnd(testEnv)
  await saveDuringCommand(testEnv, ui.prompt('FIRST', mockBashCall(`sed -i s/a/b/ a.js; ${WAIT_FOR_SAVE}`)), {
    'a.js': 'MINE',
  })
  const { text } = await ui.command('/rewind 1 code', '')
  expect([text, testEnv.read('a.js')]).toEqual([expect.stringMatching(/keep +a\.js \(changed while a command/), 'MINE'])
})

test("one option reverts a formatter's changes and keeps the user's later ones", async () => {
  using testEnv = await createTestEnvironment({ 'a.js': 'a', 'b.js': 'b', format: '#!/bin/sh\nsed -i "s/$/;/" *.js' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('./format'))
  await ui.saveFiles({ 'b.js': 'MINE' })
  await ui.command('/rewind 1 code', 'Restore only the 1 file')
  expect([testEnv.read('a.js'), testEnv.read('b.js')]).toEqual(['a', 'MINE'])
})

test('--rewind-files fails rather than revert a save to an edited file during a command', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one\n' })
  const uuid = '0b8f3a52-6c1d-4e7a-9f20-5d4c3b2a1e0f'
  const edit = mockToolCall('Edit', { file_path: 'a.txt', old_string: 'one', new_string: 'two' })
  testEnv.model.addScript('FIRST', [edit, mockBashCall(WAIT_FOR_SAVE), mockText('done')])
  const args = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--dangerously-skip-permissions']
  const stdin = `${JSON.stringify({ type: 'user', uuid, message: { role: 'user', content: 'FIRST' } })}\n`
  await saveDuringCommand(testEnv, testEnv.run(args, { stdin }), { 'a.txt': 'MINE' })
  const { code } = await testEnv.run(['-p', '-c', '--rewind-files', uuid])
  expect([code, testEnv.read('a.txt')]).toEqual([1, 'MINE'])
  await testEnv.run(['-p', '-c', `/rewind ${uuid} code overwrite`])
  expect(testEnv.read('a.txt')).toBe('one\n')
})

test("reports and skips the user's own changes between commands", async () => {
  using testEnv = await createTestEnvironment({ 'mine.txt': 'old' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockBashCall('touch first.txt'))
  await ui.saveFiles({ 'mine.txt': 'MINE' })
  await ui.prompt('SECOND', mockBashCall('touch second.txt'))
  expect((await ui.command('/rewind 2 code')).text).not.toContain('mine.txt')
  expect((await ui.command('/rewind 1 code')).text).toMatch(/skip +mine\.txt \(changed, but not by the agent/)
  expect(testEnv.read('mine.txt')).toBe('MINE')
})

test('restores what a command writes after it has moved to the background', async () => {
  using testEnv = await createTestEnvironment({ 'late.sh': `${WAIT_FOR_SAVE}; rm README.md`, '~/outside.txt': 'old' })
  await using ui = await openFrontEnd(testEnv)
  await ui.prompt('FIRST', mockToolCall('Bash', { command: 'sh late.sh; rm ~/outside.txt', run_in_background: true }))
  await ui.command('/rewind')
  testEnv.write({ '~/saved': '' })
  await waitUntil(() => !testEnv.exists('~/outside.txt'), 'the removal')
  await ui.command('/rewind 1 code overwrite')
  expect([testEnv.read('README.md'), testEnv.read('~/outside.txt')]).toEqual(['# demo\n', 'old'])
})

test('asks for confirmation if the file was saved during a slow hook of an edit', async () => {
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: `sleep 2.1; ${WAIT_FOR_SAVE}` }] }] }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  await using ui = await openFrontEnd(testEnv)
  const turn = ui.prompt('FIRST', mockToolCall('Write', { file_path: 'a.txt', content: 'written' }))
  await saveDuringCommand(testEnv, turn, { 'a.txt': 'MINE' })
  await ui.command('/rewind 1 code', '')
  expect(testEnv.read('a.txt')).toBe('MINE')
})
