import { once } from 'node:events'
import { join } from 'node:path'
import { listDirectory, UserError } from '@reins/base'
import type { Conversation, Project, Spending } from '@reins/core'
import { listRevisions, readRevisionSource } from '../forging/store.ts'
import { getPluginHost } from '../forging/plugin-host.ts'
import type { TrialEnvironment } from './trial-environment.ts'
import type { RecordedCall } from './checks.ts'
import { createConfinedProject } from './confinement.ts'
import type { Trial } from './results.ts'
import type { Snapshot } from './snapshot.ts'
import type { Task } from './task.ts'
import { writeTree } from './tree.ts'

/** The limit that applies when the model's price is unknown. */
const MAX_TOKENS = 2_000_000

export interface TrialPlan {
  snapshot: Snapshot
  task: Task
  repeat: number
  budgetUsd: number
  signal: AbortSignal
}

interface Attempt {
  calls: RecordedCall[]
  spending: Spending
  /** The limit that the attempt exceeded, if any. */
  overrun: string | undefined
}

/** Runs one conversation on one task, and then the task's checks. */
export async function runTrial(environment: TrialEnvironment, plan: TrialPlan): Promise<Trial> {
  const { task, repeat } = plan
  environment.reset(task.files)
  const { calls, spending, overrun } = await runAttempt(environment, plan)
  const failures = overrun ? [overrun] : await environment.runChecks(task, calls)
  return { task: task.name, repeat, failures, tokens: countTokens(spending), costUsd: spending.costUsd }
}

async function runAttempt(environment: TrialEnvironment, plan: TrialPlan): Promise<Attempt> {
  const { ctx, project: live } = environment.origin
  const forged = Object.entries(plan.snapshot.forged).map(([name, digest]) => loadApprovedRevision(live, name, digest))
  const { model, effort, settings, official, parts } = plan.snapshot
  for (const files of Object.values(parts)) writeTree(environment.stagingDirectory, files)
  const plugins = join(environment.stagingDirectory, 'plugins')
  const project = createConfinedProject(ctx, live, {
    cwd: environment.workingDirectory,
    base: environment.stagingDirectory,
    model,
    effort,
    settings,
    official,
    pluginDirs: listDirectory(plugins).map((name) => join(plugins, name)),
    // A skill with `allowed-tools` would require approval, although here those rules allow nothing.
    allowedTools: ['Skill', ...forged.flatMap(({ tools }) => tools)],
    maxTurns: plan.task.maxSteps,
  })
  const conversation = await ctx.conversations.open({ project, ephemeral: true })
  try {
    for (const { name, source } of forged)
      await getPluginHost(conversation).load(conversation, name, source, plan.signal)
    return await runConversation(conversation, plan)
  } finally {
    await conversation.close()
  }
}

/** Loads a stored revision. A snapshot cannot introduce code that the user has not approved. */
function loadApprovedRevision(
  project: Project,
  name: string,
  digest: string,
): { name: string; source: string; tools: string[] } {
  const revision = listRevisions(project, name).find((entry) => entry.digest === digest)
  if (!revision) throw new UserError('not-forged', `The snapshot names a revision of ${name} that is not stored.`)
  return { name, source: readRevisionSource(project, revision), tools: revision.observed.tools }
}

async function runConversation(conversation: Conversation, { task, budgetUsd, signal }: TrialPlan): Promise<Attempt> {
  const { ctx } = conversation
  const calls: RecordedCall[] = []
  const limitController = new AbortController()
  const timer = setTimeout(
    () => limitController.abort(`It timed out after ${task.maxSeconds} s.`),
    task.maxSeconds * 1000,
  )
  const listeners = [
    ctx.on('reins/tool-starting', ({ tool, input }) => {
      calls.push({ tool: tool.name, input: JSON.stringify(input) })
    }),
    ctx.on('reins/step', async (steppingConversation) => {
      const overrun = getBudgetOverrun(await ctx.models.spending(conversation), budgetUsd)
      if (!overrun) return
      limitController.abort(overrun)
      steppingConversation.interrupt()
    }),
  ]
  try {
    signal.throwIfAborted()
    const done = conversation.submit(task.prompt).then(() => conversation.waitUntilSettled())
    await Promise.race([done, once(AbortSignal.any([signal, limitController.signal]), 'abort')])
    signal.throwIfAborted()
    const overrun = limitController.signal.aborted
      ? String(limitController.signal.reason)
      : getOverrunReason(conversation)
    return { calls, overrun, spending: await ctx.models.spending(conversation) }
  } finally {
    clearTimeout(timer)
    for (const remove of listeners) remove()
  }
}

/** A provider failure says nothing about the setup, so it aborts the run without a score. */
function getOverrunReason({ turn: { outcome } }: Conversation): string | undefined {
  if (outcome.kind === 'failed') {
    throw new UserError('eval-failed', `The model request failed, so nothing was scored: ${outcome.failure.message}`)
  }
  return outcome.kind === 'max-turns' || outcome.kind === 'loop' ? outcome.reason : undefined
}

function getBudgetOverrun(spending: Spending, budgetUsd: number): string | undefined {
  if (spending.knownUsd >= budgetUsd) return `It ran out of budget: $${budgetUsd}.`
  return countTokens(spending) >= MAX_TOKENS ? `It ran out of budget: ${MAX_TOKENS} tokens.` : undefined
}

const countTokens = ({ byModel }: Spending): number =>
  byModel.reduce(
    (sum, entry) => sum + entry.inputTokens + entry.outputTokens + entry.cacheReadTokens + entry.cacheWriteTokens,
    0,
  )
