import {
  findMarketplaceEntry,
  isContainedPath,
  isMarketplacePermitted,
  normalizeSourceUrl,
  parseManifest,
  parseMarketplace,
  parseOptionInput,
  parseOptions,
  parsePluginSource,
  parseRemoteMarketplace,
  stripUrlCredentials,
} from '@reins/compat/plugins'
import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'

test.each([
  ['./a', { kind: 'relative', path: './a' }],
  ['a', { kind: 'relative', path: './plugins/a' }],
  [
    { source: 'github', repo: 'a/b.js', ref: 'v1' },
    { url: 'https://github.com/a/b.js.git', ref: 'v1' },
  ],
  [
    { source: 'git-subdir', url: 'git@example.com:a/b.git', path: 'c' },
    { kind: 'git', path: 'c' },
  ],
  [
    { source: 'npm', package: '@a/b', version: '>=1 <2' },
    { kind: 'npm', package: '@a/b' },
  ],
])('parses the source %j', (raw, source) => expect(parsePluginSource(raw, './plugins')).toMatchObject(source))

test.each([
  '../a',
  '/etc',
  './a/../../b',
  undefined,
  { source: 'url', url: '-u' },
  { source: 'url', url: 'ssh://-oProxyCommand=x/a' },
  { source: 'url', url: 'ssh://git@-oProxyCommand=x/a' },
  { source: 'url', url: 'ext::sh' },
  { source: 'github', repo: 'a/b', ref: '--all' },
  { source: 'github', repo: 'a/b', sha: 'abc123' },
  { source: 'git-subdir', url: 'a/b', path: '../c' },
  { source: 'npm', package: '--global' },
  { source: 'npm', package: 'a', version: 'github:a/b' },
  { source: 'npm', package: 'a', version: '..' },
  { source: 'npm', package: 'a', version: 'b.tgz' },
  { source: 'command', command: 'x' },
])('rejects the source %j', (raw) => expect(parsePluginSource(raw, undefined).kind).toBe('rejected'))

test.each([
  ['a/b', { source: 'github', repo: 'a/b' }],
  ['a/b@v2', { source: 'github', repo: 'a/b', ref: 'v2' }],
  ['git@example.com:a/b.git#main', { source: 'git', url: 'git@example.com:a/b.git', ref: 'main' }],
  ['https://example.com/a/b', { source: 'git', url: 'https://example.com/a/b' }],
  ['https://example.com/m.json?k=1', { source: 'url', url: 'https://example.com/m.json?k=1' }],
  ['example.com/a/b', undefined],
])('parses the marketplace source %s', (input, source) => expect(parseRemoteMarketplace(input)).toEqual(source))

const github = { source: 'github', repo: 'acme/tools' } as const

test.each([
  [undefined, [], github, true],
  [[], [], github, false],
  [[github], [], { ...github, ref: 'dev' }, false],
  [[{ source: 'github', repo: 'acme/*' }], [], github, true],
  [[{ source: 'github', repo: 'acme/*' }], [], { source: 'github', repo: 'acme-evil/tools' }, false],
  [
    [{ source: 'hostPattern', hostPattern: '^git\\.acme\\.com$' }],
    [],
    { source: 'git', url: 'git@git.acme.com:a/b' },
    true,
  ],
  [[{ source: 'hostPattern', hostPattern: '(' }], [], github, false],
  [[{ source: 'pathPattern', pathPattern: '^/opt/' }], [], { source: 'directory', path: '/opt/m' }, true],
  [[github], [], undefined, false],
  [undefined, [github], { source: 'git', url: 'git@github.com:Acme/tools.git', ref: 'x' }, false],
  [undefined, [{ source: 'github', repo: 'ACME/*' }], github, false],
  [undefined, [{ source: 'skills-dir' }], { source: 'skills-dir' }, false],
])('allowed %j, blocked %j: %j is %s', (allowed, blocked, source, isAllowed) =>
  expect(isMarketplacePermitted({ allowed, blocked }, source)).toBe(isAllowed),
)

test('skips only invalid entries, and follows renames', () => {
  const issues = []
  const plugins = [{ name: 'c', source: './c' }, { name: '../x' }, { name: 'c' }, 7]
  const renames = { a: 'b', b: 'c', gone: null, x: 'y', y: 'x' }
  const marketplace = parseMarketplace({ name: 'shop', plugins, renames }, (issue) => issues.push(issue))!
  expect([[...marketplace.entries.keys()], issues.length]).toEqual([['c'], 3])
  expect(['a', 'gone', 'x', 'constructor'].map((name) => findMarketplaceEntry(marketplace, name))).toMatchObject([
    { name: 'c' },
    null,
    undefined,
    undefined,
  ])
})

test('a manifest accepts a value or a list, and detects an escaping path', () => {
  const raw = {
    agents: [],
    skills: '.',
    hooks: ['./h.json', { Stop: [] }],
    dependencies: ['a@m', { name: 'b', version: '^1' }],
  }
  expect(parseManifest(raw, () => {})).toMatchObject({
    paths: { agents: [], skills: ['.'] },
    configs: { hooks: ['./h.json', { Stop: [] }] },
    dependencies: [
      { name: 'a', marketplace: 'm' },
      { name: 'b', range: '^1' },
    ],
    hasEscapingPath: false,
  })
  expect(parseManifest({ mcpServers: '../x.json' }, () => {}).hasEscapingPath).toBe(true)
})

test.each([
  [{ type: 'boolean' }, 'Yes', { value: true }],
  [{ type: 'number', min: 1 }, '0', { issue: '"key" must be at least 1.' }],
  [{ type: 'number' }, '', { issue: '"key" must be a number.' }],
  [{ multiple: true }, 'a, b', { value: ['a', 'b'] }],
])('option %j parses the input %j', (key, input, expected) =>
  expect(parseOptionInput(parseOptions({ key }, () => {})[0], input)).toEqual(expected),
)

test('strips an entire password and collapses repeated slashes', () => {
  expect(stripUrlCredentials('https://me:p@ss@example.com/a@b')).toBe('https://example.com/a@b')
  expect(normalizeSourceUrl({ url: `https://example.com${'/'.repeat(500_000)}a.git/` })).toBe('example.com/a')
})

test('any JSON in a manifest or an entry yields no escaping path and no git option', async () => {
  const words = fc.constantFrom('github', 'url', 'npm', 'a/b', './a', '../a', '/a', '-a', 'https://a/b', 'constructor')
  const keys = `name source repo url ref sha path package version skills commands hooks mcpServers userConfig
    dependencies experimental tags __proto__`.split(/\s+/)
  const createFieldsArbitrary = (values) => fc.dictionary(fc.constantFrom(...keys), values)
  const leaves = fc.oneof(words, fc.jsonValue({ maxDepth: 1 }))
  const property = fc.property(
    createFieldsArbitrary(fc.oneof(leaves, fc.array(leaves), createFieldsArbitrary(leaves))),
    (fields) => {
      const { paths } = parseManifest(fields, () => {})
      const { source } = parseMarketplace({ name: 'm', plugins: [{ ...fields, name: 'a' }] }, () => {}).entries.get('a')
      expect([...Object.values(paths).flat(), source.path ?? '.'].every(isContainedPath)).toBe(true)
      expect([source.url, source.ref, source.package].filter((word) => word?.startsWith('-'))).toEqual([])
    },
  )
  await fc.assert(property, getFuzzOptions(500))
})
