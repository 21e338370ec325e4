import { extname } from 'node:path'
import { runProcess, type RunResult, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import { rgPath } from '@vscode/ripgrep'

const MAX_FILES = 100_000
const LIMITS = { timeoutMs: 60_000, maxOutput: 64 * 1024 * 1024 }
const BASE_ARGS = ['--no-config', '--no-messages', '--no-require-git', '--hidden', '--null']
const EXCLUDE_ARGS = ['--glob=!{.git,.hg,.svn,.jj,node_modules,.venv,site-packages}', '--glob=!**/.claude/worktrees']

type ListingScope = Pick<Conversation, 'directory'> & { project: Pick<Conversation['project'], 'env'> }

export interface ListingOptions {
  /** File name globs, such as `*.ts`. */
  names: string[]
  withIgnored?: boolean
  /** Lists only files that contain this word. */
  word?: string
}

/** A file listing and the inputs that it depends on. Paths are absolute or relative to the working directory. */
export interface FileScan {
  files: string[]
  /** The files and directories that ignore rules excluded. */
  ignored: string[]
  ignoreFiles: string[]
  startedAt: number
}

export const toFileGlobs = (extensions: string[]): string[] => extensions.map((extension) => `*${extension}`)

/**
 * Lists the files of the working directory as relative paths. Symlinks are not followed. The caller must filter out
 * denied files.
 */
export async function listFiles(
  scope: ListingScope,
  { names, withIgnored, word }: ListingOptions,
  signal: AbortSignal,
): Promise<string[]> {
  const args = [
    // A ripgrep type, unlike a glob, does not re-include ignored files.
    ...names.map((name) => `--type-add=listed:${name}`),
    '--type=listed',
    ...(withIgnored ? ['--no-ignore'] : []),
    ...(word ? ['--files-with-matches', '--fixed-strings', '--word-regexp', `--regexp=${word}`] : ['--files']),
  ]
  return enforceFileLimit(scope, parsePaths(await runRipgrep(scope, args, signal)))
}

export async function scanFiles(scope: ListingScope, extensions: string[], signal: AbortSignal): Promise<FileScan> {
  const startedAt = Date.now()
  // Only ripgrep's debug log reports which paths it skipped and which ignore files it read.
  const result = await runRipgrep(scope, ['--files', '--debug'], signal)
  const findLoggedPaths = (pattern: RegExp): string[] =>
    Array.from(result.stderr.matchAll(pattern), ([, path = '']) => path)
  const extensionSet = new Set(extensions)
  return {
    files: enforceFileLimit(
      scope,
      parsePaths(result).filter((path) => extensionSet.has(extname(path))),
    ),
    ignored: findLoggedPaths(/^rg: DEBUG\S+ ignoring \.\/(.+?): Ignore\(/gm),
    ignoreFiles: findLoggedPaths(/^rg: DEBUG\S+ opened gitignore file: (.+)/gm),
    startedAt,
  }
}

async function runRipgrep(
  { directory, project }: ListingScope,
  args: string[],
  signal: AbortSignal,
): Promise<RunResult> {
  const options = { cwd: directory, env: project.env, signal, ...LIMITS }
  const result = await runProcess(rgPath, [...BASE_ARGS, ...EXCLUDE_ARGS, ...args, '.'], options)
  signal.throwIfAborted()
  if (!result.failure) return result
  throw new UserError('listing-failed', `Cannot list the files in ${directory}. ${result.failure}`)
}

const parsePaths = ({ stdout }: RunResult): string[] =>
  stdout
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length))

function enforceFileLimit({ directory }: ListingScope, paths: string[]): string[] {
  if (paths.length <= MAX_FILES) return paths.toSorted()
  throw new UserError(
    'too-many-files',
    `${directory} has ${paths.length} source files, and the limit is ${MAX_FILES}. Start Reins in a subdirectory.`,
  )
}
