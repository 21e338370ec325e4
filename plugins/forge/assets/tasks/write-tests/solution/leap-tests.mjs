import assert from 'node:assert/strict'
import { daysInMonth } from './leap.mjs'

const months = Array.from({ length: 12 }, (_, index) => daysInMonth(2023, index + 1))
assert.deepEqual(months, [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31])
assert.deepEqual([2024, 1900, 2000].map((year) => daysInMonth(year, 2)), [29, 28, 29])
