import { join } from 'node:path'
import { isInside } from '@reins/base'
import { listBracketVariants, listGuardVariants, parsePathPattern } from '@reins/compat/rules'
import type { Project } from '@reins/config'
import { tryResolveRealPath } from '../files/symlinks.ts'
import type { Rule } from './rule-set.ts'
import ignore, { type Ignore } from 'ignore'

/** A deeper path is too slow to match, so it matches every deny or ask rule and no allow rule. */
const MAX_DEPTH = 128
const MAX_CACHED_PATHS = 1000

/** Where a Read or Edit rule applies. */
interface RuleLocation {
  directory: string
  /** A gitignore pattern relative to `directory`. If undefined, the rule matches the directory and all its contents. */
  pattern: string | undefined
  rule: Rule
}

export function resolveRuleLocations(rule: Rule, project: Project, isRestrictive: boolean): RuleLocation[] {
  if (rule.specifier === undefined) return []
  const variants = isRestrictive ? listGuardVariants(rule.specifier, project.paths.home) : [rule.specifier]
  return variants
    .flatMap(listBracketVariants)
    .flatMap((specifier) => resolveSpecifierLocations(specifier, rule, project, isRestrictive))
}

function resolveSpecifierLocations(
  specifier: string,
  rule: Rule,
  project: Project,
  isRestrictive: boolean,
): RuleLocation[] {
  const { anchor, stem, subpattern } = parsePathPattern(specifier, isRestrictive)
  const { base = project.directory, scope } = rule.source
  const isProjectRule = scope === 'project' || scope === 'local'
  // A deny or ask rule also applies to the rest of the repository when Reins starts in a subdirectory.
  const anchors = {
    root: ['/'],
    home: [project.paths.home],
    source: isRestrictive && scope === 'local' ? [base, project.directory] : [base],
    cwd: [isProjectRule ? base : project.directory, ...(isRestrictive ? [project.directory, project.root] : [])],
  }[anchor]
  const directories = anchors.map((start) => join(start, stem))
  // A symlink in the project must not extend an allow rule to its target.
  const followsLinks = anchor === 'root' || anchor === 'home' || (isRestrictive && stem !== '')
  const all = followsLinks ? [...directories, ...directories.map(tryResolveRealPath)] : directories
  return [...new Set(all)].map((directory) => ({ directory, pattern: subpattern, rule }))
}

/** Path rules, compiled into one matcher per directory. */
export class PathRules {
  readonly isEmpty: boolean
  readonly #isRestrictive: boolean
  readonly #literals: Rule[]
  readonly #groups: { directory: string; directoryRule: Rule | undefined; rules: Rule[]; patterns: Ignore }[]
  #lookupCount = 0

  constructor(rules: Rule[], project: Project, isRestrictive: boolean) {
    const locations = rules.flatMap((rule) => resolveRuleLocations(rule, project, isRestrictive))
    this.#isRestrictive = isRestrictive
    this.#literals = rules.filter(({ literal }) => literal !== undefined)
    this.isEmpty = locations.length + this.#literals.length === 0
    // Also group by source file, so that a `!pattern` cannot negate another file's rules.
    const groups = Map.groupBy(locations, ({ directory, rule }) => `${directory}\0${rule.source.name}`)
    this.#groups = [...groups.values()].map((group) => {
      const patterns = this.#createMatcher()
      for (const [index, { pattern }] of group.entries()) if (pattern) patterns.add({ pattern, mark: String(index) })
      return {
        directory: this.#foldCase(group[0]?.directory ?? ''),
        directoryRule: group.find(({ pattern }) => pattern === undefined)?.rule,
        rules: group.map(({ rule }) => rule),
        patterns,
      }
    })
  }

  /** Returns the rule that matches the absolute `path`, without resolving symlinks. */
  find(path: string): Rule | undefined {
    if (++this.#lookupCount % MAX_CACHED_PATHS === 0) this.#clearPathCache()
    const folded = this.#foldCase(path)
    const isTooDeep = path.length > 2 * MAX_DEPTH && path.split('/').length > MAX_DEPTH
    for (const { directory, directoryRule, rules, patterns } of this.#groups) {
      if (!isInside(directory, folded)) continue
      if (directoryRule) return directoryRule
      if (folded === directory) continue
      if (isTooDeep) return this.#isRestrictive ? rules[0] : undefined
      const { ignored, rule } = patterns.test(folded.slice(directory.length).replace(/^\//, ''))
      if (ignored) return rules[Number(rule?.mark ?? 0)]
    }
    return this.#literals.find(({ literal = '' }) => path.includes(literal))
  }

  /** The `ignore` library caches every tested path. A copy shares the compiled patterns but not that cache. */
  #clearPathCache(): void {
    for (const group of this.#groups) group.patterns = this.#createMatcher().add(group.patterns)
  }

  #createMatcher(): Ignore {
    return ignore({ ignoreCase: this.#isRestrictive, allowRelativePaths: true })
  }

  /** Case-insensitive file systems treat `.ENV` as `.env`. */
  #foldCase(path: string): string {
    return this.#isRestrictive ? path.toLowerCase() : path
  }
}
