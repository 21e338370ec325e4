import { basename, resolve } from 'node:path'
import { findRepository } from '@reins/base'
import { escapeGlob } from '@reins/compat/rules'
import type { GitContentRead } from '@reins/compat/shell'
import { tryResolveRealPath } from '../files/symlinks.ts'
import type { PermissionCheck } from '../decision.ts'
import { getScopeProject } from '../scope.ts'
import { checkUnknownFile, type FileCheckContext } from './file-uses.ts'
import { lacksRevision, tryReadGitOutput } from './git-safety.ts'

const UNCOMMITTED = ['ls-files', '--others', '--modified', '--exclude-standard', '--full-name', '-z', ':/']

/**
 * Checks the files whose content a git command would print. It runs git, so `isGitSafe` must be true for `cwd`. With
 * `mayStage`, an earlier command in the script could add any uncommitted file to the output.
 */
export async function checkGitRead(
  { listing, objects }: GitContentRead,
  cwd: string,
  context: FileCheckContext,
  mayStage: boolean,
): Promise<PermissionCheck | undefined> {
  const directory = tryResolveRealPath(cwd)
  const root = findRepository(directory)?.root ?? directory
  const queryGit = (args: string[], input?: string): Promise<string | undefined> =>
    tryReadGitOutput(getScopeProject(context.scope), directory, args, input)
  const findRestriction = (names: string[]): PermissionCheck | undefined => {
    for (const name of new Set(names.filter(Boolean))) {
      // Names are relative to the repository root, unless git compares files outside the index.
      const restriction = context.files.findReadRestriction([
        ...new Set([resolve(root, name), resolve(directory, name)]),
      ])
      if (restriction)
        return {
          ...restriction,
          reason: `${restriction.reason} Leave it out, as with -- . ':!*${escapeGlob(basename(name))}'.`,
        }
    }
    return undefined
  }

  const named = [...new Set(objects.flatMap((object) => [object, ...object.split(/\.{2,3}(?!\/)/)]))].map(splitObject)
  const direct = findRestriction(named.map(({ path }) => path))
  if (direct) return direct
  const batchInput = named.map(({ object, revision }) => `${object}\n${revision}\n`).join('')
  const types =
    named.length === 0 ? [] : (await queryGit(['cat-file', '--batch-check=%(objecttype)'], batchInput))?.split('\n')
  const getObjectType = (index: number): string => types?.[index * 2] ?? ''
  // A blob referenced by hash, or by path within a tree object, could be any file.
  const isNameless = named.some(({ object }, index) => {
    const isFromCommit = /^(?:commit|tag)$/.test(types?.[index * 2 + 1] ?? '')
    const isOpened = getObjectType(index) === 'tree' && listing !== undefined && listing[0] !== 'show'
    return object.includes('\n') || isOpened || (/^(?:blob|tree)$/.test(getObjectType(index)) && !isFromCommit)
  })
  if (isNameless) return checkUnknownFile('read', context)
  const showsOnlyFiles =
    listing?.[0] === 'show' && named.length > 0 && named.every((_, index) => getObjectType(index) === 'blob')
  if (!listing || showsOnlyFiles) return undefined

  const printed = await Promise.all([queryGit(listing), mayStage ? queryGit(UNCOMMITTED) : ''])
  if (printed.includes(undefined)) {
    // If the revision is invalid, git's error is more useful to the model than an approval prompt.
    const willFail =
      context.changesNothing &&
      named.length > 0 &&
      (await lacksRevision(getScopeProject(context.scope), directory, listing))
    return willFail ? undefined : checkUnknownFile('read', context)
  }
  // `git grep` puts the revision in front of each name.
  return findRestriction(
    printed
      .join('\0')
      .split('\0')
      .flatMap((name) => [name.replace(/^\n+/, ''), name.replace(/^.*:/, ''), name.replace(/^[^:]*:/, '')]),
  )
}

/** `HEAD:src/a.js` is a path in a revision, and `:src/a.js` or `:2:src/a.js` one in the index. */
function splitObject(written: string): { object: string; revision: string; path: string } {
  const object = written.replace(/^\^/, '')
  const [, revision = object, path = ''] = /^(?::\d(?=:)|([^:]*)):(.*)$/s.exec(object) ?? []
  return { object, revision: object.startsWith(':') ? 'HEAD' : revision, path }
}
