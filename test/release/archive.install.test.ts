import { existsSync, mkdtempDisposableSync, realpathSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { expectWorkingReins } from '../install-checks.ts'
import { runInShellEnvironment } from '../support.ts'
import { createEnvWithoutNode, runExternalCommand, sealRelease, serveReleases } from './support.ts'

test('curl | sh installs an archive that works with no Node on the PATH', { timeout: 480_000 }, async () => {
  using releases = mkdtempDisposableSync(join(tmpdir(), 'reins-releases-'))
  using host = await serveReleases(releases.path, manifest.version)
  const release = join(releases.path, manifest.version)
  await runInShellEnvironment(process.execPath, ['scripts/archive.ts', release, '--level', '0'], CHECKOUT_ROOT)
  await sealRelease(release, host.address)

  using testEnv = await createEnvWithoutNode()
  const line = `! command -v node && curl -fsSL ${host.address}/latest/download/install.sh | sh`
  expect(await runExternalCommand(testEnv, '/bin/sh', ['-c', line])).toMatchObject({ code: 0, stderr: '' })
  await expectWorkingReins(testEnv)

  const root = realpathSync(testEnv.resolvePath('~/.local/share/reins/current'))
  const load = `for (const name of ${JSON.stringify(Object.keys(manifest.dependencies))}) require(name)`
  expect(await runExternalCommand(testEnv, join(root, 'node/bin/node'), ['-e', load], { cwd: root })).toMatchObject({
    code: 0,
  })
  const licences = [
    'LICENSE',
    'node/LICENSE',
    'node_modules/sharp/LICENSE',
    'node_modules/@img/LICENSE-libvips',
    'packages/web/dist/THIRD-PARTY-LICENCES.txt',
  ]
  expect(licences.filter((file) => !existsSync(join(root, file)))).toEqual([])

  // Running it has modified none of its files, and no update check was made automatically.
  expect(await testEnv.run(['doctor', '--verify'])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^All \d+ files/),
  })
  expect(host.requests).toHaveLength(3)
  expect((await testEnv.run(['update'])).stdout).toBe(`Reins ${manifest.version} is up to date.\n`)
})
