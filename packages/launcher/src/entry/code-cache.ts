import * as fs from 'node:fs'
import { join } from 'node:path'
import type { Script } from 'node:vm'
import * as zlib from 'node:zlib'
import { writeViaTempFile } from '@reins/base/atomic-write'
import { resolveAppPaths } from '@reins/config/paths'

export interface CachedCode {
  /** A bit mask of the code paths exercised by the runs that saved this entry. */
  stage: number
  code: Buffer
}

/**
 * File layout: a CRC-32 of the remaining bytes, the stage, then V8's data. V8 does not validate its data, and crashes
 * if it is corrupt.
 */
const STAGE_OFFSET = 4
const CODE_OFFSET = 8

const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000

/**
 * Stores V8's compiled code for each chunk in the install directory or, if that is read-only, in the user's home. It is
 * only an optimization, so any read or write failure is a cache miss.
 */
export class CodeCache {
  readonly #directory: string | undefined

  constructor(installDirectory: string) {
    const getHomeCacheDirectory = (): string =>
      join(resolveAppPaths({ env: process.env, cwd: process.cwd() }).reinsHome, 'cache', 'code')
    this.#directory =
      ensurePrivateDirectory(() => join(installDirectory, 'cache')) ?? ensurePrivateDirectory(getHomeCacheDirectory)
  }

  read(chunk: string): CachedCode | undefined {
    return this.#tryWithCacheFile(chunk, (file) => {
      // Check the open descriptor, so that the file cannot be swapped between the check and the read.
      const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK)
      try {
        const stats = fs.fstatSync(descriptor)
        if (!stats.isFile() || !isPrivate(stats)) return undefined
        const data = fs.readFileSync(descriptor)
        if (data.readUInt32LE(0) !== zlib.crc32(data.subarray(STAGE_OFFSET))) return undefined
        return { stage: data.readUInt32LE(STAGE_OFFSET), code: data.subarray(CODE_OFFSET) }
      } finally {
        fs.closeSync(descriptor)
      }
    })
  }

  write(chunk: string, script: Script, stage: number): void {
    this.#tryWithCacheFile(chunk, (file, directory) => {
      writeViaTempFile(file, (tempFile) => {
        // Create the file first, so that an unwritable directory fails before the costly serialization.
        fs.writeFileSync(tempFile, '', { flag: 'wx', mode: 0o600 })
        const data = Buffer.concat([Buffer.alloc(CODE_OFFSET), script.createCachedData()])
        data.writeUInt32LE(stage, STAGE_OFFSET)
        data.writeUInt32LE(zlib.crc32(data.subarray(STAGE_OFFSET)), 0)
        fs.writeFileSync(tempFile, data)
      })
      removeOldFiles(directory)
    })
  }

  #tryWithCacheFile<Value>(chunk: string, use: (file: string, directory: string) => Value): Value | undefined {
    if (!this.#directory) return undefined
    try {
      return use(join(this.#directory, `${chunk}.${process.version}-${process.arch}`), this.#directory)
    } catch {
      return undefined
    }
  }
}

/** The cache is executable code: anyone who can write to it can run code as this user. */
function isPrivate(stats: fs.Stats): boolean {
  return stats.uid === process.geteuid?.() && (stats.mode & 0o022) === 0
}

function ensurePrivateDirectory(getPath: () => string): string | undefined {
  try {
    const directory = getPath()
    fs.mkdirSync(directory, { recursive: true, mode: 0o700 })
    fs.accessSync(directory, fs.constants.W_OK)
    return isPrivate(fs.statSync(directory)) ? directory : undefined
  } catch {
    return undefined
  }
}

function removeOldFiles(directory: string): void {
  for (const file of fs.readdirSync(directory).map((name) => join(directory, name))) {
    if (Date.now() - fs.lstatSync(file).mtimeMs > MAX_AGE_MS) fs.rmSync(file)
  }
}
