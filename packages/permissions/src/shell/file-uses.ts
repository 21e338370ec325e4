import { basename, dirname, join, resolve } from 'node:path'
import { isInside, resolvePath } from '@reins/base'
import { MAX_PATH_LENGTH, UNKNOWN } from '@reins/compat/rules'
import type { FileUse, ShellCommand, TreeFilter } from '@reins/compat/shell'
import type { FileAccessChecker } from '../rules/file-access.ts'
import { getWorkingDirectories } from '../files/directories.ts'
import {
  getPathAliases,
  hasDirectoryEntry,
  isSymlink,
  tryReadDirectory,
  tryResolveRealPath,
} from '../files/symlinks.ts'
import { getCredentialFiles } from '../files/protected-paths.ts'
import { isRestrictiveCheck, type PermissionCheck } from '../decision.ts'
import { getScopeProject, type PermissionScope } from '../scope.ts'
import { concatPath } from './globs.ts'
import { listRipgrepEntries, searchTree, type TreeEntry } from './trees.ts'

const SAFE_INPUT_DEVICE = /^\/dev\/(?:null|zero|u?random|stdin|fd\/0)$/
const SAFE_OUTPUT_DEVICE = /^\/dev\/(?:null|stdout|stderr|fd\/[12])$/
/** These paths resolve differently in Reins and in the command's process. */
const PROCESS_RELATIVE_PATH = /^\/(?:proc\/(?:thread-)?self\/|dev\/fd\/|dev\/std)/

const NARROW_READ_HINT = 'Name the files that you need, or use the Grep tool, which leaves such files out.'

export const UNKNOWN_READ_UNDER_LIMIT: PermissionCheck = {
  level: 'asked',
  reason:
    'Which files this command reads is known only when it runs, and permissions.blockReadsOutsideWorkingDirectories is set.',
}

export interface FileCheckContext {
  scope: PermissionScope
  files: FileAccessChecker
  /** The sandbox hides denied files from the command, so unknown file accesses need no approval. */
  isSandboxed: boolean
  /** Reads are limited to the working directories, and no sandbox enforces that. */
  asksAboutUnknownReads: boolean
  /** No command in the script modifies the file system or the environment. */
  changesNothing: boolean
}

/** Checks one file access from each directory that the command may run in. */
export async function checkFileUse(
  use: FileUse,
  directories: string[],
  context: FileCheckContext,
): Promise<PermissionCheck[]> {
  const checks: PermissionCheck[] = []
  for (const directory of use.path.startsWith('/') && !use.from && !use.tree?.ripgrep ? ['/'] : directories) {
    const path = concatPath(directory, use.path)
    if ((use.operation === 'write' ? SAFE_OUTPUT_DEVICE : SAFE_INPUT_DEVICE).test(path)) continue
    const isUnclear =
      path.includes(UNKNOWN) || path.length > MAX_PATH_LENGTH || PROCESS_RELATIVE_PATH.test(resolve(path))
    if (isUnclear) checks.push(checkUnknownFile(use.operation, context))
    else {
      checks.push(checkFile(use.operation, path, context))
      const treeCheck = await checkTree(use, directory, context)
      if (treeCheck) checks.push(treeCheck)
    }
  }
  return checks
}

export function checkUnknownFile(
  how: FileUse['operation'],
  { files, isSandboxed, asksAboutUnknownReads }: FileCheckContext,
): PermissionCheck {
  if (how !== 'write' && asksAboutUnknownReads) return UNKNOWN_READ_UNDER_LIMIT
  const changes = how === 'write' ? 'maybe' : undefined
  const reason = 'Which files this command uses is known only when it runs'
  const isRestricted = how !== 'list' && !isSandboxed && files.hasRestrictions(how === 'read' ? 'Read' : 'Edit')
  return isRestricted
    ? {
        level: 'protected',
        reason: `${reason}, and rules restrict some. ${how === 'read' ? NARROW_READ_HINT : 'Spell out the paths.'}`,
        changes,
      }
    : { level: 'unmatched', reason: `${reason}.`, changes }
}

function checkFile(how: FileUse['operation'], path: string, { files }: FileCheckContext): PermissionCheck {
  if (how === 'write') return files.checkWrite(path)
  // A file's existence is not secret, but the entry names in a denied directory are.
  return how === 'read' || tryReadDirectory(path).length > 0
    ? files.checkRead(path)
    : files.checkReadLocation(getPathAliases(path))
}

/** Checks the files under a modified directory, or the files that a copy would create there. */
async function checkTreeWrite(
  { tree, from }: FileUse,
  path: string,
  source: string,
  context: FileCheckContext,
): Promise<PermissionCheck | undefined> {
  const { files, scope } = context
  const [realPath, isCopy] = [tryResolveRealPath(path), from !== undefined]
  // Removing a symlink does not affect its target. Packages contain protected names, and deleting `node_modules` is
  // routine.
  if (!isCopy && (isSymlink(path) || basename(realPath) === 'node_modules')) return undefined
  const inUse = [...getWorkingDirectories(scope), tryResolveRealPath(getScopeProject(scope).paths.home)]
  let involvesSymlink = isCopy && isSymlink(source)
  const found = await searchTree(source, isCopy ? {} : { ...tree, skipsDirectories: ['node_modules'] }, (entry) => {
    const target = join(realPath, entry.name)
    involvesSymlink ||= isCopy && entry.isSymlink
    // A copy writes through a symlink at its destination.
    involvesSymlink ||= isCopy && tryResolveRealPath(target) !== target
    const restriction = files.findWriteRestriction(isCopy ? getPathAliases(target) : [target])
    // Protected names such as `.git` have no effect outside the working and home directories.
    return restriction?.rule || inUse.some((directory) => isInside(directory, target)) ? restriction : undefined
  })
  if (found === 'too-large') return checkUnknownFile('write', context)
  // A later command could use the symlink under its new name, which cannot be resolved yet.
  const symlinkCheck: PermissionCheck = { level: 'unmatched', reason: 'This command copies or moves a symlink.' }
  return found || involvesSymlink ? { ...(found ?? symlinkCheck), changes: 'file' } : undefined
}

async function checkTreeRead(
  tree: TreeFilter,
  pathArgument: string,
  directory: string,
  context: FileCheckContext,
): Promise<PermissionCheck | undefined> {
  const { files, scope, isSandboxed } = context
  const path = concatPath(directory, pathArgument)
  const [absolutePath, realPath] = [resolve(path), tryResolveRealPath(path)]
  const containsCredentials = getCredentialFiles(getScopeProject(scope)).some((file) => isInside(realPath, file))
  if (isSandboxed || !(containsCredentials || tree.followsSymlinks || files.hasRestrictions('Read'))) return undefined
  let outside: PermissionCheck | undefined
  const checkEntry = (entry: TreeEntry): PermissionCheck | undefined => {
    if (entry.isSymlink && !tree.followsSymlinks) return undefined
    const targetCheck = entry.isSymlink ? files.checkReadLocation([entry.realPath]) : undefined
    if (targetCheck && isRestrictiveCheck(targetCheck)) return targetCheck
    if (targetCheck?.level === 'unmatched') outside ??= targetCheck
    return files.findReadRestriction([...new Set([join(absolutePath, entry.name), entry.realPath])])
  }
  const listed =
    tree.ripgrep &&
    context.changesNothing &&
    (await listRipgrepEntries(getScopeProject(scope), directory, pathArgument, tree.ripgrep))
  const found = listed ? listed.values().map(checkEntry).find(Boolean) : await searchTree(path, tree, checkEntry)
  if (found === 'too-large') return checkUnknownFile('read', context)
  return found ? { ...found, reason: `${found.reason} ${NARROW_READ_HINT}` } : outside
}

function checkTree(
  use: FileUse,
  directory: string,
  context: FileCheckContext,
): Promise<PermissionCheck | undefined> | undefined {
  const [path, source] = [concatPath(directory, use.path), concatPath(directory, use.from ?? use.path)]
  if (source.includes(UNKNOWN)) return undefined
  if (use.operation !== 'write') return use.tree && checkTreeRead(use.tree, use.path, directory, context)
  return use.tree || use.from !== undefined ? checkTreeWrite(use, path, source, context) : undefined
}

/** Checks each argument as a possible file read, because an unknown executable may read it, as `curl -d @.env` does. */
export function checkPathArguments(
  words: string[],
  directories: string[],
  { files, scope, isSandboxed }: FileCheckContext,
): PermissionCheck[] {
  if (isSandboxed) return []
  const { home } = getScopeProject(scope).paths
  const names = new Set(words.flatMap((word) => [word, word.replace(/^(?:-\w|[^=]*=)?(?:@|<|file:\/\/)?/, '')]))
  return [...names]
    .filter((name) => name !== '' && !name.includes('\n'))
    .flatMap((name) =>
      directories.map((directory) =>
        concatPath(directory, name.startsWith('~/') ? resolvePath(name, directory, home) : name),
      ),
    )
    .filter((path) => !path.includes(UNKNOWN) && hasDirectoryEntry(path))
    .flatMap((path) => files.findReadRestriction(getPathAliases(path)) ?? [])
    .map((restriction) => ({
      ...restriction,
      level: 'protected',
      reason: `This command is given a protected file. ${restriction.reason}`,
    }))
}

/** Removing the root, a top-level directory, the home directory or the project requires approval in every mode. */
export function checkCriticalRemoval(
  { globs, directories }: ShellCommand,
  uses: FileUse[],
  scope: PermissionScope,
): PermissionCheck | undefined {
  const { paths, directory: launchDirectory } = getScopeProject(scope)
  const criticalDirectories = [tryResolveRealPath(paths.home), launchDirectory, scope.directory]
  const isCritical = (path: string, criticalPaths: string[]): boolean => {
    if (path.includes(UNKNOWN)) return /\0\/+\*?$/.test(path)
    return [resolve(path), ...(/\/\.{0,2}$/.test(path) ? [tryResolveRealPath(path)] : [])].some(
      (target) =>
        dirname(dirname(target)) === dirname(target) || criticalPaths.some((directory) => isInside(target, directory)),
    )
  }
  const resolveCandidates = (path: string): string[] => directories.map((directory) => concatPath(directory, path))
  const emptied = globs
    .map(({ pattern }) => pattern)
    .filter((glob) => /(?:^|\/)\*$/.test(glob))
    .flatMap((glob) => resolveCandidates(`${glob.slice(0, -1)}.`))
  const target =
    uses.flatMap(({ path }) => resolveCandidates(path)).find((path) => isCritical(path, criticalDirectories)) ??
    emptied.find((path) => isCritical(path, [...criticalDirectories, ...getWorkingDirectories(scope)]))
  if (target === undefined) return undefined
  const reason = target.includes(UNKNOWN)
    ? 'This command would remove files from the root if its variable were empty.'
    : `This command would remove ${resolve(target)}, or all that is in it.`
  return { level: 'asked', reason, changes: 'file' }
}
