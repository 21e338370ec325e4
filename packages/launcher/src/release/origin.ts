import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { getAssetPath, UserError } from '@reins/base'
import { Installation } from './installation.ts'

export const getProgramRoot = (): string => resolve(getAssetPath('.'))

/** Only an archive contains a Node executable at this path. */
export const isFromArchive = (root: string): boolean => existsSync(join(root, 'node/bin/node'))

/**
 * Returns the installation that contains this executable. For any other install method, throws an error that explains
 * how to update.
 */
export function getCurrentInstallation(): Installation {
  const root = getProgramRoot()
  const installation = Installation.findContaining(root)
  if (installation) return installation
  throw new UserError('not-from-installer', `The Reins in ${root} ${getUpdateHint(root)}`)
}

function getUpdateHint(root: string): string {
  if (isFromArchive(root)) return 'was unpacked manually. For another version, unpack its archive or use install.sh.'
  return existsSync(join(root, 'pnpm-workspace.yaml'))
    ? 'is a checkout. For another version, use `git pull` or `git checkout` there, and then `npm start`.'
    : 'was installed with npm. For another version, run `npm install -g` with its git URL or tarball.'
}
