import { CHECKOUT_ROOT, createTestEnvironment, mockText, mockToolCall, mockToolCalls, MODELS } from '@reins/testkit'
import { expect, test } from 'vitest'

const PLUGIN_ARGS = ['--plugin-dir', `${CHECKOUT_ROOT}/plugins/shunt`]
const BIG = `FIRST-LINE\n${'a line of filler\n'.repeat(1500)}LAST-LINE\n`

const createReadCall = (file_path, range = {}) => ['Read', { file_path, ...range }]
const createBashCall = (command) => ['Bash', { command }]
const createWriteCall = (file_path) => ['Write', { file_path, content: 'GENERATED' }]

test('redirects a large read to a worker on haiku, and allows a ranged read', async () => {
  using testEnv = await createTestEnvironment({
    'big.txt': BIG,
    'denied.txt': BIG,
    '.claude/settings.json': { permissions: { deny: ['Read(denied.txt)'] } },
  })
  const run = testEnv.runPrompt(
    [
      mockToolCalls(createReadCall('big.txt'), createBashCall('cat big.txt'), createReadCall('denied.txt')),
      mockToolCalls(
        createReadCall('big.txt', { offset: 1502 }),
        createReadCall('README.md'),
        createBashCall('cat big.txt | wc -l'),
      ),
      mockToolCall('bulk_read', { paths: ['big.txt', 'denied.txt'], question: 'QUESTION' }),
    ],
    { args: [...PLUGIN_ARGS, '--output-format', 'json'] },
  )
  const worker = testEnv.model.addScript('QUESTION', [
    mockToolCalls(createReadCall('big.txt'), createReadCall('denied.txt')),
    mockText('ANSWER'),
  ])
  const { last, stdout } = await run
  const redirected = expect.stringMatching(/Not shown: \d+ bytes in big.txt. Ask bulk_read/)
  expect(last.results.map(({ text }) => text)).toEqual([
    redirected,
    redirected,
    ...['Denied', 'LAST-LINE', '# demo', '1502', 'ANSWER'].map((text) => expect.stringContaining(text)),
  ])
  expect(last.text).not.toContain('FIRST-LINE')
  expect(JSON.stringify(JSON.parse(stdout).permission_denials)).not.toContain('big.txt')
  expect(worker[0]).toMatchObject({ model: MODELS.haiku, toolNames: ['Glob', 'Grep', 'Read'] })
  expect(worker[1].results.map(({ text }) => text.includes('FIRST-LINE'))).toEqual([true, false])
})

test('redirects nothing when the Agent tool is disallowed', async () => {
  using testEnv = await createTestEnvironment({ 'big.txt': BIG })
  const { last } = await testEnv.runPrompt([mockToolCalls(createReadCall('big.txt'))], {
    args: [...PLUGIN_ARGS, '--disallowedTools', 'Agent'],
  })
  expect(last.toolNames).not.toContain('bulk_read')
  expect(last.lastResult.text).toContain('FIRST-LINE')
})

test('restricts a writer to its targets and the permission rules, and reports what it wrote', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { shunt: { model: 'opus' }, permissions: { allow: ['Edit(src/**)'] } },
  })
  const run = testEnv.runPrompt(
    [
      mockToolCall('code_write', { spec: 'SPEC', targets: [] }),
      mockToolCall('code_write', { spec: 'SPEC', targets: ['src/a.ts', 'b.ts'], references: ['README.md'] }),
    ],
    { args: PLUGIN_ARGS },
  )
  const files = ['src/a.ts', 'b.ts', 'src/other.ts']
  const worker = testEnv.model.addScript('SPEC', [
    mockToolCalls(...files.map(createWriteCall)),
    mockText('All written.'),
  ])
  const { last } = await run
  expect(files.map((file) => testEnv.exists(file))).toEqual([true, false, false])
  expect(worker[0].model).toBe(MODELS.opus)
  expect(last.results.map(({ text }) => text)).toEqual([
    expect.stringContaining('from 1 to 100'),
    'Written: src/a.ts\nNot written: b.ts\n\nAll written.',
  ])
  expect(last.text).not.toContain('GENERATED')
})
