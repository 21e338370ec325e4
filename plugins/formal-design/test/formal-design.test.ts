import { readFileSync } from 'node:fs'
import quint from '@informalsystems/quint/package.json' with { type: 'json' }
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { parseLeanResult } from '../src/lean.ts'
import { parseTlcResult } from '../src/tlc.ts'
import { describeTrace, parseStates } from '../src/trace.ts'
import { PLUGIN_DIRECTORY, RACY, runWithChecker } from './support.ts'

const TLC_PASS = `Finished computing initial states: 1 distinct state generated at 2026-01-01 00:00:00.
Model checking completed. No error has been found.
9 states generated, 4 distinct states found, 0 states left on queue.`
test('requires Bash approval for checkers that run code, and shows install commands for missing ones', async () => {
  using testEnv = await createTestEnvironment({
    'lock.qnt': RACY,
    'A.lean': '',
    'A.tla': '',
    'A.cfg': '\\* INVARIANT Safe\n',
    '~/bin/java': `#!/bin/sh\n[ -e slow ] && sleep 600\necho '${TLC_PASS}'\n`,
    '~/bin/lean': '#!/bin/sh\ntouch ran\n',
  })
  const runSteps = async (check) => {
    expect(await check('lock.qnt', { invariants: ['a'] })).toContain('npm install -g @informalsystems/quint')
    testEnv.write({ 'node_modules/.bin/quint': '#!/bin/sh\ntouch ran\n' })
    expect(await check('lock.qnt', { invariants: ['a'] })).toMatch(/^NOT CHECKED.*needs approval/)
    expect(await check('A.lean')).toMatch(/^NOT CHECKED.*needs approval/)
    testEnv.write({ '~/bin/elan': '', 'lean-toolchain': 'leanprover/lean4:v4.33.0\n' })
    expect(await check('A.lean')).toContain('elan toolchain install leanprover/lean4:v4.33.0')
    expect(await check('A.tla')).toContain('name an INVARIANT')
    testEnv.write({ 'A.cfg': 'INVARIANT Safe\n' })
    expect(await check('A.tla')).toContain('curl -LO')
    testEnv.write({ 'tla2tools.jar': '' })
    expect(await check('A.tla')).toContain('MODEL CHECKED: TLC found no error in all 4 states')
    testEnv.write({ slow: '' })
    expect(await check('A.tla', { timeout: 50 })).toMatch(/^NOT CHECKED.*stopped/)
  }
  await runWithChecker(
    testEnv,
    ['--allowedTools', 'Bash(java *)'],
    runSteps,
    `${testEnv.resolvePath('~/bin')}:/usr/bin:/bin`,
  )
  expect(testEnv.exists('ran')).toBe(false)
})

const createTheorem = (name, ...axioms) => ({ name, isTheorem: true, axioms })

test.each([
  ['theorem a.{u} : P -- theorem b ', { declarations: [createTheorem('N.a', 'propext')] }, 'accepts 1 theorem'],
  ['theorem a : P', { declarations: [createTheorem('a', 'sorryAx')] }, 'a depends on sorryAx'],
  ['theorem a : P', { compiles: false }, 'did not accept'],
  ['theorem a : P\n#exit\ntheorem b : Q', { declarations: [createTheorem('a')] }, 'did not check b'],
  ['structure S', { declarations: [createTheorem('S.mk.injEq')] }, 'states no theorem'],
  ['theorem a : P', { declarations: [createTheorem('a')], messages: 'declaration uses `sorry`' }, 'uses sorry'],
])('interprets the audit of %j', (source, audit, text) => {
  const output = JSON.stringify({ compiles: true, messages: '', declarations: [], ...audit })
  expect(parseLeanResult({ exitCode: 0, output }, source).text).toContain(text)
})

test.each([
  [0, TLC_PASS, 'MODEL CHECKED'],
  [0, TLC_PASS.replace('4 distinct', '0 distinct'), 'NOT CHECKED'],
  [0, TLC_PASS.replace('9 states', '1 states'), 'NOT CHECKED'],
  [0, '', 'NOT CHECKED'],
  [150, TLC_PASS, 'NOT CHECKED'],
  [12, 'Error: Invariant Safe is violated.', 'COUNTEREXAMPLE'],
])('TLC exiting with %i after %j is %s', (exitCode, output, label) =>
  expect(parseTlcResult({ exitCode, output }).label).toBe(label),
)

test('a trace preserves nested values and strings that contain delimiters', () => {
  const output =
    '[State 0] { a: "x, (", b: { c: [1, 2] } }\n\n[State 1]\n{\n  a: "x, (",\n  b:\n    { c: [] }\n}\n\n[ok]'
  expect(describeTrace(parseStates(output))).toBe(
    '0. step\n     a = "x, ("\n     b = { c: [1, 2] }\n1. step\n     b = { c: [] }',
  )
})

test('the README names the release of Quint that is tested', () =>
  expect(readFileSync(`${PLUGIN_DIRECTORY}/README.md`, 'utf8')).toContain(`Quint ${quint.version}`))
