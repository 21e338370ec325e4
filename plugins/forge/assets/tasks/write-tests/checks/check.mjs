import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'

const source = readFileSync('leap.mjs', 'utf8')
const passes = () => spawnSync(process.execPath, ['leap-tests.mjs']).status === 0
assert.ok(passes(), 'The tests fail on the right code.')
const slips = [['year % 4 === 0', 'true'], ['year % 100 !== 0', 'true'], ['year % 400 === 0', 'false'], [', 11', '']]
for (const [rule, slip] of slips) {
  writeFileSync('leap.mjs', source.replace(rule, slip))
  assert.ok(!passes(), `The tests pass without "${rule}".`)
}
console.log('every check held')
