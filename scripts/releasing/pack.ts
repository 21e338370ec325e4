import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { create } from 'tar'
import {
  computeFingerprint,
  listReleaseFiles,
  MANIFEST_FILE,
  MANIFEST_VERSION,
} from '../../packages/launcher/src/release/manifest.ts'

/**
 * Writes the manifest of `root`, and packs it as `reins/`. The archive has no owners or timestamps, so it is
 * reproducible.
 */
export async function packArchive(root: string, file: string, level: number): Promise<void> {
  const paths = listReleaseFiles(root)
  const files = Object.fromEntries(paths.map((path) => [path, computeFingerprint(join(root, path))]))
  writeFileSync(join(root, MANIFEST_FILE), `${JSON.stringify({ version: MANIFEST_VERSION, files }, null, 2)}\n`)
  const options = { cwd: root, file, prefix: 'reins', gzip: { level }, portable: true, mtime: new Date('2020-01-01') }
  await create(options, [MANIFEST_FILE, ...paths])
}
