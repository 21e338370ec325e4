import { mkdtempDisposableSync, readdirSync, readFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { replaceEntry } from '../src/files/atomic-write.ts'
import { replaceFile } from '../src/files/replace.ts'

test('replaces a file whose name has the maximum length', () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'reins-test-'))
  const file = join(directory.path, 'x'.repeat(255))
  replaceFile(file, 'text')
  expect(readFileSync(file, 'utf8')).toBe('text')
})

test('a cancelled write leaves the old content and no temp file', () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'reins-test-'))
  const file = join(directory.path, 'file')
  replaceFile(file, 'old')
  const signal = AbortSignal.abort()
  expect(() => replaceEntry(file, { bytes: 'new', mode: 0o600 }, () => signal.throwIfAborted())).toThrow(signal.reason)
  expect([readdirSync(directory.path), readFileSync(file, 'utf8')]).toEqual([['file'], 'old'])
})
