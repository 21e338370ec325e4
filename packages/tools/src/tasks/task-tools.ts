import { UserError } from '@reins/base'
import { type Task, TASK_STATUSES } from '@reins/compat/transcripts'
import { readEnv } from '@reins/config'
import { type Conversation, defineTool, type Tool, type ToolCall } from '@reins/runtime'
import { getTaskList } from './task-list.ts'

export const usesTasks = ({ project }: Conversation): boolean => readEnv(project.env, 'CLAUDE_CODE_ENABLE_TASKS')

const common = { deferred: true, isEnabled: usesTasks, access: () => ({ kind: 'none' as const }) }

const taskCreateTool = defineTool({
  ...common,
  name: 'TaskCreate',
  description: 'Adds a task to the checklist that the user sees. Use it to plan work of three or more steps.',
  parameters: {
    subject: { type: 'string', required: true, description: 'As "Fix the parser"' },
    description: { type: 'string', required: true },
    activeForm: { type: 'string', description: 'As "Fixing the parser"' },
    metadata: { type: 'object', additionalProperties: true },
  },
  summary: ({ subject }) => subject,
  async run(call) {
    const list = getTaskList(call.conversation)
    const task: Task = { id: list.allocateId(), ...call.input, status: 'pending', blockedBy: [] }
    await runTaskHook(call, 'TaskCreated', task)
    list.upsert(task)
    const { id, subject } = task
    return { content: `Created task #${id}`, response: { task: { id, subject } }, display: list.display }
  },
})

const taskUpdateTool = defineTool({
  ...common,
  name: 'TaskUpdate',
  description: 'Changes a task. Set it in_progress when you start it, and completed only once it is done and checked.',
  parameters: {
    taskId: { type: 'string', required: true },
    status: { type: 'string', enum: [...TASK_STATUSES, 'deleted'] },
    subject: { type: 'string' },
    description: { type: 'string' },
    activeForm: { type: 'string' },
    owner: { type: 'string' },
    addBlocks: { type: 'array', items: { type: 'string' } },
    addBlockedBy: { type: 'array', items: { type: 'string' } },
    metadata: { type: 'object', additionalProperties: true, description: 'Merged. null removes a key' },
  },
  summary: ({ taskId, status }) => `#${taskId} ${status ?? ''}`.trim(),
  async run(call) {
    const { taskId, ...changes } = call.input
    // Some models send every optional parameter, and a task always has a subject.
    if (changes.subject === '') delete changes.subject
    const { status, addBlocks = [], addBlockedBy = [], metadata, ...texts } = changes
    const list = getTaskList(call.conversation)
    const before = list.get(taskId)
    const isNewStatus = status !== undefined && status !== before.status
    if (isNewStatus && status === 'completed') await runTaskHook(call, 'TaskCompleted', { ...before, ...texts })
    // A subagent may have changed the task while the hook ran.
    const task = list.get(taskId)
    if (status === 'deleted') list.delete(task)
    else {
      const addBlockers = (other: Task, ids: string[]): Task => ({
        ...other,
        blockedBy: [...new Set([...other.blockedBy, ...ids.map((id) => list.get(id).id)])],
      })
      const merged = Object.entries({ ...task.metadata, ...metadata }).filter(([, value]) => value !== null)
      list.upsert(
        addBlockers(
          { ...task, ...texts, status: status ?? task.status, metadata: Object.fromEntries(merged) },
          addBlockedBy,
        ),
        ...addBlocks.map((id) => addBlockers(list.get(id), [task.id])),
      )
    }
    return {
      content: `${status === 'deleted' ? 'Deleted' : 'Updated'} task #${task.id}`,
      response: {
        success: true,
        taskId: task.id,
        updatedFields: Object.keys(changes).map((field) => field.replace(/^addB/, 'b')),
        ...(isNewStatus && { statusChange: { from: before.status, to: status } }),
      },
      display: list.display,
    }
  },
})

const taskGetTool = defineTool({
  ...common,
  name: 'TaskGet',
  description: 'Shows one task of the checklist in full.',
  parameters: { taskId: { type: 'string', required: true } },
  isParallel: () => true,
  summary: ({ taskId }) => `#${taskId}`,
  run({ input, conversation }) {
    const list = getTaskList(conversation)
    const task = list.get(input.taskId)
    const { id, subject, description, status, blockedBy, metadata = {} } = task
    const blocks = list.listBlockedIds(task)
    const details = [
      description,
      blocks.length > 0 && `Blocks ${blocks.join(', ')}`,
      Object.keys(metadata).length > 0 && JSON.stringify(metadata),
    ]
    return {
      content: [list.formatTask(task), ...details.filter(Boolean)].join('\n'),
      response: { task: { id, subject, description, status, blocks, blockedBy } },
      display: { kind: 'summary', text: subject },
    }
  },
})

const taskListTool = defineTool({
  ...common,
  name: 'TaskList',
  description: 'Lists the tasks of the checklist.',
  parameters: {},
  isParallel: () => true,
  summary: () => '',
  run({ conversation }) {
    const list = getTaskList(conversation)
    const tasks = list.all.map((task) => {
      const { id, subject, status, owner } = task
      return { id, subject, status, owner, blockedBy: list.listOpenBlockers(task) }
    })
    const content = list.all.map((task) => list.formatTask(task)).join('\n') || 'There are no tasks.'
    return { content, response: { tasks }, display: list.display }
  },
})

export const TASK_TOOLS: Tool[] = [taskCreateTool, taskUpdateTool, taskGetTool, taskListTool]

async function runTaskHook(
  { conversation, signal }: ToolCall<unknown>,
  name: 'TaskCreated' | 'TaskCompleted',
  task: Task,
): Promise<void> {
  const input = { task_id: task.id, task_subject: task.subject, task_description: task.description }
  const { blocked } = await conversation.hooks.fire({ name, input, signal })
  signal.throwIfAborted()
  if (blocked !== undefined) throw new UserError('blocked', `A ${name} hook blocked this: ${blocked}`)
}
