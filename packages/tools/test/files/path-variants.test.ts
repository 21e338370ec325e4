import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

const ACCEPT_EDITS = ['--permission-mode', 'acceptEdits']

test('every file tool finds a path across normalisation and odd spaces', async () => {
  const [actual, directory] = ['cafe\u0301\u00A0x/9\u202FPM.txt', 'caf\u00E9 x']
  const file_path = `${directory}/9 PM.txt`
  using testEnv = await createTestEnvironment({ [actual]: 'one\n' })
  const { last } = await testEnv.runPrompt(
    [
      mockToolCall('Read', { file_path }),
      mockToolCall('Write', { file_path, content: 'two\n' }),
      mockToolCall('Edit', { file_path, old_string: 'two', new_string: 'three' }),
      mockToolCall('apply_patch', {
        input: `*** Begin Patch\n*** Update File: ${file_path}\n-three\n+four\n*** End Patch`,
      }),
      mockToolCall('Grep', { pattern: 'four', path: directory }),
      mockToolCall('Glob', { pattern: '9 PM.*', path: directory }),
    ],
    { args: ACCEPT_EDITS },
  )
  expect(last.results.slice(-2).map(({ text }) => text)).toEqual([actual, actual])
})

test('a deny rule applies to both spellings of a path', async () => {
  using testEnv = await createTestEnvironment({
    'a\u00A01': 'SECRET',
    'b\u00A01': 'SECRET',
    '~/.claude/settings.json': { permissions: { deny: ['Read(a\u00A01)', 'Read(b 1)'] } },
  })
  const { last } = await testEnv.runPrompt(['a 1', 'b 1'].map((file_path) => mockToolCall('Read', { file_path })))
  expect(last.results.map(({ text }) => text.split('.')[0])).toEqual(['Error: Denied', 'Error: Denied'])
})

test('the error for a near miss or an ambiguous path names the existing files', async () => {
  using testEnv = await createTestEnvironment({
    '用户api/说明.md': '',
    'a\u00A0b': '',
    'a\u202Fb': '',
    'app/[id]/x': '',
  })
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    for (const [file_path, expected] of [
      ['用户 API/说明 .md', /Did you mean ".*用户api\/说明.md"/],
      ['a b', /a\\u00a0b" or ".*a\\u202fb"/],
      [String.raw`app/\[id\]/x`, /app\/\[id\]\/x"/],
    ] as const) {
      expect((await callTool('Read', { file_path })).text).toMatch(expected)
    }
  })
})

test.runIf(process.platform === 'linux')('Write does not create a look-alike of an existing path', async () => {
  using testEnv = await createTestEnvironment({ 'd/用户api.md': '', 'd/Notes.md': '', 'd/build/x': '' })
  const names = ['d/用户 api.md', 'd/notes.md', 'd/Build/y', 'd/BUILD']
  const { last } = await testEnv.runPrompt(
    names.map((file_path) => mockToolCall('Write', { file_path, content: '' })),
    { args: ACCEPT_EDITS },
  )
  expect(last.results[0].text).toMatch(/differs from ".*用户api.md"/)
  expect(readdirSync(testEnv.resolvePath('d')).toSorted()).toEqual(['BUILD', 'Notes.md', 'build', '用户api.md'])
})
