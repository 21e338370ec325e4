import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

/** Reports on stderr each chunk that is loaded, and each request. */
const WATCHER = `
  const vm = require('node:vm')
  vm.Script = class extends vm.Script {
    constructor(source, options) {
      super(source, options)
      const how = options.cachedData && !this.cachedDataRejected ? 'cached' : 'compiled'
      console.error(require('node:path').basename(options.filename).slice(0, -20), how)
    }
  }
  require('node:diagnostics_channel').subscribe('http.client.request.start', () => console.error('request'))
`

/** Creates a test environment with its own installation, which has no cache and no node_modules. */
async function createInstallation() {
  const testEnv = await createTestEnvironment({ '~/watcher.cjs': WATCHER })
  const dist = join(testEnv.root, 'install/packages/launcher/dist')
  mkdirSync(dist, { recursive: true })
  for (const shipped of ['plugins', 'marketplace.json', 'packages/models'])
    symlinkSync(join(CHECKOUT_ROOT, shipped), join(testEnv.root, 'install', shipped))
  cpSync(join(CHECKOUT_ROOT, 'packages/launcher/dist'), dist, {
    recursive: true,
    filter: (path) => !path.endsWith('/cache'),
  })
  testEnv.command = [process.execPath, '--require', testEnv.resolvePath('~/watcher.cjs'), join(dist, 'reins.js')]
  return Object.assign(testEnv, { dist, cache: join(dist, 'cache') })
}

const findMainCacheFile = (directory) =>
  join(
    directory,
    readdirSync(directory).find((name) => name.startsWith('main-')),
  )

async function getMainLoadMode(testEnv) {
  const run = await testEnv.run(['--version'])
  expect(run.code).toBe(0)
  return /^main (\w+)$/m.exec(run.stderr)?.[1]
}

test("the first request needs one chunk and no package, and a turn's cache replaces that of a shorter run", async () => {
  using testEnv = await createInstallation()
  expect(await getMainLoadMode(testEnv)).toBe('compiled')
  const initial = statSync(findMainCacheFile(testEnv.cache))

  expect(await testEnv.runPrompt()).toMatchObject({ code: 0, stderr: expect.stringMatching(/^main cached\nrequest\n/) })
  const full = statSync(findMainCacheFile(testEnv.cache))
  expect(full.size).toBeGreaterThan(initial.size)

  expect(await getMainLoadMode(testEnv)).toBe('cached')
  expect(statSync(findMainCacheFile(testEnv.cache)).ino).toBe(full.ino)
})

test('concurrent runs leave one valid cache file', async () => {
  using testEnv = await createInstallation()
  await Promise.all([getMainLoadMode(testEnv), getMainLoadMode(testEnv), getMainLoadMode(testEnv)])
  expect(readdirSync(testEnv.cache)).toHaveLength(1)
  expect(await getMainLoadMode(testEnv)).toBe('cached')
})

test.for([
  ['corrupt', (file) => writeFileSync(file, readFileSync(file).fill(7, 5000, 9000))],
  ['empty', (file) => writeFileSync(file, '')],
  ['writable by other users', (file) => chmodSync(file, 0o666)],
])('a cache that is %s is ignored and rebuilt', async ([, invalidate]) => {
  using testEnv = await createInstallation()
  await getMainLoadMode(testEnv)
  invalidate(findMainCacheFile(testEnv.cache))
  expect([await getMainLoadMode(testEnv), await getMainLoadMode(testEnv)]).toEqual(['compiled', 'cached'])
})

test('falls back to the home directory if other users can write to the cache directory', async () => {
  using testEnv = await createInstallation()
  mkdirSync(testEnv.cache)
  chmodSync(testEnv.cache, 0o777)
  expect([await getMainLoadMode(testEnv), await getMainLoadMode(testEnv)]).toEqual(['compiled', 'cached'])
  expect(readdirSync(testEnv.cache)).toEqual([])
  expect(readdirSync(testEnv.resolvePath('~/.reins/cache/code'))).toHaveLength(1)
})

test('runs without a cache if no cache directory is writable', async () => {
  using testEnv = await createInstallation()
  // A file at the directory's path also blocks root, which a directory mode does not.
  testEnv.write({ [testEnv.cache]: '', '~/.reins/cache': '' })
  expect([await getMainLoadMode(testEnv), await getMainLoadMode(testEnv)]).toEqual(['compiled', 'compiled'])
})
