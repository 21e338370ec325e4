import { stripVTControlCharacters } from 'node:util'
import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { afterEach, expect, test, vi } from 'vitest'
import { createTranscriptPager } from '../src/panels/pager.ts'
import { Theme } from '../src/screen/theme.ts'
import { Alerts } from '../src/status/alerts.ts'
import { drawDiff } from '../src/text/diff.ts'
import { measureWidth } from '../src/text/layout.ts'
import { drawMarkdown, MarkdownStream } from '../src/text/markdown.ts'
import { sanitizeStatusLine, splitOutputLines } from '../src/text/escape.ts'
import { Transcript } from '../src/transcript/transcript.ts'

const createRenderContext = (width) => ({ width, style: new Theme({}).style, highlightsCode: true, density: 'normal' })
const stripStyles = (lines) => lines.map((line) => stripVTControlCharacters(line))

afterEach(() => vi.useRealTimers())

test.each([
  ['\n\n# Title\n\n\n\ntext\n\n', ['Title', '', 'text']],
  ['snake_case_name, 2 * 3 * 4, ~/a and ~/b, <T> & co', ['snake_case_name, 2 * 3 * 4,', '~/a and ~/b, <T> & co']],
  ['10. an item that is too long for one line', ['10. an item that is too long', '    for one line']],
  ['````md\n```\n# kept\n```\n````', ['  ```', '  # kept', '  ```']],
  ['- step\n  ```sh\n  make\n  ```', ['• step', '    make']],
  ['```js hidden\n```\n[a](b "c")\u{E0041}', ['js hidden', 'a (b "c")<U+E0041>']],
  ['| not a table', ['| not a table']],
  ['|a|b|\n|-|-|\n|`x\\|y`|2|extra|', ['a    b', '───  ─  ─────', 'x|y  2  extra']],
])('Markdown %j', (text, lines) => {
  expect(stripStyles(drawMarkdown(text, createRenderContext(30)))).toEqual(lines)
})

test('Markdown renders identically for any chunking, within the width, and with only our styles', () => {
  const marks = '\n,\n\n,\r\n,```js\n,```\n,/* c,*/,`,**,- ,> ,# ,|a|b|\n|-|-|\n,|, ,[a](b)'.split(',')
  const piece = fc.constantFrom(...marks, 'word', 'x'.repeat(50), '日本語', '👍🏽', '\t', '\x1B', ']0;t\x07', '\x9B')
  const property = fc.property(
    fc.array(piece, { maxLength: 30 }),
    fc.integer({ min: 38, max: 80 }),
    (pieces, width) => {
      const renderContext = createRenderContext(width)
      const stream = new MarkdownStream()
      const lines = [
        ...pieces.flatMap((text) => (stream.drawPreview(renderContext), stream.push(text, renderContext))),
        ...stream.end(renderContext),
      ]
      expect(stripStyles(lines)).toEqual(stripStyles(drawMarkdown(pieces.join(''), renderContext)))
      for (const line of lines) {
        expect(measureWidth(line)).toBeLessThanOrEqual(width)
        expect(line.replace(/\x1B\[[\d;]*m/g, '')).not.toMatch(/\p{Cc}/u)
      }
    },
  )
  return fc.assert(property, getFuzzOptions(300))
})

test('lines of unmatched delimiters are shown unchanged, without lexing', () => {
  const line = '[a]('.repeat(990)
  expect(drawMarkdown(`${line}\n`.repeat(500), createRenderContext(4000))).toEqual(Array(500).fill(line))
})

test('a comment keeps its colour over lines that arrive one by one', () => {
  const renderContext = createRenderContext(40)
  const stream = new MarkdownStream()
  const lines = ['```js\n', '/* if\n', 'if\n', '*/\n', 'if\n'].flatMap((line) => stream.push(line, renderContext))
  expect([lines[1], lines[3]]).toEqual([
    `  ${renderContext.style('dim', 'if')}`,
    `  ${renderContext.style('keyword', 'if')}`,
  ])
})

test('a diff numbers its lines, and distinguishes a removed line from a git header', () => {
  const patch =
    'diff --git a/q.sql b/q.sql\nindex 1..2\n--- a/q.sql\n+++ b/q.sql\n@@ -7,2 +7,2 @@\n--- old\n+-- new\n same'
  expect(stripStyles(drawDiff(patch, createRenderContext(40)))).toEqual([
    'q.sql',
    '   7 - -- old',
    '   7 + -- new',
    '   8   same',
  ])
})

test('a collapsed diff respects its row limit for any line length', () => {
  const lines = stripStyles(drawDiff(`@@ -1 +1 @@\n-${'x'.repeat(1e6)}\n+y`, createRenderContext(40), 30))
  expect(lines.slice(30)).toEqual(['… 2 more lines (Ctrl+O)'])
})

test('a transcript that has spilled older entries to disk is still drawn in full', () => {
  const printed = []
  const transcript = new Transcript(
    { renderContext: createRenderContext(60), print: (lines) => printed.push(...stripStyles(lines)) },
    undefined,
  )
  const texts = Array.from({ length: 450 }, (_, index) => `answer ${index}`)
  transcript.replay(100, () => texts.forEach((text) => transcript.add({ kind: 'answer', text })))
  const trimLines = (lines) => lines.map((line) => line.trim()).filter(Boolean)
  expect(trimLines(printed)).toEqual(['· 350 earlier steps hidden (Ctrl+O to show).', ...texts.slice(350)])

  const pager = createTranscriptPager(transcript.getExpandedLayouts(), () => {})
  const pressKey = (key) => (pager.handleKey(key), trimLines(stripStyles(pager.draw(createRenderContext(60), 21))))
  const screens = [pressKey('G'), ...Array.from({ length: 44 }, () => pressKey('b'))]
  expect(screens.toReversed().flatMap((screen) => screen.slice(0, -1))).toEqual(texts)
  const jumping = createTranscriptPager(transcript.getExpandedLayouts(), () => {})
  jumping.handleKey('g')
  expect(trimLines(stripStyles(jumping.draw(createRenderContext(60), 21)))[0]).toBe('answer 0')
})

test('a character reference in a link title does not become a control character', () => {
  expect(stripStyles(drawMarkdown('[a](b "&#27;[2J&#10;c")', createRenderContext(40)))).toEqual(['a (b "␛[2J c")'])
})

test('strips colours and progress bars from process output', () => {
  expect(splitOutputLines('\x1B[31mred\x1B[0m\r\n10%\r100%\r\n\x1B]0;x\x07\n')).toEqual(['red', '100%', '␛]0;x␇'])
})

test('keeps only colours and links in a status line', () => {
  const link = '\x1B]8;;https://example.com\x07here\x1B]8;;\x07'
  expect(sanitizeStatusLine(`\x1B[1;32m${link}\x1B[2J\x1B]52;c;eA==\x07`)).toBe(`\x1B[1;32m${link}␛]52;c;eA==␇`)
})

test("the theme follows the terminal's background", () => {
  const theme = new Theme({})
  const onDark = theme.style('accent', 'x')
  expect(theme.handleBackgroundResponse('\x1B]11;rgb:ffff/ffff/f0f0\x1B\\')).toBe(true)
  expect(theme.style('accent', 'x')).not.toBe(onDark)
  expect(theme.style('accent', 'x')).toBe(new Theme({ COLORFGBG: '0;15' }).style('accent', 'x'))
})

test.each([
  [{}, 'auto', 20_000, ['\x07']],
  [{}, 'auto', 2000, []],
  [{ TERM_PROGRAM: 'iTerm.app' }, 'auto', 20_000, ['\x1B]9;Reins: Done\x07']],
  [{}, 'notifications_disabled', 20_000, []],
])('notifies at the end of a turn with %j and channel %s after %i ms', async (env, channel, ms, sequences) => {
  vi.useFakeTimers()
  const written = []
  const fire = vi.fn(async () => undefined)
  const project = { env, settings: { get: () => channel } }
  const alerts = new Alerts({ write: (text) => written.push(text), lastKeyAt: -Infinity, project })
  const conversation = { hooks: { fire } }
  alerts.onEvent(conversation, { type: 'turn-start' })
  vi.advanceTimersByTime(ms)
  alerts.onEvent(conversation, { type: 'turn-end', outcome: { kind: 'completed' } })
  expect(written).toEqual(sequences)
  vi.advanceTimersByTime(60_000)
  expect(fire.mock.calls[0][0]).toMatchObject({ name: 'Notification', subject: 'idle_prompt' })
})
