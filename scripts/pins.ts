import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import semver from 'semver'
import { ROOT } from './checkout.js'

interface PackageManifest {
  name: string
  dependencies?: Record<string, string>
  peerDependencies?: Record<string, string>
}

/** Updates each line that names dsh at the pinned version `from`. A package pinned to another version is unchanged. */
export function moveDsh(text: string, from: string, to: string): string {
  const pin = new RegExp(`(\\bdsh\\b[\\w-]*["'@:\` ]+)${RegExp.escape(from)}(?![\\w.-])`, 'g')
  return text.replace(pin, (_, name: string) => name + to)
}

/** Returns the file name of the patch that pnpm's `errorOutput` says it could not apply, if any. */
export function findFailedPatch(errorOutput: string): string | undefined {
  return /Could not apply patch .*?patches\/([^/\s]+\.patch)/.exec(errorOutput)?.[1]
}

/** Removes the line of `patchedDependencies` that names the patch file `fileName`. */
export function unregisterPatch(text: string, fileName: string): string {
  return text.replace(new RegExp(`^.*: patches/${RegExp.escape(fileName)}\n`, 'm'), '')
}

/**
 * Reads the manifests of all installed dsh and Cordis packages. pnpm symlinks each into one of these two directories.
 */
export function readHarnessManifests(): PackageManifest[] {
  return ['node_modules', 'node_modules/.pnpm/node_modules']
    .map((directory) => join(ROOT, directory, '@deepseek-ai'))
    .flatMap((scope) => readdirSync(scope).map((name) => join(scope, name, 'package.json')))
    .map((file) => JSON.parse(readFileSync(file, 'utf8')))
}

/**
 * Returns the versions that dsh was built with. dsh's own manifests take precedence, since the installed Cordis may be
 * the wrong version.
 */
export function getBuildVersions(manifests: PackageManifest[]): Map<string, string> {
  const dshManifests = manifests.filter(({ name }) => name.startsWith('@deepseek-ai/dsh'))
  return new Map([...findLowestVersions(manifests), ...findLowestVersions(dshManifests)])
}

/** Maps each dependency of `manifests` to the lowest version that all of them allow. */
function findLowestVersions(manifests: PackageManifest[]): Map<string, string> {
  const lowest = new Map<string, string>()
  for (const { dependencies, peerDependencies } of manifests) {
    for (const [name, range] of Object.entries({ ...dependencies, ...peerDependencies })) {
      const floor = semver.validRange(range) && semver.minVersion(range)?.version
      if (floor && semver.gt(floor, lowest.get(name) ?? '0.0.0-0')) lowest.set(name, floor)
    }
  }
  return lowest
}

/** Moves the exact pins of the Cordis family, in a manifest or among the workspace's overrides. */
export function pinCordis(text: string, versions: Map<string, string>): string {
  return text.replace(/(@deepseek-ai\/(?!dsh)[\w-]+)(["']: "?)\d[\w.-]*/g, (pin, name: string, between: string) =>
    versions.has(name) ? name + between + versions.get(name) : pin,
  )
}
