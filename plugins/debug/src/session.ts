import { type Environment, ProcessTree, stripControlCharacters, UserError } from '@reins/base'
import type { DebugProtocol } from '@vscode/debugprotocol'
import { BreakpointTracker } from './breakpoints.ts'
import { type AdapterEndpoint, DapConnection, type TimeoutOptions } from './connection.ts'
import type { Breakpoint } from './parameters.ts'

const START_TIMEOUT_MS = 60_000
const DISCONNECT_TIMEOUT_MS = 3000
const MAX_OUTPUT_LENGTH = 10_000
/** The exception filter that stops at an uncaught exception. Always enabled if the adapter offers it. */
const UNCAUGHT_FILTER = 'uncaught'

/** The configuration that a session starts with. Paths are absolute. */
export interface SessionConfig {
  adapter: string
  endpoint: AdapterEndpoint
  request: 'launch' | 'attach'
  arguments: Record<string, unknown>
  breakpoints: Breakpoint[]
}

/** One program under a debugger. */
export class DebugSession {
  readonly connection: DapConnection
  readonly breakpoints: BreakpointTracker
  /** The `stopped` event, while the program is paused. */
  stopEvent: DebugProtocol.StoppedEvent['body'] | undefined
  isTerminated = false
  exitCode: number | undefined

  readonly #config: SessionConfig
  readonly #initialized = Promise.withResolvers<true>()
  #halted = Promise.withResolvers<void>()
  readonly #capabilities: DebugProtocol.Capabilities = {}
  #output = ''
  #outputLength = 0
  #debuggee: ProcessTree | undefined
  #closing: Promise<void> | undefined

  constructor(config: SessionConfig, env: Environment) {
    this.#config = config
    this.connection = new DapConnection(config.endpoint, env, (event) => this.#onEvent(event))
    this.breakpoints = new BreakpointTracker(this.connection)
    void this.connection.disconnected.then(() => this.close())
  }

  get adapter(): string {
    return this.#config.adapter
  }

  async start(signal: AbortSignal): Promise<void> {
    const { connection } = this
    const { adapter, request, breakpoints } = this.#config
    const timeoutOptions = { timeoutMs: START_TIMEOUT_MS, signal }
    const initializeArguments: DebugProtocol.InitializeRequestArguments = {
      clientID: 'reins',
      adapterID: adapter,
      pathFormat: 'path',
      linesStartAt1: true,
      columnsStartAt1: true,
      supportsVariableType: true,
      supportsVariablePaging: true,
      supportsRunInTerminalRequest: false,
    }
    Object.assign(this.#capabilities, await connection.sendRequest('initialize', initializeArguments, timeoutOptions))
    const configureAdapter = async (): Promise<void> => {
      if (!(await connection.raceTimeout(this.#initialized.promise, timeoutOptions))) {
        throw new UserError('adapter-silent', `The debug adapter was not ready in ${START_TIMEOUT_MS} ms.`)
      }
      await this.setBreakpoints(breakpoints, timeoutOptions)
      const { exceptionBreakpointFilters: offered = [], supportsConfigurationDoneRequest: awaitsDone } =
        this.#capabilities
      const filters = offered
        .filter((item) => item.default || item.filter === UNCAUGHT_FILTER)
        .map(({ filter }) => filter)
      // For an adapter without `configurationDone`, this request signals the end of configuration.
      if (offered.length > 0 || !awaitsDone)
        await connection.sendRequest('setExceptionBreakpoints', { filters }, timeoutOptions)
      if (awaitsDone) await connection.sendRequest('configurationDone', {}, timeoutOptions)
    }
    // Some adapters respond to the launch request before they are configured, and others only afterwards.
    await Promise.all([connection.sendRequest(request, this.#config.arguments, timeoutOptions), configureAdapter()])
  }

  async setBreakpoints(breakpoints: Breakpoint[], timeoutOptions: TimeoutOptions): Promise<void> {
    if (!this.#capabilities.supportsConditionalBreakpoints && breakpoints.some(({ condition }) => condition)) {
      throw new UserError(
        'bad-input',
        `The debug adapter ${this.adapter} does not support breakpoint conditions. Omit condition.`,
      )
    }
    await this.breakpoints.replaceAll(breakpoints, timeoutOptions)
  }

  async resume(command: string, threadId: number, timeoutOptions: TimeoutOptions): Promise<void> {
    // Marks the program as running before the request, since the next `stopped` event can precede the response.
    const { stopEvent } = this
    this.#markRunning()
    try {
      await this.connection.sendRequest(command, { threadId }, timeoutOptions)
    } catch (error) {
      if (this.isTerminated) return
      if (stopEvent && error instanceof UserError && error.code === 'adapter-refused') this.#markStopped(stopEvent)
      throw error
    }
  }

  /** Waits until the program stops or exits, or the timeout expires. */
  async waitForStop(timeoutOptions: TimeoutOptions): Promise<void> {
    if (!this.isTerminated) await this.connection.raceTimeout(this.#halted.promise, timeoutOptions)
  }

  /** Returns and clears the program's buffered output. */
  takeOutput(): string {
    const omitted = this.#outputLength - this.#output.length
    const text = `${omitted > 0 ? `[${omitted} characters omitted]\n` : ''}${this.#output.toWellFormed()}`
    this.#output = ''
    this.#outputLength = 0
    return stripControlCharacters(text).trimEnd()
  }

  /** Terminates a launched program, or detaches from an attached one. */
  close(): Promise<void> {
    return (this.#closing ??= this.#disconnect())
  }

  async #disconnect(): Promise<void> {
    const disconnectArguments = { terminateDebuggee: this.#config.request === 'launch' }
    // A dead or unresponsive adapter is terminated anyway.
    await this.connection
      .sendRequest('disconnect', disconnectArguments, { timeoutMs: DISCONNECT_TIMEOUT_MS })
      .catch(() => {})
    await Promise.all([this.connection.close(), this.#debuggee?.kill()])
  }

  #markRunning(): void {
    if (this.stopEvent && !this.isTerminated) this.#halted = Promise.withResolvers()
    this.stopEvent = undefined
  }

  #markStopped(stop: DebugProtocol.StoppedEvent['body']): void {
    this.stopEvent ??= stop
    this.#halted.resolve()
  }

  #onEvent(message: DebugProtocol.Event): void {
    const body = message.body ?? {}
    switch (message.event) {
      case 'initialized':
        return this.#initialized.resolve(true)
      case 'stopped':
        return this.#markStopped(body)
      case 'continued':
        if (body.allThreadsContinued || body.threadId === this.stopEvent?.threadId) this.#markRunning()
        return
      case 'capabilities':
        return void Object.assign(this.#capabilities, body.capabilities)
      case 'breakpoint':
        return this.breakpoints.updateBreakpoint(body.breakpoint)
      case 'output':
        if (body.category !== 'telemetry') this.#appendOutput(String(body.output ?? ''))
        return
      case 'process':
        return this.#trackDebuggee(body)
      case 'exited':
        this.exitCode = body.exitCode
        return
      case 'terminated':
        this.isTerminated = true
        this.#halted.resolve()
        void this.close()
    }
  }

  #appendOutput(text: string): void {
    this.#outputLength += text.length
    this.#output = (this.#output + text).slice(-MAX_OUTPUT_LENGTH)
  }

  /** Adapters start the program in its own process group, which would be orphaned if the adapter died. */
  #trackDebuggee({ systemProcessId: pid, isLocalProcess }: DebugProtocol.ProcessEvent['body']): void {
    if (this.#config.request !== 'launch' || isLocalProcess === false || this.#debuggee) return
    if (pid !== undefined && Number.isInteger(pid) && pid > 1) this.#debuggee = new ProcessTree(pid)
  }
}
