import { stateFor, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import * as z from 'zod/mini'
import type { Conversation } from '../conversation/conversation.ts'
import { Job, type JobWork } from './job.ts'

declare module '../conversation/events.ts' {
  interface ConversationEvents {
    /** A background job started or ended. It is sent to the main conversation. */
    job: { id: string; title: string; state: string; running: boolean }
  }
}

/** Finished jobs retain their output, and possibly a subagent. The output of evicted jobs remains in their files. */
const MAX_FINISHED_JOBS = 50

const UNFINISHED_JOBS_KEY = 'unfinishedJobs'

/** The background jobs of a conversation, such as commands and subagents: `conversation.jobs`. */
export class ConversationJobs {
  readonly #owner: Conversation
  /** Used only in the main conversation, which lists its subagents' jobs too. */
  readonly #jobs: Job[] = []

  /** @internal */
  constructor(owner: Conversation) {
    this.#owner = owner
  }

  /** False if `CLAUDE_CODE_DISABLE_BACKGROUND_TASKS` is set. The caller must then run its work in the foreground. */
  get isEnabled(): boolean {
    return !readEnv(this.#owner.project.env, 'CLAUDE_CODE_DISABLE_BACKGROUND_TASKS')
  }

  /** Lists the jobs of the main conversation and of all its subagents, oldest first. */
  list(): readonly Job[] {
    return this.#owner.main.jobs.#jobs
  }

  /** Like `list`, for the jobs that have not ended. */
  listRunning(): Job[] {
    return this.list().filter(({ outcome }) => !outcome)
  }

  /** Returns the job `id`. Throws a `UserError` with the code `unknown-job` if there is none. */
  get(id: string): Job {
    const job = this.list().findLast((other) => other.id === id)
    if (job) return job
    const running = this.listRunning().map(({ label }) => label)
    throw new UserError('unknown-job', `Unknown task ID "${id}". Running tasks: ${running.join(', ') || 'none'}.`)
  }

  /** Registers running `work` as a job. The conversation is woken when the job ends, and stops the job when closing. */
  start(work: JobWork): Job {
    const owner = this.#owner
    const jobs = owner.main.jobs.#jobs
    const job = new Job(owner, work)
    const announce = (): void =>
      owner.main.emit({ type: 'job', id: job.id, title: work.title, state: job.state, running: !job.outcome })
    for (const evicted of jobs.filter(({ outcome }) => outcome).slice(0, -MAX_FINISHED_JOBS))
      jobs.splice(jobs.indexOf(evicted), 1)
    jobs.push(job)
    attachJobListeners(owner)
    announce()
    owner.record.set(UNFINISHED_JOBS_KEY, [...getUnfinishedLabels(owner), job.label])
    void job.done.then(() => {
      announce()
      if (!owner.isClosing) removeUnfinishedLabels(owner, [job.label])
    })
    return job
  }
}

const getUnfinishedLabels = ({ record }: Conversation): string[] =>
  record.get(UNFINISHED_JOBS_KEY, z.array(z.string())) ?? []

function removeUnfinishedLabels(owner: Conversation, labels: string[]): void {
  owner.record.set(
    UNFINISHED_JOBS_KEY,
    getUnfinishedLabels(owner).filter((label) => !labels.includes(label)),
  )
}

/**
 * Tells the model about jobs that ended with an earlier process; otherwise it would keep waiting for their
 * notifications.
 */
export function announceLostJobs(conversation: Conversation): void {
  const lost = getUnfinishedLabels(conversation).filter(
    (label) => !conversation.jobs.listRunning().some((job) => job.label === label),
  )
  if (lost.length === 0) return
  conversation.remind(`These background tasks ended unfinished when the conversation was left:\n- ${lost.join('\n- ')}`)
  removeUnfinishedLabels(conversation, lost)
}

const attachJobListeners = stateFor((owner: Conversation): void => {
  const listOwnRunningJobs = (conversation: Conversation): Job[] =>
    conversation === owner ? owner.jobs.listRunning().filter((job) => job.owner === owner) : []

  owner.agent.ctx.on('reins/close', async (conversation) => {
    await Promise.all(listOwnRunningJobs(conversation).map((job) => job.stop()))
  })
  owner.agent.ctx.on('reins/compacted', (conversation) => {
    const lines = listOwnRunningJobs(conversation).map(({ label, work }) =>
      `- ${label} ${work.outputFile ?? ''}`.trimEnd(),
    )
    if (lines.length > 0) owner.remind(`These background tasks are still running:\n${lines.join('\n')}`)
  })
})
