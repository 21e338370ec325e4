import type { DebugProtocol } from '@vscode/debugprotocol'
import type { DapConnection, TimeoutOptions } from './connection.ts'
import type { Breakpoint } from './parameters.ts'

/** A session's breakpoints, and the adapter's verification of each. */
export class BreakpointTracker {
  readonly #connection: DapConnection
  #files: string[] = []
  /** Breakpoints whose status has not been reported to the model yet. */
  #unreported: { requested: Breakpoint; actual: DebugProtocol.Breakpoint | undefined }[] = []

  constructor(connection: DapConnection) {
    this.#connection = connection
  }

  async replaceAll(requestedBreakpoints: Breakpoint[], timeoutOptions: TimeoutOptions): Promise<void> {
    const byFile = Map.groupBy(requestedBreakpoints, ({ file }) => file)
    this.#files = [...new Set([...this.#files, ...byFile.keys()])]
    this.#unreported = []
    for (const path of this.#files) {
      const fileBreakpoints = byFile.get(path) ?? []
      const request = {
        source: { path },
        breakpoints: fileBreakpoints.map(({ line, condition }) => ({ line, condition })),
      }
      const { breakpoints = [] } = await this.#connection.sendRequest<DebugProtocol.SetBreakpointsResponse>(
        'setBreakpoints',
        request,
        timeoutOptions,
      )
      this.#unreported.push(...fileBreakpoints.map((requested, index) => ({ requested, actual: breakpoints[index] })))
    }
  }

  /** Handles a `breakpoint` event. Some adapters verify a breakpoint only when its code is loaded. */
  updateBreakpoint(actual: DebugProtocol.Breakpoint | undefined): void {
    const entry = this.#unreported.find((item) => actual?.id !== undefined && item.actual?.id === actual.id)
    if (entry) entry.actual = actual
  }

  /** Returns a message for each new breakpoint that was moved or not verified, and marks all as reported. */
  takeWarnings(): string[] {
    return this.#unreported.splice(0).flatMap(({ requested: { file, line }, actual }) => {
      const { verified, line: actualLine = line, message = '' } = actual ?? {}
      const status = verified
        ? actualLine !== line && `moved to line ${actualLine}.`
        : `is not set yet. ${message}`.trim()
      return status ? `The breakpoint at ${file}:${line} ${status}` : []
    })
  }
}
