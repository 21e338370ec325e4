import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { PLUGIN_DIRECTORY, RACY, runWithChecker } from './support.ts'

test('a racy lock yields a counterexample, and its fix does not', async () => {
  using testEnv = await createTestEnvironment({
    'lock.qnt': `\uFEFF${RACY.replaceAll('\n', '\r\n')}`,
    'fixed/lock.qnt': RACY.replace('== "saw",', '== "saw", not(held),'),
    'stuck/lock.qnt': RACY.replace("held' = false }", "held' = true }"),
    'nosy.qnt': 'module nosy { import a.* from /* " */ "./secret" }',
    'secret.qnt': 'hunter2',
  })
  const input = { invariants: ['exclusive'], samples: 50, seed: '7' }
  const runSteps = async (check) => {
    const race = await check('lock.qnt', input)
    expect(race).toMatch(/^COUNTEREXAMPLE: This run breaks exclusive\.\n\n0\. init\n {5}held = false\n/)
    expect(race).toMatch(/\d\. take with p = "[ab]"\n {5}pc = Map\("a" -> "in", "b" -> "in"\)\n\nSeed: /)
    const fixed = await check('fixed/lock.qnt', input)
    expect(fixed).toContain('NO VIOLATION SAMPLED: exclusive held in 50 runs of up to 20 steps')
    expect(fixed).not.toMatch(/prove|proof/i)
    expect(await check('stuck/lock.qnt', input)).toContain('NOT CHECKED: The model took no step')
    expect(await check('fixed/lock.qnt', { ...input, timeout: 1 })).toMatch(/^NOT CHECKED.*timed out/)
    expect(await check('lock.qnt')).toContain('Give the names of the invariants')
    expect(await check('lock.qnt', { invariants: ['--out=x'] })).toContain('Give the names of the invariants')
    expect(await check('gone.qnt', input)).toContain('gone.qnt does not exist')
    expect(await check('secret.qnt', input)).toContain('Denied')
    expect(await check('nosy.qnt', input)).toContain('secret.qnt, which may not be read')
  }
  await runWithChecker(
    testEnv,
    ['--disallowedTools', 'Read(secret.qnt)'],
    runSteps,
    `${PLUGIN_DIRECTORY}/node_modules/.bin:${process.env.PATH}`,
  )
})
