import { randomBytes, randomUUID } from 'node:crypto'
import { formatCount, stateFor, truncateToLine, UserError } from '@reins/base'
import { type Conversation, getFailureReason } from '@reins/runtime'
import type { ScriptHost } from '@reins/runtime/workflow-engine'
import { SubagentRun } from '../runs/run.ts'
import type { Script } from './script.ts'
import { SchemaCache } from './structured.ts'
import * as z from 'zod/mini'

const MAX_LOG_LINES = 50

const AgentOptions = z.strictObject({
  label: z.optional(z.string()),
  phase: z.optional(z.string()),
  schema: z.optional(z.record(z.string(), z.unknown())),
  model: z.optional(z.string()),
  effort: z.optional(z.string()),
  agentType: z.optional(z.string()),
  isolation: z.optional(z.literal('worktree')),
})

/** One call of `agent()`. */
export interface WorkflowStep {
  /** Identical for calls with the same prompt and options. */
  key: string
  label: string
  phase: string | undefined
  state: 'running' | 'done' | 'reused' | 'failed'
  /** The result as JSON. */
  answer?: string | undefined
  /** The failure reason, or the location of the step's worktree. */
  note?: string | undefined
  getToolCallCount(): number
}

/** Returns a conversation's workflow runs in this process, oldest first. */
export const getWorkflows = stateFor((_: Conversation): Workflow[] => [])

/** One run of a script: its subagents and their progress. */
export class Workflow implements ScriptHost {
  readonly id: string = `wf_${randomBytes(4).toString('hex')}`
  readonly conversation: Conversation
  readonly script: Script
  readonly args: unknown
  readonly steps: WorkflowStep[] = []
  readonly logLines: string[] = []
  state: 'running' | 'completed' | 'failed' | 'stopped' = 'running'

  readonly #schemas = new SchemaCache()
  readonly #pending: Promise<unknown>[] = []
  readonly #reusable: WorkflowStep[]

  /**
   * Reuses the results of `previousRun` up to its first unfinished step, since later steps may have depended on that
   * one.
   */
  constructor(conversation: Conversation, script: Script, args: unknown, previousRun?: Workflow) {
    this.conversation = conversation
    this.script = script
    this.args = args
    const steps = previousRun?.steps ?? []
    const firstUnfinishedIndex = steps.findIndex(({ answer }) => answer === undefined)
    this.#reusable = steps.slice(0, firstUnfinishedIndex < 0 ? undefined : firstUnfinishedIndex)
    getWorkflows(conversation).push(this)
  }

  get progress(): string {
    const countSteps = (...states: WorkflowStep['state'][]): number =>
      this.steps.filter(({ state }) => states.includes(state)).length
    const failed = countSteps('failed') > 0 ? `, ${countSteps('failed')} failed` : ''
    return `${countSteps('done', 'reused')} of ${formatCount(this.steps.length, 'agent')} done${failed}`
  }

  /** Resolves once all of the workflow's subagents have finished. */
  get settled(): Promise<unknown> {
    return Promise.allSettled(this.#pending)
  }

  log(line: string): void {
    if (this.logLines.push(truncateToLine(line, 300)) > MAX_LOG_LINES) this.logLines.shift()
  }

  startAgent(prompt: string, rawOptions: unknown, signal: AbortSignal): ReturnType<ScriptHost['startAgent']> {
    const { data: options } = AgentOptions.safeParse(rawOptions)
    if (!options) throw new UserError('bad-options', `its options are ${Object.keys(AgentOptions.shape).join(', ')}.`)
    const { label = truncateToLine(prompt, 48), phase, schema, agentType, ...choices } = options
    const key = JSON.stringify([prompt, schema, agentType, choices])
    const reusedStep = this.#takeReusableStep(key)
    if (reusedStep) {
      this.steps.push({ ...reusedStep, state: 'reused' })
      return { id: randomUUID(), answer: Promise.resolve(reusedStep.answer) }
    }

    const structured = schema && this.#schemas.createAnswer(schema)
    // Passing `tools`, even an empty list, keeps a workflow's many subagents out of the list of resumable ones.
    const { tools = [], prepare } = structured ?? {}
    const run = new SubagentRun(this.conversation, {
      ...choices,
      agent: agentType,
      description: label,
      prompt,
      tools,
      prepare,
    })
    const step: WorkflowStep = { key, label, phase, state: 'running', getToolCallCount: () => run.toolCallCount }
    this.steps.push(step)
    const answer = run.done
      .then(({ outcome, leftBehind }) => {
        const failureReason = getFailureReason(outcome)
        step.note = [failureReason, leftBehind].filter(Boolean).join(' ') || undefined
        const text = failureReason === undefined ? JSON.stringify(outcome.text) : undefined
        return (step.answer = structured ? structured.json : text)
      })
      .finally(run.stopOnAbort(signal))
      .finally(() => (step.state = step.answer === undefined ? 'failed' : 'done'))
    this.#pending.push(answer)
    return { id: run.id, answer }
  }

  #takeReusableStep(key: string): WorkflowStep | undefined {
    const index = this.#reusable.findIndex((step) => step.key === key)
    // Once a step runs again, the files may differ from what the previous run's later steps saw.
    if (index < 0) this.#reusable.length = 0
    return index < 0 ? undefined : this.#reusable.splice(index, 1)[0]
  }
}
