import { EventEmitter, once } from 'node:events'
import { basename } from 'node:path'
import { raceTimeout, truncateToLine } from '@reins/base'
import type {
  ClientCapabilities,
  ConfigurationParams,
  DidChangeWatchedFilesRegistrationOptions,
  InitializeResult,
  PublishDiagnosticsParams,
  Registration,
  RegistrationParams,
  ServerCapabilities,
} from 'vscode-languageserver-protocol'
import type { Server } from './catalog.ts'
import { type LaunchOptions, LspConnection } from './connection.ts'
import { DocumentTracker, parseFileUri, toFileUri } from './documents.ts'

const INDEXING_TIMEOUT_MS = 15_000
/** The progress token for rust-analyzer's initial load, during which every response is empty. */
const LOADING = Symbol('loading')
/** Matches a glob that selects specific files, such as `*.{mod,work}`, but not a catch-all glob. */
const SPECIFIC_FILE_GLOB = /^(?=.*\w)(?:[\w.*-]|\{[\w.,-]+\})+$/

const CAPABILITIES: ClientCapabilities = {
  general: { positionEncodings: ['utf-16'] },
  window: { workDoneProgress: true },
  workspace: {
    configuration: true,
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true },
    didChangeWatchedFiles: { dynamicRegistration: true },
    symbol: {},
  },
  textDocument: {
    synchronization: { didSave: true },
    publishDiagnostics: { versionSupport: true },
    diagnostic: { dynamicRegistration: true },
    hover: { contentFormat: ['markdown', 'plaintext'] },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    declaration: {},
    definition: {},
    implementation: {},
    references: {},
    rename: {},
    callHierarchy: {},
  },
  experimental: { serverStatusNotification: true },
}

/** An LSP extension of rust-analyzer. */
interface ServerStatus {
  health: 'ok' | 'warning' | 'error'
  quiescent: boolean
  message?: string | null
}

/** One running language server. */
export class LspClient {
  readonly server: Server
  readonly connection: LspConnection
  readonly documents: DocumentTracker
  /** Emits `published` with a path, and `idle` when the server has no work in progress. */
  readonly events = new EventEmitter()
  /** The diagnostics that the server last pushed for each open file. */
  readonly published = new Map<string, PublishDiagnosticsParams>()
  /** File name globs for which the server requested change notifications, such as `go.mod`. */
  readonly watchedGlobs = new Set<string>()
  capabilities: ServerCapabilities = {}
  canPullDiagnostics = false
  /** The error that the server reported about its own health, if any. Its results are then unreliable. */
  healthError: string | undefined

  readonly #progressTokens = new Set<unknown>()

  constructor(server: Server, launch: LaunchOptions) {
    this.server = server
    this.connection = new LspConnection(launch)
    this.documents = new DocumentTracker(this.connection, server)
    const { rpc } = this.connection
    rpc.onRequest('workspace/configuration', ({ items }: ConfigurationParams) =>
      items.map(({ section }) => getSettingsSection(server.settings, section)),
    )
    rpc.onRequest('workspace/workspaceFolders', () => toWorkspaceFolders(launch.cwd))
    rpc.onRequest('workspace/applyEdit', () => ({ applied: false }))
    rpc.onRequest('client/registerCapability', ({ registrations }: RegistrationParams) => {
      this.canPullDiagnostics ||= registrations.some(({ method }) => method === 'textDocument/diagnostic')
      for (const name of registrations.flatMap(listWatchedGlobs)) this.watchedGlobs.add(name)
    })
    // Any other server request, such as showing a message, needs only an empty response.
    rpc.onRequest(() => null)
    rpc.onNotification('textDocument/publishDiagnostics', (report: PublishDiagnosticsParams) => {
      const path = parseFileUri(report.uri)
      const document = path && this.documents.open.get(path)
      if (!path || !document) return
      this.published.set(path, { ...report, version: report.version ?? document.version })
      this.events.emit('published', path)
    })
    rpc.onUnhandledProgress(({ token, value }) => {
      if (value?.kind === 'begin') this.#progressTokens.add(token)
      else if (value?.kind === 'end') this.#finishProgress(token)
    })
    rpc.onNotification('experimental/serverStatus', ({ quiescent, health, message }: ServerStatus) => {
      this.healthError = health === 'error' ? truncateToLine(message ?? 'No reason was reported.', 300) : undefined
      if (quiescent) this.#finishProgress(LOADING)
      else this.#progressTokens.add(LOADING)
    })
  }

  async initialize(directory: string, signal: AbortSignal): Promise<void> {
    const { initializationOptions, settings, startupTimeout, name } = this.server
    const params = {
      processId: process.pid,
      clientInfo: { name: 'Reins' },
      rootUri: toFileUri(directory),
      workspaceFolders: toWorkspaceFolders(directory),
      capabilities: CAPABILITIES,
      initializationOptions,
    }
    const result = await this.connection.sendRequest<InitializeResult | null>(
      'initialize',
      params,
      signal,
      startupTimeout,
    )
    this.capabilities = result?.capabilities ?? {}
    this.canPullDiagnostics ||= Boolean(this.capabilities.diagnosticProvider)
    if (result?.serverInfo?.name === 'rust-analyzer') this.#progressTokens.add(LOADING)
    this.connection.sendNotification('initialized', {})
    // Makes the YAML server request referenced schemas from the client, so that it downloads none.
    if (name === 'yaml') this.connection.sendNotification('yaml/registerContentRequest', {})
    this.connection.sendNotification('workspace/didChangeConfiguration', { settings: settings ?? {} })
  }

  /** Waits up to `INDEXING_TIMEOUT_MS` for indexing to finish, and returns whether it has. */
  async waitUntilIdle(signal: AbortSignal): Promise<boolean> {
    if (this.#progressTokens.size > 0) await raceTimeout(INDEXING_TIMEOUT_MS, once(this.events, 'idle'), signal)
    return this.#progressTokens.size === 0
  }

  #finishProgress(token: unknown): void {
    if (this.#progressTokens.delete(token) && this.#progressTokens.size === 0) this.events.emit('idle')
  }
}

function listWatchedGlobs({ method, registerOptions }: Registration): string[] {
  if (method !== 'workspace/didChangeWatchedFiles') return []
  const { watchers = [] }: Partial<DidChangeWatchedFilesRegistrationOptions> = registerOptions ?? {}
  return watchers
    .map(({ globPattern }) => basename(typeof globPattern === 'string' ? globPattern : globPattern.pattern))
    .filter((name) => SPECIFIC_FILE_GLOB.test(name))
}

const toWorkspaceFolders = (directory: string): object[] => [{ uri: toFileUri(directory), name: basename(directory) }]

/** LSP specifies null for an unknown section, but servers dereference the result unchecked, so this returns `{}`. */
function getSettingsSection(settings: unknown, section = ''): unknown {
  const keys = section.split('.').filter(Boolean)
  return keys.reduce((value, key) => Reflect.get(Object(value), key), settings) ?? {}
}
