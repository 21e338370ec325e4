import { join } from 'node:path'
import { readVersionedJson, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { computeFingerprint, listReleaseFiles, MANIFEST_FILE, MANIFEST_VERSION } from './manifest.ts'

export interface FileMismatch {
  file: string
  kind: 'missing' | 'changed' | 'added'
}

/** Compares every file under `root` with the manifest from its archive. */
export function verifyFiles(root: string): { checked: number; mismatches: FileMismatch[] } {
  const manifest = join(root, MANIFEST_FILE)
  const { files } = readVersionedJson(manifest, MANIFEST_VERSION)
  if (!isRecord(files)) throw new UserError('no-manifest', `${manifest} is missing, or lists no files.`)
  const present = new Set(listReleaseFiles(root))
  const all = new Set([...Object.keys(files), ...present])
  const mismatches = [...all].flatMap((file): FileMismatch[] => {
    if (!present.has(file)) return [{ file, kind: 'missing' }]
    if (!Object.hasOwn(files, file)) return [{ file, kind: 'added' }]
    return computeFingerprint(join(root, file)) === files[file] ? [] : [{ file, kind: 'changed' }]
  })
  return { checked: all.size, mismatches }
}

export function assertMatchesManifest(root: string, name: string): void {
  const [mismatch] = verifyFiles(root).mismatches
  if (mismatch)
    throw new UserError('damaged', `${name} does not match its manifest (${mismatch.kind}: ${mismatch.file}).`)
}
