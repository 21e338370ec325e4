import { dirname, join } from 'node:path'
import { readJsonObject, UserError } from '@reins/base'
import { type ProfileManifest, resolveBundleDirectory } from '@reins/runtime/patch-files'

const readManifest = (file: string): ProfileManifest => readJsonObject(file)

/**
 * Returns the patch files of the dsh bundles that a profile's `package.json` lists. The bundles are installed in the
 * profile directory.
 */
export function listBundlePatchFiles(profileManifest: string): string[] {
  const names = readManifest(profileManifest).dsh?.profile?.bundles ?? []
  if (!Array.isArray(names)) {
    throw new UserError('broken-profile', `In ${profileManifest}, "dsh.profile.bundles" must be a list of packages.`)
  }
  return names.map((name) => {
    const manifest = resolveBundleManifest(name, profileManifest)
    const patch = readManifest(manifest).dsh?.bundle?.patch
    if (typeof patch === 'string') return join(dirname(manifest), patch)
    throw new UserError('broken-profile', `${profileManifest} lists "${name}", which has no "dsh.bundle.patch".`)
  })
}

function resolveBundleManifest(name: string, profileManifest: string): string {
  try {
    return join(resolveBundleDirectory(name, dirname(profileManifest)), 'package.json')
  } catch (cause) {
    throw new UserError('broken-profile', `${profileManifest} lists "${name}". Install it in that directory.`, {
      cause,
    })
  }
}
