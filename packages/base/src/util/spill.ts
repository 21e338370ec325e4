import { randomUUID } from 'node:crypto'
import { fstatSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'

/** One temp file for the entire process. It is unlinked, so it is freed however the process exits. */
let spillDescriptor: number | undefined

/**
 * Compresses `value` into an unlinked temp file in `directory` and returns a function that reads it back. If
 * `directory` is undefined or the write fails, the compressed data stays in memory.
 */
export function spillToDisk<Value>(value: Value, directory: string | undefined): () => Value {
  const read = spillBytesToDisk(zstdCompressSync(JSON.stringify(value)), directory)
  return () => JSON.parse(zstdDecompressSync(read()).toString())
}

/** Like `spillToDisk`, for bytes that are already compressed. */
export function spillBytesToDisk(bytes: Buffer, directory: string | undefined): () => Buffer {
  return (directory && tryWriteToSpillFile(bytes, directory)) || createMemoryReader(detachFromPool(bytes))
}

/** Copies a long-lived buffer out of Node's buffer pool, because a small slice retains the entire pool allocation. */
export const detachFromPool = (bytes: Buffer): Buffer =>
  bytes.length < bytes.buffer.byteLength ? Buffer.from(new Uint8Array(bytes).buffer) : bytes

const createMemoryReader =
  (bytes: Buffer): (() => Buffer) =>
  () =>
    bytes

function tryWriteToSpillFile(bytes: Buffer, directory: string): (() => Buffer) | undefined {
  try {
    spillDescriptor ??= openUnlinkedFile(directory)
    const { size } = fstatSync(spillDescriptor)
    writeFileSync(spillDescriptor, bytes)
    return createFileReader(spillDescriptor, size, bytes.length)
  } catch {
    // The session log reports a full or read-only disk.
    return undefined
  }
}

function openUnlinkedFile(directory: string): number {
  const file = join(directory, `.stowed-${randomUUID()}`)
  const descriptor = openSync(file, 'ax+', 0o600)
  unlinkSync(file)
  return descriptor
}

const createFileReader = (descriptor: number, position: number, length: number) => (): Buffer => {
  const bytes = Buffer.alloc(length)
  readSync(descriptor, bytes, { position })
  return bytes
}
