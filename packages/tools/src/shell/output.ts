import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { getErrorMessage, HeadTailBuffer, stripAnsi } from '@reins/base'

const MAX_FILE_LENGTH = 64 * 1024 * 1024

/** A command's output, bounded in memory and on disk. The file is created lazily. */
export class CommandOutput {
  /** The path of the output file, unless it has not been created or a write failed. */
  file: string | undefined

  readonly #path: string
  readonly #limit: number
  readonly #all: HeadTailBuffer
  #unread: HeadTailBuffer
  #descriptor: number | undefined
  #saveFailure: string | undefined
  #overflow: HeadTailBuffer | undefined
  #isClosed = false

  constructor(path: string, limit: number) {
    this.#path = path
    this.#limit = limit
    this.#all = new HeadTailBuffer(limit)
    this.#unread = new HeadTailBuffer(limit)
  }

  get length(): number {
    return this.#all.length
  }

  /** Whether the file lacks the part of the output between its first 64 MB and its end. */
  get isFileTruncated(): boolean {
    return this.#overflow?.isTruncated ?? false
  }

  add(text: string): void {
    if (this.length + text.length > this.#limit) this.save()
    if (this.length < MAX_FILE_LENGTH) this.#write(text)
    else (this.#overflow ??= new HeadTailBuffer(this.#limit)).add(text)
    this.#all.add(text)
    this.#unread.add(text)
  }

  /** Starts writing the output to the file. */
  save(): void {
    if (this.file || this.#saveFailure) return
    this.#tryDiskOperation(() => {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 })
      this.#descriptor = openSync(this.#path, 'wx', 0o600)
      this.file = this.#path
    })
    this.#write(this.#all.toText())
    if (this.#isClosed) this.close()
  }

  /** Returns the output since the last call. */
  read(): string {
    const unread = this.#unread
    this.#unread = new HeadTailBuffer(this.#limit)
    return this.#formatOutput(unread)
  }

  peek(): string {
    return this.#formatOutput(this.#all)
  }

  close(): void {
    if (this.#overflow) this.#write(this.#overflow.toText())
    if (this.#descriptor !== undefined) closeSync(this.#descriptor)
    this.#descriptor = undefined
    this.#isClosed = true
  }

  #formatOutput(buffer: HeadTailBuffer): string {
    const note = this.#saveFailure
      ? ` They could not be saved: ${this.#saveFailure}`
      : ` Read or Grep ${this.#path} for ${this.isFileTruncated ? 'the first 64 MB' : 'all of it'}`
    return stripAnsi(buffer.toText(note)).replaceAll('\0', '␀').toWellFormed().trimEnd()
  }

  #write(text: string): void {
    const descriptor = this.#descriptor
    if (text && descriptor !== undefined && !this.#saveFailure)
      this.#tryDiskOperation(() => writeFileSync(descriptor, text))
  }

  /** A full disk must not fail the command, which may be the one that frees space. */
  #tryDiskOperation(operation: () => void): void {
    try {
      operation()
    } catch (error) {
      this.#saveFailure = getErrorMessage(error)
      this.file = undefined
    }
  }
}
