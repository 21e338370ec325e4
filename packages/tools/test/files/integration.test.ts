import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createProbeArgs, PROBE_FILES, readProbeLog } from './probe.ts'

test('the approval shows the diff that is applied, and listeners see the file before it changes', async () => {
  using testEnv = await createTestEnvironment({ ...PROBE_FILES, a: 'one\r\ntwo\r\n', '~/outside': 'HIDDEN\n' })
  const createEditCall = (file_path, old_string) => mockToolCall('Edit', { file_path, old_string, new_string: '2' })
  const { last } = await testEnv.runPrompt([createEditCall('a', 'two'), createEditCall('~/outside', 'HIDDEM')], {
    args: createProbeArgs(testEnv),
  })
  const diff = { kind: 'diff', path: 'a', patch: '@@ -1,2 +1,2 @@\n one\n-two\n+2', added: 1, removed: 1 }
  expect(readProbeLog(testEnv)).toEqual([{ preview: diff }, { changing: 'one\r\ntwo\r\n' }, { display: diff }, {}])
  expect(last.lastResult.text).toMatch(/^You have not read/)
})

test('after compaction a file is shown in full again, and must be read before Write', async () => {
  using testEnv = await createTestEnvironment({ ...PROBE_FILES, a: 'text' })
  const [read, compact] = ['a', 'compact'].map((file_path) => mockToolCall('Read', { file_path }))
  const write = mockToolCall('Write', { file_path: 'a', content: 'new' })
  const { last } = await testEnv.runPrompt([read, compact, write, read], { args: createProbeArgs(testEnv) })
  expect(last.results.slice(2)).toMatchObject([{ isError: true }, { text: '1\ttext' }])
})
