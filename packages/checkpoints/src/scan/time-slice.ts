import { setImmediate as waitForLoopTurn } from 'node:timers/promises'

const SLICE_MS = 8

/**
 * Calls `visit` for each item, and yields to the event loop often enough to keep a front end responsive. The calls to
 * the file system in `visit` can then be synchronous, which is several times faster. `items` may grow meanwhile.
 */
export async function forEachInSlices<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => void,
  signal?: AbortSignal,
): Promise<void> {
  let deadline = performance.now() + SLICE_MS
  for (const item of items) {
    visit(item)
    if (performance.now() < deadline) continue
    await waitForLoopTurn()
    signal?.throwIfAborted()
    deadline = performance.now() + SLICE_MS
  }
}
