import { randomBytes } from 'node:crypto'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { FileTree } from '../packages/checkpoints/src/scan/file-tree.ts'
import { createGlobMatcher } from '../packages/compat/src/markdown/globs.ts'
import { PathRules } from '../packages/permissions/src/rules/path-rules.ts'
import { PastePlaceholders } from '../packages/tui/src/editor/placeholders.ts'

const MEGABYTE = 1024 * 1024
setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

/** Returns the megabytes retained after running `work` `times` times. */
function measureRetainedMegabytes(times, work) {
  const measureLiveBytes = () => {
    // The second collection waits until the first has freed its buffers.
    collectGarbage()
    collectGarbage()
    const { heapUsed, arrayBuffers } = process.memoryUsage()
    return heapUsed + arrayBuffers
  }
  const before = measureLiveBytes()
  for (let count = 0; count < times; count++) work(count)
  return (measureLiveBytes() - before) / MEGABYTE
}

test('the snapshot of a small changed file retains only its own bytes', async () => {
  using testEnv = await createTestEnvironment()
  const tree = new FileTree(testEnv.resolvePath('small'), { hiddenPaths: [], maxNodeCount: 1 })
  testEnv.write({ small: 'text' })
  await tree.refresh()
  testEnv.write({ small: 'other' })
  const [{ before }] = await tree.refresh()
  expect(before.bytes.buffer.byteLength).toBe(4)
})

test('pasted images are spilled to disk and can still be sent', async () => {
  using testEnv = await createTestEnvironment()
  const chips = new PastePlaceholders()
  const bytes = randomBytes(MEGABYTE)
  expect(
    measureRetainedMegabytes(20, () => chips.addImage({ name: 'shot', bytes: Buffer.from(bytes) }, testEnv.home)),
  ).toBeLessThan(3)
  expect(chips.expandDraft('[Image #7]').images[0].bytes.equals(bytes)).toBe(true)
})

test('path matchers do not cache every tested path', async () => {
  const source = { name: 'flags', scope: 'flags' }
  const denied = ['*.pem', '*.key'].map((specifier) => ({ specifier, source }))
  const rules = new PathRules(denied, { directory: '/work', root: '/work', paths: { home: '/home' } }, true)
  const matches = await createGlobMatcher(['**/*.key'])
  const name = (count) => `src/${String(count).padStart(200, 'x')}.ts`
  expect.soft(measureRetainedMegabytes(30_000, (count) => rules.find(`/work/${name(count)}`))).toBeLessThan(3)
  expect.soft(measureRetainedMegabytes(30_000, (count) => matches(name(count)))).toBeLessThan(3)
  expect([rules.find('/work/src/A.KEY'), matches('src/a.key')]).toEqual([denied[1], true])
})
