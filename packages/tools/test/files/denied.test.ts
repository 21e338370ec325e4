import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

test.each(['deny', 'ask'])('a file under a Read %s rule leaks neither its text nor its name', async (kind) => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { permissions: { [kind]: ['Read(**/*.key)'], allow: ['Edit'] } },
    'src/vault.key': 'token = HIDDEN\n',
    'src/open.txt': 'token = OPEN\n',
  })
  testEnv.runShell('ln -s src/vault.key link')
  const searches = [
    ...['content', 'count', 'files_with_matches'].map((output_mode) =>
      mockToolCall('Grep', { pattern: 'token', output_mode }),
    ),
    mockToolCall('Grep', { pattern: 'token', glob: '*.key', output_mode: 'content' }),
    mockToolCall('Glob', { pattern: '**/*' }),
  ]
  const edits = ['token = HIDDEM', 'token'].map((old_string) =>
    mockToolCall('Edit', { file_path: 'link', old_string, new_string: 'x' }),
  )
  const named = mockToolCall('Grep', { pattern: 'token', path: 'link', output_mode: 'content' })
  const run = await testEnv.runPrompt([...searches, ...edits, named], { prompt: 'See @src and @link' })
  expect(run.requests[searches.length].text).not.toMatch('vault')
  expect(run.last.results[1].text).toBe('src/open.txt:1\n[1 matching line in 1 file.]')
  expect(run.last.text).toMatch('token = OPEN')
  expect(run.last.text).not.toMatch('HIDDEN')
  expect(run.stderr).toMatch('@link was not attached: A permission rule covers it.')
  expect(testEnv.read('src/vault.key')).toBe('token = HIDDEN\n')
})

test('a deny rule for the Read tool also applies to Grep, Edit and mentions', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { permissions: { deny: ['Read'] } },
    a: 'key = HIDDEN',
  })
  const steps = [
    mockToolCall('Grep', { pattern: 'key', output_mode: 'content' }),
    mockToolCall('Edit', { file_path: 'a', old_string: 'key = HIDDEM', new_string: '' }),
  ]
  const { last } = await testEnv.runPrompt(steps, { prompt: 'See @a', args: ['--allowedTools', 'Edit'] })
  expect(last.results).toHaveLength(2)
  expect(last.text).not.toMatch('HIDDEN')
})
