import { UNKNOWN } from '@reins/compat/rules'
import { hasDirectoryEntry, tryReadDirectory } from '../files/symlinks.ts'

const MAX_MATCHES = 5000
/** The limit on directory entries read for all globs in one script. */
const MAX_ENTRIES = 200_000
const MAX_PATTERN_LENGTH = 1000

/** An escape sequence, or a name such as `[user-id]` or `[...slug]`, which bash reads as a class of one character. */
const ROUTE_PARAMETER = /\\[^]|\[\[\.{3}[\w-]+\](?=\])|\[[\w.-]+\]/g

const widenRouteParameter = (token: string): string => (token.startsWith('[') ? '?' : token)

/** Joins without normalizing: `join` would collapse `..` before the preceding symlinks are resolved. */
export const concatPath = (directory: string, path: string): string =>
  path.startsWith('/') ? path : `${directory}/${path}`

/** Expands the globs of one script. */
export class GlobExpander {
  /** The non-empty directories that were listed. */
  readonly listed = new Set<string>()
  #entryCount = 0

  /** Returns bash's expansion of `pattern`, or undefined if it cannot be determined. */
  expand(pattern: string, directory: string): string[] | undefined {
    if (concatPath(directory, pattern).includes(UNKNOWN) || pattern.length > MAX_PATTERN_LENGTH) return undefined
    let paths = ['']
    for (const segment of pattern.split('/')) {
      const plain = segment.replace(/\\([^])/g, '$1')
      if (!/[*?[]/.test(segment.replace(/\\[^]/g, ''))) {
        paths = paths.map((path) => `${path}${plain}/`)
        continue
      }
      const isApproximate = compileGlobSegment(segment) === undefined
      const matcher = compileGlobSegment(
        isApproximate ? segment.replace(ROUTE_PARAMETER, widenRouteParameter) : segment,
      )
      if (!matcher) return undefined
      paths = paths.flatMap((path) =>
        this.#listNames(concatPath(directory, path))
          .filter((name) => (plain.startsWith('.') || !name.startsWith('.')) && matcher.test(name))
          .map((name) => `${path}${name}/`),
      )
      // If even the wider pattern matches nothing, bash passes the word unchanged.
      if (isApproximate && paths.length > 0) return undefined
      if (paths.length > MAX_MATCHES || this.#entryCount > MAX_ENTRIES) return undefined
    }
    this.#entryCount += paths.length
    return paths
      .map((path) => path.slice(0, -1))
      .filter((path) => hasDirectoryEntry(concatPath(directory, path)))
      .toSorted()
  }

  #listNames(directory: string): string[] {
    if (this.#entryCount > MAX_ENTRIES) return []
    const names = tryReadDirectory(directory).map(({ name }) => name)
    if (names.length > 0) this.listed.add(directory)
    this.#entryCount += names.length + 1
    // Before version 5.2, bash matches `.*` with `..` too.
    return [...names, '..']
  }
}

/** Returns undefined if the match depends on shell options or the locale, as with `**` and `[a-z]`. */
function compileGlobSegment(segment: string): RegExp | undefined {
  const tokens: string[] = segment.match(/\\[^]|\[!?(?:\d-\d|\w)+\]|[^]/gu) ?? []
  if (segment === '**' || tokens.includes('[')) return undefined
  const [head = '', ...pieces] = tokens.map(toRegExpSource).join('').split(UNKNOWN)
  const tail = pieces.length > 0 ? `.*${pieces.pop()}` : ''
  // Lookaheads do not backtrack, so matching time stays linear in the number of stars.
  const middle = pieces.map((piece, index) => `(?=(.*?${piece}))(?:\\${index + 1})`)
  return new RegExp(`^${head}${middle.join('')}${tail}$`, 'su')
}

/** Converts a glob token to regular expression source. `*` becomes the `UNKNOWN` placeholder. */
function toRegExpSource(token: string): string {
  if (token === '*' || token === '?') return token === '*' ? UNKNOWN : '.'
  if (token.startsWith('['))
    return token.replace('!', '^').replace(/(\d)-(\d)/g, (range, from, to) => (from <= to ? range : ''))
  return token.replace(/^\\/, '').replace(/[$()*+.?[\\\]^{|}]/, '\\$&')
}
