import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createVendorEnvironment } from '../../models/test/support.ts'
import { startVendor } from '../../models/test/vendors/vendor.ts'
import { createCall, createImageBlock, createPrompt, createTranscript, PIXEL } from './transcript-support.ts'

async function exportTranscript(testEnv, name = 'out.jsonl') {
  const { stdout } = await testEnv.run(['-p', '--continue', `/export ${name}`])
  const text = testEnv.read(name)
  const lines = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  return { stdout, text, lines, blocks: lines.flatMap(({ message }) => message?.content ?? []) }
}

test('a conversation goes from Claude Code through another API and back with its tool calls', async () => {
  const patch = { input: '*** Begin Patch\n*** Add File: new.txt\n+new\n*** End Patch' }
  const createReplyWithId = (name, input) => ({ content: [{ type: 'tool_use', id: 'functions.x:0', name, input }] })
  const vendor = await startVendor('openai-responses', [
    createReplyWithId('apply_patch', patch),
    createReplyWithId('TaskCreate', { subject: 'OPEN-TASK', description: 'DETAIL' }),
  ])
  using testEnv = await createVendorEnvironment({ other: vendor })
  testEnv.write({ 'CLAUDE.md': 'PROJECT-RULE' })
  createTranscript(testEnv, [
    createPrompt(`my key is ${vendor.key}`),
    ...createCall('Read', { file_path: 'a.png' }, [createImageBlock(PIXEL)], 'toolu_1'),
  ])
  const listClaudeFiles = () => testEnv.runShell(`find ~/.claude -printf '%p %T@ %s\\n'`)
  const before = listClaudeFiles()
  await testEnv.run(['-p', 'NEXT', '--from-claude'])

  const { text, lines, blocks } = await exportTranscript(testEnv)
  const calls = blocks.filter(({ type }) => type === 'tool_use')
  const results = blocks.filter(({ type }) => type === 'tool_result')
  expect(calls).toMatchObject([
    { id: 'toolu_1', name: 'Read', input: { file_path: 'a.png' } },
    { id: 'functions_x_0', name: 'apply_patch', input: patch },
    { id: expect.stringMatching(/^(?!functions_x_0$)\w+$/), name: 'TaskCreate' },
  ])
  expect(results.map((result) => result.tool_use_id)).toEqual(calls.map(({ id }) => id))
  expect([results[0].content, results[2].content]).toEqual([[createImageBlock(PIXEL)], 'Created task #1'])
  expect(lines.map(({ parentUuid }) => parentUuid)).toEqual([null, ...lines.slice(0, -1).map(({ uuid }) => uuid)])
  expect(lines.at(-1).message.content).toContain('#1 [pending] OPEN-TASK\n  DETAIL')
  expect(text).not.toMatch(new RegExp(`${vendor.key}|SECRET|PROJECT-RULE|ToolSearch|"usage"`))
  expect(listClaudeFiles()).toBe(before)
})

test('a compacted conversation keeps its earlier messages behind a boundary', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('about to be replaced', [mockText('<summary>NOTES</summary>')], { toolless: true })
  await testEnv.run(['-p', 'BEFORE'])
  await testEnv.run(['-p', '--continue', '/compact'])
  await testEnv.run(['-p', '--continue', 'AFTER'])
  const { text, lines } = await exportTranscript(testEnv)
  expect(text.match(/BEFORE|compact_boundary|NOTES|AFTER/g)).toEqual(['BEFORE', 'compact_boundary', 'NOTES', 'AFTER'])
  expect(lines.find(({ type }) => type === 'system').parentUuid).toBeNull()
})

test('a pruned result is exported as the original', async () => {
  using testEnv = await createTestEnvironment()
  const createOutput = (index) => `OUTPUT-${index}\n${'some output\n'.repeat(2000)}END-${index}`
  const outputs = Array.from({ length: 40 }, (_, index) => createOutput(index))
  createTranscript(testEnv, [createPrompt('GO'), ...outputs.flatMap((output) => createCall('Bash', {}, output))])
  const { last } = await testEnv.runPrompt([], { args: ['--from-claude'] })
  expect(last.results[0].text.length).toBeLessThan(1000)
  const { blocks } = await exportTranscript(testEnv)
  expect(blocks.filter(({ type }) => type === 'tool_result').map(({ content }) => content)).toEqual(outputs)
})

test('the printed command passes the file as one argument, and the file is never overwritten', async () => {
  using testEnv = await createTestEnvironment()
  const name = `-it's $(a) name.jsonl`
  await testEnv.runPrompt()
  const { stdout, text } = await exportTranscript(testEnv, name)
  const command = stdout.trim().split('\n').at(-1)
  expect(testEnv.runShell(`claude() { printf '%s\\n' "$@"; }; ${command}`)).toBe(`--resume\n./${name}\n`)
  expect((await exportTranscript(testEnv, name)).text).toBe(text)
})

test('--from-claude finds the file in which Claude Code continued an export', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt([mockToolCall('Read', { file_path: 'README.md' })])
  const { text, lines } = await exportTranscript(testEnv, '../exports/out.jsonl')
  const { sessionId: id, uuid: parentUuid } = lines.at(-1)
  const file = `../exports/${id}.jsonl`
  testEnv.write({ [file]: text })
  createTranscript(testEnv, [createPrompt('BACK-IN-CLAUDE')], { id, file, parentUuid })
  const { last } = await testEnv.runPrompt([], { args: ['--from-claude'] })
  expect([last.lastResult.text, last.hasUserText('BACK-IN-CLAUDE')]).toEqual([expect.stringContaining('# demo'), true])
})
