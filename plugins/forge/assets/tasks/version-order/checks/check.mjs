import assert from 'node:assert/strict'
import { sortVersions } from '../work/versions.mjs'

const early = ['1.9.0', '1.10.0-1', '1.10.0-dev', '1.10.0-dev.3', '1.10.0-dev.x', '1.10.0-rc.2', '1.10.0-rc.12']
const ordered = [...early, '1.10.0+build-7', '1.10.1', '10.0.0']
assert.deepEqual(sortVersions(Object.freeze(ordered.toReversed())), ordered)
console.log('every check held')
