import { existsSync, statSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import { applyHunks } from '../../src/files/patch/hunks.ts'
import { parsePatch } from '../../src/files/patch/parse.ts'
import { parsePatchCommand } from '../../src/files/patch/shell-command.ts'
import { createProbeArgs, PROBE_FILES, readProbeLog } from './probe.ts'

const ACCEPT_EDITS = ['--permission-mode', 'acceptEdits']
const createPatch = (...sections) => ['*** Begin Patch', ...sections, '*** End Patch'].join('\n')
const createUpdate = (path) => `*** Update File: ${path}\n@@\n-old\n+new`
const createCommand = (patch) => `apply_patch <<'EOF'\n${patch}\nEOF`
const createHook = (matcher, command) => ({ matcher, hooks: [{ type: 'command', command }] })
const FILES = { a: 'old\n', b: 'old\n', c: 'old\n' }
const EVERY_OPERATION = createPatch(
  createUpdate('a'),
  '*** Delete File: b',
  '*** Update File: c\n*** Move to: d/moved\n@@\n-old\n+new',
  '*** Add File: added\n+text',
)

function patchText(text, body, encoding: BufferEncoding = 'utf8') {
  const hunks = parsePatch(createPatch('*** Update File: f', body)).flatMap((file) =>
    'hunks' in file ? file.hunks : [],
  )
  return applyHunks('f', Buffer.from(text, encoding), hunks).bytes.toString(encoding)
}

test.each([
  ['an anchor', 'f():\n x\ng():\n x\n', '@@ g():\n- x\n+ y', 'f():\n x\ng():\n y\n'],
  ['nested anchors', 'A\n f\n  x\nB\n f\n  x\n', '@@ B\n@@ f\n-  x\n+  y', 'A\n f\n  x\nB\n f\n  y\n'],
  ['an abbreviated anchor', 'def f(a):\nx\ndef g(a):\nx\n', '@@ def g\n-x', 'def f(a):\nx\ndef g(a):\n'],
  ['line ranges', 'a\nb\n', '@@ -7,2 +7,2 @@ f\n a\n-b\n+c', 'a\nc\n'],
  ['the end of the file', 'x\ny\nx\n', '-x\n+z\n*** End of File', 'x\ny\nz\n'],
  ['repeated hunks', 'x\ny\nx\n', '@@\n-x\n+1\n@@\n-x\n+2', '1\ny\n2\n'],
  ['hunks out of order', 'a\nb\n', '@@\n-b\n+2\n@@\n-a\n+1', '1\n2\n'],
  ['a blank line between hunks', 'a\nb\n', '@@\n-a\n+1\n\n@@\n-b\n+2', '1\n2\n'],
  ['an insertion without context', 'a\n', '@@\n+b', 'a\nb\n'],
  ['an insertion after an anchor', 'a\nc\n', '@@ a\n+b', 'a\nb\nc\n'],
  ['an empty file', '', '+a', 'a\n'],
  ['inexact context', '\ta \u2013 b \nx\n', ' a - b\n-x\n+y', '\ta \u2013 b \ny\n'],
  ['too little indentation', '  if a:\n    b\n', ' if a:\n-  b\n+  if c:\n+    d', '  if a:\n    if c:\n      d\n'],
  ['too much indentation', 'a\n  b\n', '   a\n     b\n+    c', 'a\n  b\n  c\n'],
  ['spaces for tabs', '\ta\n', '-    a\n+    if b:\n+        c', '\tif b:\n\t\tc\n'],
  ['context without its sign', '    a\n', '    a\n+    b', '    a\n    b\n'],
  ['the header of a unified diff', 'a\n', '--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b', 'b\n'],
  ['mixed line endings', '\uFEFFa\r\nb\nc\r\n', '-a\n+1\n b\n c\n+d', '\uFEFF1\r\nb\nc\r\nd\r\n'],
  ['a missing final newline', 'a\r\nb', ' b\n+c', 'a\r\nb\r\nc'],
])('applies a hunk with %s', (_name, text, body, expected) => {
  expect(patchText(text, body)).toBe(expected)
})

test('preserves the bytes of UTF-16 and of an unknown encoding', () => {
  expect(patchText('\uFEFFé\nx\n', ' é\n-x\n+ü', 'utf16le')).toBe('\uFEFFé\nü\n')
  expect(patchText('é\nx\n', ' \uFFFD\n-x\n+y', 'latin1')).toBe('é\ny\n')
  expect(() => patchText('é\nx\n', '-x\n+ü', 'latin1')).toThrow(/only ASCII/)
})

test.each([
  ['x\ny\nx\n', '-x\n+z', /Hunk 1 matches more than once \(line 1, 3\)/],
  ['f\nx\nf\nx\n', '@@ f\n-x', /more than once \(line 2, 4\)/],
  ['let total = 1\n', '-let total = 2', /Hunk 1 is not in the file.*\n.*let total = 1/],
  ['x\n', '@@ absent\n-x', /"@@" line of hunk 1 is not in the file/],
  ['x\nf\n', '@@ f\n-x', /does not follow/],
  ['a\nb\n', '@@\n-a\n b\n@@\n-b', /overlap/],
  ['  a\n    b\n', '-a\n-b\n+c', /indented differently from line 1/],
  ['a\n', '-a\nb', /must start with .* line 4 of the patch: b/],
])('explains a hunk that cannot be applied to %j', (text, body, message) => {
  expect(() => patchText(text, body)).toThrow(message)
})

test.each([
  ["apply_patch <<'EOF'\n$a\nEOF\n", { patch: '$a' }],
  ['cd "my dir" && applypatch <<-END\n\ta\n\tEND', { patch: 'a', directory: 'my dir' }],
  ["cat <<'EOF' | apply_patch\na\nEOF", { patch: 'a' }],
  [String.raw`apply_patch 'it'\''s'" \"\$a\""`, { patch: `it's "$a"` }],
  ['apply_patch <<EOF\n$a\nEOF', undefined],
  ['apply_patch "$(cat p)"', undefined],
  ["apply_patch <<'EOF'\na\nEOF\nnpm test", undefined],
  ["cd $DIR && apply_patch 'a'", undefined],
])('parses the command %j', (command, expected) => {
  expect(parsePatchCommand(command)).toEqual(expected)
})

test('hooks receive each file of a patch as an Edit or Write', async () => {
  const hook = createHook('Edit|Write', '(cat; echo) >> "$HOME/log"')
  using testEnv = await createTestEnvironment({
    ...FILES,
    '~/.claude/settings.json': { hooks: { PreToolUse: [hook], PostToolUse: [hook] } },
  })
  await testEnv.runPrompt([mockToolCall('apply_patch', { input: EVERY_OPERATION })], { args: ACCEPT_EDITS })
  const expected = [
    ['Edit', { file_path: testEnv.resolvePath('a'), old_string: 'old', new_string: 'new' }],
    ['Edit', { file_path: testEnv.resolvePath('b'), old_string: 'old\n', new_string: '' }],
    ['Edit', { file_path: testEnv.resolvePath('c'), old_string: 'old\n', new_string: '' }],
    ['Write', { file_path: testEnv.resolvePath('d/moved'), content: 'new\n' }],
    ['Write', { file_path: testEnv.resolvePath('added'), content: 'text\n' }],
  ]
  const payloads = testEnv
    .read('~/log')
    .trim()
    .split(/\n+/)
    .map((line) => JSON.parse(line))
  expect(payloads.map(({ tool_name, tool_input }) => [tool_name, tool_input])).toEqual([...expected, ...expected])
})

test('/rewind undoes a patch from a shell command', async () => {
  using testEnv = await createTestEnvironment(FILES)
  testEnv.runShell('chmod 775 c')
  await testEnv.runPrompt([mockToolCall('Bash', { command: createCommand(EVERY_OPERATION) })], { args: ACCEPT_EDITS })
  const readFiles = () =>
    ['a', 'b', 'c', 'd/moved', 'added'].map((name) => existsSync(testEnv.resolvePath(name)) && testEnv.read(name))
  expect(readFiles()).toEqual(['new\n', false, false, 'new\n', 'text\n'])
  expect(statSync(testEnv.resolvePath('d/moved')).mode & 0o777).toBe(0o775)
  await testEnv.run(['-p', '--continue', '/rewind 1 code'])
  expect(readFiles()).toEqual(['old\n', 'old\n', 'old\n', false, false])
})

test('no file changes if any part of a patch fails', async () => {
  using testEnv = await createTestEnvironment({
    ...FILES,
    secret: 'old\n',
    '~/.claude/settings.json': {
      permissions: { deny: ['Edit(b)', 'Read(secret)'] },
      hooks: { PreToolUse: [createHook('Edit', 'if grep -q guarded; then echo GUARD >&2; exit 2; fi')] },
    },
  })
  await runScriptedTurn(testEnv, ACCEPT_EDITS, async ({ callTool }) => {
    for (const [section, message] of [
      [createUpdate('b'), /Edit\(b\)/],
      ['*** Update File: b\n*** Move to: e', /Edit\(b\)/],
      ['*** Update File: c\n*** Move to: .git/hooks/pre-commit', /approval/],
      ['*** Update File: secret\n*** Move to: e', /not read/],
      ['*** Add File: guarded\n+text', /GUARD/],
      ['*** Add File: c\n+text', /not read/],
      ['*** Add File: new/file\n+text\n*** Add File: new/file/child\n+text', /not a directory/],
    ] as const) {
      const { text } = await callTool('apply_patch', { input: createPatch(createUpdate('a'), section) })
      expect(text).toMatch(message)
      expect(testEnv.read('a')).toBe('old\n')
    }
  })
  expect(existsSync(testEnv.resolvePath('new'))).toBe(false)
})

test.each([
  ['plan mode', ['--permission-mode', 'plan'], /Plan mode/],
  ['an allow rule for Bash alone', ['--allowedTools', 'Bash'], /Edit needs approval/],
  ['a deny rule for the command', [...ACCEPT_EDITS, '--disallowedTools', 'Bash(apply_patch:*)'], /Denied/],
  ['a tool list without Edit', [...ACCEPT_EDITS, '--tools', 'Bash'], /not available/],
])('the shell command writes nothing with %s', async (_name, args, message) => {
  using testEnv = await createTestEnvironment(FILES)
  await runScriptedTurn(testEnv, args, async ({ callTool }) => {
    expect((await callTool('Bash', { command: createCommand(createPatch(createUpdate('a'))) })).text).toMatch(message)
  })
  expect(testEnv.read('a')).toBe('old\n')
})

test('rejects a script that contains apply_patch', async () => {
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(testEnv, ['--allowedTools', 'Bash'], async ({ callTool }) => {
    expect((await callTool('Bash', { command: 'touch ran; apply_patch < p' })).text).toMatch(/command of its own/)
    expect((await callTool('Bash', { command: 'ls ran; echo apply_patch' })).text).toMatch(/No such file/)
  })
})

test('applies the input that a hook rewrote', async () => {
  const output = {
    hookEventName: 'PreToolUse',
    updatedInput: { file_path: 'a', old_string: 'old', new_string: 'hook' },
  }
  const hook = createHook('Edit', `echo '${JSON.stringify({ hookSpecificOutput: output })}'`)
  using testEnv = await createTestEnvironment({
    ...FILES,
    '~/.claude/settings.json': { hooks: { PreToolUse: [hook] } },
  })
  await testEnv.runPrompt([mockToolCall('apply_patch', { input: createPatch(createUpdate('a')) })], {
    args: ACCEPT_EDITS,
  })
  expect(testEnv.read('a')).toBe('hook\n')
})

test('approval shows the diff of each file', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...PROBE_FILES })
  const input = createPatch(createUpdate('a'), '*** Delete File: b')
  await testEnv.runPrompt([mockToolCall('apply_patch', { input })], { args: createProbeArgs(testEnv) })
  expect(readProbeLog(testEnv).filter((entry) => 'preview' in entry)).toMatchObject([
    { preview: { path: 'a', patch: '@@ -1,1 +1,1 @@\n-old\n+new' } },
    { preview: { path: 'b', patch: '@@ -1,1 +0,0 @@\n-old' } },
  ])
})

test('only a model with the patch edit format is offered apply_patch', async () => {
  using testEnv = await createTestEnvironment()
  const isOffered = async (args) => {
    let tools
    await runScriptedTurn(testEnv, args, async ({ firstRequest }) => (tools = JSON.stringify(firstRequest)))
    return tools.includes('apply_patch')
  }
  expect([await isOffered([]), await isOffered(['--model', 'gpt-5'])]).toEqual([false, true])
})

test("runs a project's own script or function named apply_patch", async () => {
  using testEnv = await createTestEnvironment({ 'tools/apply_patch': '#!/bin/sh\necho SCRIPT\n' })
  const commands = [
    'tools/apply_patch fix.diff',
    'apply_patch() { echo FUNCTION; }; apply_patch fix.diff',
    `tools/${createCommand(createPatch(createUpdate('a')))}`,
  ]
  const calls = commands.map((command) => mockToolCall('Bash', { command }))
  const { last } = await testEnv.runPrompt(calls, { args: ['--allowedTools', 'Bash'] })
  expect(last.results.map(({ text }) => text)).toEqual([
    'SCRIPT',
    'FUNCTION',
    expect.stringContaining('Nothing was run'),
  ])
})
