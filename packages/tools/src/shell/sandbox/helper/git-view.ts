import { lstatSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { runGitSync } from '@reins/base/git'
import type { ConfinedCommand, ConfineRequest } from './messages.ts'

type Checkout = ConfineRequest['checkouts'][number]

const escapeGlob = (path: string): string => path.replace(/[\\*?[\] ]/g, String.raw`\$&`)

const toRelativePaths = (root: string, paths: string[]): string[] =>
  paths.filter((path) => path.startsWith(`${root}/`)).map((path) => path.slice(root.length + 1))

/** Makes git ignore `paths` without modifying the repository. Writes `stem.ignore` and `stem.config`. */
export function ignoreInGit({ root, gitDir }: Checkout, paths: string[], stem: string): ConfinedCommand['gitConfig'] {
  const lines = toRelativePaths(root, paths).map((path) => `/${escapeGlob(path)}`)
  if (lines.length === 0) return []
  // Git reads only one excludes file, so this one must repeat the user's.
  const configuredPath = runGitSync(['config', '--path', 'core.excludesFile'], { cwd: root }).stdout.trim()
  const userIgnorePath = resolve(
    root,
    configuredPath || join(process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config'), 'git/ignore'),
  )
  const userIgnoreText = statSync(userIgnorePath, { throwIfNoEntry: false })?.isFile()
    ? readFileSync(userIgnorePath, 'utf8')
    : ''
  writeFileSync(`${stem}.ignore`, [userIgnoreText, ...lines, ''].join('\n'))
  writeFileSync(`${stem}.config`, `[core]\nexcludesFile = ${JSON.stringify(`${stem}.ignore`)}\n`)
  return [[`includeIf.gitdir:${escapeGlob(gitDir)}.path`, `${stem}.config`]]
}

/**
 * A hidden tracked file looks deleted, and `git add -A` would stage the deletion. Returns a function that clears the
 * flag.
 */
export function assumeUnchanged({ root }: Checkout, hidden: string[]): () => void {
  const paths = toRelativePaths(root, hidden)
  const listed =
    paths.length > 0 ? runGitSync(['ls-files', '-v', '-z', '--', ...paths], { cwd: root }).stdout.split('\0') : []
  // Any other status letter means that the file already has a flag, which must be preserved.
  const tracked = listed.flatMap((line) => (line.startsWith('H ') ? [`${line.slice(2)}\0`] : [])).join('')
  const setIndexFlag = (flag: string): void =>
    void (tracked && runGitSync(['update-index', flag, '-z', '--stdin'], { cwd: root, input: tracked }))
  setIndexFlag('--assume-unchanged')
  return () => setIndexFlag('--no-assume-unchanged')
}

/**
 * A top-level `HEAD` makes a directory a bare repository, and `commondir` relocates a repository's config. Either lets
 * a command choose what git runs later, and git fails on an empty placeholder. Returns a function that removes any that
 * were created.
 */
export function watchForGitRedirects(directory: string, checkouts: Checkout[]): () => string[] {
  const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false })?.isDirectory() === false
  const candidatePaths = [
    join(directory, 'HEAD'),
    ...checkouts.flatMap(({ root, commonDir }) => [join(root, 'HEAD'), join(commonDir, 'commondir')]),
  ]
  const absent = [...new Set(candidatePaths)].filter((path) => !exists(path))
  return () => {
    const created = absent.filter(exists)
    for (const path of created) rmSync(path, { force: true })
    return created
  }
}
