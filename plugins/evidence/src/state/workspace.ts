import { join, relative } from 'node:path'
import { assertNoSymlinks, resolveRealPath, stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'

export const FILES = { ledger: 'ledger.json', markdown: 'report.md', html: 'report.html' } as const

/** A document, and the sibling directory that contains its ledger and reports. */
export interface Workspace {
  conversation: Conversation
  document: string
  /** The document's path for display. */
  name: string
  directory: string
}

/** Returns the documents that the model has touched since the user was last notified of their state. */
export const getTouchedDocuments = stateFor((_main: Conversation) => new Set<string>())

export function getWorkspace(conversation: Conversation, path: string): Workspace {
  const document = resolveRealPath(conversation.resolvePath(path))
  return { conversation, document, name: relative(conversation.cwd, document), directory: `${document}.evidence` }
}

/** The permission check covered one path in the workspace, so a symlink must not redirect a read or write elsewhere. */
export function getWorkspaceFilePath({ directory }: Workspace, file: keyof typeof FILES): string {
  const path = join(directory, FILES[file])
  assertNoSymlinks(path)
  return path
}

export async function saveWorkspaceFile(workspace: Workspace, file: keyof typeof FILES, text: string): Promise<string> {
  const path = join(workspace.directory, FILES[file])
  await workspace.conversation.ctx.permissions.writeCompanionFile(workspace.conversation, path, text)
  return path
}
