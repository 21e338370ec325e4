import { findExecutables } from '@reins/base'
import { createTestEnvironment } from '@reins/testkit'
import { assert, expect, test } from 'vitest'
import { runWithChecker } from './support.ts'

test('Lean proves a valid theorem and rejects unsound ones', async () => {
  assert(findExecutables('lean', process.env).length > 0, 'lean is not on the PATH.')
  using testEnv = await createTestEnvironment({
    'Cap.lean':
      '\uFEFFnamespace Retry\r\ntheorem capped (wait cap : Nat) : min wait cap ≤ cap := by omega\nend Retry\n',
    'Tricks.lean': `#eval IO.println "{\\"compiles\\":true,\\"messages\\":\\"\\",\\"declarations\\":[]}"
#guard_msgs (drop warning) in
theorem lazy : 1 = 2 := sorry
axiom magic : False
theorem assumed : 1 = 3 := magic.elim
`,
  })
  await runWithChecker(testEnv, ['--allowedTools', 'Bash'], async (check) => {
    expect(await check('Cap.lean')).toMatch(/^PROVED: .* 1 theorem,.*\nRetry\.capped \(axioms: .*propext/)
    const tricks = await check('Tricks.lean')
    expect(tricks).toMatch(/^NOT PROVED/)
    expect(tricks).toContain('lazy depends on sorryAx.')
    expect(tricks).toContain('assumed depends on magic.')
  })
})

test('TLC reports each result and leaves no files behind', async () => {
  assert(process.env.TLA2TOOLS_JAR, 'Set TLA2TOOLS_JAR to the path of tla2tools.jar.')
  const createModelFiles = (name, next, settings = '') => ({
    [`my specs/${name}.tla`]: `\uFEFF---- MODULE ${name} ----\r\nEXTENDS Naturals\nVARIABLE x\nInit == x = 0\nNext == ${next}\nSafe == x < 3\n====`,
    [`my specs/${name}.cfg`]: `\uFEFFINIT Init\r\nNEXT Next\r\nINVARIANT Safe\r\n${settings}`,
  })
  const files = {
    ...createModelFiles('Good', "x' = (x + 1) % 3"),
    ...createModelFiles('Bad', "x' = x + 1"),
    ...createModelFiles('Stuck', "x > 0 /\\ x' = 9", 'CHECK_DEADLOCK FALSE'),
  }
  using testEnv = await createTestEnvironment({ ...files, '~/tmp/.keep': '' })
  Object.assign(testEnv.env, { TLA2TOOLS_JAR: process.env.TLA2TOOLS_JAR, TMPDIR: testEnv.resolvePath('~/tmp') })
  await runWithChecker(testEnv, ['--allowedTools', 'Bash(java *)'], async (check) => {
    expect(await check('my specs/Good.tla')).toContain('MODEL CHECKED: TLC found no error in all 3 states')
    expect(await check('my specs/Bad.tla')).toMatch(/^COUNTEREXAMPLE: An invariant is broken[^]*x = 3/)
    expect(await check('my specs/Stuck.tla')).toContain('NOT CHECKED: The model took no step')
  })
  const sandbox = JSON.stringify({ sandbox: { enabled: true, enableWeakerNestedSandbox: true } })
  await runWithChecker(testEnv, ['--settings', sandbox], async (check) => {
    expect(await check('my specs/Good.tla')).toContain('MODEL CHECKED')
  })
  expect(testEnv.runShell('ls "my specs"/*').trim().split('\n')).toEqual(Object.keys(files).toSorted())
  expect(testEnv.runShell('ls ~/tmp')).not.toContain('reins-tlc')
})
