import { once } from 'node:events'
import { globSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { json } from 'node:stream/consumers'
import { grant } from '@reins/permissions'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { splitIntoChunks } from '../src/indexer/chunks.ts'
import { DirectorySnapshot } from '../src/indexer/directory-snapshot.ts'
import { OutlineParser } from '../src/indexer/outline.ts'
import { scanFiles } from '../src/listing.ts'
import { PLUGIN, startConversation } from './setup.ts'

const outlineParser = new OutlineParser()

test.each([
  ['a.js', '/* 🎉 */ const outer = () => inner()'],
  ['a.ts', 'class A { outer(): void { this.inner() } }'],
  ['a.tsx', 'export const outer = () => <inner />'],
  ['a.py', 'def outer():\n  x.inner()'],
  ['a.go', 'package a\nfunc (a A) outer() { inner() }'],
  ['a.rs', 'fn outer() { a::inner(); }'],
  ['a.java', 'class A { void outer() { inner(); } }'],
  ['a.cpp', 'int A::outer() { return inner(); }'],
  ['a.cs', 'class A { void outer() { x.inner(); } }'],
  ['a.rb', 'def outer\n  inner(1)\nend'],
  ['a.php', '<?php function outer() { inner(); }'],
  ['a.sh', 'outer() { inner; }'],
])('%s: extracts a definition and its calls', async (path, text) => {
  const { references } = await outlineParser.parseOutline(path, text)
  expect(references.filter(({ isCall }) => isCall).map(({ owner, name }) => [owner?.name, name])).toEqual([
    ['outer', 'inner'],
  ])
})

test('a chunk starts at the comment above a definition', async () => {
  const text = `import a from 'a'\n\n\n\n\n\n// Why.\nfunction one() {\n${'a()\n'.repeat(100)}}`
  const chunks = splitIntoChunks(text.split('\n'), (await outlineParser.parseOutline('a.js', text)).definitions)
  expect(chunks.map(({ first, last }) => `${first}-${last}`)).toEqual(['1-6', '7-86', '87-109'])
})

test('chunks many definitions on one line after a long blank line in linear time', () => {
  const definitions = Array.from({ length: 300_000 }, () => ({ first: 2, line: 2 }))
  expect(splitIntoChunks([' '.repeat(1e6), 'x'], definitions)[0].definitions).toHaveLength(300_000)
})

const PROJECT = {
  'src/retry.ts':
    '/** Waits longer after each failure. */\nexport function exponentialBackoff(attempt: number) {\n  return 2 ** attempt\n}\n',
  'src/http.ts': `import { exponentialBackoff } from './retry'\nexport class Http {\n  send() {\n    return exponentialBackoff(1)\n  }\n}\n`,
  'src/app.ts': `import { Http } from './http'\nexport function main() {\n  new Http().send()\n}\n`,
  'src/mail.ts': 'export class Mail {\n  send() {}\n  flush() {\n    this.send()\n  }\n}\n',
  'vault/keys.ts': 'export function hunter2Backoff() {\n  return exponentialBackoff(2)\n}\n',
  'built/retry.js': 'function exponentialBackoff() {}\n',
  '.gitignore': 'built\n',
}
const DENY = { permissions: { deny: ['Read(vault/**)'] } }

test('search and graph track file changes and omit denied, ignored and symlinked files', async () => {
  const { testEnv, runTool } = await startConversation(PROJECT, { settings: DENY, servers: false })
  testEnv.runShell('ln -s ../vault/keys.ts src/link.ts')
  const results = await runTool('semantic_search', { query: 'back off exponentially after failures' })
  expect(results).toMatch(/^src\/retry.ts:1-4 exponentialBackoff\n1\t\/\*\* Waits longer/)
  const queryGraph = (action, rest) => runTool('repo_graph', { action, ...rest })
  const everything = (await runTool('semantic_search', { query: 'hunter2 backoff' })) + (await queryGraph('map'))
  expect(everything).not.toMatch(/hunter2|vault|built|link/)
  expect(await queryGraph('callers', { symbol: 'exponentialBackoff' })).toBe('src/http.ts\n4\tsend()')
  expect(await queryGraph('callers', { symbol: 'Http.send' })).toBe('src/app.ts\n3\texport function main()')
  expect(await queryGraph('callees', { symbol: 'main' })).toBe('src/http.ts\n2\texport class Http\n3\tsend()')
  expect(await queryGraph('affected', { path: 'src/retry.ts' })).toBe(
    'src/http.ts\n1\t(top level)\n4\tsend()\nsrc/app.ts\n3\texport function main() (indirect)',
  )
  const small = await queryGraph('map', { tokens: 50 })
  expect(small).toMatch(/^src\/retry.ts\n2\texport function exponentialBackoff[^]*There is more/)
  expect(small.length).toBeLessThanOrEqual(150)

  await runTool('Edit', { file_path: 'src/mail.ts', old_string: 'flush', new_string: 'drainOutbox' })
  expect(await runTool('semantic_search', { query: 'outbox' })).toContain('src/mail.ts')
  await runTool('Bash', { command: 'mkdir lib && mv src/mail.ts lib' })
  expect(await runTool('semantic_search', { query: 'outbox' })).toMatch(/^lib\/mail.ts/)
  expect(await runTool('semantic_search', { query: 'outbox', path: 'src' })).toMatch(/^No matches/)
  expect(await runTool('semantic_search', { query: '"* OR (' })).toMatch(/^No matches/)
  expect(await runTool('semantic_search', { query: 'x', path: 'vault/keys.ts' })).toMatch(/^ERROR Denied/)
})

test('embeds passages once, finds what keywords miss, and never embeds a denied file', async () => {
  const sent = []
  const embedder = createServer(async (request, response) => {
    const { input } = await json(request)
    sent.push(...input)
    const data = input.map((text, index) => ({ index, embedding: /Mail|postman/.test(text) ? [1, 0] : [0, 1] }))
    response.writeHead(input.includes('backoff') ? 500 : 200).end(JSON.stringify({ data }))
  }).listen(0, '127.0.0.1')
  onTestFinished(() => void embedder.close())
  await once(embedder, 'listening')
  const providers = { local: { api: 'openai', baseUrl: `http://127.0.0.1:${embedder.address().port}/v1` } }
  const { runTool } = await startConversation(PROJECT, {
    settings: { ...DENY, providers, routes: { embedding: 'local/embed' } },
  })
  expect(await runTool('semantic_search', { query: 'postman' })).toMatch(/^src\/mail.ts/)
  expect(sent.join()).not.toContain('hunter2')
  sent.length = 0
  await runTool('semantic_search', { query: 'postman' })
  expect(sent).toEqual(['postman'])
  expect(await runTool('semantic_search', { query: 'backoff' })).toMatch(/^src\/retry.ts[^]*by keywords only/)
})

test('search detects external file changes immediately', async () => {
  const { testEnv, runTool, conversation } = await startConversation(PROJECT, { servers: false })
  const searchPaths = async (query) => (await runTool('semantic_search', { query })).match(/^\S+(?=:\d)/gm) ?? []
  for (const [change, query, paths] of [
    ['mkdir -p deep/er', 'zebra', []],
    ['echo zebra > deep/er/a.md', 'zebra', ['deep/er/a.md']],
    ['echo llama > deep/er/a.md', 'llama', ['deep/er/a.md']],
    ['mv deep far', 'llama', ['far/er/a.md']],
    ['echo far >> .gitignore', 'llama', []],
    ['echo built > .gitignore', 'llama', ['far/er/a.md']],
    ['rm -r far; echo okapi > late.md', 'llama okapi', ['late.md']],
  ]) {
    testEnv.runShell(change)
    expect(await searchPaths(query), change).toEqual(paths)
  }
  grant(conversation, ['Read(late.md)'], 'a test', 'deny')
  expect(await searchPaths('okapi')).toEqual([])
  grant(conversation, ['Read'], 'a test', 'deny')
  expect(await runTool('semantic_search', { query: 'retry' })).not.toContain('Backoff')
})

test('a directory snapshot is current until an entry or an ignore file changes', async () => {
  using testEnv = await createTestEnvironment(PROJECT)
  const scope = { directory: testEnv.project, project: { env: testEnv.env } }
  const scan = await scanFiles(scope, ['.ts'], new AbortController().signal)
  expect([scan.ignored.toSorted(), scan.ignoreFiles]).toEqual([['.git', 'built'], ['./.gitignore']])
  const snapshot = new DirectorySnapshot(testEnv.project, { ...scan, startedAt: Infinity })
  testEnv.runShell('touch built/new.ts .git/new; cp src/app.ts src/draft; mv src/draft src/app.ts')
  expect(snapshot.isCurrent()).toBe(true)
  expect(new DirectorySnapshot(testEnv.project, scan).isCurrent()).toBe(false)
  testEnv.runShell('touch src/new.ts')
  expect(snapshot.isCurrent()).toBe(false)
})

test('rebuilds a corrupt index and deletes the index of a removed directory', async () => {
  using testEnv = await createTestEnvironment(PROJECT)
  const runSearch = async () => {
    const { last, stderr } = await testEnv.runPrompt([mockToolCall('semantic_search', { query: 'retry' })], {
      args: ['--plugin-dir', PLUGIN],
    })
    expect([last.lastResult.text.slice(0, 12), stderr]).toEqual(['src/retry.ts', ''])
  }
  await runSearch()
  const [file] = globSync(testEnv.resolvePath('~/.reins/**/*.sqlite'))
  const other = join(dirname(file), 'other.sqlite')
  testEnv.write({ [other]: '', [`${other}.folder`]: testEnv.resolvePath('gone') })
  const executeSql = (sql) => {
    using db = new DatabaseSync(file, { defensive: false })
    db.exec(sql)
  }
  for (const corruptIndex of [
    () => writeFileSync(file, 'damaged'.repeat(1000)),
    // These are detected only by a keyword search.
    () => executeSql(`UPDATE words_data SET block = x'ffffffffffffffff' WHERE id > 10`),
    () => executeSql('ALTER TABLE chunks DROP COLUMN title'),
  ]) {
    corruptIndex()
    await runSearch()
  }
  expect(testEnv.exists(other)).toBe(false)
})

test('the index stores no API key that a source file contains', async () => {
  const key = 'sk-indexed0a1b2c3d4e5f6g7h8i9j0klmnopqrstuvwxyz'
  const { testEnv, runTool } = await startConversation(
    { 'client.py': `def connect(key="${key}"):\n  pass\n` },
    { servers: false },
  )
  expect(await runTool('repo_graph', { action: 'map' })).toContain('def connect(key="…")')
  expect(testEnv.runShell('grep -rl indexed0a1b ~/.reins || true')).toBe('')
})

test('resolves a method declared outside its type', async () => {
  const go =
    'package a\nfunc (s *Store) Save() { write() }\nfunc (c Cache) Save() { evict() }\nfunc write() {}\nfunc evict() {}\n'
  const { runTool } = await startConversation({
    'a.go': go,
    'a.rs': 'impl Disk {\n  fn sync() { flush() }\n}\nfn flush() {}\n',
  })
  expect(await runTool('repo_graph', { action: 'callees', symbol: 'Store.Save' })).toBe('a.go\n4\tfunc write() {}')
  expect(await runTool('repo_graph', { action: 'callees', symbol: 'Disk::sync' })).toBe('a.rs\n4\tfn flush() {}')
})

test('reports progress during a large initial index', async () => {
  const { runTool, conversation } = await startConversation(
    Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`${n}.md`, 'x'])),
  )
  const progress = []
  conversation.on((event) => event.type === 'tool-output' && progress.push(event.text))
  await runTool('repo_graph', { action: 'map' })
  expect(progress[0]).toBe('Indexing: 0 of 121 files\n')
})

test('ranks tests after source code unless the query mentions tests', async () => {
  const { runTool } = await startConversation({
    ...PROJECT,
    'retry.test.ts': 'function testRetryWaitsLongerAfterFailure() {}\n',
  })
  expect(await runTool('semantic_search', { query: 'retry waits longer' })).toMatch(/^src\/retry.ts/)
  expect(await runTool('semantic_search', { query: 'test that retry waits longer' })).toMatch(/^retry.test.ts/)
})
