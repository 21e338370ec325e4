import { createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import { findOmission } from '../../src/files/change/omission.ts'

const CODE = 'first()\nsecond()\nthird()\nfourth()\nfifth()\nlast()\n'

test.each([
  '// ... rest of the file unchanged ...',
  '# ... existing code ...',
  '/* Rest of the implementation remains the same */',
  '{/* ...other props */}',
  '<!-- existing content -->',
  '-- (remaining statements unchanged)',
  '; other settings stay as before',
  '% rest of the document',
  '(* omitted for brevity *)',
  '"""Existing methods go here"""',
  'REM rest unchanged',
  'pass  # same as before',
  'function f() { /* unchanged */ }',
  '// Keep existing code',
  '// No changes below',
  '// compute1 through compute39 remain unchanged',
  '// TODO: rest of the code',
  '[Rest of the file unchanged]',
  '... (remaining sections omitted)',
  '"...": "rest unchanged",',
  '// 其余代码保持不变',
  '// The remaining functions are identical to the original',
  '# [unchanged lines 10-85]',
  '/* previous content retained */',
  '// Insert the original function body here',
  '// Der Rest des Codes bleibt gleich',
  '// ... остальной код ...',
  '// ...',
  '…',
])('detects %j in place of code', (comment) => {
  expect(findOmission(CODE, `first()\n${comment}\nlast()\n`)).toEqual({ comment, lostCount: 4 })
})

test.each([
  '// The input is returned unchanged if it is empty.',
  '// Remove existing entries',
  '// Skip the rest of the line',
  '// Loading entries...',
  '// The version should remain unchanged',
  '// Keep existing rows first\nsortRows()',
  '// Only the name is updated, and\n// the rest is unchanged',
  '// Example:\n//   ...',
  '...rest,',
  'log("// ... existing code ...")',
  '## Other settings',
])('accepts %j in place of code', (text) => {
  expect(findOmission(CODE, `first()\n${text}\nlast()\n`)).toBeUndefined()
})

test('accepts an omission comment that replaces no code, or that was already there', () => {
  const comment = '// ... existing code ...\n'
  expect(findOmission(CODE, comment + CODE.replace('third()\nfourth()\n', ''))).toBeUndefined()
  expect(findOmission(comment + CODE, comment)).toBeUndefined()
})

test('every editing tool rejects an omission comment', async () => {
  const notebook = { cells: [{ id: 'c', cell_type: 'code', source: CODE }] }
  using testEnv = await createTestEnvironment({ 'a.py': CODE, 'a.ipynb': JSON.stringify(notebook) })
  const comment = '# rest unchanged\n'
  const hunk = `${CODE.replace(/^(?=.)/gm, '-')}+${comment}`
  await runScriptedTurn(testEnv, ['--permission-mode', 'acceptEdits'], async ({ callTool }) => {
    for (const file_path of ['a.py', 'a.ipynb']) await callTool('Read', { file_path })
    for (const [tool, input] of Object.entries({
      Write: { file_path: 'a.py', content: comment },
      Edit: { file_path: 'a.py', old_string: CODE, new_string: comment },
      NotebookEdit: { notebook_path: 'a.ipynb', cell_id: 'c', new_source: comment },
      apply_patch: { input: `*** Begin Patch\n*** Update File: a.py\n${hunk}*** End Patch` },
    })) {
      expect((await callTool(tool, input)).text).toMatch(/placeholder for omitted code/)
    }
  })
  expect(testEnv.read('a.py')).toBe(CODE)
})
