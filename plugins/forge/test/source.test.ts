import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { checkSource, normalizeSource } from '../src/forging/source.ts'
import { createPluginSource } from './support.ts'

test.each([
  [createPluginSource("import('node:child_process')"), 'Line 6: import() is not allowed'],
  [createPluginSource("require('node:net')"), 'require is not allowed'],
  [createPluginSource("const run = eval; run('1')"), 'eval is not allowed'],
  [createPluginSource(String.raw`\u0065val('1')`), 'eval is not allowed'],
  [createPluginSource("new Function('return 1')"), 'Function is not allowed'],
  [createPluginSource('return { process }'), 'process is not allowed'],
  [createPluginSource('globalThis.x = 1'), 'globalThis is not allowed'],
  [createPluginSource("apply['constructor']('1')"), '.constructor is not allowed'],
  [createPluginSource('const { constructor: make } = apply'), '.constructor is not allowed'],
  [createPluginSource('import.meta.url'), 'import.meta is not allowed'],
  [createPluginSource('', "import { exec } from 'node:child_process'"), '"node:child_process" is not one of'],
  [createPluginSource('', "import { a } from './other.mjs'"), '"./other.mjs" is not one of'],
  [createPluginSource('', "import * as fs from 'node:fs'"), 'by its name'],
  [createPluginSource('', "import { default as fs } from 'node:fs'"), 'by its name'],
  [createPluginSource('', "import { mountCode } from '@reins/core'"), 'mountCode is not one of'],
  [createPluginSource('', "export * from 'node:vm'"), 'Do not export from another module'],
  [createPluginSource('', 'export default 1'), 'Do not export a default'],
  [createPluginSource('', 'const timer = setInterval(apply, 1)'), 'inside apply'],
  [createPluginSource('', 'const value = await 1'), 'inside apply'],
  [createPluginSource('', 'apply()'), 'inside apply'],
  [createPluginSource('// \u202E'), 'Line 6: It contains an invisible character'],
  [createPluginSource('// a\rb()'), 'invisible character'],
  [createPluginSource('const count: number = 1'), 'not a plain JavaScript module'],
  [createPluginSource(`// ${'é'.repeat(16 * 1024)}`), 'the limit is 32768'],
  [createPluginSource(`a${'.b'.repeat(16_000)}`), 'too deeply nested'],
  ['module.exports = {}', 'It must export name.\nLine 1: It must export inject.\nLine 1: It must export apply.'],
])('rejects source %#', (source, reason) => {
  expect(() => checkSource(source)).toThrow(matchErrorCode('bad-source', reason))
})

test('allows forbidden words in strings, comments and property names, and lists the APIs used', () => {
  const body = "// require('x')\n  ctx.process = { eval: 'import()' }\n  return fetch(read('url'))"
  const saved = `\uFEFF${createPluginSource(body, "import { readFileSync as read } from 'node:fs'")}`.replaceAll(
    '\n',
    '\r\n',
  )
  expect(checkSource(normalizeSource(saved)).uses).toEqual([
    'defineTool, registerTools from @reins/core',
    'readFileSync from node:fs',
    'fetch',
  ])
})
