import { readFileSync } from 'node:fs'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { describe, expect, test } from 'vitest'
import { editJsonFile } from '../src/files/json-edit.ts'

const SETTINGS = '{\r\n  // café\r\n  "permissions": { "deny": ["Read(clé.txt)"] }\r\n}\r\n'
const addModel = () => [[['model'], 'opus']]

describe.each([
  ['UTF-8 with a byte order mark', (text) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
])('%s', (_, encode) => {
  test('settings, instructions and definitions are read', async () => {
    using testEnv = await createTestEnvironment({
      '.claude/settings.json': encode(SETTINGS),
      'CLAUDE.md': encode('Règle: be brief.'),
      '.claude/skills/deploy/SKILL.md': encode('---\r\ndescription: Déploie the app\r\n---\r\nSteps'),
      'clé.txt': 'SECRET',
    })
    const { last } = await testEnv.runPrompt([mockToolCall('Read', { file_path: 'clé.txt' })])
    expect(last.lastResult.text).toMatch(/^Error: Denied/)
    expect(last.text).toContain('Règle: be brief.')
    expect(last.text).toContain('Déploie the app')
  })

  test('a JSON edit preserves the encoding', async () => {
    using testEnv = await createTestEnvironment({ 'encoded.json': encode(SETTINGS), 'plain.json': SETTINGS })
    for (const name of ['encoded.json', 'plain.json']) await editJsonFile(testEnv.resolvePath(name), addModel)
    expect(testEnv.read('plain.json')).toContain('"model": "opus"\r\n')
    expect(readFileSync(testEnv.resolvePath('encoded.json'))).toEqual(encode(testEnv.read('plain.json')))
  })
})

test('reports a non-UTF-8 settings file at startup', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': Buffer.from(SETTINGS, 'latin1') })
  const { stderr } = await testEnv.run(['-p', 'hello'])
  expect(stderr).toMatch(/settings\.json: It is not UTF-8/)
})

test('deny rules apply after a Shift-JIS character whose trail byte is a backslash', async () => {
  const settings = '{"env": {"TITLE": "\x95\x5C"},\n"permissions": {"deny": ["Read(secret.txt)"]}}'
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': Buffer.from(settings, 'latin1'),
    'secret.txt': 'SECRET',
  })
  const { last } = await testEnv.runPrompt([mockToolCall('Read', { file_path: 'secret.txt' })])
  expect(last.lastResult.text).toMatch(/^Error: Denied/)
})

test('a JSON edit rejects a non-UTF-8 file', async () => {
  using testEnv = await createTestEnvironment({ 'a.json': Buffer.from(SETTINGS, 'latin1') })
  await expect(editJsonFile(testEnv.resolvePath('a.json'), addModel)).rejects.toMatchObject({ code: 'not-utf8' })
  expect(readFileSync(testEnv.resolvePath('a.json'), 'latin1')).toBe(SETTINGS)
})
