import { readFileSync, writeFileSync } from 'node:fs'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { isContentTool, isDiff, isViewingCommand } from '../src/requested-text.ts'
import { crushFile, crushText } from '../src/crush.ts'

const crushToText = (text, limit = Infinity) => crushText(text, limit).text
const createLines = (count, createLine) => Array.from({ length: count }, (_, i) => createLine(i)).join('\n')
const encodeAsWord = (number) => number.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])
const readRun = (tool) => readFileSync(new URL(`runs/${tool}.txt`, import.meta.url), 'utf8')

// Recorded by `record-runs.sh`. The last column is the maximum ratio of result size to original size.
test.each([
  ['vitest', ['rounds tax', '+   "tax": 7', 'src/cart.test.js:74', '1 failed | 144 passed'], 0.1],
  ['node-spec', ['✖ rounds tax', '7 !== 8', 'src/cart.test.mjs:74:33', 'fail 1'], 0.25],
  ['node-tap', ['not ok 73 - rounds tax', '7 !== 8', 'src/cart.test.mjs:74:33', '# fail 1'], 0.1],
  ['tsc', ["src/cart.ts(73,20): error TS2304: Cannot find name 'roundTax'"], 1],
  ['oxlint', ['no-debugger', 'src/cart.js:73:1', '144 warnings and 1 error'], 1],
  ['gcc', ['src/cart.c:73:24: error: ‘rate’ undeclared', 'In function ‘tax’', 'return rate * 7'], 0.7],
  ['make', ['src/unit60.c:1:25: error: expected ‘;’', 'src/unit60.o] Error 1'], 0.1],
  ['cargo-build', ['error[E0382]: borrow of moved value', '--> src/lib.rs:73:54', 'value moved here'], 0.5],
  ['cargo-test', ['rounds_tax ... FAILED', 'panicked at src/lib.rs:73:27', 'left: 7', 'right: 8'], 0.35],
  ['unittest', ['FAIL: test_rounds_tax', 'test_cart.py", line 75', 'AssertionError: 7 != 8'], 0.1],
  ['pytest', ['test_rounds_tax FAILED', 'test_cart.py:75', 'AssertionError: 7 != 8'], 0.15],
  ['javac', ['src/Cart.java:74: error: cannot find symbol', 'variable rate'], 1],
  ['npm', ['Error: no tax table', 'packages/taxes_cart/setup.js:1:7'], 1],
])('keeps the failure and its location in a real run of %s', (tool, expectedParts, maxRatio) => {
  const run = readRun(tool)
  const text = crushToText(run)
  expect(text.length).toBeLessThanOrEqual(run.length * maxRatio)
  const padding = createLines(2000, (i) => `${encodeAsWord(i)} is another line`)
  const truncated = crushToText(`${padding}\n${run}\n${padding}`, 30_000)
  expect(truncated.length).toBeLessThan(30_500)
  for (const shown of [text, truncated]) expect(expectedParts.filter((part) => !shown.includes(part))).toEqual([])
})

test.each(['gcc', 'cargo-build', 'oxlint', 'javac'])('keeps the location of every warning of %s', (tool) => {
  const listLocations = (text) => text.match(/src\/\w+\.\w+:\d+/g)
  expect(listLocations(crushToText(readRun(tool)))).toEqual(listLocations(readRun(tool)))
})

const createLogLine = (i, ms = 10 + (i % 9)) => `2026-03-02T10:00:${10 + (i % 50)}Z INFO GET /health 200 ${ms}ms`

test.each([
  ['another status', createLogLine(250).replace('200', '503'), ' 503 '],
  ['a slow request', createLogLine(250, 9000), '9000ms'],
  ['an error under a progress meter', '10%\rerror: disk full\r20%', '\nerror: disk full\r20%'],
])('keeps %s among routine log lines', (_, line, expected) => {
  const text = crushToText(createLines(500, (i) => (i === 250 ? line : createLogLine(i))))
  expect(text).toContain(expected)
  expect(text.length).toBeLessThan(500)
})

test.each([
  ['log lines with a measurement', createLines(200, (i) => `2026-03-02T10:00:00Z INFO p99 latency ${100 + i} ms`)],
  ['log lines that name records', createLines(300, (i) => `2026-03-02T10:00:00Z INFO deleted user ${i}`)],
  ['check marks outside a test run', createLines(300, (i) => `✓ migrated table_${i} (3ms)`)],
  ['numbered steps that name paths', createLines(300, (i) => `[${i}/300] Copying src/file-${i}.ts`)],
  [
    'rows of a log table',
    `at        level\n--------  -----\n${createLines(50, (i) => `10:00:${10 + i}  INFO  login`)}`,
  ],
  ['rows with CR line endings', createLines(300, (i) => `region-${i},${i % 100}%`).replaceAll('\n', '\r')],
  ['objects with duplicate keys', `[${createLines(9, (i) => `${i ? ',' : ''}{"a": 1, "a": ${i}}`)}]`],
])('leaves %s verbatim', (_, text) => expect(crushToText(text)).toBe(text))

test('formats a JSON array as a table and preserves the source text of values', () => {
  const rows = [
    '{"id": 9007199254740993, "note": "a,\\"b\\"\\n"}',
    '{"id": 1.50, "note": null}',
    '{"id": 1E3}',
    '{"note": "", "id": -0}',
    '{"id": "7", "note": {"tags": [1, "], ["]}}',
  ]
  expect(crushToText(`{"total": 5, "rows": [${rows.join(',\n')}], "next": "abc"}`).split('\n')).toEqual([
    '{"total":5,"rows":[table of 5 objects, empty cell = no such key; keys: "id","note"',
    '9007199254740993,"a,\\"b\\"\\n"',
    '1.50,null',
    '1E3,',
    '-0,""',
    '"7",{"tags":[1,"], ["]}',
    '],"next":"abc"}',
  ])
})

test('shows a block once when several failures repeat it', () => {
  const listing = createLines(8, (i) => `    total += parse_price(rows[${i}])`)
  const lines = crushToText(createLines(2, (i) => `___ case ${i} ___\n${listing}\nE   case ${i} differs`)).split('\n')
  expect(lines.slice(10)).toEqual([
    '___ case 1 ___',
    '[… lines 12-19: same as lines 2-9, from "total += parse_price(rows[0])"]',
    'E   case 1 differs',
  ])
})

async function crushAsFile(content) {
  using testEnv = await createTestEnvironment()
  writeFileSync(testEnv.resolvePath('output'), content)
  return (await crushFile(testEnv.resolvePath('output'), 30_000, new AbortController().signal)).text
}

test('numbers the gaps in a large file, and finds one error in a flood of another', async () => {
  const createLine = (i) => (i === 60_000 ? 'fatal: disk full' : `${i % 10 ? 'stored' : 'failed:'} récord ${i}`)
  const text = await crushAsFile(createLines(100_000, createLine))
  expect(text).toContain('fatal: disk full')
  let nextIndex = 0
  let errorCount = 0
  for (const line of text.split('\n')) {
    const [, first, last = first, errors = 0] =
      /^\[… lines? (\d+)(?:-(\d+))?: omitted(?:, about (\d+))?/.exec(line) ?? []
    expect(first ? first - 1 : line).toBe(first ? nextIndex : createLine(nextIndex))
    errorCount += Number(errors) + Number(line.startsWith('fa'))
    nextIndex = first ? Number(last) : nextIndex + 1
  }
  expect([nextIndex, Math.round(errorCount / 100)]).toEqual([100_000, 100])
})

test.each([20_000, 400_000])('keeps both ends and the error of one line of %i items', async (itemCount) => {
  const half = 'item,'.repeat(itemCount / 2)
  const text = await crushAsFile(`START,${half} error: NEEDLE ${half}END`)
  expect(text).toMatch(/^START[^]*omitted[^]*NEEDLE[^]*omitted[^]*END$/)
  expect(text.length).toBeLessThan(30_000)
})

test.each([
  'cat build.log',
  "sed -n '1,400p' src/a.ts",
  'git diff HEAD~1',
  'git -C app --no-pager show abc',
  'git log --oneline | cat',
  'cd src && rg -n "a|b" . 2>/dev/null',
  'ls -la',
  'LC_ALL=C sudo /bin/grep -r x .',
  'make 2>&1 | tail -n 500',
  'for f in *.ts; do cat "$f"; done',
  'find . -name "*.ts" | xargs -n 1 head',
  'docker exec box cat /app/main.py',
  'bash -lc "head -900 a.ts"',
  'gh pr diff 12',
  'sqlite3 -column app.db "select at, level, message from events"',
  'make -n all',
  'npm publish --dry-run',
  'echo $((1<<2))\ncat a.ts',
])('%s is a viewing command', (command) => expect(isViewingCommand(command)).toBe(true))

test.each([
  'npm test',
  'make 2>&1 | tee build.log',
  'cargo test | cat',
  "cat > a.test.js <<'END'\nls\nEND\nnode --test",
  "sed -i 's/a/b/' a.c && make",
  'pytest -k "cat or diff; ls"',
  'gcc $(find src -name "*.c")',
  'cat input.txt | ./solve',
  'cat input.txt |\n  ./solve',
])('%s is not a viewing command', (command) => expect(isViewingCommand(command)).toBe(false))

test('recognises a diff by its hunk header', () => {
  expect(['--- a\n+++ b\n@@ -1 +1 @@\n-a\n+b', '--- FAIL: TestTax'].map(isDiff)).toEqual([true, false])
})

test('recognises an MCP tool that returns a file by its name', () => {
  const names = ['mcp__hub__get_file_contents', 'mcp__hub__getDiff', 'mcp__files__list_runs']
  expect(names.map(isContentTool)).toEqual([true, true, false])
})
