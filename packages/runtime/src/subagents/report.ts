import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { replaceFile } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import type { TurnOutcome } from '../conversation/events.ts'
import type { ToolResult } from '../tools/tool.ts'

const MAX_CHARACTERS = 16_000
const HEAD_CHARACTERS = 4000

export interface SubagentReport {
  id: string
  /** `outcome.text` is the answer if `kind` is `completed`, and otherwise only the subagent's last message. */
  outcome: TurnOutcome
  /** Describes the subagent's worktree, if it was kept. */
  leftBehind?: string | undefined
}

/** Escapes role markers and reminder tags, so that quoted content in a report cannot impersonate the user or Reins. */
export function sanitizeSubagentReport(text: string): string {
  return text.replace(/<(?=[\s/]*system-reminder)/gi, '<\\').replace(/^(Human|Assistant):/gm, '$1\\:')
}

/**
 * Returns `text`, or, if it exceeds `MAX_CHARACTERS`, saves it to `file` and returns its start with a reference to the
 * file.
 */
export function truncateWithFileReference(text: string, file: string): string {
  if (text.length <= MAX_CHARACTERS) return text
  replaceFile(file, text)
  const head = text.slice(0, HEAD_CHARACTERS).toWellFormed()
  return `${head}\n[The first ${HEAD_CHARACTERS} of ${text.length} characters. Read or Grep the rest in ${file}]`
}

export const createReportPath = ({ record }: Conversation): string =>
  join(record.directory, 'reports', `${randomUUID()}.md`)

/** Why a subagent did not finish, if it did not. */
export function getFailureReason(outcome: TurnOutcome): string | undefined {
  if ('reason' in outcome) return outcome.reason
  if (outcome.kind === 'failed') return outcome.failure.message
  return outcome.kind === 'interrupted' ? 'It was stopped.' : undefined
}

/** Formats a report for the parent agent. A long report is saved in `file`. */
export function formatSubagentReport({ outcome, leftBehind }: SubagentReport, file: string): string {
  const failureReason = getFailureReason(outcome)
  const answer = truncateWithFileReference(sanitizeSubagentReport(outcome.text.trim()), file)
  const lead = failureReason === undefined ? !answer && '(No output.)' : `The subagent did not finish. ${failureReason}`
  return [lead, answer, leftBehind].filter(Boolean).join('\n\n')
}

/** Converts the `report` of `runSubagent` to a tool result. A long report is saved to a file that the result names. */
export function convertReportToToolResult(parent: Conversation, report: SubagentReport): ToolResult {
  return {
    content: formatSubagentReport(report, createReportPath(parent)),
    isError: report.outcome.kind !== 'completed',
  }
}
