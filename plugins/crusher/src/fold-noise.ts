import { type Entry, foldEntries } from './entry.ts'
import { classifyNoise, type Noise, parseDurationMs } from './noise.ts'

const SLOW_FACTOR = 10
const MIN_SLOW_MS = 100

/** Replaces each run of noise with a marker that names its kind. */
export function foldNoise(entries: Entry[]): Entry[] {
  const noise = classifyNoise(entries)
  const shownIndexes = selectExamples(entries, noise)
  const getLabel = (index: number): string | undefined => (shownIndexes.has(index) ? undefined : noise[index]?.label)
  const groups: Entry[][] = []
  for (let start = 0, end = 1; start < entries.length; start = end++) {
    const label = getLabel(start)
    while (end < entries.length && getLabel(end) === label) end++
    const group = entries.slice(start, end)
    groups.push(label ? foldEntries(group, label) : group)
  }
  return groups.flat()
}

/** Selects the noise that stays: the first line of each template, slow outliers, and the last line of each run. */
function selectExamples(entries: Entry[], noise: (Noise | undefined)[]): Set<number> {
  const examples = new Set<number>()
  for (const [template, indexes] of Map.groupBy(noise.keys(), (index) => noise[index]?.template)) {
    if (!template) continue
    const durations = indexes.map((index) => parseDurationMs(entries[index]?.text ?? ''))
    const stated = durations.filter(Boolean).toSorted((a, b) => a - b)
    const slowMs = Math.max(MIN_SLOW_MS, SLOW_FACTOR * (stated[(stated.length - 1) >> 1] ?? 0))
    for (const [position, index] of indexes.entries()) {
      // The last line of a run names the test or build step that printed what follows it.
      if (position === 0 || !noise[index + 1] || (durations[position] ?? 0) > slowMs) examples.add(index)
    }
  }
  return examples
}
