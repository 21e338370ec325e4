import { lstatSync, mkdtempDisposableSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { expectWorkingReins } from './install-checks.ts'
import { commitWorkingTree, runInShellEnvironment, USER_PATH } from './support.ts'

test('npm install -g of a git URL installs a working reins', { timeout: 480_000 }, async () => {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'reins-install-'))
  const [repository, prefix] = [join(scratch.path, 'repository'), join(scratch.path, 'prefix')]
  await commitWorkingTree(repository)
  await runInShellEnvironment('npm', ['install', '-g', `git+file://${repository}`], scratch.path, {
    PATH: USER_PATH,
    npm_config_prefix: prefix,
  })
  rmSync(repository, { recursive: true })

  const installed = join(prefix, 'lib/node_modules/reins')
  expect(lstatSync(installed).isDirectory()).toBe(true)
  expect(readdirSync(join(installed, 'packages/launcher')).toSorted()).toEqual(['assets', 'dist'])

  using testEnv = await createTestEnvironment()
  testEnv.command = [join(prefix, 'bin/reins')]
  testEnv.env.PATH = USER_PATH
  await expectWorkingReins(testEnv)
  expect(await testEnv.run(['update'])).toMatchObject({ code: 1, stderr: expect.stringContaining('`npm install -g`') })
})
