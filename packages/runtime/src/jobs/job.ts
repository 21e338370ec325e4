import { randomBytes } from 'node:crypto'
import { getErrorMessage, truncateToLine } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'

/** How a job ended. */
export interface JobOutcome {
  /** `stopped` if the job was stopped before it could finish. */
  status: 'completed' | 'failed' | 'stopped'
  /** A short explanation, such as "exit code 2". */
  detail?: string | undefined
}

/** Work that runs in the background of a conversation, such as a command or a subagent. */
export interface JobWork {
  /** The type of work. Its first letter starts a generated ID. */
  kind: 'shell' | 'agent' | 'mcp'
  /** The task ID. Generated if omitted. */
  id?: string
  /** A short description, such as the command. */
  title: string
  /** The file that contains the full output. */
  outputFile?: string | undefined
  /** Settles when the work ends. A rejection counts as `failed`. */
  done: Promise<JobOutcome>
  /** Returns the output not yet sent to the model, truncated to the output limit. */
  read(): string
  /** Returns the text of the completion notice, if shorter than `read`. */
  notice?(): string
  /** Returns the latest output for display to the user. */
  peek(): string
  /** Makes `done` settle. */
  stop(): Promise<void> | void
  /** Called before `stop` when the user requested the stop. */
  onUserStop?(): void
}

/** Work that `conversation.jobs.start` registered. */
export class Job {
  /** The task ID that the model uses, such as `b1a2b3`. */
  readonly id: string
  /** The work that was registered. */
  readonly work: JobWork
  /** The conversation that is notified on completion. Closing it stops the job. */
  readonly owner: Conversation
  /** When the job was registered. */
  readonly startedAt: Date = new Date()
  /** Resolves when the job ends. Never rejects. */
  readonly done: Promise<JobOutcome>
  /** How the job ended, or undefined while it runs. */
  outcome: JobOutcome | undefined

  #isStopping = false
  #waiters = 0

  constructor(owner: Conversation, work: JobWork) {
    this.id = work.id ?? `${work.kind[0]}${randomBytes(3).toString('hex')}`
    this.owner = owner
    this.work = work
    this.done = work.done
      .catch((error: unknown): JobOutcome => ({ status: 'failed', detail: getErrorMessage(error) }))
      .then((outcome) => this.#end(outcome))
  }

  /** The ID and title, such as `b1a2b3 (npm test)`. */
  get label(): string {
    return `${this.id} (${truncateToLine(this.work.title, 80)})`
  }

  /** The status and detail, such as `running` or `failed, exit code 2`. */
  get state(): string {
    const { status = 'running', detail } = this.outcome ?? {}
    return detail ? `${status}, ${detail}` : status
  }

  /** Formats the job's state and new output for the model. */
  formatReport(output: string = this.work.read()): string {
    return `Task ${this.label}: ${this.state}.\n${output || '(no new output)'}`
  }

  /** Waits up to `timeoutMs` for the job to end. The caller reports the result, so the owner is not also woken. */
  async waitForEnd(timeoutMs: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted()
    const { promise: timeoutOrAbort, resolve } = Promise.withResolvers<unknown>()
    const timer = setTimeout(resolve, timeoutMs)
    signal.addEventListener('abort', resolve)
    this.#waiters++
    await Promise.race([this.done, timeoutOrAbort])
    this.#waiters--
    clearTimeout(timer)
    signal.removeEventListener('abort', resolve)
  }

  /** Stops the job and waits until it has ended. The owner is not woken. */
  async stop({ byUser = false } = {}): Promise<void> {
    if (this.outcome) return
    if (byUser) this.work.onUserStop?.()
    this.#isStopping = true
    await this.work.stop()
    await this.done
  }

  #end(outcome: JobOutcome): JobOutcome {
    this.outcome = this.#isStopping ? { status: 'stopped' } : outcome
    if (!this.#isStopping && this.#waiters === 0)
      this.owner.wake(`A background task ended. ${this.formatReport(this.work.notice?.())}`)
    return this.outcome
  }
}
