import { type ChildProcess, spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { getErrorMessage, HeadTailBuffer, ProcessTree } from '@reins/base'
import * as z from 'zod/mini'
import type { LaunchSpec } from '../launch.ts'
import { MAX_OUTPUT_LENGTH } from '../limits.ts'

const DRAIN_MS = 200
/**
 * Signals from Reins do not reach into the sandbox, so a shell next to the runner converts each line of stdin to
 * SIGINT.
 */
const SIGINT_RELAY = `exec 4<&0 </dev/null 2>&1
(trap '' INT; while read -r _; do kill -INT 0; done) <&4 >/dev/null 2>&1 3>&- &
exec "$@" 4<&-`

export const withSigintRelay = (runner: string[]): string[] => ['/bin/sh', '-c', SIGINT_RELAY, 'kernel', ...runner]

const ToolRequest = z.object({ id: z.number(), tool: z.string(), input: z.unknown() })

export interface ToolResponse {
  text: string
  data?: unknown
  isError: boolean
}

export interface Cell {
  code: string
  cwd: string
  /** The tools that the code may call. */
  toolNames: string[]
  onToolCall(tool: string, input: unknown): Promise<ToolResponse>
}

/**
 * A runner process. JSON lines pass over its file descriptor 3: cells and tool responses to it, tool requests from it.
 * It ends a cell by printing the marker and a status digit, so that all output has arrived when the cell completes.
 */
export class Kernel {
  /** Why the process exited, once it has. */
  exitReason: string | undefined
  /** The sandbox's denial messages, available after the process exits. */
  sandboxDenials: string[] = []
  readonly launch: LaunchSpec

  readonly #child: ChildProcess
  readonly #channel: Socket
  readonly #marker = `\0${randomUUID()}`
  readonly #tree: ProcessTree
  #cwd: string
  #output = new HeadTailBuffer(MAX_OUTPUT_LENGTH)
  #partialMarker = ''
  #running: { cell: Cell; end(succeeded: boolean): void } | undefined
  #stopping: Promise<void> | undefined

  constructor(launch: LaunchSpec) {
    const {
      argv: [executable = '', ...args],
      cwd,
      env,
    } = launch
    this.launch = launch
    this.#cwd = cwd
    const child = (this.#child = spawn(executable, args, {
      cwd,
      env,
      detached: true,
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
    }))
    this.#tree = new ProcessTree(child.pid)
    this.#channel = child.stdio[3] as Socket
    child.stdout?.setEncoding('utf8').on('data', (text: string) => this.#onStdout(text))
    // Only a sandbox that fails to start writes here.
    child.stderr?.setEncoding('utf8').on('data', (text: string) => this.#output.add(text))
    createInterface({ input: this.#channel })
      .on(
        'line',
        (line) => void this.#handleToolRequest(line).catch(() => this.#terminate('it sent an invalid tool request')),
      )
      // A write to an exited process fails. The exit handler reports the cause.
      .on('error', () => {})
    for (const stream of [this.#channel, child.stdin]) stream?.on('error', () => {})
    child.on('error', (error) => void this.#terminate(getErrorMessage(error)))
    child.on('exit', (code, signal) => void this.#terminate(signal ?? `exit code ${code}`))
  }

  /** Returns whether the cell completed without an error. */
  runCell(cell: Cell): Promise<boolean> {
    if (this.#stopping) return this.#stopping.then(() => false)
    const { code, toolNames } = cell
    // A directory change made by the code persists until the conversation's working directory changes.
    const cwd = cell.cwd === this.#cwd ? undefined : (this.#cwd = cell.cwd)
    this.#sendMessage({ code, cwd, toolNames, marker: this.#marker })
    return new Promise<boolean>((end) => (this.#running = { cell, end })).finally(() => (this.#running = undefined))
  }

  /** Returns and clears the buffered output. */
  takeOutput(): string {
    const output = this.#output
    this.#output = new HeadTailBuffer(MAX_OUTPUT_LENGTH)
    return output.toText().toWellFormed()
  }

  interrupt(): void {
    this.#child.stdin?.write('\n')
  }

  stop(): Promise<void> {
    return this.#terminate('it was stopped')
  }

  #terminate(cause: string): Promise<void> {
    this.exitReason ??= cause
    return (this.#stopping ??= this.#cleanUp())
  }

  async #cleanUp(): Promise<void> {
    const { stdout, stdio } = this.#child
    await this.#tree.kill()
    // A daemon that has left the process tree may keep stdout open indefinitely.
    if (stdout?.readable) await Promise.race([once(stdout, 'close').catch(() => {}), sleep(DRAIN_MS)])
    for (const stream of stdio) stream?.destroy()
    this.sandboxDenials = await this.launch.release()
    this.#running?.end(false)
  }

  #sendMessage(message: object): void {
    this.#channel.write(`${JSON.stringify(message)}\n`)
  }

  async #handleToolRequest(line: string): Promise<void> {
    const { id, tool, input } = ToolRequest.parse(JSON.parse(line))
    const response = await this.#running?.cell.onToolCall(tool, input)
    this.#sendMessage({ id, ...(response ?? { text: 'Tools can be called only while a cell runs.', isError: true }) })
  }

  #onStdout(chunk: string): void {
    const text = this.#partialMarker + chunk
    const markerIndex = text.indexOf(this.#marker)
    const status = markerIndex < 0 ? undefined : text[markerIndex + this.#marker.length]
    if (status !== undefined) {
      this.#partialMarker = ''
      this.#output.add(text.slice(0, markerIndex) + text.slice(markerIndex + this.#marker.length + 1))
      return this.#running?.end(status === '0')
    }
    const last = text.lastIndexOf('\0')
    const end = last >= 0 && this.#marker.startsWith(text.slice(last)) ? last : text.length
    this.#output.add(text.slice(0, end))
    this.#partialMarker = text.slice(end)
  }
}
