import type { PermissionMode } from '@reins/config'
import type { ContentBlock, LlmFailure, StreamChunk, TokenUsage } from '@deepseek-ai/dsh-llm'
import type { ToolDisplay } from './display.ts'

/** The display name of each mode in every front end. */
export const MODE_NAMES: Record<PermissionMode, string> = {
  default: 'Ask first',
  acceptEdits: 'Accept edits',
  plan: 'Plan mode',
  auto: 'Auto mode',
  dontAsk: 'Never ask',
  bypassPermissions: 'Bypass permissions',
}

/** Returns the display name of `mode` in lower case, for use mid-sentence. */
export const formatModeName = (mode: PermissionMode): string => MODE_NAMES[mode].toLowerCase()

/** Why Reins itself ended a turn early. */
export type TurnStop =
  /** The prompt never reached the model. */
  | { kind: 'blocked'; reason: string }
  /** A hook or a tool requested the stop. */
  | { kind: 'stopped'; reason: string }
  | { kind: 'max-turns' | 'max-budget'; reason: string }
  /** The model repeated its calls without progress, also after a warning. */
  | { kind: 'loop'; reason: string }
  /** A hook deferred this call until the conversation is resumed. */
  | { kind: 'deferred'; reason: string; callId: string; tool: string; input: Record<string, unknown> }

export type TurnEndState = TurnStop | { kind: 'completed' | 'interrupted' } | { kind: 'failed'; failure: LlmFailure }

export type TurnOutcome = TurnEndState & {
  /** The final answer, concatenated if it spanned several replies. */
  text: string
  /** The number of model requests. */
  steps: number
}

/** The events that front ends render. Features add event types by declaration merging. */
export interface ConversationEvents {
  'turn-start': object
  'turn-end': { outcome: TurnOutcome }
  /** A user message was added to the history. `text` is the original input. */
  prompt: { seq: number; text: string; content: ContentBlock[] }
  /** A chunk of the streaming reply. A `retry` event invalidates earlier chunks. */
  chunk: { chunk: StreamChunk }
  reply: { id: string; content: ContentBlock[]; model: string; usage?: TokenUsage | undefined; interrupted: boolean }
  retry: { attempt: number; maxAttempts: number | undefined; delayMs: number; failure: LlmFailure }
  'tool-start': { callId: string; tool: string; input: Record<string, unknown> }
  /** Incremental output from a running tool call. */
  'tool-output': { callId: string; text: string }
  'tool-denied': { callId: string; tool: string; input: Record<string, unknown>; reason: string }
  'tool-end': { callId: string; content: ContentBlock[]; isError: boolean; display?: ToolDisplay | undefined }
  /** Reins repaired a mistake of `model`, such as a misspelled tool name. */
  repair: { kind: string; model: string; detail: string }
  /** For the user, not the model. */
  notice: { level: 'info' | 'warning' | 'error'; text: string }
  /** For scripts: a `stream-json` `system` message, such as `compact_boundary`, with the protocol's field names. */
  report: { subtype: string; fields: Record<string, unknown> }
  /** The mode, model, title, working directory, queue or settings changed. */
  changed: { what: 'mode' | 'model' | 'title' | 'cwd' | 'queue' | 'settings' }
}

/** An event of a conversation, discriminated by `type`. */
export type ConversationEvent = {
  [Type in keyof ConversationEvents]: { type: Type } & ConversationEvents[Type]
}[keyof ConversationEvents]
