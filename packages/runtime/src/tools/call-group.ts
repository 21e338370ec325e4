import { isDeepStrictEqual } from 'node:util'
import { getErrorMessage, UserError } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import type { ToolDisplay } from '../conversation/display.ts'
import { maskResult } from './pipeline.ts'
import type { Tool, ToolCall, ToolInput, ToolResult } from './tool.ts'

/** One effect of a call, expressed as a call of another tool. */
export interface GroupMember extends Pick<ToolCall, 'tool' | 'input' | 'hookAlias'> {
  /** Replaces the tool's preview, unless the input is rewritten. */
  preview(conversation: Conversation): Promise<ToolDisplay | undefined>
}

/** An authorized member of a group. */
export interface GroupCall extends ToolCall {
  requestedInput: ToolInput
  /** Whether a hook or an approver changed the input. */
  isRewritten: boolean
}

/**
 * Runs the stages of `runToolPipeline` for `members`, which take effect together or not at all. Each stage finishes for
 * all of them before the next starts, and one denial rejects the group. `execute` returns a result for each call.
 */
export async function runCallGroup(
  parent: ToolCall,
  members: GroupMember[],
  execute: (calls: GroupCall[]) => Promise<ToolResult[]>,
): Promise<ToolResult[]> {
  const { conversation, signal } = parent
  const { ctx } = conversation
  const calls = await authorizeMembers(parent, members)
  try {
    for (const call of calls) await ctx.serial('reins/tool-starting', call)
    const startedAt = performance.now()
    const results = await execute(calls)
    const durationMs = Math.round(performance.now() - startedAt)
    for (const result of results) maskResult(conversation, Object.assign(result, { durationMs }))
    const stages: ((call: ToolCall, result: ToolResult) => unknown)[] = [
      (call, result) => ctx.get('hookService')?.runPostToolUseHooks(call, result),
      (call, result) => ctx.serial('reins/tool-result', call, result),
    ]
    for (const runStage of stages) {
      for (const [index, call] of calls.entries()) {
        const result = results[index]
        try {
          if (result && !signal.aborted) await runStage(call, result)
        } catch (error) {
          if (!signal.aborted) conversation.notify('error', `After ${call.tool.name}: ${getErrorMessage(error)}`)
        }
      }
    }
    return results
  } finally {
    for (const call of calls) ctx.emit('reins/tool-ended', call)
  }
}

async function authorizeMembers(parent: ToolCall, members: GroupMember[]): Promise<GroupCall[]> {
  const { id, conversation, signal } = parent
  const { ctx, project } = conversation
  const assertAccepted = async ({ tool, input }: Pick<ToolCall, 'tool' | 'input'>): Promise<void> => {
    if (!conversation.tools.isEnabled(tool)) {
      throw new UserError('unknown-tool', `This change needs ${tool.name}, which is not among your tools.`)
    }
    const rejection = await ctx.serial('reins/tool-requested', conversation, { id, toolName: tool.name, input, signal })
    if (rejection) throw new UserError('denied', rejection)
  }
  const calls: GroupCall[] = []
  for (const member of members) {
    await assertAccepted(member)
    // Unlike a model's input, this one can contain text from a file, and therefore an API key.
    const input = ctx.models.mask(project, member.input)
    const isRewritten = (call: ToolCall): boolean => !isDeepStrictEqual(call.input, input)
    const tool: Tool = {
      ...member.tool,
      preview: (call) => (isRewritten(call) ? member.tool.preview?.(call) : member.preview(conversation)),
    }
    const requested = { id, tool, input, conversation, signal, hookAlias: member.hookAlias }
    const hooks = await conversation.hooks.fire({ name: 'PreToolUse', call: requested, input: {}, signal })
    // A deferred call runs again after a resume, which must apply to the whole group.
    const call = await ctx.permissions.authorizeToolCall(
      hooks.permission?.decision === 'defer' ? parent : requested,
      hooks,
    )
    if (isRewritten(call)) await assertAccepted(call)
    calls.push({ ...call, requestedInput: input, isRewritten: isRewritten(call) })
  }
  return calls
}
