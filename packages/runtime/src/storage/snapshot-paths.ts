import { join } from 'node:path'

export const getSnapshotsDirectory = (recordDirectory: string): string => join(recordDirectory, 'snapshots')

/** The saved contents of files, keyed by digest. Any of them may be evicted. */
export const getContentsDirectory = (recordDirectory: string): string =>
  join(getSnapshotsDirectory(recordDirectory), 'contents')

/** What rewinds overwrote or deleted: a directory for each rewind, with every file under its absolute path. */
export const getBackupsDirectory = (reinsHome: string): string => join(reinsHome, 'rewind-backups')
