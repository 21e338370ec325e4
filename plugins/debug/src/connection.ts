import { connect } from 'node:net'
import type { Readable, Writable } from 'node:stream'
import {
  type Environment,
  getErrorMessage,
  raceTimeout,
  type ServerProcess,
  spawnServer,
  TIMED_OUT,
  truncateToLine,
  UserError,
} from '@reins/base'
import type { DebugProtocol } from '@vscode/debugprotocol'
import { decodeMessages, encodeFrame, type Message } from './framing.ts'

const MAX_STDERR_LENGTH = 1000

/** The command that starts an adapter, or the port of one that listens on localhost. */
export type AdapterEndpoint = { command: [string, ...string[]] } | { port: number }

export interface TimeoutOptions {
  timeoutMs: number
  signal?: AbortSignal | undefined
}

/** Requests to a debug adapter, and its events. */
export class DapConnection {
  /** Resolves with the cause when the adapter can no longer respond. */
  readonly disconnected: Promise<UserError>

  readonly #output: Writable
  readonly #process: ServerProcess | undefined
  readonly #pendingRequests = new Map<number, (response: DebugProtocol.Response) => void>()
  readonly #onEvent: (event: DebugProtocol.Event) => void
  #sequence = 0

  constructor(endpoint: AdapterEndpoint, env: Environment, onEvent: (event: DebugProtocol.Event) => void) {
    this.#onEvent = onEvent
    const { promise: failure, resolve: fail } = Promise.withResolvers<string>()
    let input: Readable
    if ('port' in endpoint) input = this.#output = connect(endpoint.port, '127.0.0.1')
    else {
      const [executable, ...args] = endpoint.command
      // Runs outside the project, whose files `python -m` would import instead of the adapter's own modules.
      this.#process = spawnServer(executable, args, { cwd: '/', env, maxStderrLength: MAX_STDERR_LENGTH })
      const { child } = this.#process
      child.on('error', (error) => fail(getErrorMessage(error)))
      this.#output = child.stdin
      input = child.stdout
    }
    // Write errors are ignored: the end of the input stream reports a dead adapter.
    this.#output.on('error', () => {})
    this.#readMessages(input).then(
      () => fail('the connection closed'),
      (error: unknown) => fail(getErrorMessage(error)),
    )
    this.disconnected = failure.then(
      (reason) =>
        new UserError(
          'adapter-lost',
          `The debug adapter failed: ${reason}. ${this.#process?.stderrTail.toString() ?? ''}`.trim(),
        ),
    )
  }

  async sendRequest<Response extends DebugProtocol.Response>(
    command: string,
    args: object,
    timeoutOptions: TimeoutOptions,
  ): Promise<Response['body']> {
    const seq = this.#sendMessage({ type: 'request', command, arguments: args })
    const pendingResponse = new Promise<DebugProtocol.Response>((resolve) => this.#pendingRequests.set(seq, resolve))
    const response = await this.raceTimeout(pendingResponse, timeoutOptions).finally(() =>
      this.#pendingRequests.delete(seq),
    )
    if (!response) {
      throw new UserError(
        'adapter-silent',
        `The debug adapter did not respond to ${command} within ${timeoutOptions.timeoutMs} ms.`,
      )
    }
    if (response.success) return response.body ?? {}
    throw new UserError('adapter-refused', `${command} failed: ${truncateToLine(formatErrorResponse(response), 2000)}`)
  }

  /** Returns undefined after `timeoutMs`. Throws if the adapter disconnects or `signal` aborts. */
  async raceTimeout<Value>(promise: Promise<Value>, { timeoutMs, signal }: TimeoutOptions): Promise<Value | undefined> {
    const disconnected = this.disconnected.then((error) => Promise.reject(error))
    const result = await raceTimeout(timeoutMs, Promise.race([promise, disconnected]), signal)
    return result === TIMED_OUT ? undefined : result
  }

  async close(): Promise<void> {
    await this.#process?.tree.kill()
    this.#output.destroy()
  }

  #sendMessage(message: object): number {
    this.#output.write(encodeFrame({ seq: ++this.#sequence, ...message }))
    return this.#sequence
  }

  async #readMessages(input: Readable): Promise<void> {
    for await (const message of decodeMessages(input)) this.#onMessage(message)
  }

  #onMessage(message: Message): void {
    if (message.type === 'response') return this.#pendingRequests.get(message.request_seq)?.(message)
    if (message.type === 'event') return this.#onEvent(message)
    // `runInTerminal` and `startDebugging` would start something that the user was not shown.
    const { seq, command } = message
    const denial = `Reins denies ${command}.`
    this.#sendMessage({ type: 'response', request_seq: seq, command, success: false, message: denial })
  }
}

function formatErrorResponse({ body, message }: DebugProtocol.Response): string {
  const { format, variables = {} }: Partial<DebugProtocol.Message> = body?.error ?? {}
  const formatted = format?.replace(/\{(\w+)\}/g, (placeholder, name: string) => variables[name] ?? placeholder)
  return formatted ?? message ?? 'The adapter gave no reason.'
}
