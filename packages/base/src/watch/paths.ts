import { existsSync, type Stats } from 'node:fs'
import type { Report } from '@reins/compat/diagnostics'
import type { FSWatcher } from 'chokidar'
import { getErrorMessage } from '../util/errors.ts'
import { countWatchEvent } from './inotify-queue.ts'

export type FileChange = 'add' | 'change' | 'unlink'

/** Long enough that the first request is already sent, and that a short run never loads the watcher. */
const START_DELAY_MS = 500

/**
 * Calls `listener` for changes to files, or under directories, until the returned function is called. `paths` are
 * absolute and need not exist yet. The watcher does not keep the process alive.
 */
export function watchPaths(
  { report }: { report: Report },
  paths: string[],
  listener: (change: FileChange, path: string) => void,
  ignored?: (path: string, stats?: Stats) => boolean,
): () => Promise<void> {
  const since = Date.now()
  const present = new Set(paths.filter((path) => existsSync(path)))
  const reportError = (error: unknown): void =>
    report({ kind: 'ignored', message: `Changes to files may go unnoticed: ${getErrorMessage(error)}` })
  let starting: Promise<FSWatcher | void> | undefined

  async function startWatcher(): Promise<FSWatcher> {
    const { watch } = await import('chokidar')
    let isReady = false
    const onAdd = (path: string, stats?: Stats): void => {
      if (isReady) listener('add', path)
      // The initial scan reports changes made during the start delay.
      else if (stats && stats.ctimeMs > since + 1) listener(present.has(path) ? 'change' : 'add', path)
    }
    return watch(paths, { persistent: false, alwaysStat: true, ignorePermissionErrors: true, ignored })
      .on('add', onAdd)
      .on('change', (path) => listener('change', path))
      .on('unlink', (path) => listener('unlink', path))
      .on('raw', countWatchEvent)
      .on('error', reportError)
      .on('ready', () => {
        isReady = true
        for (const path of present) if (!existsSync(path)) listener('unlink', path)
      })
  }

  const timer = setTimeout(() => void (starting = startWatcher().catch(reportError)), START_DELAY_MS).unref()
  return async () => {
    clearTimeout(timer)
    await (await starting)?.close()
  }
}
