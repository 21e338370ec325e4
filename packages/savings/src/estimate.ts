import { basename, join } from 'node:path'
import { countPromptTokens } from '@reins/runtime'
import { limitHeapGrowth } from './heap.ts'
import type { ReplayEnvironment } from './replay/environment.ts'
import { ReplaySampler } from './replay/sampler.ts'
import { ThreadReplay } from './replay/thread-replay.ts'
import { addTotals, createTotals, type ProjectSavings, type Savings } from './report/savings.ts'
import { listTranscriptFiles, type TranscriptFile } from './transcripts/files.ts'
import { KeySet } from './transcripts/key-set.ts'
import { LineReader } from './transcripts/lines.ts'
import { parseRecord } from './transcripts/record.ts'
import { type RequestListener, ThreadSplitter } from './transcripts/threads.ts'

/** Claude Code saves its summary requests in these files. The replay charges for Reins's own summaries instead. */
const COMPACTION_FILE_PREFIX = 'agent-acompact-'

/** Replays every transcript in the user's Claude Code directory. */
export function estimateSavings(
  environment: ReplayEnvironment,
  onProgress: (readBytes: number, totalBytes: number) => void,
): Savings {
  using _ = limitHeapGrowth()
  const { pricing, compressResult } = environment
  const directory = join(environment.project.paths.claudeHome, 'projects')
  const unreadablePaths: string[] = []
  const files = listTranscriptFiles(directory, (path) => unreadablePaths.push(path))
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0)
  let readBytes = 0
  const sampler = new ReplaySampler(totalBytes)
  const reader = new LineReader((byteCount) => {
    sampler.addReadBytes(byteCount)
    onProgress((readBytes += byteCount), totalBytes)
  })
  const chargedKeys = new KeySet()
  const projects = new Map<string, ProjectSavings>()
  const unpricedModels = new Map<string, number>()
  let brokenLineCount = 0

  const createListener = (
    { path }: TranscriptFile,
    { byMonth }: ProjectSavings,
    isSubagent: boolean,
  ): RequestListener => {
    const isCompaction = basename(path).startsWith(COMPACTION_FILE_PREFIX)
    const replay = new ThreadReplay(environment, sampler, isSubagent)
    const estimateCost = sampler.createEstimator()
    return (request) => {
      const { key, model, time, usage } = request
      if (countPromptTokens(usage) + usage.outputTokens === 0) return
      const recordedCostUsd = pricing.priceRecordedUsage(model, time, usage)
      const estimatedCostUsd = isCompaction
        ? 0
        : estimateCost(model, recordedCostUsd, () => replay.estimateCost(request))
      // A resumed or forked transcript repeats earlier requests, which are history but not new charges.
      if (key !== undefined && !chargedKeys.add(key)) return
      if (recordedCostUsd === undefined || estimatedCostUsd === undefined)
        unpricedModels.set(model, (unpricedModels.get(model) ?? 0) + 1)
      else
        addTotals(byMonth.getOrInsertComputed(formatMonth(time), createTotals), {
          requestCount: 1,
          recordedCostUsd,
          estimatedCostUsd,
        })
    }
  }

  for (const file of files) {
    const { path, projectKey, modifiedAt } = file
    const project = projects.getOrInsert(projectKey, { project: projectKey, byMonth: new Map() })
    const splitter = new ThreadSplitter(modifiedAt, (isSubagent) => createListener(file, project, isSubagent))
    let isFirstCwd = true
    try {
      for (const line of reader.readLines(path)) {
        // This also removes a byte order mark.
        const trimmed = line.trim()
        const record = trimmed === '' ? undefined : parseRecord(trimmed)
        if (trimmed !== '' && !record) brokenLineCount++
        if (record) splitter.addRecord(record)
        if (!isFirstCwd || !record?.cwd) continue
        isFirstCwd = false
        // The directory's name is the launch directory, with its punctuation replaced.
        if (project.project === projectKey || record.cwd.replace(/[^a-z\d]/gi, '-') === projectKey)
          project.project = record.cwd
      }
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error
      unreadablePaths.push(path)
    }
    splitter.close()
  }
  return {
    directory,
    model: pricing.route && `${pricing.route.provider}/${pricing.route.model}`,
    projects: [...projects.values()],
    unpricedModels,
    fileCount: files.length,
    brokenLineCount,
    unreadablePaths,
    isCrusherEnabled: compressResult !== undefined,
    replayedFraction: sampler.replayedFraction,
  }
}

function formatMonth(time: number): string {
  const date = new Date(time)
  return `${date.getFullYear()}-${String(date.getMonth() + 1).padStart(2, '0')}`
}
