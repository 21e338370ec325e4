import { existsSync, readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Report } from '@reins/compat/diagnostics'

// The default file systems of macOS and Windows ignore case, so `CLAUDE.MD` works there and gets checked in.

/**
 * The names in `directory` by their lower-case form. Empty if it cannot be listed, since a lookup may still succeed.
 */
export function indexNamesByLowerCase(directory: string): ReadonlyMap<string, string[]> {
  try {
    const names = existsSync(directory) ? readdirSync(directory).toSorted() : []
    return Map.groupBy(names, (name) => name.toLowerCase())
  } catch {
    return new Map()
  }
}

/** If `path` does not exist, reports each sibling whose name differs from it only in case. */
export function reportCaseVariants(path: string, report: Report): void {
  if (existsSync(path)) return
  const expected = basename(path)
  for (const name of indexNamesByLowerCase(dirname(path)).get(expected.toLowerCase()) ?? []) {
    if (name === expected) continue
    report({ kind: 'broken', file: join(dirname(path), name), message: 'Skipped.', fix: `Rename it to ${expected}.` })
  }
}

/** The name of a Markdown file without its directory and its extension, which may be in any case. */
export const getMarkdownStem = (path: string): string => basename(path).replace(/\.md$/i, '')
