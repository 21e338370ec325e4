import { UserError } from '@reins/base'
import type { AgentFile } from '@reins/compat/definitions'
import type { Conversation } from '../conversation/conversation.ts'
import type { ModelChoice } from '../models/index.ts'
import type { Tool } from '../tools/tool.ts'
import type { SubagentReport } from './report.ts'

/** A task for a subagent. Its `model` and `effort` override the definition's. */
export interface SubagentRunOptions extends ModelChoice {
  /** The task in a few words, for the user. */
  description: string
  /** The subagent's task. It is sent verbatim: `@file` mentions are not attached. */
  prompt: string
  /** The name of an agent definition, or an inline definition. Defaults to `general-purpose`. */
  agent?: string | AgentFile | undefined
  /** `worktree` runs the subagent in its own git worktree. */
  isolation?: 'worktree' | undefined
  /** The ID of the tool call that starts the subagent. */
  callId?: string | undefined
  /** Tools for this subagent only, available regardless of the definition's tool list. */
  tools?: Tool[] | undefined
  /** Called with the subagent before its first request. */
  prepare?: ((subagent: Conversation) => void) | undefined
}

/** A subagent's lease on a worktree. */
export interface WorktreeLease {
  /** Call after the subagent has closed. Returns where its changes are, or undefined if there are none. */
  release(): Promise<string | undefined>
}

/** Runs a subagent to completion. Its tool calls are authorized as usual, and its approval prompts go to the user. */
export async function runSubagent(
  parent: Conversation,
  delegation: SubagentRunOptions,
  signal: AbortSignal,
): Promise<SubagentReport> {
  const report = await parent.ctx.get('subagentService')?.run(parent, delegation, signal)
  if (report) return report
  throw new UserError('no-subagents', 'This profile has no subagents.')
}

/**
 * Returns whether `conversation` has the Agent tool. A tool that calls `runSubagent` should use it as its `isEnabled`,
 * so that it cannot bypass a limit on subagents.
 */
export function canDelegate(conversation: Conversation): boolean {
  return conversation.tools.has('Agent')
}
