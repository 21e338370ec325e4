import { statSync } from 'node:fs'

export interface FileMatch {
  /** Absolute. */
  path: string
  /** A higher rank comes first. Equal ranks are ordered by path. */
  rank: number
  lineCount?: number
}

const compareMatches = (a: FileMatch, b: FileMatch): number => b.rank - a.rank || (a.path < b.path ? -1 : 1)

/** The first `capacity` of any number of matches, in memory proportional to `capacity`. */
export class TopMatches {
  readonly #capacity: number
  #matches: FileMatch[] = []
  /** The last match that survived the latest trim. No match that sorts after it can be among the first. */
  #cutoff: FileMatch | undefined

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  add(match: FileMatch): void {
    if (this.#cutoff && compareMatches(match, this.#cutoff) > 0) return
    if (this.#matches.push(match) < 2 * this.#capacity) return
    this.#matches = this.toArray()
    this.#cutoff = this.#matches.at(-1)
  }

  toArray(): FileMatch[] {
    return this.#matches.toSorted(compareMatches).slice(0, this.#capacity)
  }
}

export function getModifiedTime(path: string): number {
  try {
    return statSync(path).mtimeMs
  } catch {
    // A file that was deleted, or is in a directory that can be listed but not entered, comes last.
    return -Number.MAX_VALUE
  }
}
