import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import matter from 'gray-matter'
import { describe, expect, test } from 'vitest'
import { createGlobMatcher, parseDocument, splitMarkdown } from '../src/markdown/index.ts'

const KEYS = ['name', 'description', 'tools', 'paths', 'hooks', 'argument-hint', 'background']

async function parseText(text) {
  const diagnostics = []
  const document = await parseDocument(text, KEYS, (diagnostic) => diagnostics.push(diagnostic))
  return { ...document, isRefused: !document, diagnostics }
}
const parseBlock = (block) => parseText(`---\n${block}\n---\nBODY\n`)

describe('front matter', () => {
  test.each([
    ['plain words', 'plain words'],
    ['"quoted: \\"twice\\""', 'quoted: "twice"'],
    ["'it''s'", "it's"],
    ['text # comment', 'text'],
    ['Fixes issue #12', 'Fixes issue #12'],
    ['C# and F#', 'C# and F#'],
    ['2026-01-02', '2026-01-02'],
    ['1.10', '1.10'],
    ['[ticket]', '[ticket]'],
    ['[env] [tag]', '[env] [tag]'],
    ['[env] | --dry', '[env] | --dry'],
    ['{json}', '{json}'],
    ['Checks SQL. Use for: joins', 'Checks SQL. Use for: joins'],
    ['`code` first', '`code` first'],
    ['"Fast" and "safe"', '"Fast" and "safe"'],
    ['>\n  folded\n  lines', 'folded lines'],
    ['|\n  kept\n  tools: Bash', 'kept\ntools: Bash'],
    ['first\n  second', 'first second'],
    ['\n  below', 'below'],
    ['!!js/function "function () {}"', '!!js/function "function () {}"'],
    ['${{ x }}', '${{ x }}'],
  ])('description: %s', async (source, expected) => {
    const { frontMatter } = await parseBlock(`description: ${source}\ntools: Read`)
    expect([frontMatter.getString('description'), frontMatter.getList('tools')]).toEqual([expected, ['Read']])
  })

  test.each([
    'tools: Read, Grep',
    'tools: Read Grep',
    'tools: [Read, "Grep"]',
    'tools: [Read, Grep,]',
    'tools: [Read,\n  Grep]',
    'tools: [\nRead,\nGrep\n]',
    'tools: Read,\nGrep',
    'tools: "Read", "Grep"',
    'tools:\n  - Read\n  - Grep',
    'tools:\n- Read\n# - Bash\n- Grep',
    'tools:\n\t- Read\n\t- Grep',
    'tools:\n  - Read\n   - Grep # - Bash',
    'tools: Read, Grep #Bash',
    'tools:Read, Grep',
    '"tools": Read, Grep',
    '  name: a\n  tools: Read, Grep',
    'name: a\n tools: Read, Grep',
    'argument-hint: [a]\n tools: Read, Grep',
    'paths:\n  - a\n  tools: Read, Grep',
    'description: |\n  a\n tools: Read, Grep',
    'base: &shared [Read, Grep]\ntools: *shared',
    '{"name": "a", "tools": ["Read", "Grep"]}',
    'tools: Bash\ntools: Read, Grep',
    'description: "never closed\ntools: Read, Grep',
    'description: [never closed\ntools: Read, Grep',
    'tools: Read, Grep\nnote: never Bash\n<example>\nWrite',
    'description: Examples:\n<example>\nContext: slow\nuser: "why?"\n</example>\ntools: Read, Grep',
  ])('parses the tools in %j', async (block) => {
    expect((await parseBlock(block)).frontMatter.getList('tools')).toEqual(['Read', 'Grep'])
  })

  test('keeps the tools that follow any description', async () => {
    const fragments = fc.array(
      fc.constantFrom(...'ab :"\'[]{}#&*!|>%@`,\t\\'.split(''), '\n', '\n  ', 'user: ', '- '),
      {
        maxLength: 14,
      },
    )
    const property = fc.asyncProperty(fragments, async (parts) => {
      const { frontMatter } = await parseBlock(`description: ${parts.join('')}\ntools: Read\nname: "a"`)
      expect(frontMatter.getList('tools')).toEqual(['Read'])
    })
    await fc.assert(property, getFuzzOptions(1500))
  })

  test('parses valid YAML as a YAML parser does', async () => {
    const words = fc.string({ unit: fc.constantFrom(...'ab  :"\'[#,-\n'.split('')), maxLength: 120, size: 'max' })
    const property = fc.asyncProperty(words, fc.array(words, { maxLength: 3 }), async (description, paths) => {
      const { frontMatter } = await parseText(matter.stringify('BODY', { description, paths }))
      expect(frontMatter.getString('description') ?? '').toBe(description.trim())
      expect(frontMatter.getValue('paths').map((path) => path.trim())).toEqual(paths.map((path) => path.trim()))
    })
    await fc.assert(property, getFuzzOptions(500))
  })

  test('reports the line of a repair, and keeps the examples in a description', async () => {
    const { frontMatter, diagnostics, bodyLine } = await parseBlock(
      'name: a\ndescription: See:\n<example>\nuser: "hi"\n</example>',
    )
    expect(frontMatter.getString('description')).toBe('See:\n<example>\nuser: "hi"\n</example>')
    expect(diagnostics).toMatchObject([{ kind: 'repaired', line: 3 }])
    expect(bodyLine).toBe(8)
  })

  test('keeps nested values despite an error in another key', async () => {
    const { frontMatter } = await parseBlock('argument-hint: [a] [b]\nhooks:\n  Stop:\n    - name: x')
    expect(frontMatter.getValue('hooks')).toEqual({ Stop: [{ name: 'x' }] })
  })

  test.each([
    '\uFEFF---\r\nname: a\r\n---\r\nBODY',
    '---\rname: a\r---\rBODY',
    '\n\n--- \nname: a  \n---  \nBODY',
    '---yaml\nname: a\n...\nBODY',
    '---\nname: a\n\nBODY',
  ])('parses %j like a normalized file', async (text) => {
    const { frontMatter, body } = await parseText(text)
    expect([frontMatter.getString('name'), body.trim()]).toEqual(['a', 'BODY'])
  })

  test('a horizontal rule is not front matter', async () => {
    expect((await parseText('---\nJust words\n---\nMore')).body).toBe('---\nJust words\n---\nMore')
  })

  test.each(['js', 'javascript', 'JS', 'coffee'])('---%s is never executed', async (language) => {
    const { isRefused, diagnostics } = await parseText(
      `---${language}\n{ name: (globalThis.executed = true) }\n---\nBODY`,
    )
    expect([isRefused, globalThis.executed]).toEqual([true, undefined])
    expect(diagnostics).toMatchObject([{ kind: 'broken', line: 1 }])
  })

  test('rejects oversized front matter and limits alias expansion', async () => {
    expect((await parseBlock(`description: ${'x'.repeat(70_000)}`)).diagnostics[0].message).toMatch(/over 65536 bytes/)
    const levels = Array.from({ length: 30 }, (_, i) => `k${i + 1}: &k${i + 1} [*k${i}, *k${i}, *k${i}]`)
    const { frontMatter } = await parseBlock(['k0: &k0 x', ...levels, 'hooks: *k30', 'tools: &t [*t]'].join('\n'))
    expect([frontMatter.getValue('hooks'), frontMatter.getValue('tools')]).toEqual(['*k30', '&t [*t]'])
    for (const large of [`"${'a'.repeat(30_000)}"`, `{ ${'a'.repeat(1000)}: 1 }`]) {
      const repeated = await parseBlock(`x: &a ${large}\ntools: [${'*a,'.repeat(10_000)}*a]`)
      expect(new Set(repeated.frontMatter.getList('tools'))).toEqual(new Set(['*a']))
    }
  })

  test('accepts several boolean literals and reports any other value', async () => {
    const parseBoolean = async (word) => (await parseBlock(`background: ${word}`)).frontMatter.getBoolean('background')
    expect(await Promise.all(['Yes', '1', '"true"', 'OFF', '0'].map(parseBoolean))).toEqual([
      true,
      true,
      true,
      false,
      false,
    ])
    const { frontMatter, diagnostics } = await parseBlock('background: maybe')
    expect(frontMatter.getBoolean('background')).toBeUndefined()
    expect(diagnostics).toMatchObject([{ line: 2, message: expect.stringContaining('true or false') }])
  })
})

describe('Markdown segments', () => {
  test.each([
    ['a `b` c', ['prose', 'span', 'prose']],
    ['``a ` b``', ['span']],
    ['a ` b\n\nc ` d', ['prose']],
    ['````\n```\n`a`\n```\n````', ['fence']],
    ['- item\n  ~~~\n  a\n  ~~~\nb', ['prose', 'fence', 'prose']],
    ['```\nnever closed', ['fence']],
    ['<!--\n```\n-->\na', ['comment', 'prose']],
    ['<!-- never closed', ['prose']],
  ])('%j', (text, kinds) => expect(splitMarkdown(text).map(({ kind }) => kind)).toEqual(kinds))

  test('concatenating the segments reproduces the text', async () => {
    const texts = fc.array(fc.constantFrom('`', '```', '~~~', '\n', ' ', 'a', '\\', '<!--', '-->'), { maxLength: 30 })
    const rejoinSegments = (text) => splitMarkdown(text).reduce((all, segment) => all + segment.text, '')
    const samples = (await fc.sample(texts, getFuzzOptions(2000))).map((parts) => parts.join(''))
    expect(samples.map(rejoinSegments)).toEqual(samples)
  })
})

test.each([
  ['**/*.ts', 'a/.hidden/b.ts', true],
  ['*.md', 'a.md', true],
  ['*.md', 'docs/a.md', false],
  ['./src/**/*.{ts,tsx}', 'src/ui/a.tsx', true],
  ['{a,{b,c}}/*', 'c/x', true],
  ['src/api', 'src/api/x.js', true],
  ['*.TS', 'a.ts', false],
  ['**/*.ts', '../a.ts', false],
  ['app/[tenant]/**', 'app/[tenant]/page.tsx', true],
  ['photos [2024/**', 'photos [2024/a', false],
  ['photos \\[2024/**', 'photos [2024/a', true],
  ['{a,b}'.repeat(40), 'a'.repeat(40), false],
  ['**/src/**/test/**/*.ts', 'a/src/b/test/c/d.ts', true],
  [`${'**/a/'.repeat(7)}**/b`, `${'a/'.repeat(120)}c`, false],
  [`${'*a'.repeat(30)}b`, 'a'.repeat(80), false],
])('matches glob %s against %s', async (glob, path, expected) => {
  expect((await createGlobMatcher([glob]))(path)).toBe(expected)
})
