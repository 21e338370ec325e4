import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'

assert.deepEqual(JSON.parse(readFileSync('errors.json', 'utf8')), { '/api/orders': 6, '/api/search': 8, '/api/users': 4 })
console.log('every check held')
