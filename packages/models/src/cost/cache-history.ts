// Reads the user's recent requests from the usage ledger. The work is bounded, however many conversations are saved.
import { closeSync, openSync, readSync } from 'node:fs'
import { join, relative } from 'node:path'
import { readVersionedJson, replaceFile, statIfPresent } from '@reins/base'
import type { AppPaths } from '@reins/config'
import * as z from 'zod/mini'
import { type CacheSample, MAX_CACHE_SAMPLES } from './cache-ttl.ts'
import { Charge, getUsageFilePath } from './charge.ts'

const INDEX_VERSION = 1
const MAX_INDEXED_CONVERSATIONS = 20
/** Enough for `MAX_CACHE_SAMPLES` lines. */
const MAX_TAIL_BYTES = 256 * 1024

export type CachedRequest = NonNullable<Charge['cache']> & Pick<Charge, 'provider' | 'model'>

export function toCacheSample({ gapMs = Infinity, promptTokens, newTokens }: CachedRequest): CacheSample {
  return { gapMs, promptTokens, newTokens }
}

/** Returns the last requests of the conversation in `recordDirectory`, oldest first. */
export function readCachedRequests(recordDirectory: string): CachedRequest[] {
  const requests: CachedRequest[] = []
  for (const line of readFileTail(getUsageFilePath(recordDirectory)).split('\n')) {
    if (!line.includes('"cache":')) continue
    try {
      const { cache, provider, model } = Charge.parse(JSON.parse(line))
      if (cache) requests.push({ ...cache, provider, model })
    } catch {
      // A crash or the start of the tail truncated the line.
      continue
    }
  }
  return requests
}

function readFileTail(file: string): string {
  const size = statIfPresent(file)?.size
  if (!size) return ''
  const bytes = Buffer.allocUnsafe(Math.min(size, MAX_TAIL_BYTES))
  const descriptor = openSync(file, 'r')
  try {
    return bytes.toString('utf8', 0, readSync(descriptor, bytes, { position: size - bytes.length }))
  } finally {
    closeSync(descriptor)
  }
}

/** The index lists the record directories of the latest interactive conversations of all projects, newest first. */
const getIndexPath = ({ reinsHome }: AppPaths): string => join(reinsHome, 'cache', 'recent-conversations.json')

function listOtherConversations(paths: AppPaths, recordDirectory: string): string[] {
  try {
    const { directories } = readVersionedJson(getIndexPath(paths), INDEX_VERSION)
    const names = z.array(z.string()).safeParse(directories).data ?? []
    return names.map((name) => join(paths.reinsHome, name)).filter((directory) => directory !== recordDirectory)
  } catch {
    // An unreadable index is rebuilt.
    return []
  }
}

/** Returns the samples of the user's latest interactive conversations other than `recordDirectory`, oldest first. */
export function readRecentSamples(paths: AppPaths, recordDirectory: string): CacheSample[] {
  const samples: CacheSample[] = []
  for (const directory of listOtherConversations(paths, recordDirectory)) {
    if (samples.length >= MAX_CACHE_SAMPLES) break
    samples.unshift(...readCachedRequests(directory).map(toCacheSample))
  }
  return samples
}

export function addRecentConversation(paths: AppPaths, recordDirectory: string): void {
  const directories = [recordDirectory, ...listOtherConversations(paths, recordDirectory)]
    .slice(0, MAX_INDEXED_CONVERSATIONS)
    .map((directory) => relative(paths.reinsHome, directory))
  replaceFile(getIndexPath(paths), JSON.stringify({ version: INDEX_VERSION, directories }))
}
