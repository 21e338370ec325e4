import { setTimeout as sleep } from 'node:timers/promises'
import {
  type Environment,
  type ProcessTree,
  raceTimeout,
  spawnServer,
  TIMED_OUT,
  truncateToLine,
  UserError,
} from '@reins/base'
import {
  type CancellationToken,
  CancellationTokenSource,
  createMessageConnection,
  type Message,
  type MessageConnection,
  ResponseError,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-jsonrpc/node'

const MAX_STDERR_LENGTH = 500
const STDERR_DRAIN_MS = 200
/** ContentModified and ServerCancelled, which a server returns while loading. The request should be retried. */
const RETRYABLE_CODES = [-32801, -32802]
const [MAX_RETRIES, RETRY_DELAY_MS] = [20, 250]

export interface LaunchOptions {
  name: string
  executable: string
  args: string[]
  cwd: string
  env: Environment
  timeoutMs: number
}

/** Ignores write errors: a write fails only after the server has exited, which the exit handler reports. */
class QuietWriter extends StreamMessageWriter {
  override write(message: Message): Promise<void> {
    return super.write(message).catch(() => {})
  }
}

/** A language server process and its JSON-RPC connection. */
export class LspConnection {
  readonly rpc: MessageConnection
  /** Set when the connection can no longer be used. */
  failure: UserError | undefined

  readonly #launch: LaunchOptions
  readonly #failed = Promise.withResolvers<never>()
  readonly #tree: ProcessTree

  constructor(launch: LaunchOptions) {
    const { executable, args, cwd, env } = launch
    this.#launch = launch
    const { child, tree, stderrTail } = spawnServer(executable, args, { cwd, env, maxStderrLength: MAX_STDERR_LENGTH })
    this.#tree = tree
    child.on('error', ({ message }) => this.#markFailed(`did not start: ${message}`))
    child.on('exit', (code, signal) => {
      const reportExit = (): void =>
        this.#markFailed(
          `stopped with ${signal ?? `code ${code}`}. ${truncateToLine(stderrTail.toString(), MAX_STDERR_LENGTH)}`,
        )
      // A child process of the server may keep the pipes open.
      child.on('close', reportExit)
      setTimeout(reportExit, STDERR_DRAIN_MS).unref()
    })
    this.#failed.promise.catch(() => {})
    const reader = new StreamMessageReader(child.stdout)
    // The reader's partial-message timer never stops by itself, and would prevent Reins from exiting.
    reader.partialMessageTimeout = 0
    reader.onError(({ message }) => this.#markFailed(`sent an invalid LSP message: ${truncateToLine(message, 200)}`))
    this.rpc = createMessageConnection(reader, new QuietWriter(child.stdin))
    this.rpc.listen()
  }

  /** Sends a request. A server that exceeds `timeoutMs` is terminated, so that the next use starts a new one. */
  async sendRequest<Result>(
    method: string,
    params: object,
    signal: AbortSignal,
    timeoutMs = this.#launch.timeoutMs,
  ): Promise<Result> {
    const cancellation = new CancellationTokenSource()
    const sent = this.#sendWithRetry<Result>(method, params, cancellation.token)
    const response = await raceTimeout(timeoutMs, Promise.race([sent, this.#failed.promise]), signal).finally(() => {
      if (signal.aborted) cancellation.cancel()
    })
    if (response !== TIMED_OUT) return response
    this.#markFailed(`did not respond within ${timeoutMs} ms and was terminated.`)
    return this.#failed.promise
  }

  sendNotification(method: string, params: object): void {
    try {
      if (!this.failure) this.rpc.sendNotification(method, params).catch(() => {})
    } catch {
      // The server's stdout has closed. The exit handler reports the cause.
    }
  }

  /** Gives the server `graceMs` to shut down, then kills its process tree. */
  async close(graceMs: number): Promise<void> {
    if (!this.failure) {
      const requestShutdown = async (): Promise<void> => {
        await this.rpc.sendRequest('shutdown')
        await this.rpc.sendNotification('exit')
      }
      await raceTimeout(graceMs, Promise.race([requestShutdown(), this.#failed.promise])).catch(() => {})
    }
    this.#markFailed('was closed.')
    await this.#tree.kill()
  }

  async #sendWithRetry<Result>(
    method: string,
    params: object,
    token: CancellationToken,
    retries = MAX_RETRIES,
  ): Promise<Result> {
    if (this.failure) throw this.failure
    try {
      return await this.rpc.sendRequest<Result>(method, params, token)
    } catch (cause) {
      // Any error other than a `ResponseError` means that the server's stdout has closed.
      if (this.failure || !(cause instanceof ResponseError)) {
        return this.#failed.promise
      }
      if (RETRYABLE_CODES.includes(cause.code) && retries > 0 && !token.isCancellationRequested) {
        await sleep(RETRY_DELAY_MS)
        return this.#sendWithRetry(method, params, token, retries - 1)
      }
      const message = `The ${this.#launch.name} language server rejected ${method}: ${truncateToLine(cause.message, 300)}`
      throw new UserError('server-refused', message, { cause })
    }
  }

  #markFailed(reason: string): void {
    if (this.failure) return
    this.failure = new UserError('server-failed', `The ${this.#launch.name} language server ${reason}`.trimEnd())
    this.#failed.reject(this.failure)
    this.rpc.dispose()
    void this.#tree.kill()
  }
}
