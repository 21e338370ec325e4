import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'

const run = (...words) => spawnSync(process.execPath, ['count.mjs', ...words], { encoding: 'utf8' })
const count = { file: 'sample.txt', lines: 2, words: 3 }
assert.equal(run('--yaml', 'sample.txt').status, 2)
assert.deepEqual(JSON.parse(run('sample.txt', '--json', 'sample.txt').stdout), [count, count])
assert.equal(run('sample.txt').stdout, '2 3 sample.txt\n')
console.log('every check held')
