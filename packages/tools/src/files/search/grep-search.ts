import { existsSync } from 'node:fs'
import { dirname } from 'node:path'
import { listAncestorDirectories, statFile, statIfPresent } from '@reins/base'
import { deniedFileTest } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { createMissingPathError } from '../path-variants.ts'
import { assertNoNullBytes, resolveToolPath, toDisplayPath } from '../paths.ts'
import { allowLiteralBrackets } from './glob-syntax.ts'
import { type FileMatch, getModifiedTime, TopMatches } from './ranking.ts'
import { EXCLUDE_VCS_FLAG, joinName, listFiles, listMatchingFiles, runRipgrep, type Search } from './ripgrep.ts'

/** Paths are passed on the command line, whose length is limited. */
const MAX_FILES_PER_RUN = 200
const MAX_COLUMNS = 500
const MAX_LISTED_IGNORED = 5
const IGNORE_FILES = ['.gitignore', '.ignore', '.rgignore']

export interface GrepQuery {
  pattern: string
  path?: string
  glob?: string
  type?: string
  '-i'?: boolean
  '-n'?: boolean
  '-o'?: boolean
  '-A'?: number
  '-B'?: number
  '-C'?: number
  context?: number
  multiline?: boolean
}

export interface Hits {
  /** The first files in the requested order. */
  files: FileMatch[]
  /** The number of all matching files. */
  fileCount: number
  /** The number of matching lines in all files, if `countsLines` is set. */
  lineCount: number
  isComplete: boolean
  /** Tells the model that ignored files were not searched. */
  ignoredNote: string | undefined
}

interface HitOptions {
  maxFiles: number
  /**
   * Counts lines and orders files by path. Otherwise each file is read only up to its first match, and the newest is
   * first.
   */
  countsLines: boolean
  signal: AbortSignal
}

/** Every search first requests only names and counts, so that the lines of a denied file are never requested. */
export async function findHits(
  conversation: Conversation,
  query: GrepQuery,
  { maxFiles, countsLines, signal }: HitOptions,
): Promise<Hits> {
  assertNoNullBytes(query.pattern, query.glob ?? '', query.type ?? '')
  const target = resolveToolPath(conversation, query.path ?? '.')
  const isDirectory = statIfPresent(target)?.isDirectory()
  if (!isDirectory && !statFile(target)) throw createMissingPathError(conversation, target)
  const directory = isDirectory ? target : dirname(target)
  const search = { conversation, directory, signal }
  const args = [
    ...buildMatchFlags(query),
    ...parseGlobList(query.glob ?? '', `${toDisplayPath(conversation, directory)}/`).map((glob) => `--glob=${glob}`),
    ...(query.type ? [`--type=${query.type}`] : []),
    EXCLUDE_VCS_FLAG,
    '--hidden',
    '--null',
    '--with-filename',
    '--',
    isDirectory ? '.' : target,
  ]
  const isDenied = deniedFileTest(conversation, { hasSymlinks: false })
  const top = new TopMatches(maxFiles)
  const totals = { fileCount: 0, lineCount: 0 }
  const addFile = (name: string, lineCount: number): void => {
    const path = isDirectory ? joinName(directory, name.slice('./'.length)) : target
    // An explicitly named file has passed the permission check, and the user may have approved it.
    if (isDirectory && isDenied(path)) return
    totals.fileCount++
    totals.lineCount += lineCount
    top.add({ path, rank: countsLines ? 0 : getModifiedTime(path), lineCount })
  }
  const searchFiles = (flags: string[]): Promise<boolean> =>
    countsLines || !isDirectory
      ? runRipgrep(search, ['--count', ...flags], '\n', createCountParser(addFile))
      : listMatchingFiles(search, flags, (name) => addFile(name, 0))
  let ignoredNote: string | undefined
  let isComplete = await searchFiles(args)
  if (isComplete && isDirectory && query.path && totals.fileCount === 0 && (await hasOnlyIgnoredFiles(search))) {
    isComplete = await searchFiles(['--no-ignore', ...args])
  } else if (isDirectory && totals.fileCount === 0) {
    const ignoredPaths = (await listIgnoredPaths(search)).filter((path) => !isDenied(path))
    ignoredNote = describeIgnoredPaths(conversation, ignoredPaths)
  } else if (isDirectory && hasIgnoreFile(directory)) {
    ignoredNote = '[Ignored paths were skipped.]'
  }
  return { files: top.toArray(), ...totals, isComplete, ignoredNote }
}

/** Walks the directory a second time, because ripgrep's log of a search has a line for every file and takes far longer. */
async function listIgnoredPaths(search: Search): Promise<string[]> {
  const paths: string[] = []
  const onIgnored = (name: string): void => void paths.push(joinName(search.directory, name))
  await listFiles({ ...search, onIgnored }, [], () => {})
  return paths
}

function describeIgnoredPaths(conversation: Conversation, paths: string[]): string | undefined {
  if (paths.length === 0) return undefined
  const names = paths
    .toSorted((a, b) => a.length - b.length || (a < b ? -1 : 1))
    .slice(0, MAX_LISTED_IGNORED)
    .map((path) => toDisplayPath(conversation, path))
  const rest = paths.length > names.length ? ` and ${paths.length - names.length} more` : ''
  return `[Skipped as ignored: ${names.join(', ')}${rest}. To search one, pass it as path.]`
}

const hasIgnoreFile = (directory: string): boolean =>
  listAncestorDirectories(directory).some((parent) => IGNORE_FILES.some((name) => existsSync(joinName(parent, name))))

/** Parses the lines of `--count --null`, each `NAME\0COUNT`. A name can contain line feeds. */
function createCountParser(onFile: (name: string, lineCount: number) => void): (line: string) => void {
  let namePrefix = ''
  return (line) => {
    const [name = '', count] = (namePrefix + line).split('\0')
    namePrefix = count === undefined ? `${name}\n` : ''
    if (count !== undefined) onFile(name, Number(count))
  }
}

/** A placeholder such as `.gitkeep` does not count as a file. */
async function hasOnlyIgnoredFiles(search: Search): Promise<boolean> {
  let hasFile = false
  await listFiles(search, ['--glob=!{.gitignore,.gitkeep,.keep}'], () => (hasFile = true))
  return !hasFile
}

interface LineOptions {
  files: FileMatch[]
  offset: number
  limit: number
  signal: AbortSignal
}

/**
 * Returns `limit` lines of the output for `files` from `offset` on. `lineCount` exceeds their end if there are more.
 */
export async function findLines(
  conversation: Conversation,
  query: GrepQuery,
  { files, offset, limit, signal }: LineOptions,
): Promise<{ lines: string[]; lineCount: number; isComplete: boolean }> {
  const end = offset + limit
  const around = query.context ?? query['-C'] ?? 0
  const { '-B': before = around, '-A': after = around } = query
  const flags = [
    ...buildMatchFlags(query),
    `--before-context=${before}`,
    `--after-context=${after}`,
    query['-n'] === false ? '--no-line-number' : '--line-number',
    ...(query['-o'] ? ['--only-matching'] : []),
    `--max-count=${end + 1}`,
    `--max-columns=${MAX_COLUMNS}`,
    '--max-columns-preview',
    '--threads=1',
    '--no-heading',
    '--with-filename',
  ]
  const search = { conversation, directory: conversation.cwd, signal }
  const lines: string[] = []
  let lineCount = 0
  const addLine = (line: string): void => {
    if (lineCount >= offset && lineCount < end) lines.push(line)
    lineCount++
  }
  for (let index = 0; index < files.length && lineCount <= end;) {
    // Ripgrep separates the files of one run in the same way.
    if (index > 0 && before + after > 0) addLine('--')
    const names: string[] = []
    let expectedCount = lineCount
    for (const file of files.slice(index, index + MAX_FILES_PER_RUN)) {
      // Even after `--`, a lone dash would mean standard input.
      names.push(toDisplayPath(conversation, file.path).replace(/^-$/, './-'))
      if ((expectedCount += file.lineCount ?? 0) > end) break
    }
    index += names.length
    const isComplete = await runRipgrep(search, [...flags, '--', ...names], '\n', (line) =>
      addLine(line.replace(/\r$/, '')),
    )
    if (!isComplete) return { lines, lineCount, isComplete: lineCount > end }
  }
  return { lines, lineCount, isComplete: true }
}

function buildMatchFlags(query: GrepQuery): string[] {
  return [
    `--regexp=${query.pattern}`,
    // Read shows no carriage returns, so `$` has to match in front of one.
    '--crlf',
    ...(query['-i'] ? ['--ignore-case'] : []),
    ...(query.multiline ? ['--multiline', '--multiline-dotall'] : []),
  ]
}

/** Models send several globs in one string, and often prefix them with the search directory. */
function parseGlobList(list: string, prefix: string): string[] {
  const globs = list.match(/(?:\{(?:[^{}]|\{[^{}]*\})*\}|[^\s,])+/g) ?? []
  return globs
    .map((glob) => allowLiteralBrackets(glob.startsWith(prefix) ? `/${glob.slice(prefix.length)}` : glob))
    .flatMap((glob) => [...new Set([glob, glob.normalize('NFC'), glob.normalize('NFD')])])
}
