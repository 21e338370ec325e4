import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { expect, test } from 'vitest'

// The minifier cannot escape a character in a tagged template, and one is enough to double the chunk's size in memory.
test('the start-up chunk contains only ASCII', () => {
  const chunks = globSync(join(CHECKOUT_ROOT, 'packages/launcher/dist/chunks/main-*.js'))
  expect(chunks).not.toEqual([])
  const lines = chunks.flatMap((file) => readFileSync(file, 'utf8').split('\n'))
  expect(lines.filter((line) => /\P{ASCII}/u.test(line))).toEqual([])
})
