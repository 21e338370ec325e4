import assert from 'node:assert/strict'
import { cached } from '../work/cache.mjs'

let loads = 0
const zero = cached(async () => (loads++, 0))
assert.deepEqual(await Promise.all([zero('a'), zero('a'), zero('b')]), [0, 0, 0])
await zero('a')
assert.equal(loads, 2)

let tries = 0
const flaky = cached(async () => {
  if (++tries === 1) throw new Error('down')
  return 'up'
})
await assert.rejects(flaky('a'), /down/)
assert.equal(await flaky('a'), 'up')
console.log('every check held')
