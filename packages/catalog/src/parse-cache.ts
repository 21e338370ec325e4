import { existsSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { crc32 } from 'node:zlib'
import { readText, replaceFile } from '@reins/base'
import type { Diagnostic, Report } from '@reins/compat/diagnostics'
import type { AppPaths } from '@reins/config'

const FORMAT_VERSION = 1
/** The built chunk's file name contains a hash of its code, including the parsers. */
const BUILD_ID = import.meta.filename
const MAX_BYTES = 64 * 1024 * 1024

interface Entry {
  stamp: string
  value: unknown
  diagnostics: Diagnostic[]
}

/**
 * Caches the parse results of unchanged files across runs. The caller must already have checked read permission. Any
 * failure to read or write the cache is treated as a cache miss.
 */
export class ParseCache {
  readonly #file: string
  #entries: Record<string, Record<string, Entry>> | undefined
  #isChanged = false

  constructor({ reinsHome }: AppPaths) {
    this.#file = join(reinsHome, 'cache', 'definitions')
  }

  /** Returns the cached result for `kind` and `file` and replays its diagnostics; calls `parse` on a cache miss. */
  async getOrParse<Value>(
    kind: string,
    file: string,
    report: Report,
    parse: (report: Report) => Promise<Value | undefined>,
  ): Promise<Value | undefined> {
    const stamp = computeFileStamp(file)
    const entries = ((this.#entries ??= this.#read())[kind] ??= {})
    let entry = entries[file]
    if (!entry || entry.stamp !== stamp) {
      const diagnostics: Diagnostic[] = []
      const value = await parse((diagnostic) => diagnostics.push(diagnostic))
      entry = { stamp: stamp ?? '', value, diagnostics }
      // A failed parse is not cached, because the cause may be a transient I/O error.
      if (stamp && value) {
        entries[file] = entry
        this.#isChanged = true
      }
    }
    entry.diagnostics.forEach(report)
    return entry.value as Value | undefined
  }

  /** Writes the cache. Entries from other projects' plugins are kept while their files exist. */
  save(): void {
    if (!this.#isChanged) return
    for (const entries of Object.values(this.#entries ?? {})) {
      for (const file of Object.keys(entries)) if (!existsSync(file)) delete entries[file]
    }
    const text = JSON.stringify(this.#entries)
    try {
      replaceFile(this.#file, formatCacheHeader(text) + text)
    } catch {
      // The next run parses the files again.
    }
  }

  #read(): Record<string, Record<string, Entry>> {
    try {
      const saved = readText(this.#file, MAX_BYTES) ?? ''
      const text = saved.slice(saved.indexOf('\n') + 1)
      return saved.startsWith(formatCacheHeader(text)) ? JSON.parse(text) : {}
    } catch {
      return {}
    }
  }
}

const formatCacheHeader = (text: string): string => `${JSON.stringify([FORMAT_VERSION, BUILD_ID, crc32(text)])}\n`

/** Returns a value that changes whenever `file` does, or undefined while another write could get the same timestamp. */
function computeFileStamp(file: string): string | undefined {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file)
    const tickMs = ctimeMs % 1000 === 0 ? 2000 : 20
    return Date.now() - ctimeMs > tickMs ? `${ino} ${size} ${mtimeMs} ${ctimeMs}` : undefined
  } catch {
    return undefined
  }
}
