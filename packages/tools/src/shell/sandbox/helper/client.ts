import { type ChildProcess, fork } from 'node:child_process'
import { type Environment, getAssetPath, TailBuffer, truncateToLine, UserError } from '@reins/base'
import type { MessageFromHelper, MessageToHelper } from './messages.ts'

const MAX_STDERR_LENGTH = 2000

type HelperResponse = Exclude<MessageFromHelper, { type: 'question' }>

export interface SandboxHelperOptions {
  directory: string
  env: Environment
  args: [claims: string, ripgrep: string]
  authorizeHost: (host: string) => Promise<boolean>
}

/** The IPC client for one sandbox helper process. */
export class SandboxHelperClient {
  /** The reason why the helper is no longer usable. */
  failure: string | undefined

  readonly #child: ChildProcess
  readonly #pendingRequests = new Map<string, (response: HelperResponse) => void>()
  readonly #exited = Promise.withResolvers<void>()

  constructor({ directory, env, args, authorizeHost }: SandboxHelperOptions) {
    // Detached, so that Ctrl+C does not terminate it before it has cleaned up.
    this.#child = fork(getAssetPath('packages/launcher/dist/sandbox-helper.mjs'), args, {
      cwd: directory,
      env,
      execArgv: [],
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    })
    const stderrTail = new TailBuffer(MAX_STDERR_LENGTH)
    this.#child.stderr?.setEncoding('utf8').on('data', (text: string) => stderrTail.add(text))
    this.#child.on('error', ({ message }) => this.#handleExit(message))
    this.#child.on('exit', () => {
      const stderrText = stderrTail.toString()
      const reason = truncateToLine(/^\w*Error.*/m.exec(stderrText)?.[0] ?? stderrText, 300)
      this.#handleExit(`its helper process exited. ${reason}`)
    })
    this.#child.on('message', (message: MessageFromHelper) => {
      if (message.type !== 'question') return this.#pendingRequests.get(message.id)?.(message)
      const sendDecision = (isAllowed: boolean): void => this.#send({ type: 'verdict', id: message.id, isAllowed })
      authorizeHost(message.host).then(sendDecision, () => sendDecision(false))
    })
  }

  async sendRequest<Type extends HelperResponse['type']>(
    message: MessageToHelper,
    expected: Type,
  ): Promise<Extract<HelperResponse, { type: Type }>> {
    const { id } = message
    const { promise, resolve } = Promise.withResolvers<HelperResponse>()
    this.#pendingRequests.set(id, resolve)
    if (this.failure) resolve({ type: 'failed', id, message: this.failure })
    else this.#send(message)
    const response = await promise
    this.#pendingRequests.delete(id)
    if (response.type === expected) return response as Extract<HelperResponse, { type: Type }>
    throw new UserError(
      'sandbox-failed',
      `The sandbox failed: ${'message' in response ? response.message : response.type}`,
    )
  }

  async close(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect()
    await this.#exited.promise
  }

  /** A send error means that the helper has exited, which `#handleExit` reports. */
  #send(message: MessageToHelper): void {
    this.#child.send(message, () => {})
  }

  #handleExit(failure: string): void {
    this.failure ??= failure
    for (const [id, resolve] of this.#pendingRequests) resolve({ type: 'failed', id, message: failure })
    this.#exited.resolve()
  }
}
