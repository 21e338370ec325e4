import type { Conversation } from '../conversation/conversation.ts'
import type { UserCommand } from '../jobs/foreground.ts'
import type { Sandbox } from '../programs/sandbox.ts'
import type { ToolResult } from '../tools/tool.ts'

/** Provided by `@reins/tools/shell`. */
export interface ShellService {
  runUserCommand(conversation: Conversation, command: UserCommand): Promise<ToolResult>
  getSandbox(conversation: Conversation): Sandbox
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    shellService: ShellService
  }
}
