import { extname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { hasCode, resolveRealPath, truncateToLine, UserError } from '@reins/base'
import { type Conversation, isReadDenied, type ToolCall } from '@reins/core'
import type { Position, TextDocumentPositionParams } from 'vscode-languageserver-protocol'
import { listFiles, toFileGlobs } from '../listing.ts'
import { resolveInputPath } from '../paths.ts'
import { requireSource, tryReadSource } from '../source.ts'
import { toFileUri } from './documents.ts'
import { supportsDiagnosticRequests } from './errors.ts'
import { fetchServer } from './fetch.ts'
import { findServer, findServerExecutable } from './locate.ts'
import { requireTrust, type ServerLease, withServer } from './pool.ts'

const WORD = /[\p{ID_Continue}$]+/gu
const MAX_OPENED_MENTIONS = 200

/** The line terminators that LSP recognizes. */
export const LINE_END: RegExp = /\r\n|\r|\n/

export interface TargetInput {
  filePath: string
  line?: number
  character?: number
  symbol?: string
}

/** A file that is open in its language server. */
export interface Target extends ServerLease {
  path: string
  text: string
}

/** Runs `operation` with the server for the call's file, fetching the server first if necessary. */
export async function withTarget<Result>(
  ctx: Context,
  call: ToolCall<TargetInput>,
  operation: (target: Target) => Promise<Result>,
): Promise<Result> {
  const { conversation, input, signal } = call
  const path = resolveRealPath(resolveInputPath(conversation, input.filePath))
  requireSource(path)
  if (isReadDenied(conversation, path)) {
    throw new UserError('denied', `A permission rule keeps ${input.filePath} from language servers. Use Read.`)
  }
  const server = findServer(conversation, path)
  if (!server) {
    const kind = extname(path) || 'such'
    throw new UserError('no-server', `No language server handles ${kind} files. A plugin's lspServers can add one.`)
  }
  requireTrust(conversation)
  if (!findServerExecutable(conversation, server)) await fetchServer(ctx, call, server)
  return withServer(conversation, server, signal, (lease) => {
    const text = requireSource(path)
    lease.client.documents.setText(path, text)
    return operation({ ...lease, path, text })
  })
}

export interface SymbolPosition {
  params: TextDocumentPositionParams
  /** The identifier at the position. */
  word: string | undefined
}

export function resolveSymbolPosition(
  { path, text }: Target,
  { line, character, symbol }: TargetInput,
): SymbolPosition {
  if (line === undefined || (character === undefined && !symbol)) {
    throw new UserError('bad-input', 'line and either symbol or character are required.')
  }
  const lines = text.split(LINE_END)
  const content = lines[line - 1]
  if (content === undefined) throw new UserError('bad-input', `The file has no line ${line}. Line numbers start at 1.`)
  const words = [...content.matchAll(WORD)]
  const column = (character ?? 0) - 1
  const wordAtColumn = words.find(({ index, 0: word }) => index <= column && column <= index + word.length)
  const word = !symbol || wordAtColumn?.[0] === symbol ? wordAtColumn : words.find(([other]) => other === symbol)
  const position: Position = { line: line - 1, character: word?.index ?? (symbol ? content.indexOf(symbol) : column) }
  if (position.character < 0 || position.character > content.length) {
    const expected = symbol ? `"${symbol}"` : `character ${character}`
    throw new UserError('bad-input', `Line ${line} has no ${expected}. It reads: ${truncateToLine(content, 200)}`)
  }
  return { params: { textDocument: { uri: toFileUri(path) }, position }, word: word?.[0] }
}

/**
 * Opens the files that contain `word` and returns all their paths. Otherwise a newly started server, or a project
 * without a configuration file, would cover only the target file's imports.
 */
export async function openFilesContaining(
  conversation: Conversation,
  lease: ServerLease,
  word: string,
): Promise<string[]> {
  const { client, signal } = lease
  const names = toFileGlobs(Object.keys(client.server.extensionToLanguage))
  const listed = await listFiles(conversation, { names, word }, signal)
  const paths = listed
    .map((path) => join(conversation.directory, path))
    .filter((path) => !isReadDenied(conversation, path))
  for (const path of paths.slice(0, MAX_OPENED_MENTIONS)) {
    const text = tryReadSource(path)
    if (text !== undefined) client.documents.setText(path, text)
  }
  if (!supportsDiagnosticRequests(lease)) await waitForParsing(lease, paths)
  return paths
}

/** A server such as clangd parses in the background and responds using only the files parsed so far. */
async function waitForParsing({ client, signal }: ServerLease, paths: string[]): Promise<void> {
  if (!client.capabilities.documentSymbolProvider) return
  for (const path of paths.filter((item) => client.documents.open.has(item))) {
    await client.connection
      .sendRequest('textDocument/documentSymbol', { textDocument: { uri: toFileUri(path) } }, signal)
      .catch((error: unknown) => {
        if (!hasCode(error, 'server-refused')) throw error
      })
  }
}
