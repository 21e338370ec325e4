import { statSync } from 'node:fs'
import pyright from 'pyright/package.json' with { type: 'json' }
import tsServer from 'typescript-language-server/package.json' with { type: 'json' }
import { expect, test } from 'vitest'
import { BUILT_IN_SERVERS } from '../src/lsp/catalog.ts'
import { startConversation } from './setup.ts'

const numbers = [1, 2, 3, 4, 5, 6, 7, 8, 9]

/** Every other file has CRLF, and one a byte order mark. */
const encodeVariant = (index, text) =>
  (index === 3 ? '\uFEFF' : '') + (index % 2 ? text.replaceAll('\n', '\r\n') : text)

const createTypeScriptFiles = (name) => ({
  'lib.ts': `/* 🎉🎉 */ export function ${name}(who: string): string {\r\n  return who\r\n}\r\n`,
  ...Object.fromEntries(
    numbers.map((n) => [
      `use${n}.ts`,
      encodeVariant(n, `import { ${name} } from './lib'\nexport const a${n} = '👋🏽é' + ${name}('greet')\n`),
    ]),
  ),
})

const createPythonFiles = (name) => ({
  'lib.py': `FACE = '🎉'\r\ndef ${name}(who: str) -> str:\r\n    return who\r\n`,
  ...Object.fromEntries(
    numbers.map((n) => [`use${n}.py`, encodeVariant(n, `from lib import ${name}\nvalue = '👋🏽é' + ${name}('greet')\n`)]),
  ),
})

const readFiles = (testEnv, files) => Object.fromEntries(Object.keys(files).map((name) => [name, testEnv.read(name)]))

test('typescript-language-server: a rename, navigation, new errors and denied files', async () => {
  const { testEnv, runTool, user, conversation } = await startConversation(
    {
      ...createTypeScriptFiles('greet'),
      'tsconfig.json': {
        compilerOptions: { strict: true, lib: ['es5'], types: [], resolveJsonModule: true, module: 'preserve' },
      },
      '.gitignore': 'secret.*\n',
      'secret.ts': `export const key = 'hunter2' as const\n`,
      'secret.json': '{ "hunter2": 1 }',
      'app.ts': `import { key } from './secret'\nimport keys from './secret.json'\nconst copy = { key, keys }\nconst old: number = 'x'\n`,
      'shapes.ts':
        'interface Shape {\n  area(): number\n}\nexport class Square implements Shape {\n  area() { const side = 1; return side }\n}\n',
    },
    { settings: { permissions: { deny: ['Read(secret.*)'] } } },
  )
  testEnv.runShell('chmod 755 use2.ts')
  const announced = []
  conversation.ctx.on('reins/file-changing', (_, path) => void announced.push(path))
  const renamed = await runTool('semantic_refactor', {
    filePath: 'use1.ts',
    line: 2,
    symbol: 'greet',
    newName: 'welcome',
  })
  expect(renamed).toContain('Renamed greet to welcome: 19 occurrences in 10 files')
  expect(renamed).not.toContain('New errors')
  expect(readFiles(testEnv, createTypeScriptFiles('welcome'))).toEqual(createTypeScriptFiles('welcome'))
  expect(statSync(testEnv.resolvePath('use2.ts')).mode & 0o777).toBe(0o755)
  expect(announced).toHaveLength(10)
  expect(user.requests).toHaveLength(1)
  expect(user.requests[0].preview.text).toContain(`+import { welcome } from './lib'`)

  const runLsp = (operation, filePath, line, symbol) => runTool('LSP', { operation, filePath, line, symbol })
  expect(await runLsp('goToDefinition', 'use1.ts', 2, 'welcome')).toMatch(/^lib.ts\n1:28\t.*function welcome/)
  expect((await runLsp('findReferences', 'lib.ts', 1, 'welcome')).match(/^\d+:\d+/gm)).toHaveLength(19)
  expect(await runLsp('hover', 'use1.ts', 2, 'welcome')).toContain('(who: string): string')
  expect(await runLsp('goToImplementation', 'shapes.ts', 1, 'Shape')).toContain('class Square')
  expect(await runLsp('incomingCalls', 'lib.ts', 1, 'welcome')).toContain('use9.ts')
  expect(await runLsp('documentSymbol', 'shapes.ts')).toBe(
    '1:11\tinterface Shape\n2:3\t  method area\n4:14\tclass Square\n5:3\t  method area',
  )
  expect(await runTool('LSP', { operation: 'workspaceSymbol', filePath: 'lib.ts', query: 'Square' })).toContain(
    'class Square',
  )
  expect(await runLsp('hover', 'lib.ts', 2, 'absent')).toBe('ERROR Line 2 has no "absent". It reads: return who')

  expect(await runLsp('hover', 'secret.ts', 1, 'key')).toMatch(/^ERROR Denied/)
  expect(await runLsp('hover', 'app.ts', 3, 'copy')).toMatch(/const copy(?![^]*hunter2)/)
  expect(await runTool('LSP', { operation: 'workspaceSymbol', filePath: 'lib.ts', query: 'key' })).not.toContain(
    'secret',
  )
  const edited = await runTool('Edit', {
    file_path: 'app.ts',
    old_string: 'const old',
    new_string: 'const n: number = copy\nconst old',
  })
  expect(edited).toMatch(/^Edited app.ts.\nNew errors:\napp.ts:4:7 Type .* is not assignable to type 'number'.$/)
  expect(edited).not.toContain('hunter2')

  await runLsp('hover', 'use1.ts', 2, 'welcome')
  const broken = await runTool('Edit', {
    file_path: 'lib.ts',
    old_string: 'who: string',
    new_string: 'who: string, n: 1',
  })
  expect(broken).toContain('use1.ts:2:29 Expected 2 arguments, but got 1.')
})

test('pyright: a rename, and new errors', async () => {
  const { testEnv, runTool } = await startConversation(createPythonFiles('greet'))
  const renamed = await runTool('semantic_refactor', {
    filePath: 'use1.py',
    line: 2,
    character: 20,
    newName: 'welcome',
  })
  expect(renamed).toContain('19 occurrences in 10 files')
  expect(readFiles(testEnv, createPythonFiles('welcome'))).toEqual(createPythonFiles('welcome'))

  testEnv.write({ 'late.py': 'def extra() -> None: ...\n' })
  const written = await runTool('Write', { file_path: 'new.py', content: 'from late import extra\nextra(1)\n' })
  expect(written).toMatch(/New errors:\nnew.py:2:7 Expected 0 positional arguments$/)
})

test('tests the same server versions that users fetch', () => {
  const pinned = BUILT_IN_SERVERS.flatMap(({ packages = [] }) => packages)
  for (const { name, version } of [pyright, tsServer]) expect(pinned).toContain(`${name}@${version}`)
})
