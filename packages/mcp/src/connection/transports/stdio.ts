import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import {
  getErrorMessage,
  isNotFoundError,
  resolvePath,
  type ServerProcess,
  spawnServer,
  statIfPresent,
  UserError,
} from '@reins/base'
import type { StdioConfig } from '@reins/compat/mcp'
import { TRUST_HINT } from '@reins/config'
import { buildServerEnvironment, ensureStartDirectory, type LaunchContext } from '../environment.ts'
import { MAX_MESSAGE_SIZE } from '../../protocol/schemas.ts'
import { parseMessages } from './incoming.ts'

const STDERR_TAIL_LENGTH = 400
/** The time for a server to exit by itself after its stdin closes, and for its final output to arrive. */
const GRACE_MS = 100
const UNTRUSTED_NOTE = ` It starts outside a project that is not trusted. ${TRUST_HINT}`

/**
 * Replaces the SDK's transport, whose server shares the process group of Reins: its children could be neither killed
 * nor reaped after `kill -9`.
 */
export class StdioTransport implements Transport {
  onclose?: () => void
  onmessage?: (message: JSONRPCMessage) => void
  /** The reason why the server has stopped. */
  failure: string | undefined

  readonly #process: ServerProcess
  readonly #terminated: Promise<void>
  readonly #closeRequested = Promise.withResolvers<void>()
  #line = ''

  /** Spawns the process immediately, so that it starts up while the SDK loads. */
  constructor(launchContext: LaunchContext, config: StdioConfig) {
    const { home } = launchContext.project.paths
    const cwd = resolvePath(config.cwd ?? '.', ensureStartDirectory(launchContext), home)
    if (!statIfPresent(cwd)?.isDirectory())
      throw new UserError('no-folder', `Its working directory ${cwd} does not exist.`)
    const command = config.command.startsWith('~/') ? resolvePath(config.command, cwd, home) : config.command
    this.#process = spawnServer(command, config.args, {
      cwd,
      env: buildServerEnvironment(launchContext, config),
      maxStderrLength: STDERR_TAIL_LENGTH,
    })
    this.#terminated = this.#superviseProcess(
      config.command,
      launchContext.project.trusted || config.cwd ? '' : UNTRUSTED_NOTE,
    )
  }

  async start(): Promise<void> {
    if (this.failure) throw new UserError('server-gone', this.failure)
    this.#process.child.stdout.setEncoding('utf8').on('data', (text: string) => this.#onStdout(text))
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#process.child.stdin.write(`${JSON.stringify(message)}\n`)
  }

  close(): Promise<void> {
    this.#closeRequested.resolve()
    return this.#terminated
  }

  async #superviseProcess(command: string, note: string): Promise<void> {
    const { child, tree, stderrTail } = this.#process
    if (child.pid === undefined) {
      const [error] = await once(child, 'error')
      const hint = command.includes(' ') ? ' Arguments go in "args".' : ''
      this.failure = isNotFoundError(error)
        ? `The executable ${command} was not found.${hint}${command.startsWith('.') ? note : ''}`
        : getErrorMessage(error)
      return this.onclose?.()
    }
    const closed = once(child, 'close')
    const exit = await Promise.race([once(child, 'exit'), this.#closeRequested.promise])
    child.stdin.end()
    await Promise.race([closed, sleep(GRACE_MS)])
    if (exit)
      this.failure ??=
        `It ${exit[1] ? `was terminated by ${exit[1]}` : `exited with code ${exit[0]}`}. ${stderrTail.toString()}`.trim() +
        note
    await tree.kill()
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy()
    this.onclose?.()
  }

  #onStdout(text: string): void {
    const [first = '', ...remainingLines] = text.split('\n')
    const lines = [this.#line + first, ...remainingLines]
    this.#line = lines.pop() ?? ''
    for (const message of lines.flatMap(parseMessages)) this.onmessage?.(message)
    if (this.#line.length <= MAX_MESSAGE_SIZE) return
    this.failure = `It sent a message of more than ${MAX_MESSAGE_SIZE} characters.`
    this.#process.child.stdout.destroy()
    this.#closeRequested.resolve()
  }
}
