import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseInstructions, parseOutputStyle, parseRule } from '../src/instructions/index.ts'
import { createGlobMatcher } from '../src/markdown/index.ts'

test.each([
  ['See @README and @docs/a.md.', ['README', 'docs/a.md']],
  ['(@a.md), **@b.md**', ['a.md', 'b.md']],
  ['@"my notes.md" @my\\ plan.md @a.md#part', ['my notes.md', 'my plan.md', 'a.md']],
  ['me@example.com `@a.md`\n```\n@b.md\n```\n<!-- @c.md -->', []],
])('parses the imports of %j', (text, paths) => {
  expect(parseInstructions(text).imports.map(({ candidatePaths }) => candidatePaths.at(-1))).toEqual(paths)
})

test('records the line of an import', () => {
  expect(parseInstructions('```\na\n```\r\n<!--\n-->\n@a.md').imports).toMatchObject([{ line: 6 }])
})

test('strips block comments and preserves all other text', () => {
  const kept = 'Use `<!-- x -->` and ${{ secrets.A }} <!-- inline -->'
  expect(parseInstructions(`<!-- a\nb -->\n${kept}\n<!-- c --> after`).text).toBe(`${kept}\n after`)
})

test.each([
  ['claude', 'description: x', 'always'],
  ['claude', 'paths: **/*.ts', ['**/*.ts']],
  ['claude', 'paths:\n  - **/*.ts\n  - my docs/*', ['**/*.ts', 'my docs/*']],
  ['claude', 'paths: src/*.{a,b}, lib/**', ['src/*.{a,b}', 'lib/**']],
  ['claude', 'paths: {src,lib}/**', ['{src,lib}/**']],
  ['claude', 'paths: ["**"]', 'always'],
  ['cursor', 'globs: *.ts\nalwaysApply: true', 'always'],
  ['cursor', 'globs: *.ts,src/*.js\nalwaysApply: false', ['**/*.ts', 'src/*.js']],
  ['cursor', 'description: on request\nglobs:\nalwaysApply: false', 'never'],
  ['copilot', 'applyTo: "**"', 'always'],
  ['copilot', 'applyTo: "**/*.rb"', ['**/*.rb']],
])('a %s rule with %j', async (dialect, block, expected) => {
  const rule = await parseRule(`---\n${block}\n---\nRULE`, dialect, () => {})
  expect(rule ? (rule.globs ?? 'always') : 'never').toEqual(expected)
})

const PIECES = [
  '@',
  '@"',
  '"',
  'a.md',
  '\\',
  ' ',
  '\n',
  '\n',
  '`',
  '```',
  '~~~',
  '<!--',
  '-->',
  '(',
  '.',
  '#',
  '> ',
  'é',
]
const HEAD_PIECES = [
  'paths:',
  'globs:',
  'applyTo:',
  'name:',
  '- ',
  '\n',
  ' ',
  ...'* / { } , [ ] ! " \' \\ & : # a'.split(' '),
]
const createTextArbitrary = (pieces) => fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' })

test('preserves non-comment text and import lines for any input, with LF or CRLF', async () => {
  const property = fc.property(createTextArbitrary(PIECES), (source) => {
    const parsed = parseInstructions(source)
    if (!source.includes('<!--')) expect(parsed.text).toBe(source.trim())
    for (const { line, candidatePaths } of parsed.imports) {
      expect(source.split('\n')[line - 1]).toContain('@')
      expect(candidatePaths[0]).toMatch(/^[^\n]+$/)
    }
    expect(parseInstructions(`\uFEFF${source.replaceAll('\n', '\r\n')}`)).toEqual(parsed)
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('preserves the text of a rule or style and compiles its globs, for any front matter', async () => {
  const dialect = fc.constantFrom('claude', 'cursor', 'copilot')
  const property = fc.asyncProperty(createTextArbitrary(HEAD_PIECES), dialect, async (head, chosen) => {
    const source = `---\npaths: ${head}\n---\nTHE-TEXT`
    const rule = await parseRule(source, chosen, () => {})
    if (rule || chosen === 'claude') expect(rule.text).toBe('THE-TEXT')
    expect((await createGlobMatcher(rule?.globs ?? []))('a/a')).toBeTypeOf('boolean')
    expect(await parseOutputStyle(source, 'file', () => {})).toMatchObject({ text: 'THE-TEXT' })
  })
  await fc.assert(property, getFuzzOptions(200))
})
