import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { readVersionedJson, replaceFile, withFileLock } from '@reins/base'
import { LIMITS } from '@reins/compat/diagnostics'
import type { MarketplaceSource } from '@reins/compat/plugins'
import type { AppPaths } from '@reins/config'

const FORMAT_VERSION = 1

export interface LockedMarketplace {
  source: MarketplaceSource
  /** Its copy, relative to the store. A local marketplace has none. */
  folder?: string | undefined
  commit?: string | undefined
  updatedAt: string
}

export interface LockedPlugin {
  version?: string | undefined
  digest: string
  commit?: string | undefined
  /** Where its files came from, for display. */
  from: string
  /** Its copy, relative to the store. */
  folder: string
  /** The marketplace entry as the user reviewed it, because an entry can declare hooks and servers. */
  entry: Record<string, unknown>
  marketplaceSource: MarketplaceSource
  /** The settings files that it was installed into. Its files are deleted when the last one removes it. */
  holders: string[]
  /** Whether it was installed as a dependency of another plugin. */
  isDependency?: boolean | undefined
  installedAt: string
}

/** All added marketplaces and installed plugins. They share one file, so that changes are atomic. */
export interface Lock {
  marketplaces: Record<string, LockedMarketplace>
  plugins: Record<string, LockedPlugin>
  /** Copies that a running process may still use, with the time at which each was replaced. */
  retired: Record<string, string>
}

export const getStorePath = ({ reinsHome }: AppPaths, ...parts: string[]): string =>
  join(reinsHome, 'plugins', ...parts)

export const getDataDirectory = (paths: AppPaths, id: string): string => getStorePath(paths, 'data', id)

export function readLock(paths: AppPaths): Lock {
  const saved = readVersionedJson(getStorePath(paths, 'lock.json'), FORMAT_VERSION, LIMITS.marketplaceBytes)
  // Without a prototype, a marketplace may be called `constructor`.
  const [marketplaces, plugins, retired] = ['marketplaces', 'plugins', 'retired'].map((key) =>
    Object.assign(Object.create(null), saved[key]),
  )
  return { marketplaces, plugins, retired }
}

/** Runs `work` with exclusive access to the store. Its changes to `lock` are persisted when it calls `save`. */
export function withLock<Result>(
  paths: AppPaths,
  work: (lock: Lock, save: () => void) => Result | Promise<Result>,
): Promise<Result> {
  const file = getStorePath(paths, 'lock.json')
  mkdirSync(getStorePath(paths), { recursive: true, mode: 0o700 })
  return withFileLock(file, () => {
    const lock = readLock(paths)
    return work(lock, () => replaceFile(file, `${JSON.stringify({ version: FORMAT_VERSION, ...lock }, null, 2)}\n`))
  })
}
