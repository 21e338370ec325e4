import assert from 'node:assert/strict'
import { retry } from '../work/retry.mjs'

const failing = (attempt) => Promise.reject(new Error(`attempt ${attempt}`))
await assert.rejects(retry(failing), /attempt 3/)
await assert.rejects(retry(failing, { tries: 5 }), /attempt 5/)
await assert.rejects(retry(failing, { tries: 5, shouldRetry: ({ message }) => message < 'attempt 2' }), /attempt 2/)
assert.equal(await retry(() => 'done'), 'done')
console.log('every check held')
