import type { Conversation } from '../conversation/conversation.ts'

/** Provided by `@reins/checkpoints`. */
export interface CheckpointService {
  /** Associates an SDK client's `messageId` with the next prompt, so that the client can rewind to it. */
  recordMessageId(conversation: Conversation, messageId: string): void
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    checkpointService: CheckpointService
  }
}
