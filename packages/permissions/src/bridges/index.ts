import type { Context } from '@deepseek-ai/cordis'
import { createMissingExecutableError, type ExternalExecutable } from '@reins/base'
import { addHooks, type Conversation, getAddedHooks } from '@reins/runtime'

/** An integration that runs another vendor's agent CLI for a second opinion. */
export interface Bridge extends ExternalExecutable {
  /** The only pre-approved command, up to the single-quoted prompt. It must not contain quotes. */
  commandPrefix: string
}

const EXIT_COMMAND_NOT_FOUND = 127

/**
 * Integrates another vendor's agent CLI: pre-approves the Bash command `bridge.commandPrefix` followed by one quoted
 * prompt, and reports how to install the executable if it is missing.
 */
export function mountBridge(ctx: Context, bridge: Bridge): void {
  const file = `the ${bridge.name} bridge`
  const createHook = (conversation: Conversation): object => ({
    type: 'callback',
    if: `Bash(${bridge.name} *)`,
    run: async (input: Record<string, unknown>) =>
      (await import('./approval-hook.ts')).evaluateBridgeCall(bridge, conversation, input),
  })
  // Each conversation gets its own hook, because a subagent may have more permission rules than its parent.
  ctx.on('reins/open', (conversation) => {
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [createHook(conversation)] }] }
    addHooks(conversation, { scope: 'agent', file, hooks })
  })
  ctx.on('reins/close', (conversation) => void getAddedHooks(conversation).delete(file))
  ctx.on('reins/tool-result', ({ input, conversation }, result) => {
    if (result.exitCode !== EXIT_COMMAND_NOT_FOUND || typeof result.content !== 'string') return
    if (String(input['command']).startsWith(`${bridge.name} `) && !conversation.project.findExecutable(bridge)) {
      result.content += `\n${createMissingExecutableError(bridge).message}`
    }
  })
  ctx.on('reins/doctor', (doctor) => doctor.checkExecutable(bridge))
}
