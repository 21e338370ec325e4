import { randomUUID } from 'node:crypto'
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import {
  type Environment,
  listDirectory,
  MAX_IN_MEMORY_BYTES,
  readText,
  type Repository,
  splitNulDelimited,
  statIfPresent,
} from '@reins/base'
import { computeDigest, type Snapshot } from '../file-state.ts'
import { runGit } from './git.ts'
import { TrackedFiles } from './tracked-files.ts'

const MAX_FETCHED_BYTES = 256 * 1024 * 1024
/** Above this count, listing the entire index is faster than matching each path. */
const MAX_PATHSPECS = 50
const INDEX_ENTRY = /(\d{6}) (\w+) \d\t([^\0]+)\0.*\n.*\n.*ino: (\d+)\n.*\n {2}size: (\d+).*\n/g

interface IndexEntry {
  mode: number
  object: string
  inode: number
  /**
   * The size of the file in the checkout, which a filter can make differ from the blob's. Zero if git did not record
   * it.
   */
  size: number
}

/**
 * A copy of a checkout's index, in a private git directory. Git therefore reads none of the repository's settings,
 * which can name programs, and a commit or a branch switch changes nothing here. The repository's blobs are only read,
 * and serve as the copy of every unmodified file. Paths are absolute.
 */
export class GitIndex {
  /** False if the repository's config declares that its file system has no executable bit or no symlinks. */
  readonly hasReliableModes: boolean

  /** A name on the disk may differ from the index's, in case or in Unicode normalization. */
  readonly #isFoldingNames: boolean
  readonly #repository: Repository
  readonly #directory: string
  readonly #env: Environment
  readonly #objectsIdentity: number | undefined
  readonly #indexChangeTime: number | undefined

  constructor(repository: Repository, parentDirectory: string, env: Environment) {
    const { root, gitDir, commonDir } = repository
    const directory = join(parentDirectory, randomUUID())
    const config = createConfig(readText(join(commonDir, 'config')) ?? '')
    this.hasReliableModes = !/(?:filemode|symlinks) *= *false/i.test(config)
    this.#isFoldingNames = /(?:ignorecase|precomposeunicode) *= *true/i.test(config)
    this.#repository = repository
    this.#directory = directory
    this.#objectsIdentity = this.#getObjectsIdentity()
    this.#indexChangeTime = this.#getIndexChangeTime()
    this.#env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('GIT_'))),
      GIT_DIR: directory,
      GIT_WORK_TREE: root,
      GIT_OBJECT_DIRECTORY: join(commonDir, 'objects'),
      GIT_CONFIG_GLOBAL: '/dev/null',
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_LITERAL_PATHSPECS: '1',
    }
    for (const name of ['refs', 'info']) mkdirSync(join(directory, name), { recursive: true, mode: 0o700 })
    writeFileSync(join(directory, 'HEAD'), 'ref: refs/heads/none\n')
    writeFileSync(join(directory, 'config'), config)
    writeFileSync(join(directory, 'info/attributes'), '* -text -filter -ident -working-tree-encoding\n')
    // Git compares the index's mtime with its entries', to detect a file that changed as the index was written.
    for (const name of listDirectory(gitDir).filter((other) => /^(?:index|sharedindex\.\w+)$/.test(other))) {
      cpSync(join(gitDir, name), join(directory, name), { preserveTimestamps: true, dereference: true })
    }
  }

  /** Whether the repository's index has changed since it was copied. */
  get isOutdated(): boolean {
    return this.#getIndexChangeTime() !== this.#indexChangeTime
  }

  /** Whether the repository has been deleted or replaced, and the blobs with it. */
  get isOrphaned(): boolean {
    return this.#getObjectsIdentity() !== this.#objectsIdentity
  }

  async listTrackedFiles(): Promise<TrackedFiles> {
    return new TrackedFiles(this.#repository.root, (await this.#runGit(['ls-files', '-z', '-v', '--stage'])).toString())
  }

  /**
   * Lists the tracked directories that contain untracked or ignored entries. Undefined if git's result would not be
   * exact.
   */
  async listMixedDirectories(): Promise<Set<string> | undefined> {
    if (this.#isFoldingNames) return undefined
    const { root } = this.#repository
    const names = splitNulDelimited((await this.#runGit(['ls-files', '-z', '--others', '--directory'])).toString())
    return new Set([root, ...names.map((name) => dirname(`${root}/${name}`))])
  }

  /** The tracked files that are modified or deleted. Unlike `ls-files`, `diff` calls `lstat` from several threads. */
  async listModifiedFiles(): Promise<string[]> {
    // `diff` reads blobs to omit the files that were only touched.
    const command = this.isOrphaned ? 'diff-files' : 'diff'
    const output = await this.#runGit([command, '-z', '--name-only', '--no-renames', '--ignore-submodules'])
    return splitNulDelimited(output.toString()).map((name) => `${this.#repository.root}/${name}`)
  }

  /** Returns what the files at `paths` contained when they matched the index. */
  async readSnapshots(paths: string[]): Promise<Map<string, Snapshot>> {
    const entries = await this.#readEntries(paths)
    let remainingBytes = MAX_FETCHED_BYTES
    const fetched = [...entries.values()].filter(
      ({ size }) => size <= MAX_IN_MEMORY_BYTES && (remainingBytes -= size) >= 0,
    )
    const blobs = await this.#readBlobs(fetched.map(({ object }) => object))
    const snapshots = new Map<string, Snapshot>()
    for (const [path, { object, size, mode, inode }] of entries) {
      const bytes = convertToCheckout(blobs.get(object), size)
      snapshots.set(path, { state: { digest: bytes ? computeDigest(bytes) : `unread-${object}`, mode, inode }, bytes })
    }
    return snapshots
  }

  dispose(): void {
    rmSync(this.#directory, { recursive: true, force: true })
  }

  async #readEntries(paths: string[]): Promise<Map<string, IndexEntry>> {
    const entries = new Map<string, IndexEntry>()
    if (paths.length === 0) return entries
    const requested = new Set(paths)
    const args = ['ls-files', '-z', '--stage', '--debug', '--', ...(paths.length > MAX_PATHSPECS ? [] : paths)]
    const listing = (await this.#runGit(args)).toString()
    for (const [, mode = '', object = '', name, inode, size] of listing.matchAll(INDEX_ENTRY)) {
      const path = `${this.#repository.root}/${name}`
      if (requested.has(path))
        entries.set(path, { mode: parseMode(mode), object, inode: Number(inode), size: Number(size) })
    }
    return entries
  }

  async #readBlobs(ids: string[]): Promise<Map<string, Buffer>> {
    const blobs = new Map<string, Buffer>()
    if (ids.length === 0) return blobs
    const output = await this.#runGit(['cat-file', '--batch', '--buffer'], `${ids.join('\n')}\n`)
    for (let offset = 0, end; (end = output.indexOf('\n', offset)) >= 0;) {
      const [id = '', type, size] = output.toString('latin1', offset, end).split(' ')
      offset = end + 1
      if (type === 'missing') continue
      blobs.set(id, output.subarray(offset, offset + Number(size)))
      offset += Number(size) + 1
    }
    return blobs
  }

  #runGit(args: string[], input?: string): Promise<Buffer> {
    // Git fails without an object directory.
    const env = this.isOrphaned ? { ...this.#env, GIT_OBJECT_DIRECTORY: this.#directory } : this.#env
    return runGit(this.#repository.root, env, args, input)
  }

  #getObjectsIdentity(): number | undefined {
    const stats = statIfPresent(join(this.#repository.commonDir, 'objects'))
    // A file system reuses the number of a deleted inode.
    return stats && stats.ino + stats.birthtimeMs
  }

  #getIndexChangeTime(): number | undefined {
    return statIfPresent(join(this.#repository.gitDir, 'index'))?.ctimeMs
  }
}

/** Git stores 644 or 755; the umask determines whether others may write the file. */
const parseMode = (octal: string): number => parseInt(octal, 8) | 0o666

/** Copies only the file system options from the repository's own config. */
function createConfig(original: string): string {
  const options =
    original.match(/^[ \t]*(?:filemode|symlinks|ignorecase|precomposeunicode) *= *(?:true|false)\b/gim) ?? []
  const isSha256 = /^[ \t]*objectformat *= *sha256/im.test(original)
  const format = isSha256 ? ['repositoryformatversion = 1', '[extensions]', 'objectformat = sha256'] : []
  return ['[core]', ...options, ...format, ''].join('\n')
}

/** Undefined if a filter converts between blob and file. Restoring a Git LFS pointer would not be a rewind. */
function convertToCheckout(blob: Buffer | undefined, size: number): Buffer | undefined {
  if (!blob || blob.length === size || size === 0) return blob
  const withCrlf = Buffer.from(blob.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1')
  return withCrlf.length === size ? withCrlf : undefined
}
