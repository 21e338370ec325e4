import { listBracketVariants } from '../rules/index.ts'
import type { FrontMatter } from './front-matter.ts'

const MAX_EXPANSIONS = 1000
const MAX_LENGTH = 1024
/** Each wildcard multiplies the time that a failing match can take. */
const MAX_WILDCARDS = 8
const MAX_GLOBSTARS = 3

export type PathMatcher = (path: string) => boolean

/** Returns the globs under `key`, or undefined if there are none or if they match every file. */
export function readGlobs(frontMatter: FrontMatter, key: string): string[] | undefined {
  const globs = frontMatter.getList(key, /[,\n]/) ?? []
  return globs.every((glob) => glob === '**' || glob === '**/*') ? undefined : globs
}

/**
 * Creates a matcher for paths relative to the directory at which `globs` are anchored. A malformed glob matches
 * nothing.
 */
export async function createGlobMatcher(globs: readonly string[]): Promise<PathMatcher> {
  const { default: ignore } = await import('ignore')
  const matcher = ignore({ ignorecase: false })
  let budget = MAX_EXPANSIONS
  for (const glob of globs.filter(({ length }) => length <= MAX_LENGTH)) {
    const expanded = expandBraces(glob, budget)
    if (expanded.length > 1) budget -= expanded.length
    const patterns = expanded.filter(isValidPattern)
    const variants = patterns.flatMap(listBracketVariants)
    budget -= variants.length - patterns.length
    matcher.add((budget < 0 ? patterns : variants).map((pattern) => pattern.replace(/^(!?)(?:\.?\/)?/, '$1/')))
  }
  // Query a copy, because the library caches every path indefinitely.
  return (path) => ignore.isPathValid(path) && ignore().add(matcher).ignores(path)
}

function expandBraces(glob: string, budget: number): string[] {
  const group = /\{([^{}]*)\}/
  let patterns = [glob]
  while (patterns.some((pattern) => group.test(pattern))) {
    patterns = patterns.flatMap((pattern) => {
      const choices = group.exec(pattern)?.[1]?.split(',') ?? ['']
      return choices.map((choice) => pattern.replace(group, () => choice.trim()))
    })
    if (patterns.length > budget) return [glob]
  }
  return patterns
}

function isValidPattern(pattern: string): boolean {
  const bare = pattern.replace(/\\./g, 'x')
  const countMatches = (wildcard: RegExp): number => bare.match(wildcard)?.length ?? 0
  const isClosed = bare.lastIndexOf('[') <= bare.lastIndexOf(']')
  return isClosed && countMatches(/\*+/g) <= MAX_WILDCARDS && countMatches(/\*\*\//g) <= MAX_GLOBSTARS
}
