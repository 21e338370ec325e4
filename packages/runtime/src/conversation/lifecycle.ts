import type { ContentBlock } from '@deepseek-ai/dsh-llm'
import type { Conversation } from './conversation.ts'
import type { ConversationEvent } from './events.ts'

/** Why a conversation closed, as reported to SessionEnd hooks. */
export type CloseReason = 'clear' | 'resume' | 'prompt_input_exit' | 'other'

/** A user message that is about to be sent. */
export interface Prompt {
  /** The text sent to the model. */
  text: string
  /** The user's original input, which differs from `text` after a slash command. */
  typed: string
  /** A program composed the prompt from third-party text, so commands and mentions in it are not expanded. */
  isVerbatim?: boolean | undefined
  /**
   * The part of `text` that a trusted command's author wrote. The files that it mentions are instructions.
   * @internal
   */
  instructions?: string | undefined
}

/** Conversation lifecycle events. They are also emitted for subagents. */
declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Before the conversation opens. Listeners run serially, and may set its directory, model, tools or prompt. */
    'reins/prepare'(conversation: Conversation): Promise<void> | void
    /** Before the first request. Listeners run concurrently, and may add prompt sections, reminders and tools. */
    'reins/open'(conversation: Conversation): Promise<void> | void
    /** Before a user message is added to the history. A listener blocks the message by returning a reason. */
    'reins/prompt'(
      conversation: Conversation,
      prompt: Prompt,
      signal: AbortSignal,
    ): Promise<string | void> | string | void
    /** Before each request. `step` counts from 1 in each turn. */
    'reins/step'(conversation: Conversation, step: number, signal: AbortSignal): Promise<void> | void
    /** The model has finished its answer. Call `conversation.wake` to continue the turn. */
    'reins/stopping'(conversation: Conversation, answer: string, signal: AbortSignal): Promise<void> | void
    /** Older history was replaced by a summary, so any context that the model still needs must be resent. */
    'reins/compacted'(conversation: Conversation): Promise<void> | void
    /** Old tool results and large arguments were replaced by stubs. Everything else is still in the history. */
    'reins/pruned'(conversation: Conversation): void
    /** The content of `path` was sent to the model. */
    'reins/file-read'(conversation: Conversation, path: string): Promise<void> | void
    /**
     * A tool is about to write `bytes` to `path`. `current` is the file's content, if the tool has just read it. A
     * listener that throws prevents the write.
     */
    'reins/file-changing'(
      conversation: Conversation,
      path: string,
      bytes: Buffer,
      current?: Buffer,
    ): Promise<void> | void
    /** Stores a pasted image, scaled to the size limit, and returns the content block to send with a prompt. */
    'reins/attach-image'(conversation: Conversation, bytes: Buffer, name: string): Promise<ContentBlock>
    /** The conversation is closing. Listeners release its resources. */
    'reins/close'(conversation: Conversation, reason: CloseReason): Promise<void> | void
    /** Every event of every conversation. */
    'reins/event'(conversation: Conversation, event: ConversationEvent): void
  }
}
