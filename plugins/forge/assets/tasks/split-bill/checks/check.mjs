import assert from 'node:assert/strict'
import { split, toCents } from '../work/money.mjs'

assert.deepEqual(['0.29', '1.13', '19.99'].map(toCents), [29, 113, 1999])
assert.deepEqual(split('10.00', 3), [334, 333, 333])
assert.deepEqual(split('0.05', 3), [2, 2, 1])
assert.deepEqual(split('0.01', 2), [1, 0])
console.log('every check held')
