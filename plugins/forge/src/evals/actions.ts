import { truncateToLine } from '@reins/base'
import type { EvalAnswer, Project } from '@reins/core'
import { getSkillDrafts } from './skill-drafts.ts'
import { computeSha256, parseRecord } from '../storage.ts'
import { formatTable } from '../table.ts'
import { captureSetup, type EvalOrigin } from './capture-setup.ts'
import { Job, type JobCallbacks, runJob } from './job.ts'
import { describeResult, describeSnapshot, formatVerdict } from './report.ts'
import { checkLimits, createUsageError, DEFAULT_BUDGET_USD, type EvalRequest, USAGE } from './request.ts'
import { listResults, readResult } from './results.ts'
import { MIN_REPEATS } from './scores.ts'
import { readSnapshot, removeRef, saveSnapshot, type Snapshot, withSkillText } from './snapshot.ts'
import { loadTasks } from './task.ts'
import { runInWorker } from './worker.ts'

const MAX_LISTED_RESULTS = 20
const MAX_PROMPT_LENGTH = 60

export async function handleEvalRequest(
  origin: EvalOrigin,
  request: EvalRequest,
  callbacks: JobCallbacks,
): Promise<EvalAnswer> {
  const { project, conversation } = origin
  const { action, operands } = request
  const createAnswer = (text: string): EvalAnswer => ({ ok: true, text })
  if (action === 'help') return createAnswer(USAGE)
  if (action === 'snapshot') {
    if (operands.length > 0) throw createUsageError('snapshot takes no name. Its id is the digest of the set-up.')
    return createAnswer(describeSnapshot(await resolveSnapshot(origin, request, undefined)))
  }
  if (action === 'show') return createAnswer(describeRecord(project, operands[0]))
  if (action === 'tasks') {
    const tasks = loadTasks(project, [...request.tasks, ...operands])
    return createAnswer(formatTable(tasks.map(({ name, prompt }) => [name, truncateToLine(prompt, MAX_PROMPT_LENGTH)])))
  }
  const job = await createJob(origin, request)
  return conversation ? runInWorker(project, job, callbacks) : runJob(origin, job, callbacks)
}

function describeRecord(project: Project, id: string | undefined): string {
  if (id?.startsWith('snap-')) return describeSnapshot(readSnapshot(project, id))
  if (id !== undefined) return describeResult(readResult(project, id))
  const latest = listResults(project).slice(-MAX_LISTED_RESULTS)
  return (
    formatTable(latest.map((entry) => [entry.id, entry.createdAt.slice(0, 10), formatVerdict(entry)])) ||
    'Nothing has been run.'
  )
}

async function createJob(origin: EvalOrigin, request: EvalRequest): Promise<Job> {
  const { action, operands, tasks, repeats, budgetUsd = DEFAULT_BUDGET_USD } = request
  checkLimits(request)
  // The `job` action is how a conversation passes its job to a worker process.
  if (action === 'job' && !origin.conversation) return parseRecord(Job, JSON.parse(operands[0] ?? '{}'), 'The job')
  if (action === 'verify') return { kind: 'verify', tasks: [...tasks, ...operands] }
  if (action === 'run') {
    if (operands.length > 1) throw createUsageError('run takes one snapshot. Name tasks with --task.')
    const { id } = await resolveSnapshot(origin, request, operands[0])
    return { kind: 'run', tasks, budgetUsd, repeats: repeats ?? 1, candidate: id }
  }
  if (action !== 'compare') throw createUsageError(`There is no action "${action}".`)
  const [kind, other, id, ...rest] = operands
  if ((kind !== 'diff' && kind !== 'ablate') || other === undefined || rest.length > 0) {
    throw createUsageError('compare takes diff and a baseline snapshot, or ablate and a ref.')
  }
  const common = { tasks, budgetUsd, repeats: repeats ?? MIN_REPEATS }
  const snapshot = await resolveSnapshot(origin, request, id)
  if (kind === 'ablate') return { kind, ...common, ...planAblation(origin, snapshot, other) }
  return { kind, ...common, baseline: readSnapshot(origin.project, other).id, candidate: snapshot.id }
}

/** Returns the snapshot `id`, or takes a snapshot of the current setup. */
async function resolveSnapshot(origin: EvalOrigin, request: EvalRequest, id: string | undefined): Promise<Snapshot> {
  if (id === undefined) return saveSnapshot(origin.project, await captureSetup(origin, request))
  if (request.model === undefined && request.forged.length === 0) return readSnapshot(origin.project, id)
  throw createUsageError('A snapshot is frozen, so --model and --forged cannot change it.')
}

/**
 * Returns the two sides of an ablation. If the skill has a pending draft, they differ by the draft instead of by the
 * skill.
 */
function planAblation(
  { project, conversation }: EvalOrigin,
  snapshot: Snapshot,
  ref: string,
): { subject: { ref: string; digest: string | undefined }; baseline: string; candidate: string } {
  const name = ref.slice(ref.indexOf(':') + 1)
  const draft = conversation && ref.startsWith('skill:') ? getSkillDrafts(conversation.main).get(name) : undefined
  if (draft !== undefined) {
    const changed = saveSnapshot(project, withSkillText(snapshot, name, draft))
    return { subject: { ref, digest: computeSha256(draft) }, baseline: snapshot.id, candidate: changed.id }
  }
  const digest = ref.startsWith('forged:') ? snapshot.forged[name] : undefined
  return {
    subject: { ref, digest },
    baseline: saveSnapshot(project, removeRef(snapshot, ref)).id,
    candidate: snapshot.id,
  }
}
