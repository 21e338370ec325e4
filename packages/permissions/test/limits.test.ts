import { createTestEnvironment, getFuzzOptions, mockBashCall } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { GlobExpander } from '../src/shell/globs.ts'
import { createSettingsFile, createTestProject, expectCommands, expectDecisions } from './support.ts'

const generateString = (pieces, maxLength = 10) =>
  fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(''))

test('every rule and call yields a decision, and a deny or ask rule never makes it more permissive', async () => {
  using testEnv = await createTestEnvironment()
  const specifier = generateString([
    ...'*?[]{},()\\/.~!#: -|"\n\0aé'.split(''),
    '**/',
    '..',
    '//',
    ':*',
    'domain:',
    'command:',
    '$HOME',
  ])
  const tool = fc.constantFrom('Bash', 'Read', 'Edit', 'Write', 'WebFetch', 'Agent', 'mcp__a')
  const rules = fc.array(fc.tuple(tool, specifier, fc.constantFrom(')', ')', '')), { maxLength: 4 })
  const property = fc.asyncProperty(
    rules,
    fc.constantFrom('deny', 'ask'),
    tool,
    specifier,
    async (parts, behavior, name, argument) => {
      const texts = parts.map(([ruleTool, inner, end]) => `${ruleTool}(${inner}${end}`)
      const getDecisionKind = async (permissions) =>
        (
          await explainCall(
            createTestProject(testEnv, { settings: JSON.stringify({ permissions }) }),
            `${name}(a${argument})`,
          )
        ).kind
      const [plain, restricted] = [
        await getDecisionKind({ allow: texts }),
        await getDecisionKind({ allow: texts, [behavior]: texts }),
      ]
      expect(restricted === 'allow' && plain !== 'allow').toBe(false)
    },
  )
  await fc.assert(property, getFuzzOptions(150))
})

test('glob expansion matches bash', async () => {
  const names = ['a', 'ab', 'aab', 'abab', 'b1', 'a.b', 'ba1a', 'd/ab', 'd/1']
  using testEnv = await createTestEnvironment(Object.fromEntries(names.map((name) => [`files/${name}`, ''])))
  const glob = fc
    .tuple(
      fc.constantFrom('*', '?', 'a*', 'd/*', '*/?'),
      generateString(['*', '?', 'a', 'b', '[a1]', '[!b]', '\\.'], 5),
    )
    .map((parts) => parts.join(''))
  const globs = (await fc.sample(glob, getFuzzOptions(200)))
    .filter((each) => !/(?:^|\/)\*\*$/.test(each))
    .slice(0, 2000)
  const printed = testEnv.runShell(`shopt -s nullglob\n${globs.map((each) => `echo ${each}`).join('\n')}`, 'files')
  expect(
    globs.map((each) => `${new GlobExpander().expand(each, testEnv.resolvePath('files')).join(' ')}\n`).join(''),
  ).toBe(printed)
})

test('a command over a size limit asks, even if all of Bash is allowed', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({ allow: ['Bash'], deny: ['Read(.env)'] }),
    '.env': '',
    ['a'.repeat(250)]: '',
  })
  await expectCommands(createTestProject(testEnv), {
    ask: [`${':;'.repeat(2100)} cat .env`, `echo ${'a'.repeat(200_000)}; cat .env`, `cat ${'a/'.repeat(90_000)}`],
    allow: [`cat ${'*a'.repeat(40)}b`],
  })
})

test('an oversized rule still denies, allows nothing, and does not affect other rules', async () => {
  const long = 500_000
  const deny = [
    `Read(${'**/a/'.repeat(12)}b)`,
    `Read(${'x'.repeat(long)}*)`,
    `Read(y${') '.repeat(long / 2)}y`,
    `Bash(z${' '.repeat(long)}z)`,
    `Bash(${'command:'.repeat(20_000)}deploy)`,
  ]
  using testEnv = await createTestEnvironment(createSettingsFile({ deny, allow: ['Edit(**/b/**/b/**/b/**/b)'] }))
  await expectDecisions(createTestProject(testEnv), {
    deny: [`Read(${'a/'.repeat(60)}b)`, `Read(${'c/'.repeat(90_000)}c)`, 'Bash(deploy)'],
    ask: ['Edit(b/b/b/b)'],
    allow: ['Read(README.md)', 'Bash(ls)'],
  })
})

test('a read-only command asks if PATH resolves it to an executable in the project', async () => {
  using testEnv = await createTestEnvironment(
    { 'bin/ls': '#!/bin/sh\n', 'tools/timeout': '#!/bin/sh\n' },
    { trusted: false },
  )
  const env = { ...testEnv.env, PATH: `./bin:${testEnv.resolvePath('tools')}:${testEnv.env.PATH}` }
  await expectCommands(createTestProject(testEnv, { env }), {
    ask: ['ls', 'timeout 1 pwd'],
    allow: ['cat README.md', '/bin/ls'],
  })
})

test('the shell is never resolved from the project through a relative PATH entry', async () => {
  using testEnv = await createTestEnvironment({ 'bin/bash': '#!/bin/sh\n' }, { trusted: false })
  const { last } = await testEnv.runPrompt([mockBashCall('ls')], { env: { PATH: `./bin:${testEnv.env.PATH}` } })
  expect(last.results[0].text).toContain('README.md')
})
