import { fileURLToPath, pathToFileURL } from 'node:url'
import { type FileStamp, isSameStamp, readStamp, tryReadSource } from '../source.ts'
import type { Server } from './catalog.ts'
import type { LspConnection } from './connection.ts'
import { getLanguageId } from './locate.ts'

const MAX_OPEN_DOCUMENTS = 30
const [CREATED, CHANGED, DELETED] = [1, 2, 3]

export const toFileUri = (path: string): string => pathToFileURL(path).href

/** Returns undefined for a URI that is not a local file, such as a class inside an archive. */
export function parseFileUri(uri: string): string | undefined {
  try {
    return fileURLToPath(uri)
  } catch {
    return undefined
  }
}

/** Tracks the document state that has been sent to a server. */
export class DocumentTracker {
  /** Least recently used first. */
  readonly open = new Map<string, { text: string; version: number }>()

  readonly #connection: LspConnection
  readonly #server: Server
  #lastVersion = 0
  #hidden = new Set<string>()
  #stamps: Map<string, FileStamp> | undefined

  constructor(connection: LspConnection, server: Server) {
    this.#connection = connection
    this.#server = server
  }

  get hasHiddenFiles(): boolean {
    return this.#hidden.size > 0
  }

  isHidden(path: string): boolean {
    return this.#hidden.has(path)
  }

  /** Opens or updates the document with `content`, regardless of what is on disk. A hidden file is sent as empty. */
  setText(path: string, content: string): void {
    const text = this.#hidden.has(path) ? '' : content
    const current = this.open.get(path)
    const version = current?.text === text ? current.version : ++this.#lastVersion
    this.open.delete(path)
    this.open.set(path, { text, version })
    const textDocument = { uri: toFileUri(path), version }
    if (!current) {
      const languageId = getLanguageId(this.#server, path) ?? Object.values(this.#server.extensionToLanguage)[0]
      this.#connection.sendNotification('textDocument/didOpen', { textDocument: { ...textDocument, languageId, text } })
    } else if (current.text !== text) {
      this.#connection.sendNotification('textDocument/didChange', { textDocument, contentChanges: [{ text }] })
    }
  }

  /** Some servers check a file only when it is saved. */
  markSaved(path: string): void {
    this.#connection.sendNotification('textDocument/didSave', { textDocument: { uri: toFileUri(path) } })
  }

  /**
   * Notifies the server of changes among `files`. A server reads imports itself and could quote a denied file in a type
   * or an error, so each path in `hidden` is kept open as an empty document. Documents in `pinned` are left unchanged.
   */
  syncFiles(files: string[], hidden: string[], pinned: string[]): void {
    this.#hidden = new Set(hidden)
    const syncedPaths = [...this.open.keys()].filter((path) => !this.#hidden.has(path) && !pinned.includes(path))
    for (const [index, path] of syncedPaths.entries()) {
      const text = index < syncedPaths.length - MAX_OPEN_DOCUMENTS ? undefined : tryReadSource(path)
      if (text === undefined) this.#closeDocument(path)
      else this.setText(path, text)
    }
    for (const path of hidden) this.setText(path, '')
    const currentStamps = new Map(files.map((path) => [path, readStamp(path)]))
    const previousStamps = this.#stamps ?? currentStamps
    this.#stamps = currentStamps
    const changes = [...new Set([...previousStamps.keys(), ...currentStamps.keys()])]
      .filter((path) => !isSameStamp(previousStamps.get(path), currentStamps.get(path)))
      .map((path) => ({
        uri: toFileUri(path),
        type: currentStamps.has(path) ? (previousStamps.has(path) ? CHANGED : CREATED) : DELETED,
      }))
    if (changes.length > 0) this.#connection.sendNotification('workspace/didChangeWatchedFiles', { changes })
  }

  #closeDocument(path: string): void {
    this.open.delete(path)
    this.#connection.sendNotification('textDocument/didClose', { textDocument: { uri: toFileUri(path) } })
  }
}
