import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import {
  getErrorMessage,
  isNotFoundError,
  listDirectory,
  printWarning,
  readVersionedJson,
  replaceEntry,
  replaceFile,
  UserError,
  withFileLock,
} from '@reins/base'
import { PREVIOUS_LINK } from './manifest.ts'
import { readAllCommandLines } from './running.ts'
import { assertMatchesManifest } from './verify.ts'

const RECORD_FILE = 'install.json'
const RECORD_VERSION = 1

/** A copy is a directory named VERSION_ID. The ID lets a version be reinstalled next to a running copy. */
const COPY_NAME = /^(.+)_[0-9a-f]{8}$/
const parseCopyVersion = (copy: string): string => copy.replace(COPY_NAME, '$1')

/**
 * The layout that install.sh creates: copies of Reins in `versions`, and a `current` symlink to one of them. Each copy
 * has a symlink to the copy it replaced, so one rename of `current` updates both the active version and the rollback
 * target.
 */
export class Installation {
  readonly directory: string
  readonly #recordFile: string
  readonly #currentSymlink: string
  readonly #versionsDirectory: string

  static findContaining(root: string): Installation | undefined {
    const installation = new Installation(dirname(dirname(root)))
    return dirname(root) === installation.#versionsDirectory && existsSync(installation.#recordFile)
      ? installation
      : undefined
  }

  constructor(directory: string) {
    this.directory = directory
    this.#recordFile = join(directory, RECORD_FILE)
    this.#currentSymlink = join(directory, 'current')
    this.#versionsDirectory = join(directory, 'versions')
  }

  /** The URL that releases are downloaded from. */
  get releaseUrl(): string {
    const { address } = readVersionedJson(this.#recordFile, RECORD_VERSION)
    if (typeof address === 'string') return address
    throw new UserError('no-address', `${this.#recordFile} contains no release URL. Run install.sh again.`)
  }

  /** The version that `reins` starts, which need not be the one that is running. */
  get version(): string | undefined {
    const current = readCopyName(this.#currentSymlink)
    return current && parseCopyVersion(current)
  }

  /**
   * Moves the unpacked archive at `root` into the installation and activates it. Returns the version that a rollback
   * would restore.
   */
  installVersion(root: string, version: string, releaseUrl: string): Promise<string | undefined> {
    return withFileLock(this.#recordFile, () => {
      this.#assertDedicatedDirectory()
      replaceFile(
        this.#recordFile,
        `${JSON.stringify({ version: RECORD_VERSION, address: releaseUrl }, null, 2)}\n`,
        0o644,
      )
      const current = readCopyName(this.#currentSymlink)
      const previous = current && parseCopyVersion(current) === version ? this.#findPreviousCopy(current) : current
      if (previous) symlinkSync(join('..', previous), join(root, PREVIOUS_LINK))
      const copy = `${version}_${randomBytes(4).toString('hex')}`
      mkdirSync(this.#versionsDirectory, { recursive: true })
      renameSync(root, join(this.#versionsDirectory, copy))
      this.#activateCopy(copy)
      // A process that is just starting from `current` does not appear in the process list yet.
      this.#removeUnusedCopies([copy, current, previous])
      return previous && parseCopyVersion(previous)
    })
  }

  /** Activates the version that the current one replaced, and returns it. */
  rollBack(): Promise<string> {
    return withFileLock(this.#recordFile, () => {
      const current = readCopyName(this.#currentSymlink)
      const previous = current && this.#findPreviousCopy(current)
      if (!previous) {
        throw new UserError(
          'no-previous',
          'No previous version is installed. `reins update VERSION` installs any release.',
        )
      }
      assertMatchesManifest(
        join(this.#versionsDirectory, previous),
        `The previous copy of Reins ${parseCopyVersion(previous)}`,
      )
      this.#activateCopy(previous)
      return parseCopyVersion(previous)
    })
  }

  #findPreviousCopy(copy: string): string | undefined {
    const previous = readCopyName(join(this.#versionsDirectory, copy, PREVIOUS_LINK))
    return previous && existsSync(join(this.#versionsDirectory, previous)) ? previous : undefined
  }

  #activateCopy(copy: string): void {
    replaceEntry(this.#currentSymlink, { link: join('versions', copy) })
  }

  /** A running process loads its code lazily, so its copy is kept until a later update. */
  #removeUnusedCopies(kept: (string | undefined)[]): void {
    try {
      const running = readAllCommandLines()
      for (const copy of listDirectory(this.#versionsDirectory)) {
        const isUnused = COPY_NAME.test(copy) && !kept.includes(copy) && !running.includes(`/versions/${copy}/`)
        if (isUnused) rmSync(join(this.#versionsDirectory, copy), { recursive: true })
      }
    } catch (error) {
      // The new version is already active, so the update itself has not failed.
      printWarning(`Could not remove an old version from ${this.#versionsDirectory}: ${getErrorMessage(error)}`)
    }
  }

  #assertDedicatedDirectory(): void {
    const isInstallerFile = (name: string): boolean => name.startsWith('.staging.') || name.startsWith(RECORD_FILE)
    if (existsSync(this.#recordFile) || listDirectory(this.directory).every(isInstallerFile)) return
    throw new UserError(
      'folder-in-use',
      `${this.directory} contains other files. Pass a new or empty directory to --dir.`,
    )
  }
}

function readCopyName(symlink: string): string | undefined {
  try {
    return basename(readlinkSync(symlink))
  } catch (error) {
    if (isNotFoundError(error)) return undefined
    throw error
  }
}
