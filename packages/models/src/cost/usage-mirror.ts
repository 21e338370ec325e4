// Tools such as ccusage read `projects/**/*.jsonl` in a Claude Code directory. The mirror repeats each saved charge
// there, in the shape of a transcript line and with Reins's cost. It is derived from `usage.jsonl`, and never parsed.
import { appendFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { getAssetPath, listDirectory, readText, replaceFile, statIfPresent } from '@reins/base'
import { type AppPaths, getUsageMirrorPath, getUsageMirrorRoot } from '@reins/config'
import { getRefreshedCatalogPath, SHIPPED_CATALOG_PATH } from '../catalog/catalog.ts'
import { type Charge, getUsageFilePath } from './charge.ts'
import { computeCost } from './prices.ts'
import { listRecordDirectories, readCharges } from './saved-charges.ts'

const MIRROR_FORMAT_VERSION = 1

const getSyncMarkerPath = ({ reinsHome }: AppPaths): string => join(getUsageMirrorRoot(reinsHome), 'last-sync')
const getModifiedMs = (file: string): number => statIfPresent(file)?.mtimeMs ?? 0

/** An update of Reins or a refresh of the catalog can change the cost of earlier requests. */
const getPricesChangedMs = (paths: AppPaths): number =>
  Math.max(
    statIfPresent(getAssetPath(SHIPPED_CATALOG_PATH))?.ctimeMs ?? 0,
    getModifiedMs(getRefreshedCatalogPath(paths)),
  )

function formatMirrorLine(paths: AppPaths, recordDirectory: string, charge: Charge): string {
  const usage = {
    input_tokens: charge.inputTokens,
    output_tokens: charge.outputTokens,
    cache_creation_input_tokens: charge.cacheWriteTokens,
    cache_read_input_tokens: charge.cacheReadTokens,
  }
  const line = {
    // `version` is reserved for Claude Code's own version.
    formatVersion: MIRROR_FORMAT_VERSION,
    type: 'assistant',
    sessionId: basename(recordDirectory),
    timestamp: new Date(charge.at).toISOString(),
    // Without a cost, ccusage would apply its own price list to a model that `reins usage` counts as unpriced.
    costUSD: computeCost(paths, charge) ?? 0,
    message: { model: charge.model, usage },
  }
  return `\n${JSON.stringify(line)}`
}

/** Adds `charge`, which `usage.jsonl` already contains. A missing mirror is rebuilt. */
export function appendToMirror(paths: AppPaths, recordDirectory: string, charge: Charge): void {
  const file = getUsageMirrorPath(paths.reinsHome, recordDirectory)
  if (!statIfPresent(file)) return rebuildMirror(paths, recordDirectory)
  try {
    appendFileSync(file, formatMirrorLine(paths, recordDirectory, charge), { mode: 0o600 })
  } catch (error) {
    // A later append would make the incomplete file appear current.
    rmSync(file, { force: true })
    throw error
  }
}

export function rebuildMirror(paths: AppPaths, recordDirectory: string): void {
  const file = getUsageMirrorPath(paths.reinsHome, recordDirectory)
  const usageFile = getUsageFilePath(recordDirectory)
  const usageSize = statIfPresent(usageFile)?.size
  const text = readCharges(recordDirectory)
    .map((charge) => formatMirrorLine(paths, recordDirectory, charge))
    .join('')
  if (readText(file, Infinity) === text) return utimesSync(file, new Date(), new Date())
  replaceFile(file, text)
  // Another process appended a charge meanwhile, possibly to the file that was replaced.
  if (statIfPresent(usageFile)?.size !== usageSize) rebuildMirror(paths, recordDirectory)
}

export const isMirrorSynced = (paths: AppPaths): boolean =>
  getModifiedMs(getSyncMarkerPath(paths)) >= getPricesChangedMs(paths)

/** Rebuilds each mirror that is older than its charges or the prices, and yields after each so the caller can pause. */
export function* syncMirror(paths: AppPaths): Generator<void> {
  const root = getUsageMirrorRoot(paths.reinsHome)
  // Listed first, so that the mirror of a conversation that starts meanwhile is not taken for an orphan.
  const orphans = new Set(
    listDirectory(root).flatMap((project) =>
      listDirectory(join(root, project)).map((name) => join(root, project, name)),
    ),
  )
  const directories = listRecordDirectories(paths)
  const pricesChangedMs = getPricesChangedMs(paths)
  for (const directory of directories) {
    const file = getUsageMirrorPath(paths.reinsHome, directory)
    const chargedMs = getModifiedMs(getUsageFilePath(directory))
    if (chargedMs === 0) continue
    orphans.delete(file)
    if (getModifiedMs(file) < Math.max(chargedMs, pricesChangedMs)) yield rebuildMirror(paths, directory)
  }
  for (const file of orphans) if (isMirrorFile(file)) rmSync(file, { force: true })
  if (statIfPresent(root)) writeFileSync(getSyncMarkerPath(paths), '', { mode: 0o600 })
}

/** `REINS_HOME` may name a directory that also contains real transcripts. */
const isMirrorFile = (file: string): boolean =>
  file.endsWith('.jsonl') && (readText(file, Infinity)?.startsWith(`\n{"formatVersion":`) ?? false)
