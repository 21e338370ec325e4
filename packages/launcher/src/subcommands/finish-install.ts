import { open } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { print, UserError, VERSION } from '@reins/base'
import { resolveAppPaths } from '@reins/config'
import type { Command } from 'commander'
import { withHarness } from '../harness.ts'
import { Installation } from '../release/installation.ts'
import { listReleaseFiles, MANIFEST_FILE } from '../release/manifest.ts'
import { getProgramRoot } from '../release/origin.ts'
import { assertMatchesManifest } from '../release/verify.ts'

/**
 * install.sh runs this command in the archive that it unpacked. Every earlier release's install.sh does too, so the
 * arguments must not change.
 */
export function defineCommand(command: Command): void {
  command.arguments('<version> <dir> <url>').action(finishInstall)
}

async function finishInstall(version: string, directory: string, releaseUrl: string): Promise<void> {
  const root = getProgramRoot()
  if (version !== VERSION) throw new UserError('wrong-version', `The archive of ${version} contains Reins ${VERSION}.`)
  assertMatchesManifest(root, 'The archive')
  await assertBoots(join(dirname(root), 'home'))
  await flushToDisk(root)
  const previous = await new Installation(directory).installVersion(root, version, releaseUrl)
  print(`Installed Reins ${version}.${previous ? ` \`reins rollback\` returns to ${previous}.` : ''}`)
}

/**
 * Checks that the profile boots. It uses an empty home, so that the user's data is neither modified nor a cause of
 * failure.
 */
function assertBoots(home: string): Promise<void> {
  const paths = resolveAppPaths({ cwd: home, env: { HOME: home } })
  return withHarness({ paths, profile: 'headless', patches: [] }, async () => {})
}

/** Without fsync, a power failure could persist the `current` symlink and lose the files. */
async function flushToDisk(root: string): Promise<void> {
  for (const file of [MANIFEST_FILE, ...listReleaseFiles(root)]) {
    await using handle = await open(join(root, file))
    await handle.sync()
  }
}
