import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import {
  createInternalEnvironment,
  findRepository,
  isInside,
  listAncestorDirectories,
  readGitOutput,
  runGit,
} from '@reins/base'
import { UNKNOWN } from '@reins/compat/rules'
import type { Project } from '@reins/config'
import { tryResolveRealPath } from '../files/symlinks.ts'

const TIMEOUT_MS = 10_000

/**
 * Config keys that `git init`, `git clone` and normal use write. None specifies an executable; hooks are checked
 * separately.
 */
const SAFE_CONFIG_KEY =
  /^(?:core\.(?:repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|hookspath|sparsecheckout(?:cone)?|untrackedcache)|remote\..+\.(?:url|pushurl|fetch|tagopt|gh-resolved)|branch\..+|user\.(?:name|email|signingkey)|(?:commit|tag)\.gpgsign|fetch\.prune|rerere\.enabled|pull\.(?:rebase|ff)|push\.\w+|gc\.auto|lfs\.repositoryformatversion|extensions\.(?:objectformat|refstorage))$/

/** Whether git rejects one of `args` as an unknown revision, such as `main` when the branch is `master`. */
export async function lacksRevision(project: Project, directory: string, args: string[]): Promise<boolean> {
  const env = { ...createInternalEnvironment(project), LC_ALL: 'C' }
  const { stderr } = await runGit(args, { cwd: directory, env, timeoutMs: TIMEOUT_MS })
  const [, name] = /^fatal: (?:bad revision|ambiguous argument) '([^-].*)'(?:$|: unknown revision)/m.exec(stderr) ?? []
  return name !== undefined && args.includes(name)
}

/** Returns git's stdout, or undefined if it fails. */
export function tryReadGitOutput(
  project: Project,
  directory: string,
  args: string[],
  input?: string,
): Promise<string | undefined> {
  const env = createInternalEnvironment(project)
  const options = { cwd: directory, env, input, timeoutMs: TIMEOUT_MS, allowExitCodeOne: true }
  return readGitOutput(args, options).then(String, () => undefined)
}

/**
 * Whether read-only git commands can run in `cwd` without executing code chosen by an untrusted repository. A
 * repository's configuration, hooks and submodules can all make `git status` start a process.
 */
export async function isGitSafe(project: Project, cwd: string, afterEdits: boolean): Promise<boolean> {
  if (cwd.includes(UNKNOWN)) return false
  const directory = tryResolveRealPath(cwd)
  const repository = findRepository(directory)
  // Git treats any directory with a HEAD file as a bare repository, and such a directory can be committed or written.
  const searchedDirectories = listAncestorDirectories(directory).filter(
    (other) => !repository || (other !== repository.root && isInside(repository.root, other)),
  )
  if (searchedDirectories.some((other) => afterEdits || existsSync(join(other, 'HEAD')))) return false
  if (!repository) return true
  if (project.trusted && repository.commonDir === project.repository?.commonDir) return true
  // Git skips an incomplete `.git` and uses the next repository in an ancestor directory.
  const gitDir = await tryReadGitOutput(project, directory, ['rev-parse', '--absolute-git-dir'])
  if (
    gitDir?.trimEnd() !== tryResolveRealPath(repository.gitDir) ||
    !isInside(repository.mainRoot, tryResolveRealPath(repository.commonDir))
  )
    return false
  // The only hook that read-only commands can trigger. Husky moves hooks into the project, where an edit could add it.
  const hook = await tryReadGitOutput(project, repository.root, ['rev-parse', '--git-path', 'hooks/post-index-change'])
  const hookPath = hook && tryResolveRealPath(resolve(repository.root, hook.trimEnd()))
  if (
    !hookPath ||
    existsSync(hookPath) ||
    (afterEdits && !isInside(tryResolveRealPath(repository.commonDir), hookPath))
  )
    return false
  const settings = await tryReadGitOutput(project, directory, [
    'config',
    '--local',
    '--no-includes',
    '--list',
    '--name-only',
    '-z',
  ])
  if (!settings?.split('\0').every((name) => name === '' || SAFE_CONFIG_KEY.test(name))) return false
  const index = await tryReadGitOutput(project, repository.root, ['ls-files', '--stage'])
  return index !== undefined && !/^160000 /m.test(index)
}
