import { basename, dirname, join, relative, resolve } from 'node:path'
import { findRepository, isInside, listDirectory } from '@reins/base'
import { type Behavior, convertEscapesToClasses, getFileToolFamily, toPathSpecifier } from '@reins/compat/rules'
import { type PathRules, resolveRuleLocations } from './path-rules.ts'
import { findToolWideRule, listRuleSets } from './policy.ts'
import type { FileFamily, Rule } from './rule-set.ts'
import { createRuleCheck, type PermissionCheck } from '../decision.ts'
import { getScopeProject, type PermissionScope } from '../scope.ts'
import { DirectoryLimits } from '../files/directory-limits.ts'
import { getWorkingDirectories, listMarkedDirectories, listReadableDirectories } from '../files/directories.ts'
import { getPathAliases, tryResolveRealPath } from '../files/symlinks.ts'
import { createProtectedPathMatcher, getCredentialFiles } from '../files/protected-paths.ts'

const IN_WORKTREE = /\/\.claude\/worktrees\/[^/]+\//

/** Checks paths against the current rules and directories. It caches its lookups, so create one for each call. */
export class FileAccessChecker {
  readonly limits: DirectoryLimits
  readonly #isShell: boolean
  readonly #scope: PermissionScope
  /** The root of the conversation's worktree, unless that is the project's checkout. */
  readonly #worktree: string | undefined
  readonly #rules = new Map<string, PathRules[]>()
  #readable: string[] | undefined
  #working: string[] | undefined
  #fenced: string[] | undefined
  #isProtected: ((path: string) => boolean) | undefined

  /**
   * For the `shell`, the limit on reads requires approval instead of denying, and the limit on writes does not apply.
   */
  constructor(scope: PermissionScope, caller: 'tool' | 'shell' = 'tool') {
    this.limits = new DirectoryLimits(scope)
    this.#isShell = caller === 'shell'
    this.#scope = scope
    this.#worktree = findWorktreeRoot(scope)
  }

  /** Whether any deny or ask rule applies to `family`. */
  hasRestrictions(family: FileFamily): boolean {
    return this.#getPathRules('deny', family).length + this.#getPathRules('ask', family).length > 0
  }

  get hasFencedDirectories(): boolean {
    return (this.#fenced ??= listMarkedDirectories(this.#scope, 'fenced')).length > 0
  }

  /** Denies a write to a checkout that the conversation has left for a worktree. */
  checkFencedWrite(realPath: string): PermissionCheck | undefined {
    const containsPath = (directory: string): boolean => isInside(directory, realPath)
    if (!this.hasFencedDirectories || !this.#fenced?.some(containsPath)) return undefined
    const worktree = this.#worktree ?? this.#scope.directory
    if ([worktree, ...listMarkedDirectories(this.#scope, 'write')].some(containsPath)) return undefined
    return { level: 'denied', reason: `${realPath} belongs to another checkout. Work in the worktree ${worktree}.` }
  }

  /** Returns the deny rule, ask rule or credential protection that restricts reading a file with these path aliases. */
  findReadRestriction(paths: string[]): PermissionCheck | undefined {
    const rule = this.#findRuleMatchingAny('deny', 'Read', paths) ?? this.#findRuleMatchingAny('ask', 'Read', paths)
    if (rule) return createRuleCheck(rule, `Reading ${paths[0]}`)
    const credentialFile = getCredentialFiles(getScopeProject(this.#scope)).find((file) => paths.includes(file))
    return credentialFile === undefined
      ? undefined
      : { level: 'protected', reason: `${credentialFile} contains credentials.` }
  }

  findWriteRestriction(paths: string[]): PermissionCheck | undefined {
    const fence = this.checkFencedWrite(paths.at(-1) ?? '')
    if (fence) return fence
    const rule =
      this.#findRuleMatchingAny('deny', 'Edit', paths) ??
      this.#findRuleMatchingAny('deny', 'Read', paths) ??
      this.#findRuleMatchingAny('ask', 'Edit', paths)
    if (rule) return createRuleCheck(rule, `Changing ${paths[0]}`)
    const protectedPath = paths.find((this.#isProtected ??= createProtectedPathMatcher(this.#scope)))
    return protectedPath === undefined
      ? undefined
      : { level: 'protected', reason: `${protectedPath} is a protected path.` }
  }

  checkRead(path: string): PermissionCheck {
    const paths = getPathAliases(path)
    const restriction = this.findReadRestriction(paths)
    return restriction?.level === 'denied'
      ? restriction
      : (this.#checkReadLimit(paths) ?? restriction ?? this.checkReadLocation(paths))
  }

  isHidden(paths: string[]): boolean {
    return (this.findReadRestriction(paths) ?? this.#checkReadLimit(paths)) !== undefined
  }

  #checkReadLimit(paths: string[]): PermissionCheck | undefined {
    const reason = this.limits.findViolation('read', paths)
    return reason === undefined ? undefined : { level: this.#isShell ? 'asked' : 'denied', reason }
  }

  /** Checks a read by the file's location and the allow rules, ignoring deny and ask rules. */
  checkReadLocation(paths: string[]): PermissionCheck {
    const blocked = this.#checkReadLimit(paths)
    if (blocked) return blocked
    const realPath = paths.at(-1) ?? ''
    if ((this.#readable ??= listReadableDirectories(this.#scope)).some((directory) => isInside(directory, realPath))) {
      return { level: 'safe', reason: 'Reading in the working directories needs no approval.' }
    }
    const rule = this.#findRuleMatchingAll('Read', paths) ?? this.#findRuleMatchingAll('Edit', paths)
    if (rule) return createRuleCheck(rule, `Reading ${paths[0]}`)
    const suggestion = paths.length === 1 ? `Read(${toPathSpecifier(realPath)})` : undefined
    return { level: 'unmatched', reason: `${realPath} is outside the working directories.`, suggestion }
  }

  checkWrite(path: string): PermissionCheck {
    const paths = getPathAliases(path)
    const realPath = paths.at(-1) ?? ''
    const containsPath = (directory: string): boolean => isInside(directory, realPath)
    const violation = this.#isShell ? undefined : this.limits.findViolation('write', paths)
    if (violation) return { level: 'denied', reason: violation, changes: 'file' }
    const restriction = this.findWriteRestriction(paths)
    if (restriction) return { ...restriction, changes: 'file' }
    if (listMarkedDirectories(this.#scope, 'write').some(containsPath)) {
      return { level: 'safe', reason: 'Memory and plans are written without approval.' }
    }
    const rule = this.#findRuleMatchingAll('Edit', paths)
    if (rule) return { ...createRuleCheck(rule, `Changing ${paths[0]}`), changes: 'file' }
    const suggestion = paths.length === 1 ? `Edit(${toPathSpecifier(realPath)})` : undefined
    return (this.#working ??= getWorkingDirectories(this.#scope)).some(containsPath)
      ? { level: 'edit', reason: `No rule allows changing ${realPath}.`, changes: 'file', suggestion }
      : { level: 'unmatched', reason: `${realPath} is outside the working directories.`, changes: 'file', suggestion }
  }

  /** Finds the rule that matches `path`. In a worktree, the project's rules also apply to the copy of each file. */
  findPathRule(rules: PathRules[], path: string): Rule | undefined {
    const worktree = this.#worktree
    const original =
      worktree && isInside(worktree, path) && join(getScopeProject(this.#scope).root, relative(worktree, path))
    for (const set of rules) {
      const rule = set.find(path) ?? (original ? set.find(original) : undefined)
      if (rule) return rule
    }
    return undefined
  }

  #findRuleMatchingAny(behavior: Behavior, family: FileFamily, paths: string[]): Rule | undefined {
    // Deny and ask rules also apply to copies in other worktrees, where `.worktreeinclude` may have copied a secret.
    const originals = paths.filter((path) => IN_WORKTREE.test(path)).map((path) => path.replace(IN_WORKTREE, '/'))
    return [...paths, ...originals]
      .map((path) => this.findPathRule(this.#getPathRules(behavior, family), path))
      .find(Boolean)
  }

  #findRuleMatchingAll(family: FileFamily, paths: string[]): Rule | undefined {
    const rules = paths.map((path) => this.findPathRule(this.#getPathRules('allow', family), path))
    return rules.every(Boolean) ? rules[0] : findToolWideRule(this.#scope, 'allow', family)
  }

  #getPathRules(behavior: Behavior, family: FileFamily): PathRules[] {
    const key = behavior + family
    const rules =
      this.#rules.get(key) ??
      listRuleSets(this.#scope)
        .map((set) => set.getPathRules(behavior, family))
        .filter(({ isEmpty }) => !isEmpty)
    this.#rules.set(key, rules)
    return rules
  }
}

/** Returns whether the absolute `path` can be read without approval. */
export function mayRead(scope: PermissionScope, path: string): boolean {
  if (findToolWideRule(scope, 'deny', 'Read') ?? findToolWideRule(scope, 'ask', 'Read')) return false
  const { level } = new FileAccessChecker(scope).checkRead(path)
  return level === 'safe' || level === 'allowed'
}

/**
 * Whether a deny or ask rule matches `path` or its symlink target, the file contains credentials, or reads are limited
 * to the working directories and it is outside them. Searches exclude such files.
 */
export function isReadDenied(scope: PermissionScope, path: string): boolean {
  return new FileAccessChecker(scope).isHidden(getPathAliases(path))
}

/** `isReadDenied` for instructions and notes, which also load from outside the working directories. */
export function isLoadDenied(scope: PermissionScope, path: string): boolean {
  const files = new FileAccessChecker(scope)
  const paths = getPathAliases(path)
  const { root } = getScopeProject(scope)
  const linksOutOfProject = isInside(root, path) && !isInside(root, paths.at(-1) ?? path)
  return linksOutOfProject ? files.isHidden(paths) : files.findReadRestriction(paths) !== undefined
}

/**
 * `isReadDenied` for the many files of one search. With `hasSymlinks: false`, every path must be normalised and not
 * itself a symlink, and only its directory is resolved, which is far faster.
 */
export function deniedFileTest(scope: PermissionScope, { hasSymlinks = true } = {}): (path: string) => boolean {
  const files = new FileAccessChecker(scope)
  const credentialSuffixes = getCredentialFiles(getScopeProject(scope)).map((file) => `/${basename(file)}`)
  const hasRestrictions = files.hasRestrictions('Read') || files.limits.isActive('read')
  let directory = ''
  let realDirectory = ''
  const listAliases = (path: string): string[] => {
    if (hasSymlinks) return getPathAliases(path)
    const parent = dirname(path)
    if (parent !== directory) realDirectory = tryResolveRealPath((directory = parent))
    return realDirectory === directory ? [path] : [path, join(realDirectory, basename(path))]
  }
  return (path) =>
    (hasRestrictions || credentialSuffixes.some((suffix) => path.endsWith(suffix))) && files.isHidden(listAliases(path))
}

/** Converts the Read or Edit rules to absolute globs for a sandbox. Credential files count as denied to Read. */
export function listRuleGlobs(scope: PermissionScope, behavior: Behavior, family: FileFamily): string[] {
  const project = getScopeProject(scope)
  const worktree = findWorktreeRoot(scope)
  const worktreesDirectory = join(project.root, '.claude', 'worktrees')
  const others =
    behavior === 'allow' ? [] : listDirectory(worktreesDirectory).map((name) => join(worktreesDirectory, name))
  const worktrees = worktree ? [worktree, ...others] : others
  const globs = listRuleSets(scope)
    .flatMap(({ rules }) => rules)
    .filter((rule) => rule.behavior === behavior && getFileToolFamily(rule.tool) === family)
    .flatMap((rule) => resolveRuleLocations(rule, project, behavior !== 'allow'))
    .filter(({ pattern }) => !pattern?.startsWith('!'))
    .flatMap(({ directory, pattern = '/' }) => {
      const copies = isInside(project.root, directory)
        ? worktrees.map((baseDirectory) => join(baseDirectory, relative(project.root, directory)))
        : []
      const glob = `./${convertEscapesToClasses(pattern)}`
      return [directory, ...copies].map((baseDirectory) =>
        resolve(baseDirectory, pattern.includes('/') ? '.' : '**', glob),
      )
    })
  return [...new Set([...globs, ...(behavior === 'deny' && family === 'Read' ? getCredentialFiles(project) : [])])]
}

function findWorktreeRoot(scope: PermissionScope): string | undefined {
  const { directory, root } = getScopeProject(scope)
  if (scope.directory === directory) return undefined
  const baseDirectory = findRepository(scope.directory)?.root ?? scope.directory
  return baseDirectory === root ? undefined : baseDirectory
}
