import assert from 'node:assert/strict'
import { parseCsv } from '../work/csv.mjs'

assert.deepEqual(parseCsv('a,b\r\nc,d\r\n'), [['a', 'b'], ['c', 'd']])
assert.deepEqual(parseCsv('"a,b","say ""hi"""'), [['a,b', 'say "hi"']])
assert.deepEqual(parseCsv('"two\nlines",x\ny,z'), [['two\nlines', 'x'], ['y', 'z']])
assert.deepEqual(parseCsv(',a,\n"",,'), [['', 'a', ''], ['', '', '']])
console.log('every check held')
