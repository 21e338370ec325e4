import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { statIfPresent } from '@reins/base'

/** The limit across all conversations, applied separately to each kind of bulk data. */
const MAX_TOTAL_BYTES = 2 * 1024 ** 3
/** A conversation above this size is evicted before any other. It exceeds the snapshot size limit. */
const MAX_SHARE_BYTES = 600 * 1024 ** 2

export interface BulkOwner {
  usedAt: number
  directories: string[]
}

/** Returns the owners whose `directories` must be deleted to bring the total under the limit. */
export async function selectForEviction<Owner extends BulkOwner>(owners: Owner[]): Promise<Owner[]> {
  // A fork shares its snapshots with the original, through hard links.
  const countedInodes = new Set<number>()
  const measured: { owner: Owner; bytes: number }[] = []
  for (const owner of owners.toSorted((a, b) => b.usedAt - a.usedAt)) {
    let bytes = 0
    for (const directory of owner.directories.filter(statIfPresent)) {
      for (const name of await readdir(directory)) {
        const { ino = 0, size = 0 } = statIfPresent(join(directory, name)) ?? {}
        if (!countedInodes.has(ino)) bytes += size
        countedInodes.add(ino)
      }
    }
    measured.push({ owner, bytes })
  }
  const isOversized = ({ bytes }: { bytes: number }): number => Number(bytes > MAX_SHARE_BYTES)
  let totalBytes = 0
  return measured
    .toSorted((a, b) => isOversized(a) - isOversized(b))
    .filter(({ bytes }) => (totalBytes += bytes) > MAX_TOTAL_BYTES)
    .map(({ owner }) => owner)
}
