import { formatCount, replaceFile, truncateToLine, UserError } from '@reins/base'
import { getCatalog, type SkillFork } from '@reins/catalog'
import { readEnv } from '@reins/config'
import {
  type Conversation,
  extractText,
  formatSubagentReport,
  getFailureReason,
  type JobOutcome,
  registerBackgroundHandler,
  type SubagentReport,
  type ToolResult,
} from '@reins/runtime'
import { startAgentJob } from '../runs/background.ts'
import type { SubagentTask } from '../runs/open.ts'
import { getActiveRuns, updateEntry } from '../runs/registry.ts'
import { SubagentRun } from '../runs/run.ts'

/** Starts a subagent for the model. Returns its report, or a launch confirmation if it runs in the background. */
export async function delegateTask(
  parent: Conversation,
  task: SubagentTask,
  isBackgroundRequested: boolean,
  signal: AbortSignal,
): Promise<ToolResult> {
  await getCatalog(parent).load()
  if (task.prompt.trim() === '') throw new UserError('bad-input', 'A subagent needs a task.')
  if (!task.resumes) assertBelowConcurrencyLimit(parent)
  const run = new SubagentRun(parent, task)
  const removeAbortListener = run.stopOnAbort(signal)
  const movedToBackground = Promise.withResolvers<void>()
  const withdrawOffer = registerBackgroundHandler(parent, movedToBackground.resolve)
  try {
    await run.started
    if ((isBackgroundRequested || run.agent.background) && parent.jobs.isEnabled && !signal.aborted) {
      runInBackground(run)
      return toLaunchedResult(run)
    }
    const report = await Promise.race([run.done, movedToBackground.promise])
    if (report) return toFinishedResult(run, report)
    runInBackground(run, { outlastsTurn: true })
    return toLaunchedResult(run)
  } finally {
    removeAbortListener()
    withdrawOffer()
  }
}

export async function forkSkill(parent: Conversation, fork: SkillFork): Promise<string> {
  const { skill, prompt, callId, signal } = fork
  const { name, model, effort } = skill
  const prepare = (subagent: Conversation): void => fork.prepare(subagent)
  const task = { description: `/${name}`, prompt, agent: skill.fork?.agent, model, effort, callId, prepare }
  // A script needs the result, and a second invocation of a skill would race the first.
  const isRunning = [...getActiveRuns(parent)].some((run) => run.task.description === task.description)
  const isInteractive = parent.host !== undefined && !parent.client && !isRunning
  const { content, isError } = await delegateTask(
    parent,
    { ...task, isFromUser: !fork.isVerbatim, instructions: fork.instructions },
    isInteractive && skill.fork?.inBackground === true,
    signal,
  )
  const text = extractText(content)
  if (isError) throw new UserError('subagent-failed', text)
  return text
}

function assertBelowConcurrencyLimit(parent: Conversation): void {
  const limit = readEnv(parent.project.env, 'CLAUDE_CODE_MAX_CONCURRENT_SUBAGENTS')
  if (getActiveRuns(parent).size < limit) return
  const remedy = 'Do the work yourself, or wait for one to finish.'
  throw new UserError('too-many', `Concurrent subagent limit reached: ${limit} are running. ${remedy}`)
}

/** Registers `run` as a background job, which wakes its parent with the report. */
export function runInBackground(run: SubagentRun, options?: { outlastsTurn: boolean }): void {
  const outputFile = run.reportFile
  let finalReport: string | undefined
  const done = run.done.then((report): JobOutcome => {
    replaceFile(outputFile, report.outcome.text)
    finalReport = formatReportForParent(run, report)
    const { kind } = report.outcome
    return { status: kind === 'completed' ? 'completed' : kind === 'interrupted' ? 'stopped' : 'failed' }
  })
  const describeState = (): string =>
    finalReport ?? `${formatCount(run.toolCallCount, 'tool call')} so far. ${truncateToLine(run.activity, 200)}`
  const title = `${run.agent.name}: ${run.task.description}`
  const work = { id: run.id, title, outputFile, done, read: describeState, peek: describeState, stop: () => run.stop() }
  const onUserStop = (): void => updateEntry(run.parent, run.id, { stoppedByUser: true })
  startAgentJob(run.parent, { ...work, onUserStop }, options)
}

function toLaunchedResult(run: SubagentRun): ToolResult {
  const { id: agentId, task } = run
  const { description, prompt } = task
  const details = { outputFile: run.reportFile, resolvedModel: getModelId(run) }
  return {
    content: `The subagent runs in the background. You will be given its report, so do not wait or poll.\nagentId: ${agentId}`,
    response: { status: 'async_launched', agentId, description, prompt, ...details },
    display: { kind: 'summary', text: 'Running in the background' },
  }
}

function toFinishedResult(run: SubagentRun, report: SubagentReport): ToolResult {
  const { outcome } = report
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = run.usage ?? {}
  const totalDurationMs = Date.now() - run.startedAt
  const isError = ['failed', 'interrupted', 'loop'].includes(outcome.kind)
  const summary = `${formatCount(run.toolCallCount, 'tool call')}, ${Math.round(totalDurationMs / 1000)} s`
  return {
    content: formatReportForParent(run, report),
    isError,
    display: isError ? undefined : { kind: 'summary', text: `${getFailureReason(outcome) ?? 'Done.'} ${summary}` },
    response: {
      status: 'completed',
      agentId: run.id,
      agentType: run.agent.name,
      prompt: run.task.prompt,
      content: [{ type: 'text', text: outcome.text }],
      resolvedModel: getModelId(run),
      totalDurationMs,
      totalToolUseCount: run.toolCallCount,
      totalTokens: inputTokens + outputTokens + cacheReadTokens + cacheWriteTokens,
      usage: {
        input_tokens: inputTokens,
        output_tokens: outputTokens,
        cache_creation_input_tokens: cacheWriteTokens,
        cache_read_input_tokens: cacheReadTokens,
      },
    },
  }
}

function formatReportForParent({ id, canResume, reportFile }: SubagentRun, report: SubagentReport): string {
  return formatSubagentReport(report, reportFile) + (canResume ? `\n\nagentId: ${id} (SendMessage continues it)` : '')
}

const getModelId = ({ route }: SubagentRun): string => route.slice(route.indexOf('/') + 1)
