import { basename, join, resolve } from 'node:path'
import { getErrorMessage, hasCode, omitInvalidVariables, raceWithAbort, stateFor, UserError } from '@reins/base'
import { childEnvironment, type Conversation, deniedFileTest, TRUST_HINT } from '@reins/core'
import { listFiles, toFileGlobs } from '../listing.ts'
import { type DirectorySession, getSession } from '../session.ts'
import type { Server } from './catalog.ts'
import { LspClient } from './client.ts'
import { appendNodeToPath, findServerExecutable, formatInstallHint } from './locate.ts'

const DEFAULT_RESTARTS = 3
const DEFAULT_SHUTDOWN_MS = 500
const MAX_HIDDEN = 500

interface PoolEntry {
  client?: LspClient
  startCount: number
  /** Settles when the last queued operation finishes. */
  queue: Promise<unknown>
}

const getPoolEntries = stateFor((_: DirectorySession) => new Map<string, PoolEntry>())

export interface ServerLease {
  client: LspClient
  signal: AbortSignal
  /** False if more than `MAX_HIDDEN` files are denied. The server may then quote one of them. */
  hidesAllDeniedFiles: boolean
}

export function requireTrust({ project }: Conversation): void {
  if (project.trusted) return
  throw new UserError('untrusted', `A language server runs the project's code, so it requires trust. ${TRUST_HINT}`)
}

/**
 * Runs `operation` with a started server whose documents are in sync with the disk. Operations on one server are
 * serialized. `pinnedPaths` are files whose text `operation` sets itself.
 */
export function withServer<Result>(
  conversation: Conversation,
  server: Server,
  callerSignal: AbortSignal,
  operation: (lease: ServerLease) => Promise<Result>,
  pinnedPaths: string[] = [],
): Promise<Result> {
  requireTrust(conversation)
  const session = getSession(conversation)
  const signal = AbortSignal.any([callerSignal, session.signal])
  const key = JSON.stringify(server)
  const entry = getPoolEntries(session).getOrInsertComputed(key, () => ({ startCount: 0, queue: Promise.resolve() }))
  const done = entry.queue.then(async () => {
    signal.throwIfAborted()
    const client = await ensureServerStarted(conversation, server, entry, session)
    return operation({
      client,
      signal,
      hidesAllDeniedFiles: await syncDocuments(conversation, client, pinnedPaths, signal),
    })
  })
  entry.queue = done.catch(() => {})
  return raceWithAbort(done, signal)
}

async function ensureServerStarted(
  conversation: Conversation,
  server: Server,
  entry: PoolEntry,
  session: DirectorySession,
): Promise<LspClient> {
  const failure = entry.client?.connection.failure
  if (entry.client && !failure) return entry.client
  if (failure && entry.startCount > (server.restartOnCrash ? (server.maxRestarts ?? DEFAULT_RESTARTS) : 0)) {
    throw new UserError('server-gone', `${failure.message} It is not started again in this conversation. Use Grep.`)
  }
  const executable = findServerExecutable(conversation, server)
  if (!executable) throw new UserError('no-server', `${server.command} is not installed. ${formatInstallHint(server)}`)
  const configured = omitInvalidVariables(server.env, (message) =>
    conversation.project.report({ kind: 'broken', message: `Language server ${server.name}: ${message}` }),
  )
  const env = { ...childEnvironment(conversation), ...configured }
  const cwd = resolve(conversation.directory, server.workspaceFolder ?? '.')
  const timeoutMs = conversation.project.settings.get('codeIntel.timeoutMs')
  const launch = {
    ...server,
    executable,
    args: getServerArguments(server),
    cwd,
    env: { ...env, PATH: appendNodeToPath(env['PATH']) },
    timeoutMs,
  }
  const client = (entry.client = new LspClient(server, launch))
  const closeClient = (): Promise<void> => client.connection.close(server.shutdownTimeout ?? DEFAULT_SHUTDOWN_MS)
  entry.startCount++
  session.onClose(closeClient)
  // An interrupted call leaves the server starting for the next one.
  await client.initialize(cwd, session.signal).catch(async (error: unknown) => {
    await closeClient()
    // The executable may be only a shim, such as the one that rustup creates for a component that is not installed.
    if (!server.install || !hasCode(error, 'server-failed')) throw error
    throw new UserError('server-failed', `${getErrorMessage(error)}\nIt may be missing. ${formatInstallHint(server)}`, {
      cause: error,
    })
  })
  return client
}

/** By default clangd reads a header from disk even if it is open, and so could quote a denied one. */
const getServerArguments = ({ command, args }: Server): string[] =>
  /^clangd(-\d+)?$/.test(basename(command)) ? [...new Set([...args, '--use-dirty-headers'])] : args

async function syncDocuments(
  conversation: Conversation,
  { server, documents, watchedGlobs }: LspClient,
  pinnedPaths: string[],
  signal: AbortSignal,
): Promise<boolean> {
  // Scripts also import JSON, and a denied file is often gitignored.
  const imported = '.ts' in server.extensionToLanguage ? ['.json'] : []
  const extensions = [...Object.keys(server.extensionToLanguage), ...imported]
  const listed = await listFiles(
    conversation,
    { names: [...toFileGlobs(extensions), ...watchedGlobs], withIgnored: true },
    signal,
  )
  const files = listed.map((path) => join(conversation.directory, path))
  const denied = files
    .filter((path) => extensions.some((extension) => path.endsWith(extension)))
    .filter(deniedFileTest(conversation))
  documents.syncFiles(files, denied.slice(0, MAX_HIDDEN), pinnedPaths)
  return denied.length <= MAX_HIDDEN
}
