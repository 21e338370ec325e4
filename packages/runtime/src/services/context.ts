import type { Conversation } from '../conversation/conversation.ts'

/** Provided by `@reins/context/compaction`. */
export interface ContextService {
  /** Returns the approximate token count of the next request. It is fast enough to call for each frame. */
  estimateTokens(conversation: Conversation): number
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    contextService: ContextService
  }
}
