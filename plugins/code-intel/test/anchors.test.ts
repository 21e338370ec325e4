import { createTestEnvironment, getFuzzOptions, mockToolCall } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { computeLineTag } from '../src/anchors/anchor.ts'
import { planRange, splitLines } from '../src/anchors/range.ts'
import { PLUGIN, startConversation } from './setup.ts'

const formatAnchor = (number, line) => `${number}${computeLineTag(line)}`

test('produces an old_string that is unique and changes exactly the range', async () => {
  const lines = fc.array(fc.constantFrom('', 'a', 'aa', '}'), { maxLength: 8 })
  const property = fc.property(lines, lines, fc.nat(), fc.nat(), fc.boolean(), (body, inserted, x, y, hasEnd) => {
    const text = [...body, 'a'].join('\n') + (hasEnd ? '\n' : '')
    const old = splitLines(text)
    const [from, to] = [x % old.length, y % old.length].toSorted((a, b) => a - b)
    const new_text = inserted.map((line) => `${line}\n`).join('')
    const { replacement } = planRange(text, {
      start: formatAnchor(from + 1, old[from]),
      end: formatAnchor(to + 1, old[to]),
      new_text,
    })
    const expected = old.toSpliced(from, to - from + 1, ...inserted)
    expect(text.split(replacement.old_string)).toHaveLength(2)
    const result = text.replace(replacement.old_string, replacement.new_string)
    expect(splitLines(result)).toEqual(expected)
    if (hasEnd) expect(result).toMatch(/(^|\n)$/)
  })
  await fc.assert(property, getFuzzOptions(2000))
})

test('hash_edit preserves surrounding bytes, rejects stale anchors, and applies Edit permission rules', async () => {
  const { testEnv, runTool, user } = await startConversation(
    { 'a.txt': '\uFEFFone\r\nsame\r\nsame\r\nfour\r\n', 'locked.txt': 'one\n' },
    { settings: { permissions: { deny: ['Edit(locked.txt)'] } } },
  )
  const runHashEdit = (from, new_text, end, file_path = 'a.txt') =>
    runTool('hash_edit', { file_path, start: from, end, new_text })
  expect(await runHashEdit(formatAnchor(1, 'one'), '', formatAnchor(4, 'four'))).toContain('You have not read')
  expect(await runTool('Read', { file_path: 'a.txt' })).toContain(`${formatAnchor(3, 'same')}\tsame`)
  expect(await runHashEdit(formatAnchor(3, 'same'), 'x 🎉\ny')).toBe(
    `Edited a.txt.\nNew anchors: ${formatAnchor(3, 'x 🎉')} ${formatAnchor(4, 'y')}. Later lines moved down by 1 line.`,
  )
  expect(testEnv.read('a.txt')).toBe('\uFEFFone\r\nsame\r\nx 🎉\r\ny\r\nfour\r\n')
  expect(user.requests.map(({ tool, preview }) => [tool, preview.kind])).toEqual([['Edit', 'diff']])
  expect(await runHashEdit(formatAnchor(4, 'four'), 'z')).toMatch(/^ERROR The anchor .* is stale[^]*5#\w{3}\tfour/)
  testEnv.write({ 'a.txt': 'one\nsame\ntheirs\ny\nfour\n' })
  expect(await runHashEdit(formatAnchor(1, 'one'), '', formatAnchor(5, 'four'))).toContain(
    'between the anchors have changed',
  )
  expect(await runHashEdit('3', 'z')).toContain('is not an anchor')
  expect(await runHashEdit(formatAnchor(1, 'one'), 'z', undefined, 'locked.txt')).toMatch(/^ERROR Denied/)
})

test('shows anchors in an @-mention unless they are disabled', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'one\n' })
  const args = ['--plugin-dir', PLUGIN]
  const on = await testEnv.runPrompt([], { prompt: 'see @a.txt', args })
  expect(JSON.stringify(on.last.body)).toContain(`${formatAnchor(1, 'one')}\\tone`)
  testEnv.write({ '.claude/settings.json': { codeIntel: { anchors: false } } })
  const off = await testEnv.runPrompt([mockToolCall('Read', { file_path: 'a.txt' })], { args })
  expect(off.last.lastResult.text).toBe('1\tone')
})
