import { total } from './cart.mjs'

const mugs = [{ cents: 999, quantity: 3 }]
const tests = [
  ['an empty cart is free', total([]), 0],
  ['quantities count', total(mugs), 2997],
  ['10% off', total(mugs, 10), 2697],
]

const failed = tests.filter(([, actual, expected]) => actual !== expected)
for (const [name, actual, expected] of failed) console.log(`FAIL ${name}: expected ${expected}, got ${actual}`)
if (failed.length > 0) process.exitCode = 1
else console.log(`All ${tests.length} tests pass.`)
