import { existsSync } from 'node:fs'
import { createTestEnvironment } from '@reins/testkit'
import { beforeAll, expect, test } from 'vitest'
import { writeMarketplace } from './support.ts'

const APPLY = 'export function apply() {}\n'
const INJECT = "export const inject = ['tools']\n"
const IMPORT_PACKAGE = `import 'left/pad'\n${APPLY}`
const MANIFEST = { dependencies: { left: '1' } }

/** Each case has a description, the plugin's files, and the expected error. The patch names the first file. */
const INVALID_CASES = [
  ['a JavaScript syntax error', { 'a.mjs': `${APPLY}let x = ;` }, 'a.mjs:2: Unexpected token'],
  ['a TypeScript syntax error', { 'a.ts': `${APPLY}\nlet x: = 1` }, 'a.ts:3: '],
  ['an enum', { 'a.ts': `${APPLY}enum A {}` }, 'a.ts:2: TypeScript enum is not supported'],
  ['a missing module', { 'a.ts': undefined }, 'cordis.patch.yml: It names the module ./a.ts, which is not a file'],
  ['a missing apply', { 'a.mjs': INJECT }, 'a.mjs: It does not export `apply`'],
  ['an empty module', { 'a.js': '' }, 'a.js: It does not export `apply`'],
  ['a default export without inject', { 'a.mjs': `${INJECT}export default () => {}` }, 'a.mjs:2: The default export'],
  [
    'an unknown import',
    { 'a.mjs': `${APPLY}import { x } from '@reins/core'` },
    'a.mjs:2: @reins/core exports no value named "x"',
  ],
  ['a type imported as a value', { 'a.ts': `import { Context } from '@reins/core'\n${APPLY}` }, 'use `import type`'],
  [
    'an internal package',
    { 'a.mjs': `import '@reins/base'\n${APPLY}` },
    'a.mjs:1: It imports @reins/base, which is internal',
  ],
  ['an undeclared package', { 'a.mjs': IMPORT_PACKAGE }, 'a.mjs:1: It imports left/pad, which is not installed'],
  [
    'a dependency without a lock file',
    { 'a.mjs': IMPORT_PACKAGE, 'package.json': MANIFEST },
    'commit package.json and package-lock.json',
  ],
  ['an error in an imported file', { 'a.ts': `import './b.ts'\n${APPLY}`, 'b.ts': '\nenum B {}' }, 'b.ts:2: '],
  [
    'a wrong extension',
    { 'a.ts': `import './b.js'\n${APPLY}`, 'b.ts': '' },
    'a.ts:1: It imports b.js, which is not a file',
  ],
  ['an export in CommonJS', { 'a.js': APPLY, 'package.json': { type: 'commonjs' } }, "a.js:1: 'import' and 'export'"],
]

const VALID_CASES = [
  ['CommonJS', { 'a.js': 'exports.apply = () => {}\nreturn' }],
  ['a default export with inject', { 'a.mjs': `${INJECT}export default { inject, apply() {} }` }],
  ['circular re-exports', { 'a.ts': "export * from './b.ts'", 'b.ts': `export * from './a.ts'\n${APPLY}` }],
  ['a type import', { 'a.ts': `\uFEFFimport { type Context, stateFor } from '@reins/core'\r\n${APPLY}` }],
  ['a locked dependency', { 'a.mjs': IMPORT_PACKAGE, 'package.json': MANIFEST, 'package-lock.json': {} }],
  ['a vendored package', { 'a.mjs': IMPORT_PACKAGE, 'node_modules/left/pad.js': '' }],
  [
    'provided modules',
    { 'a.ts': `import 'fs'\nimport '@deepseek-ai/cordis'\nimport type { A } from 'types'\n${APPLY}` },
  ],
  ['a JSON import', { 'a.mjs': `import b from './b.json' with { type: 'json' }\n${APPLY}`, 'b.json': {} }],
  ['a top-level side effect', { 'a.mjs': `import fs from 'node:fs'\nfs.writeFileSync('executed', '')\n${APPLY}` }],
]

const toDirectoryName = (description) => description.replaceAll(' ', '-')

let result

// One marketplace contains every case, so that the program runs once.
beforeAll(async () => {
  using testEnv = await createTestEnvironment()
  const plugins = [...INVALID_CASES, ...VALID_CASES].map(([description, files]) => [
    toDirectoryName(description),
    {
      'cordis.patch.yml': `- insert: [{ name: ./${Object.keys(files)[0]} }]`,
      ...Object.fromEntries(Object.entries(files).filter(([, text]) => text !== undefined)),
    },
  ])
  const run = await testEnv.run(['plugin', 'validate', writeMarketplace(testEnv, Object.fromEntries(plugins))])
  result = { ...run, wasExecuted: existsSync(testEnv.resolvePath('executed')) }
})

const listErrors = (description) =>
  result.stdout.split('\n').filter((line) => line.includes(`/${toDirectoryName(description)}/`))

test.each(INVALID_CASES)('validate reports %s', (description, _files, expected) => {
  expect(listErrors(description)).toEqual([expect.stringContaining(expected)])
})

test.each(VALID_CASES)('validate accepts %s', (description) => {
  expect(listErrors(description)).toEqual([])
})

test('validate exits with code 1, and runs no code', () => {
  expect(result).toMatchObject({ code: 1, stderr: '', wasExecuted: false })
})
