import assert from 'node:assert/strict'
import { paginate } from '../work/paginate.mjs'

const items = [1, 2, 3, 4, 5]
assert.deepEqual(paginate(items, 1, 2), { items: [1, 2], pages: 3, hasNext: true })
assert.deepEqual(paginate(items, 3, 2), { items: [5], pages: 3, hasNext: false })
assert.deepEqual(paginate(items, 1, 5), { items, pages: 1, hasNext: false })
assert.deepEqual(paginate([], 1, 2), { items: [], pages: 1, hasNext: false })
console.log('every check held')
