import * as fs from 'node:fs'
import { join } from 'node:path'
import { hasCode, listDirectory, replaceEntry, statIfPresent } from '@reins/base'

const MAX_TOTAL_BYTES = 512 * 1024 * 1024

/** The earlier contents of a conversation's files, keyed by digest. The oldest are evicted above `MAX_TOTAL_BYTES`. */
export class ContentStore {
  readonly #directory: string
  /** Oldest first. Read from disk at the first save. */
  #sizes: Map<string, number> | undefined
  #totalBytes = 0

  constructor(directory: string) {
    this.#directory = directory
  }

  getPath(digest: string): string {
    return join(this.#directory, digest)
  }

  /** With `flush`, the content survives a power loss. */
  save(digest: string, bytes: Buffer, flush: boolean): void {
    const sizes = (this.#sizes ??= this.#readSizes())
    const file = this.getPath(digest)
    if (flush || statIfPresent(file)?.size !== bytes.length) {
      fs.mkdirSync(this.#directory, { recursive: true, mode: 0o700 })
      replaceEntry(file, { bytes, mode: 0o600, flush })
    }
    this.#totalBytes += bytes.length - (sizes.get(digest) ?? 0)
    sizes.delete(digest)
    sizes.set(digest, bytes.length)
    for (const [oldest, size] of sizes) {
      if (this.#totalBytes <= MAX_TOTAL_BYTES) break
      fs.rmSync(this.getPath(oldest), { force: true })
      sizes.delete(oldest)
      this.#totalBytes -= size
    }
  }

  /** Hard-links the contents of `original`, which takes no space and lets either conversation be deleted. */
  linkContentsFrom(original: ContentStore): void {
    fs.mkdirSync(this.#directory, { recursive: true, mode: 0o700 })
    for (const name of new Set(listDirectory(original.#directory)).difference(
      new Set(listDirectory(this.#directory)),
    )) {
      try {
        fs.linkSync(original.getPath(name), this.getPath(name))
      } catch (error) {
        if (!hasCode(error, 'EXDEV', 'EPERM', 'ENOTSUP')) throw error
        fs.copyFileSync(original.getPath(name), this.getPath(name))
      }
    }
  }

  #readSizes(): Map<string, number> {
    const saved = listDirectory(this.#directory)
      .map((name) => ({ name, stats: fs.statSync(this.getPath(name)) }))
      .toSorted((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)
    this.#totalBytes = saved.reduce((sum, { stats }) => sum + stats.size, 0)
    return new Map(saved.map(({ name, stats }) => [name, stats.size]))
  }
}
