import type { Conversation } from '../conversation/conversation.ts'
import type { SubagentRunOptions } from '../subagents/index.ts'
import type { SubagentReport } from '../subagents/report.ts'

/** Provided by `@reins/subagent`. */
export interface SubagentService {
  run(parent: Conversation, options: SubagentRunOptions, signal: AbortSignal): Promise<SubagentReport>
  /** Whether the agent definition is excluded from the listings and searches of `conversation`. */
  isAgentHidden(conversation: Conversation, agentName: string): boolean
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    subagentService: SubagentService
  }
}
