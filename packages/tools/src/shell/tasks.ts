import { MAX_TIMER_MS, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { type Command, type CommandResult, type Conversation, defineTool, type Job, type Tool } from '@reins/runtime'

const DEFAULT_WAIT_MS = 30_000
const GRACE_MS = 5000
const PREVIEW_LINES = 15

export const taskOutputTool: Tool = defineTool({
  name: 'TaskOutput',
  description: 'Returns the state and new output of a background task. Waits for it to finish unless block is false.',
  deferred: true,
  parameters: {
    task_id: { type: 'string', required: true },
    block: { type: 'boolean' },
    timeout: { type: 'number', description: `The longest wait in ms, by default ${DEFAULT_WAIT_MS}` },
  },
  isEnabled: ({ jobs }) => jobs.isEnabled,
  isParallel: () => true,
  access: () => ({ kind: 'none' }),
  summary: ({ task_id }) => task_id,
  async run({ input: { task_id, block = true, timeout = DEFAULT_WAIT_MS }, conversation, signal }) {
    const job = conversation.jobs.get(task_id)
    if (block) await job.waitForEnd(Math.min(Math.max(timeout, 0), MAX_TIMER_MS), signal)
    const content = job.formatReport()
    const task = { task_id, task_type: getTaskType(job), status: job.outcome?.status ?? 'running', output: content }
    return { content, response: { retrieval_status: job.outcome ? 'success' : 'not_ready', task } }
  },
})

export const taskStopTool: Tool = defineTool({
  name: 'TaskStop',
  description: 'Stops a background task.',
  deferred: true,
  parameters: { task_id: { type: 'string' }, shell_id: { type: 'string', description: 'Old name of task_id' } },
  isEnabled: ({ jobs }) => jobs.isEnabled,
  access: () => ({ kind: 'none' }),
  summary: ({ task_id, shell_id }) => task_id ?? shell_id ?? '',
  async run({ input: { shell_id, task_id = shell_id }, conversation }) {
    if (task_id === undefined) throw new UserError('bad-input', 'TaskStop needs a task_id.')
    const job = conversation.jobs.get(task_id)
    await job.stop()
    const message = job.formatReport()
    return { content: message, response: { message, task_id, task_type: getTaskType(job), command: job.work.title } }
  },
})

const getTaskType = ({ work }: Job): string => (work.kind === 'shell' ? 'local_bash' : 'local_agent')

export const tasksCommand: Command = {
  name: 'tasks',
  aliases: ['bashes'],
  description: 'List and stop background tasks',
  hint: '[stop ID]',
  immediate: true,
  run(args, conversation) {
    const [verb, id] = args.trim().split(/\s+/)
    if (verb === 'stop' && id) return stopForUser(conversation.jobs.get(id))
    if (verb) throw new UserError('bad-input', 'Use /tasks, or /tasks stop ID.')
    const items = conversation.jobs
      .list()
      .toReversed()
      .map((job) => ({
        label: stripControlCharacters(job.label),
        detail: job.state,
        preview: () => getLatestOutput(job).replace(/^/gm, '    '),
        choose: () => (job.outcome ? showOutput(job) : offerChoices(job)),
      }))
    return { kind: 'picker', title: 'Background tasks', items, empty: 'There are no background tasks.' }
  },
}

const getLatestOutput = ({ work }: Job): string =>
  stripControlCharacters(work.peek()).split('\n').slice(-PREVIEW_LINES).join('\n') || '(no output)'

const showOutput = (job: Job): CommandResult => ({
  kind: 'text',
  text: [`${stripControlCharacters(job.label)}: ${job.state}`, getLatestOutput(job), job.work.outputFile]
    .filter(Boolean)
    .join('\n'),
})

const offerChoices = (job: Job): CommandResult => ({
  kind: 'picker',
  title: stripControlCharacters(job.label),
  items: [
    { label: 'Show its output', choose: () => showOutput(job) },
    { label: 'Stop it', choose: () => stopForUser(job) },
  ],
})

async function stopForUser(job: Job): Promise<CommandResult> {
  if (!job.outcome) job.owner.remind(`The user stopped the background task ${job.label}.`)
  await job.stop({ byUser: true })
  return { kind: 'text', text: `${stripControlCharacters(job.label)}: ${job.state}` }
}

/** A non-interactive run ends with the answer. A background command gets a grace period to finish and be reported. */
export function waitForGracePeriod(conversation: Conversation): void {
  const commands = conversation.jobs.listRunning().filter(({ work }) => work.kind === 'shell')
  if (conversation.host || conversation.parent || commands.length === 0) return
  const timeout = new Promise((resolve) => setTimeout(resolve, GRACE_MS, 'timeout').unref())
  const warnOfUnfinished = (outcome: unknown): void => {
    if (outcome !== 'timeout') return
    const labels = commands.map(({ label }) => `\`${truncateToLine(label, 80)}\``).join(', ')
    conversation.notify('warning', `Still running after the answer, and terminated when the run ends: ${labels}`)
  }
  conversation.trackBackgroundWork(Promise.race([timeout, ...commands.map(({ done }) => done)]).then(warnOfUnfinished))
}
