import { LIMITS, type Report } from '../diagnostics/index.ts'
import { getValueAtPath, isRecord } from '../json/index.ts'
import { isValidPluginName, NAME_RULE } from './names.ts'
import { parsePluginSource, type PluginSource } from './sources.ts'
import { asString, toStringArray } from './values.ts'

export const MARKETPLACE_FILE = '.claude-plugin/marketplace.json'

export interface MarketplaceEntry {
  name: string
  description: string
  version: string | undefined
  source: PluginSource
  /** Its category, tags and keywords. */
  topics: string[]
  /** The raw entry, which may contain any manifest field. */
  fields: Record<string, unknown>
}

export interface Marketplace {
  name: string
  entries: Map<string, MarketplaceEntry>
  renames: Record<string, unknown>
  /** The other marketplaces whose plugins may be installed as dependencies. */
  mayDependOn: string[]
}

/** Returns undefined if `raw` is not a marketplace. An invalid entry is omitted, and the others are kept. */
export function parseMarketplace(raw: Record<string, unknown>, report: Report): Marketplace | undefined {
  const { name, plugins, renames } = raw
  const reportBroken = (message: string): undefined => void report({ kind: 'broken', message })
  if (!isValidPluginName(name)) return reportBroken(`A marketplace needs a "name" of ${NAME_RULE}.`)
  if (!Array.isArray(plugins)) return reportBroken('A marketplace needs a list of "plugins".')
  if (plugins.length > LIMITS.marketplaceEntries) {
    return reportBroken(
      `The marketplace lists ${plugins.length} plugins, and the limit is ${LIMITS.marketplaceEntries}.`,
    )
  }
  const pluginRoot = asString(getValueAtPath(raw, ['metadata', 'pluginRoot']))
  const entries = new Map<string, MarketplaceEntry>()
  for (const [index, fields] of plugins.entries()) {
    if (!isRecord(fields) || !isValidPluginName(fields['name']))
      reportBroken(`Plugin ${index + 1} needs a "name" of ${NAME_RULE}.`)
    else if (entries.has(fields['name']))
      reportBroken(`"${fields['name']}" is listed twice, and only the first entry applies.`)
    else {
      entries.set(fields['name'], {
        name: fields['name'],
        description: asString(fields['description']) ?? '',
        version: asString(fields['version']),
        source: parsePluginSource(fields['source'], pluginRoot),
        topics: [fields['category'], fields['tags'], fields['keywords']].flatMap(toStringArray),
        fields,
      })
    }
  }
  const mayDependOn = toStringArray(raw['allowCrossMarketplaceDependenciesOn'])
  return { name, entries, renames: isRecord(renames) ? renames : {}, mayDependOn }
}

/** Returns the entry called `name`, following renames. Returns null if the marketplace marks it as removed. */
export function findMarketplaceEntry(
  { entries, renames }: Marketplace,
  name: string,
): MarketplaceEntry | null | undefined {
  const names = new Set([name])
  for (const former of names) {
    const next = renames[former]
    if (entries.has(former)) return entries.get(former)
    if (next === null) return null
    if (typeof next === 'string') names.add(next)
  }
  return undefined
}
