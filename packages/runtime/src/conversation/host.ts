import type { PermissionMode } from '@reins/config'
import type { Conversation } from './conversation.ts'
import type { Form, FormAnswers, ToolDisplay } from './display.ts'

export interface ApprovalRequest {
  /** The requesting conversation: the main one or a subagent. */
  conversation: Conversation
  callId: string
  tool: string
  input: Record<string, unknown>
  /** A one-line summary of the call, such as the command or the path. */
  summary: string
  /** Why user approval is required. */
  reason: string
  /** The exact effect, such as a diff or a plan. */
  preview?: ToolDisplay | undefined
  /** The effect of answering "always". If undefined, that option is not shown. */
  always?: { rules: string[]; file: string } | { mode: PermissionMode } | undefined
}

export type Approval =
  | { kind: 'allow'; always?: boolean; updatedInput?: Record<string, unknown> | undefined }
  | { kind: 'deny'; message?: string | undefined; interrupt?: boolean | undefined }

/** Creates a denial. `feedback` is attributed to the user, or the model would mistake it for a tool error. */
export function createDenialWithFeedback(feedback: string | undefined): Approval {
  const trimmed = feedback?.trim()
  // Without feedback the model would only try another approach, so interrupt the turn.
  return trimmed ? { kind: 'deny', message: `The user said no: ${trimmed}` } : { kind: 'deny', interrupt: true }
}

/** The interface for prompting the user. Plain print mode has none, so calls that require approval are denied. */
export interface Host {
  /** A program answers instead of the user, so it is not asked for approvals that only the user may give. */
  isProgram?: boolean
  /** Asks whether the call in `request` may run. */
  approve(request: ApprovalRequest, signal: AbortSignal): Promise<Approval>
  /** Shows `form`, if the front end supports forms. Returns undefined if the user dismisses it. */
  ask?(form: Form, signal: AbortSignal): Promise<FormAnswers | undefined>
}
