import type { EvalAnswer, EvalCall } from '@reins/core'
import * as z from 'zod/mini'
import { recordComparison } from './bandit-policy.ts'
import { formatTable } from '../table.ts'
import { TrialEnvironment } from './trial-environment.ts'
import type { EvalOrigin } from './capture-setup.ts'
import { describeResult, isSuccess } from './report.ts'
import { isComparison, saveResult, type Side, Subject } from './results.ts'
import { hasPassed } from './scores.ts'
import { readSnapshot, type Snapshot } from './snapshot.ts'
import { loadTasks, type Task } from './task.ts'
import { runTrial } from './trial.ts'

const ScoringJob = z.object({
  kind: z.enum(['run', 'diff', 'ablate']),
  tasks: z.array(z.string()),
  repeats: z.number(),
  budgetUsd: z.number(),
  subject: z.optional(Subject),
  baseline: z.optional(z.string()),
  candidate: z.string(),
})

export const Job = z.union([ScoringJob, z.object({ kind: z.literal('verify'), tasks: z.array(z.string()) })])

/** Work that needs the sandbox. Its snapshots have already been taken. */
export type Job = z.infer<typeof Job>

export type JobCallbacks = Pick<EvalCall, 'signal' | 'progress'>

export function runJob(origin: EvalOrigin, job: Job, callbacks: JobCallbacks): Promise<EvalAnswer> {
  const tasks = loadTasks(origin.project, job.tasks)
  return TrialEnvironment.runScoped(origin, callbacks.signal, (environment) =>
    job.kind === 'verify'
      ? verifyTasks(environment, tasks, callbacks)
      : runScoringJob(environment, job, tasks, callbacks),
  )
}

async function runScoringJob(
  environment: TrialEnvironment,
  job: z.infer<typeof ScoringJob>,
  tasks: Task[],
  callbacks: JobCallbacks,
): Promise<EvalAnswer> {
  const { project } = environment.origin
  const { kind, subject, repeats, budgetUsd } = job
  const loadArm = (id: string): { snapshot: Snapshot; side: Side } => {
    const snapshot = readSnapshot(project, id)
    return { snapshot, side: { snapshot: id, model: snapshot.model, forged: snapshot.forged, trials: [] } }
  }
  const [baseline, candidate] = [job.baseline === undefined ? undefined : loadArm(job.baseline), loadArm(job.candidate)]
  const arms = baseline ? [baseline, candidate] : [candidate]
  // Trials of the two sides are interleaved, so that a temporary provider degradation affects both.
  const plans = Array.from({ length: repeats }, (_, index) =>
    tasks.flatMap((task) => arms.map((entry) => ({ ...entry, task, repeat: index + 1 }))),
  ).flat()
  for (const [index, { side, ...plan }] of plans.entries()) {
    const trial = await runTrial(environment, { ...plan, budgetUsd, signal: callbacks.signal })
    side.trials.push(trial)
    callbacks.progress(
      `${index + 1}/${plans.length} ${trial.task} on ${side.snapshot}: ${hasPassed(trial) ? 'passed' : 'failed'}`,
    )
  }
  const result = saveResult(project, {
    kind,
    subject,
    repeats,
    tasks: Object.fromEntries(tasks.map(({ name, digest }) => [name, digest])),
    baseline: baseline?.side,
    candidate: candidate.side,
  })
  if (isComparison(result)) await recordComparison(project, result)
  return { ok: isSuccess(result), text: describeResult(result) }
}

/** Verifies that each task fails unmodified and passes with its solution. Otherwise the task measures nothing. */
async function verifyTasks(
  environment: TrialEnvironment,
  tasks: Task[],
  { progress }: JobCallbacks,
): Promise<EvalAnswer> {
  const issues: (string | undefined)[] = []
  for (const task of tasks) {
    issues.push(await findTaskIssue(environment, task))
    progress(`${issues.length}/${tasks.length} ${task.name}`)
  }
  const rows = tasks.map(({ name }, index) => [name, issues[index] ?? 'fails untouched, and passes with its solution'])
  return { ok: issues.every((issue) => issue === undefined), text: formatTable(rows) }
}

async function findTaskIssue(environment: TrialEnvironment, task: Task): Promise<string | undefined> {
  environment.reset(task.files)
  if ((await environment.runChecks(task, [])).length === 0) return 'passes untouched, so it measures nothing'
  if (Object.keys(task.solution).length === 0) return 'has no solution directory'
  environment.reset({ ...task.files, ...task.solution })
  const [failure] = await environment.runChecks(task, undefined)
  return failure && `fails with its solution: ${failure}`
}
