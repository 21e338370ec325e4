import { join, resolve } from 'node:path'
import { listDirectory, statIfPresent, UserError } from '@reins/base'
import type { AppPaths } from '@reins/config'
import type { PatchLayer } from '@reins/runtime/boot'
import { profiles } from 'virtual:profiles'

export interface BootOptions {
  paths: AppPaths
  /** `tui`, `headless`, `web`, or a user-defined profile. */
  profile: string
  /** The files named by `--patch`. */
  patches: string[]
  /** Load only the built-in layers. */
  safeMode?: boolean
  /** The IDs of plugin entries that are not mounted. */
  disabledIds?: string[]
  /** Configs set by the command line, by plugin entry ID. */
  configs?: Record<string, unknown>
}

export interface BuiltInProfile {
  layers: PatchLayer[]
  /** Modules that the layers name and that are missing from the main bundle. */
  modules?: Record<string, () => unknown>
}

const BUILT_IN_PROFILES = [...Object.keys(profiles), 'web']

/** A user-defined profile is based on the `headless` profile. */
export async function loadBuiltInProfile(profile: string): Promise<BuiltInProfile> {
  if (profile === 'web') return (await import('./web.ts')).loadWebProfile()
  return { layers: (profiles[profile] ?? profiles['headless'])?.layers ?? [] }
}

/**
 * Lists the files applied on top of the built-in layers, in ascending precedence. A `package.json` represents the
 * bundles that it lists.
 */
export function listUserPatchFiles({ paths, profile, patches, safeMode }: BootOptions): string[] {
  const profilesDirectory = join(paths.reinsHome, 'profiles')
  const directory = join(profilesDirectory, profile)
  if (!BUILT_IN_PROFILES.includes(profile)) {
    const userProfiles = listDirectory(profilesDirectory)
    if (!userProfiles.includes(profile)) {
      const known = [...new Set([...BUILT_IN_PROFILES, ...userProfiles])].join(', ')
      throw new UserError(
        'unknown-profile',
        `Unknown profile "${profile}". Use one of ${known}, or create its directory in ${profilesDirectory}.`,
      )
    }
  }
  if (safeMode) return []
  const optional = [
    join(directory, 'package.json'),
    join(directory, 'cordis.patch.yml'),
    join(paths.reinsHome, 'cordis.patch.yml'),
  ]
  return [...optional.filter((file) => statIfPresent(file)), ...patches.map((file) => resolve(file))]
}
