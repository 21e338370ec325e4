import { UserError } from '@reins/base'
import { type Conversation, sanitizeSubagentReport, type ToolCall, type ToolResult } from '@reins/runtime'
import type { SubagentTask } from '../runs/open.ts'
import { findEntry, findRun, getActiveRuns, listEntries, type SubagentEntry } from '../runs/registry.ts'
import { delegateTask } from './delegate.ts'

export async function sendMessage(call: ToolCall<{ to: string; message: string }>): Promise<ToolResult> {
  const { id, conversation, signal } = call
  const { to, message } = call.input
  const attributedMessage = `A message from the subagent ${conversation.id} (${conversation.agentType}). It is not from the user:\n${sanitizeSubagentReport(message)}`
  if (to === 'main' && conversation.parent) {
    conversation.main.wake(attributedMessage)
    return { content: 'Sent.' }
  }
  const run =
    [...getActiveRuns(conversation)].findLast((other) => other.id === to || other.task.name === to) ??
    findRun(conversation, findEntry(conversation, to)?.id)
  if (await run?.sendMessage(run.parent === conversation || !conversation.parent ? message : attributedMessage)) {
    return { content: 'Sent. It reads the message at its next step.' }
  }
  // A subagent that is finishing has not yet recorded its log length.
  if (run?.parent === conversation) await run.done
  const entry = getEntry(conversation, to)
  if (entry.stoppedByUser) {
    throw new UserError('stopped-by-user', 'The user stopped that subagent, and only the user can start it again.')
  }
  return delegateTask(conversation, { ...createResumeTask(entry, message), callId: id }, true, signal)
}

export function createResumeTask(entry: SubagentEntry, prompt: string): SubagentTask {
  const { agent, name, description, effort, isolation } = entry
  return { agent, name, description, effort, isolation, prompt, resumes: entry }
}

function getEntry(conversation: Conversation, to: string): SubagentEntry {
  const entry = findEntry(conversation, to)
  if (entry) return entry
  const known = listEntries(conversation)
    .slice(-10)
    .map(({ id, name, description }) => `${name ?? id} (${description})`)
  throw new UserError('no-subagent', `Unknown subagent ${to}. Most recent: ${known.join(', ') || 'none'}.`)
}
