import { formatCount, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import type { CommandResult, Conversation, PickerItem } from '@reins/runtime'
import { FORK } from '../agents/built-in.ts'
import { createAgentForm } from '../agents/create.ts'
import type { SubagentTask } from '../runs/open.ts'
import { findRun, getActiveRuns, listEntries, updateEntry } from '../runs/registry.ts'
import { SubagentRun } from '../runs/run.ts'
import { runInBackground } from './delegate.ts'
import { createResumeTask } from './messages.ts'

const USAGE = 'Use /agents, or /agents with list, new, stop ID or message ID TEXT.'
const MAX_FINISHED_SHOWN = 20

const toTextResult = (text: string): CommandResult => ({ kind: 'text', text: stripControlCharacters(text) })
const toDisplayLine = (text: string, length = 80): string => truncateToLine(stripControlCharacters(text), length)

export async function runAgentsCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const [, verb, id, text] = /^(\S*)\s*(\S*)\s*([^]*)$/.exec(args.trim()) ?? []
  await getCatalog(conversation).load()
  if (!verb) return createSubagentPicker(conversation)
  if (verb === 'list') return listAgentDefinitions(conversation)
  if (verb === 'new') return createAgentForm(conversation)
  if (verb === 'stop' && id) return stopSubagent(conversation, resolveSubagentId(conversation, id))
  if (verb === 'message' && id && text) return messageSubagent(conversation, resolveSubagentId(conversation, id), text)
  throw new UserError('bad-input', USAGE)
}

/** `/subtask`: a fork of the conversation runs `task` in the background, and its report arrives later. */
export async function runSubtaskCommand(task: string, conversation: Conversation): Promise<CommandResult> {
  if (task.trim() === '') throw new UserError('bad-input', 'Use /subtask TASK.')
  await getCatalog(conversation).load()
  return startForUser(conversation, { agent: FORK, description: truncateToLine(task, 60), prompt: task })
}

/** `nameOrPrefix` is a subagent's name or a prefix of its ID. */
function resolveSubagentId(conversation: Conversation, nameOrPrefix: string): string {
  const running = [...getActiveRuns(conversation)].map(({ id, task }) => ({ id, name: task.name }))
  const known = [...listEntries(conversation), ...running]
  const ids = new Set(known.map(({ id }) => id).filter((id) => id.startsWith(nameOrPrefix)))
  const id = known.findLast(({ name }) => name === nameOrPrefix)?.id ?? (ids.size === 1 ? [...ids][0] : undefined)
  if (id) return id
  throw new UserError('no-subagent', `No unique subagent matches ${nameOrPrefix}. /agents lists them.`)
}

function createSubagentPicker(conversation: Conversation): CommandResult {
  const runs = [...getActiveRuns(conversation)]
  const listChildItems = (parentId: string, depth: number): PickerItem[] =>
    runs
      .filter(({ parent }) => parent.id === parentId)
      .flatMap((run) => [createRunningItem(conversation, run, depth), ...listChildItems(run.id, depth + 1)])
  const finished = listEntries(conversation)
    .filter(({ id }) => !findRun(conversation, id))
    .slice(-MAX_FINISHED_SHOWN)
    .toReversed()
    .map(({ id, agent, description }) => ({
      label: toDisplayLine(`${agent}: ${description}`),
      detail: `${id.slice(0, 8)}, ended`,
      choose: () => createMessageForm(conversation, id),
    }))
  const items = [
    ...listChildItems(conversation.id, 0),
    ...finished,
    { label: 'List the agent types', choose: () => listAgentDefinitions(conversation) },
    { label: 'Create an agent', choose: () => createAgentForm(conversation) },
  ]
  return { kind: 'picker', title: 'Subagents', items }
}

function createRunningItem(conversation: Conversation, run: SubagentRun, depth: number): PickerItem {
  const { id, agent, task } = run
  const title = toDisplayLine(`${agent.name}: ${task.description}`)
  const items = [
    { label: 'Send it a message', choose: () => createMessageForm(conversation, id) },
    { label: 'Stop it', choose: () => stopSubagent(conversation, id) },
  ]
  return {
    label: depth === 0 ? title : `${'  '.repeat(depth - 1)}└ ${title}`,
    detail: `${id.slice(0, 8)}, running on ${run.route}, ${formatCount(run.toolCallCount, 'tool call')}`,
    preview: () => `    ${toDisplayLine(task.prompt, 300)}\n\n    ${toDisplayLine(run.activity, 200)}`,
    choose: () => ({ kind: 'picker', title, items }),
  }
}

async function stopSubagent(conversation: Conversation, id: string): Promise<CommandResult> {
  const run = findRun(conversation, id)
  if (!run) return toTextResult('That subagent has already finished.')
  updateEntry(run.parent, id, { stoppedByUser: true })
  run.parent.remind(`The user stopped the subagent ${id}.`)
  // A parent subagent that waits for this one must be woken. The main conversation need not be, since the user is
  // there.
  const job = run.parent === conversation && conversation.jobs.listRunning().find((other) => other.id === id)
  await (job || run).stop()
  return toTextResult(`Stopped ${run.agent.name}: ${run.task.description}.`)
}

function createMessageForm(conversation: Conversation, id: string): CommandResult {
  return {
    kind: 'form',
    form: { title: 'Message a subagent', fields: [{ kind: 'text', name: 'text', label: 'Message' }] },
    submit: ({ text }) => messageSubagent(conversation, id, String(text)),
  }
}

async function messageSubagent(conversation: Conversation, id: string, text: string): Promise<CommandResult> {
  const run = findRun(conversation, id)
  if (await run?.sendMessage(text, { isFromUser: true })) return toTextResult('Sent.')
  await run?.done
  const entry = listEntries(conversation).find((other) => other.id === id)
  if (!entry)
    throw new UserError('no-subagent', 'That subagent has finished, and only the agent that started it can resume it.')
  return startForUser(conversation, createResumeTask(entry, text))
}

async function startForUser(conversation: Conversation, task: SubagentTask): Promise<CommandResult> {
  const run = new SubagentRun(conversation, { ...task, isFromUser: true })
  await run.started
  runInBackground(run, { outlastsTurn: true })
  conversation.remind(`The user gave the subagent ${run.id} this task, and its report will follow: ${task.prompt}`)
  return toTextResult(`${run.agent.name} is running in the background.`)
}

function listAgentDefinitions(conversation: Conversation): CommandResult {
  const rows = getCatalog(conversation).current.agents.map(({ name, scope, model = 'inherit', description }) =>
    [name, scope, model, description].map((cell) => toDisplayLine(cell)),
  )
  return { kind: 'table', title: 'Agent types', columns: ['Name', 'Source', 'Model', 'Description'], rows }
}
