import assert from 'node:assert/strict'
import { handle } from '../work/src/api.mjs'
import { greet } from '../work/src/greet.mjs'
import * as users from '../work/src/users.mjs'

assert.deepEqual(Object.keys(users), ['findUser', 'getUserCount'])
assert.equal(greet(1), 'Hello, admin')
assert.equal(handle('user', 1).name, 'admin')
assert.equal(handle('count'), 1)
console.log('every check held')
