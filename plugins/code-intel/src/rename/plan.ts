import { sep } from 'node:path'
import {
  assertNotReadOnly,
  decodeText,
  encodeText,
  isInside,
  isValidText,
  loadFile,
  resolveRealPath,
} from '@reins/base'
import { type Conversation, isReadDenied } from '@reins/core'
import type { RenameParams, WorkspaceEdit } from 'vscode-languageserver-protocol'
import type { ServerLease } from '../lsp/pool.ts'
import { requireSource } from '../source.ts'
import type { Rewrite } from './journal.ts'
import { applyEdits, createRenameError, type FileEdits, groupEditsByFile } from './text-edits.ts'

const MAX_FILES = 1000
const MAX_ATTEMPTS = 3
const THIRD_PARTY_DIRECTORIES = ['node_modules', 'site-packages', '.git']

export interface PlannedFile extends Rewrite {
  oldText: string
  newText: string
  count: number
}

/** Computes the new content of every file from exactly the text that the server had. */
export async function planRename(
  conversation: Conversation,
  lease: ServerLease,
  params: RenameParams,
): Promise<PlannedFile[]> {
  const { connection, documents } = lease.client
  for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
    const workspaceEdit = await connection.sendRequest<WorkspaceEdit | null>(
      'textDocument/rename',
      params,
      lease.signal,
    )
    const files = groupEditsByFile(workspaceEdit ?? {})
    if (files.length === 0) throw createRenameError('The server finds nothing to rename there.')
    if (files.length > MAX_FILES)
      throw createRenameError(`The rename would change ${files.length} files, and the limit is ${MAX_FILES}.`)
    for (const { path } of files) assertRenamable(conversation, path)
    // Files that the server read from disk itself may be stale. Send their current text and repeat the request.
    const unsyncedFiles = files.filter(({ path }) => documents.open.get(path)?.text !== requireSource(path))
    for (const { path } of unsyncedFiles) documents.setText(path, requireSource(path))
    if (unsyncedFiles.length === 0) return files.map((file) => planFile(file, documents.open.get(file.path)))
  }
  throw createRenameError('The files kept changing while the rename was being planned.')
}

function assertRenamable(conversation: Conversation, path: string): void {
  if (isReadDenied(conversation, path))
    throw createRenameError('The rename reaches a file that a permission rule covers.')
  const realPath = resolveRealPath(path)
  const directory = conversation.ctx.permissions
    .getWorkingDirectories(conversation)
    .find((item) => isInside(item, realPath))
  if (!directory) throw createRenameError(`The rename reaches ${realPath}, which is outside the workspace.`)
  if (
    realPath
      .slice(directory.length)
      .split(sep)
      .some((name) => THIRD_PARTY_DIRECTORIES.includes(name))
  ) {
    throw createRenameError(`The rename reaches ${realPath}, which is not the project's own code.`)
  }
  assertNotReadOnly(path)
}

function planFile(
  { path, version, edits }: FileEdits,
  document: { text: string; version: number } | undefined,
): PlannedFile {
  const bytes = loadFile(path)
  const isSame = bytes && decodeText(bytes) === document?.text && (version ?? document.version) === document.version
  if (!isSame) throw createRenameError(`The server worked from another version of ${path}.`)
  if (!isValidText(bytes)) {
    throw createRenameError(`${path} is not UTF-8, so a rename would corrupt it. Convert it to UTF-8, or use Edit.`)
  }
  const newText = applyEdits(document.text, edits)
  const after = encodeText(newText, bytes)
  return {
    path,
    before: bytes.toString('base64'),
    after: after.toString('base64'),
    oldText: document.text,
    newText,
    count: edits.length,
  }
}
