import type { Context } from '@deepseek-ai/cordis'
import { escapeReminderTags } from '@reins/base'
import { TaskState } from '@reins/compat/transcripts'
import { type Conversation, IMPORTED_TASKS, registerTools } from '@reins/runtime'
import { getTodos, todoWriteTool, toTodosDisplay } from './checklist.ts'
import { announceDeferredTools, DEFERRED_TOOLS_HEADING, reloadAnnouncements } from './deferred-tools.ts'
import { attachLoopGuard } from './loops.ts'
import { sleepTool } from './sleep.ts'
import { getTaskList } from './task-list.ts'
import { TASK_TOOLS, usesTasks } from './task-tools.ts'
import { toolSearchTool } from './tool-search.ts'
import { mergeImportedTasks } from './transfer.ts'

export const name = 'reins-tasks'
export const inject = ['tools']

export function apply(ctx: Context): void {
  registerTools(ctx, ...TASK_TOOLS, todoWriteTool, sleepTool, toolSearchTool)
  ctx.on('reins/open', (conversation) => {
    if (!usesTasks(conversation)) conversation.tools.load([todoWriteTool.name])
  })
  ctx.on('reins/open', adoptImportedTasks)
  ctx.on('reins/exporting', (conversation, { notes, omittedPrefixes }) => {
    omittedPrefixes.push(DEFERRED_TOOLS_HEADING)
    const lists = describeOpenWork(conversation, { includesDescriptions: true })
    if (lists.length > 0)
      notes.push('Your task list starts empty. If you have a task tool, add the open items below to it.', ...lists)
  })
  ctx.on('reins/step', announceDeferredTools)
  attachLoopGuard(ctx)
  ctx.on('reins/compacted', (conversation) => {
    reloadAnnouncements(conversation)
    restateOpenWork(conversation)
    // Compaction may come after this step's announcement.
    announceDeferredTools(conversation)
  })
}

function adoptImportedTasks(conversation: Conversation): void {
  if (conversation.parent || !conversation.record.get(IMPORTED_TASKS, TaskState)) return
  if (mergeImportedTasks(conversation)) restateOpenWork(conversation)
  const { tasks } = getTaskList(conversation).display
  conversation.emit({
    type: 'imported-tasks',
    tasks: tasks.some(isOpen) ? tasks : toTodosDisplay(getTodos(conversation)).tasks,
  })
}

function restateOpenWork(conversation: Conversation): void {
  for (const text of describeOpenWork(conversation)) conversation.remind(text)
}

function describeOpenWork(conversation: Conversation, { includesDescriptions = false } = {}): string[] {
  const list = getTaskList(conversation)
  const todos = getTodos(conversation)
  const tasks = list.all
    .filter(isOpen)
    .map((task) => list.formatTask(task) + (includesDescriptions ? `\n  ${task.description}` : ''))
  const texts = tasks.length > 0 ? [`The open tasks:\n${tasks.join('\n')}`] : []
  // TodoWrite takes the entire list each time, so the model needs the completed items too.
  const items = todos.map(({ status, content }) => `[${status}] ${content}`)
  if (todos.some(isOpen)) texts.push(`Your checklist:\n${items.join('\n')}`)
  return texts.map(escapeReminderTags)
}

const isOpen = ({ status }: { status: string }): boolean => status !== 'completed'
