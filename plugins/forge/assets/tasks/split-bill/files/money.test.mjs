import assert from 'node:assert/strict'
import { split } from './money.mjs'

assert.deepEqual(split('10.00', 3), [334, 333, 333])
assert.deepEqual(split('19.99', 1), [1999])
