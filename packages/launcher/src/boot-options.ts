import { type Flags, isSafeMode, type Launch, resolveAppPaths, resolveLaunchPath } from '@reins/config'
import type { BootOptions } from './boot/index.ts'

export function toBootOptions(launch: Launch, flags: Flags, profile: string): BootOptions {
  const patches = (flags.patch ?? []).map((file) => resolveLaunchPath(launch, file))
  return {
    paths: resolveAppPaths(launch),
    profile: flags.profile ?? profile,
    patches,
    safeMode: isSafeMode(launch, flags),
  }
}
