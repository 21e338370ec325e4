import type { HookEventName } from '@reins/compat/hooks'
import type { Conversation } from '../conversation/conversation.ts'
import type { HookEvent, HookOutcome } from '../hooks/fire.ts'
import type { ToolCall, ToolResult } from '../tools/tool.ts'

/** Provided by `@reins/hooks`. */
export interface HookService {
  /** Returns undefined if no hook matches `event`. */
  fire(conversation: Conversation, event: HookEvent): Promise<HookOutcome | undefined> | undefined
  hasHooks(conversation: Conversation, name: HookEventName): boolean
  /** Runs the PostToolUse or PostToolUseFailure hooks, which may modify `result`. */
  runPostToolUseHooks(call: ToolCall, result: ToolResult): Promise<void>
  syncTranscript(conversation: Conversation): Promise<string>
  runPendingTurn(conversation: Conversation): Promise<boolean>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    hookService: HookService
  }
}
