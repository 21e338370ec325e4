import { hash } from 'node:crypto'
import { existsSync, lstatSync } from 'node:fs'
import { glob, readFile } from 'node:fs/promises'
import { basename, join, relative } from 'node:path'
import { createReadOnlyGit, findRepository, splitNulDelimited, stateFor, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import { createKindFilter, GENERATED_PATHS, getCheckoutRoot } from './kinds.ts'

const MAX_FILES = 100_000
/** A larger file is identified by its size and mtime. */
const MAX_HASHED_BYTES = 2 * 1024 * 1024
const MAX_LISTING_BYTES = 64 * 1024 * 1024
const TIMEOUT_MS = 60_000

/** A digest for each file, by path relative to the project root. */
export type Snapshot = Map<string, string>

/** Returns a pattern for the contents of a JSON object with up to `levels` levels of nested objects. */
function buildObjectBodyPattern(levels: number): string {
  const nested = levels > 0 ? String.raw`|\{${buildObjectBodyPattern(levels - 1)}\}` : ''
  return String.raw`(?:"(?:\\.|[^"\\])*"|[^"{}]${nested})*`
}

/** Only the section that configures tests is hashed, since a fix may change a dependency. */
const RUNNER_PARTS = new Map([
  ['package.json', new RegExp(String.raw`"(?:scripts|jest|mocha|ava)"\s*:\s*\{${buildObjectBodyPattern(6)}`, 'g')],
  ['pyproject.toml', /^\[tool\.pytest.*(?:\r?\n(?!\[).*)*/gm],
])

const getDigestCache = stateFor((_main: Conversation) => new Map<string, { stamp: string; digest: string }>())

export function listChangedFiles(before: Snapshot, after: Snapshot): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((name) => before.get(name) !== after.get(name))
}

/** Hashes the current content of the project's files. `extra` is included even if git ignores it. */
export async function takeSnapshot({ main }: Conversation, extra?: string): Promise<Snapshot> {
  const root = getCheckoutRoot(main)
  const names = [...(await listFiles(main, root)), ...(extra ? [extra] : [])]
  if (names.length > MAX_FILES) {
    throw new UserError('too-large', `red-green follows at most ${MAX_FILES} files, and ${root} has more.`)
  }
  const snapshot: Snapshot = new Map()
  for (const name of names.filter(createKindFilter(main, 'source', 'test', 'runner', 'lock'))) {
    const digest = await computeFileDigest(main, join(root, name))
    if (digest) snapshot.set(name, digest)
  }
  return snapshot
}

async function listFiles(main: Conversation, root: string): Promise<string[]> {
  const { project } = main
  if (findRepository(root) && (await main.ctx.permissions.isGitSafe(project, root))) {
    const git = createReadOnlyGit(project, root, { timeoutMs: TIMEOUT_MS, maxOutput: MAX_LISTING_BYTES })
    return addSubmoduleFiles(
      main,
      root,
      splitNulDelimited(await git('ls-files', '-z', '--cached', '--others', '--exclude-standard')),
    )
  }
  const names: string[] = []
  for await (const entry of glob('**', {
    cwd: root,
    withFileTypes: true,
    exclude: ({ name }) => GENERATED_PATHS.test(name),
  })) {
    if (names.push(relative(root, join(entry.parentPath, entry.name))) > MAX_FILES) break
  }
  return names
}

/** Git lists a repository inside another as one entry. */
async function addSubmoduleFiles(main: Conversation, root: string, names: string[]): Promise<string[]> {
  const nested = names.filter(
    (name) => existsSync(join(root, name, '.git')) && lstatSync(join(root, name)).isDirectory(),
  )
  const inner = nested.map(async (directory) =>
    (await listFiles(main, join(root, directory))).map((name) => join(directory, name)),
  )
  return [...names, ...(await Promise.all(inner)).flat()]
}

async function computeFileDigest(main: Conversation, path: string): Promise<string | undefined> {
  // Symlinks are skipped: a target is tracked under its own path.
  const stats = existsSync(path) ? lstatSync(path, { throwIfNoEntry: false }) : undefined
  if (!stats?.isFile()) return undefined
  if (stats.size > MAX_HASHED_BYTES) return `${stats.size} ${stats.mtimeMs}`
  // A command can set a file's mtime back, but not its ctime.
  const stamp = `${stats.size} ${stats.ino} ${stats.ctimeMs}`
  const cached = getDigestCache(main).get(path)
  if (cached?.stamp === stamp) return cached.digest
  // An unreadable or just-deleted file is identified by its stamp.
  const bytes = await readFile(path).catch(() => Buffer.from(stamp))
  const part = RUNNER_PARTS.get(basename(path))
  const digest = hash('sha256', part ? (bytes.toString().match(part) ?? []).join() : bytes, 'base64').slice(0, 16)
  getDigestCache(main).set(path, { stamp, digest })
  return digest
}
