import { readFile, stat } from 'node:fs/promises'
import { type Entry, measureEntries, parseEntries } from './entry.ts'
import { foldNoise } from './fold-noise.ts'
import { foldRepeats } from './fold-repeats.ts'
import { tabulateJson } from './json-table.ts'
import { sampleFile } from './sample.ts'
import { truncateEntries } from './truncate.ts'

export interface CrushResult {
  text: string
  /** Whether anything that may carry information was omitted. */
  isTruncated: boolean
}

/** A larger file is sampled, so time and memory for each line are bounded by this. */
const MAX_LOADED_BYTES = 512 * 1024

/** Removes what carries no information. Only if the rest exceeds `limit` characters is anything else omitted. */
export function crushText(text: string, limit: number): CrushResult {
  return fitEntries(tabulateJson(text) ?? foldRepeats(foldNoise(parseEntries(text))), limit)
}

export async function crushFile(file: string, limit: number, signal: AbortSignal): Promise<CrushResult> {
  const { size } = await stat(file)
  if (size <= Math.max(MAX_LOADED_BYTES, 2 * limit)) return crushText(await readFile(file, 'utf8'), limit)
  const { text } = fitEntries(foldRepeats(foldNoise(await sampleFile(file, size, limit, signal))), limit)
  return { text, isTruncated: true }
}

function fitEntries(entries: Entry[], limit: number): CrushResult {
  const isTruncated = measureEntries(entries) > limit
  const lines = (isTruncated ? truncateEntries(entries, limit) : entries).map(({ text }) => text)
  return { text: lines.join('\n').toWellFormed(), isTruncated }
}
