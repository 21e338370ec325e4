import { StringDecoder } from 'node:string_decoder'
import { runProcess, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'

const MAX_ERROR_LENGTH = 2000

/**
 * Disables the config file, which could name an executable to run, and error messages, which could name a denied file.
 */
const BASE_FLAGS = ['--no-config', '--no-messages', '--no-ignore-messages', '--no-require-git', '--color=never']

/** Must follow the caller's globs, because the last matching glob wins. */
export const EXCLUDE_VCS_FLAG = '--glob=!{.git,.hg,.svn,.jj,.sl,.bzr}'

/** Ripgrep reports a skipped path only in its debug log. */
const IGNORED_LOG_LINE = /^rg: DEBUG\|ignore::walk\|[^ ]* ignoring \.\/(.*): Ignore\(IgnoreMatch\(Gitignore\(/

export interface Search {
  conversation: Conversation
  /** Where ripgrep runs, and what its globs and paths are relative to. */
  directory: string
  signal: AbortSignal
  /** Receives each path that an ignore file excludes, relative to `directory`. */
  onIgnored?: ((name: string) => void) | undefined
}

export const INCOMPLETE_NOTE = '[The search timed out, so the results and totals are incomplete. Narrow it.]'

/**
 * Runs ripgrep, and calls `onRecord` with each part of its output that ends in `terminator`, as that arrives.
 * Returns false if it timed out. Callers join each value to its flag with `=`, and put paths after `--`, so that
 * neither is ever read as a flag.
 */
export async function runRipgrep(
  { conversation, directory, signal, onIgnored }: Search,
  args: string[],
  terminator: '\0' | '\n',
  onRecord: (record: string) => void,
): Promise<boolean> {
  const { rgPath } = await import('@vscode/ripgrep')
  const { env } = conversation.project
  const failed = new AbortController()
  const splitRecords = (separator: string, handleRecord: (record: string) => void): ((chunk: Buffer) => void) => {
    const decoder = new StringDecoder()
    let pending = ''
    return (chunk) => {
      const records = (pending + decoder.write(chunk)).split(separator)
      pending = records.pop() ?? ''
      try {
        for (const record of records) handleRecord(record)
      } catch (error) {
        failed.abort(error)
      }
    }
  }
  let stderr = ''
  const onStderr = splitRecords('\n', (line) => {
    const isErrorLine = !line.startsWith('rg: DEBUG|') && (stderr !== '' || line.startsWith('rg: '))
    if (isErrorLine) stderr = `${stderr}${line}\n`.slice(0, MAX_ERROR_LENGTH)
    const ignoredName = IGNORED_LOG_LINE.exec(line)?.[1]
    if (ignoredName) onIgnored?.(ignoredName)
  })
  const flags = onIgnored ? [...BASE_FLAGS, '--debug'] : BASE_FLAGS
  const combinedSignal = AbortSignal.any([signal, failed.signal])
  const { exitCode, timedOut, failure } = await runProcess(rgPath, [...flags, ...args], {
    cwd: directory,
    env,
    signal: combinedSignal,
    timeoutMs: readEnv(env, 'CLAUDE_CODE_GLOB_TIMEOUT_SECONDS') * 1000,
    maxOutput: MAX_ERROR_LENGTH,
    maxPrinted: Infinity,
    onStdout: splitRecords(terminator, onRecord),
    onStderr,
  })
  combinedSignal.throwIfAborted()
  // Without a message, exit code 2 only means that some file could not be opened.
  if (exitCode === 2 && stderr) throw new UserError('bad-input', stderr.trim())
  if (exitCode === undefined && !timedOut) throw new UserError('search-failed', `ripgrep failed: ${failure}`)
  return !timedOut
}

/** Calls `onFile` with each path that `rg --files` lists, relative to the search's directory. */
export function listFiles(search: Search, args: string[], onFile: (name: string) => void): Promise<boolean> {
  const allArgs = ['--files', '--null', '--hidden', ...args, EXCLUDE_VCS_FLAG, '--', '.']
  return runRipgrep(search, allArgs, '\0', (record) => onFile(record.slice('./'.length)))
}

/**
 * Calls `onFile` with each path that `rg --files-with-matches` finds under `.`, which `args` must end in. Ripgrep
 * resolves every path that it prints, for hyperlinks, which is a third of its time when most files match. A path with
 * NUL as its separator is rejected without a system call, and `.` marks its start, since no other component is `.`.
 */
export async function listMatchingFiles(
  search: Search,
  args: string[],
  onFile: (name: string) => void,
): Promise<boolean> {
  let path = ''
  const allArgs = ['--files-with-matches', String.raw`--path-separator=\x00`, ...args]
  const isComplete = await runRipgrep(search, allArgs, '\0', (component) => {
    if (component === '.' && path) onFile(path)
    path = component === '.' ? component : `${path}/${component}`
  })
  if (isComplete && path) onFile(path)
  return isComplete
}

/** `path.join` for a `name` that ripgrep printed. It is already normalised, which `join` would spend time on. */
export const joinName = (directory: string, name: string): string => `${directory === '/' ? '' : directory}/${name}`
