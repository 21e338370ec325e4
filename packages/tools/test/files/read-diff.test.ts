import { createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createProbeArgs, PROBE_FILES } from './probe.ts'

const ORIGINAL = Array.from({ length: 300 }, (_, index) => `const value${index + 1} = 0\n`).join('')
const CHANGED = ORIGINAL.replace('const value100 = 0', 'first\nsecond')
const FULL_TEXT = /^1\tconst value1 = 0\n/

const createReadHook = (command) => ({
  '.claude/settings.json': { hooks: { PostToolUse: [{ matcher: 'Read', hooks: [{ type: 'command', command }] }] } },
})

/** Reads `file`, changes it, and calls `check` with a function that reads it again. */
async function runAfterChange(testEnv, check, { args = ['--permission-mode', 'acceptEdits'], range = {} } = {}) {
  testEnv.write({ file: ORIGINAL })
  await runScriptedTurn(testEnv, args, async ({ callTool }) => {
    const readFile = async () => (await callTool('Read', { file_path: 'file', ...range })).text
    await readFile()
    testEnv.write({ file: CHANGED })
    await check(readFile, callTool)
  })
}

test('a changed range is returned as a diff with current line numbers', async () => {
  using testEnv = await createTestEnvironment()
  const check = async (readFile) => {
    const [note, ...rows] = (await readFile()).split('\n')
    expect(note).toMatch(/^\[Changed.* lines 51-301 /)
    expect(rows.slice(0, 1)).toEqual(['@@ -97,7 +97,8 @@'])
    expect(rows.slice(3, 8)).toEqual([
      ' 99\tconst value99 = 0',
      '-\tconst value100 = 0',
      '+100\tfirst',
      '+101\tsecond',
      ' 102\tconst value101 = 0',
    ])
  }
  await runAfterChange(testEnv, check, { range: { offset: 51 } })
})

test.each([
  ['the same', CHANGED],
  ['reverted', ORIGINAL],
  ['changed again', `${CHANGED}more\n`],
])('repeating the Read after a diff returns the full text if the file is %s', async (_, text) => {
  using testEnv = await createTestEnvironment()
  await runAfterChange(testEnv, async (readFile) => {
    await readFile()
    testEnv.write({ file: text })
    expect(await readFile()).toMatch(FULL_TEXT)
  })
})

test('a diff allows an Edit, and the next diff is also against the full copy', async () => {
  using testEnv = await createTestEnvironment()
  await runAfterChange(testEnv, async (readFile, callTool) => {
    await readFile()
    await callTool('Edit', { file_path: 'file', old_string: 'const value200 = 0', new_string: 'third' })
    expect((await readFile()).match(/^\+.*/gm)).toEqual(['+100\tfirst', '+101\tsecond', '+201\tthird'])
  })
})

test('a large change returns the full text', async () => {
  using testEnv = await createTestEnvironment()
  await runAfterChange(testEnv, async (readFile) => {
    testEnv.write({ file: ORIGINAL.replaceAll('5 = 0', '5 = 1') })
    expect(await readFile()).toMatch(FULL_TEXT)
  })
})

test('a compaction discards the copy', async () => {
  using testEnv = await createTestEnvironment(PROBE_FILES)
  const check = async (readFile, callTool) => {
    await callTool('Read', { file_path: 'compact' })
    expect(await readFile()).toMatch(FULL_TEXT)
  }
  await runAfterChange(testEnv, check, { args: createProbeArgs(testEnv) })
})

test('a hook receives the full text when the model receives a diff', async () => {
  using testEnv = await createTestEnvironment(createReadHook('cat > hook.json'))
  await runAfterChange(testEnv, async (readFile) => expect(await readFile()).toMatch(/^\[Changed/))
  expect(JSON.parse(testEnv.read('hook.json')).tool_response.file.content).toBe(CHANGED.trimEnd())
})

test('a result that a hook replaced is not the base of a diff', async () => {
  const output = JSON.stringify({ hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: 'REDACTED' } })
  using testEnv = await createTestEnvironment(createReadHook(`grep -q second || echo '${output}'`))
  await runAfterChange(testEnv, async (readFile) => expect(await readFile()).toMatch(FULL_TEXT))
})
