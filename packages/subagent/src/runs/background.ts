import type { Conversation, Job, JobWork } from '@reins/runtime'

/**
 * Registers subagent work as a job that print mode waits for. Interrupting a turn stops the jobs that it started,
 * unless `outlastsTurn` is set. Jobs from earlier turns continue.
 */
export function startAgentJob(parent: Conversation, work: Omit<JobWork, 'kind'>, { outlastsTurn = false } = {}): Job {
  const job = parent.jobs.start({ kind: 'agent', ...work })
  parent.trackBackgroundWork(job.done)
  if (outlastsTurn || !parent.isRunning) return job
  const removeListener = parent.agent.ctx.on('reins/event', (conversation, event) => {
    if (conversation !== parent || event.type !== 'turn-end') return
    removeListener()
    if (event.outcome.kind !== 'interrupted' || job.outcome) return
    parent.remind(`The interruption also stopped the task ${job.label}.`)
    void job.stop()
  })
  return job
}
