import { readFileSync } from 'node:fs'

// Node discards inotify's overflow event. But the queue overflows only when it is full, and Node drains it in one turn
// of the event loop, so the size of a turn's batch shows whether it can have. All watchers of the process share one
// queue, which is why this state is global and each of them must call `countWatchEvent`.

let batchSize = 0
let largeBatchCount = 0
let largeBatchSize = Infinity

export const readInotifyLimit = (name: 'max_queued_events' | 'max_user_watches'): number =>
  Number(readFileSync(`/proc/sys/fs/inotify/${name}`, 'latin1'))

export function countWatchEvent(): void {
  if (batchSize++ === 0) setImmediate(() => (batchSize = 0)).unref()
  if (batchSize === largeBatchSize) largeBatchCount++
}

/** Returns a number that increases whenever events may have been dropped. Throws if the system has no inotify. */
export function getOverflowCount(): number {
  // Half of the limit, because the events of a watcher that has been closed are queued but not delivered.
  if (largeBatchSize === Infinity) largeBatchSize = Math.ceil(readInotifyLimit('max_queued_events') / 2)
  return largeBatchCount
}
