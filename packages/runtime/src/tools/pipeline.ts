import { getErrorMessage, UserError } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import { findExtension } from '../plugins/extensions.ts'
import {
  createInvalidInputError,
  createUnknownToolError,
  createUnnamedCallError,
  UNNAMED_TOOL,
} from './repair/errors.ts'
import type { Tool, ToolCall, ToolResult } from './tool.ts'

/** A call as the model or a feature requested it, before validation. */
export interface ToolRequest {
  id: string
  toolName: string
  input: unknown
  signal: AbortSignal
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /**
     * @internal Emitted before `request` is validated, so its tool may not exist. A returned reason rejects the call.
     */
    'reins/tool-requested'(conversation: Conversation, request: ToolRequest): Promise<string | void> | string | void
  }
}

/** An authorized call whose turn to run has come. */
export interface ScheduledCall {
  execute(): Promise<ToolResult>
  isAborted(): boolean
}

/**
 * The path of every tool call, from any agent, plugin or kernel. Hooks, the model, the log and the front ends receive
 * a result only from here. An error before `execute` denies the call.
 *
 * `schedule` resolves when the call may run: the calls of one reply are authorized in order, then run concurrently.
 */
export async function runToolPipeline(
  conversation: Conversation,
  request: ToolRequest,
  schedule: (call: ToolCall) => Promise<ScheduledCall>,
): Promise<ToolResult> {
  const { ctx } = conversation
  // 1. Validate. A call from the model has already passed `repairToolCalls`.
  const rejection = await ctx.serial('reins/tool-requested', conversation, request)
  if (rejection) throw new UserError('denied', rejection)
  const requested = validateRequest(conversation, request)
  if (requested.tool.resolveInput) requested.input = await requested.tool.resolveInput(requested.input, conversation)
  // 2. PreToolUse hooks.
  const hooks = await conversation.hooks.fire({
    name: 'PreToolUse',
    call: requested,
    input: {},
    signal: request.signal,
  })
  // 3. Authorize.
  const call = await ctx.permissions.authorizeToolCall(requested, hooks)
  const scheduled = await schedule(call)
  try {
    // 4. Execute.
    await ctx.serial('reins/tool-starting', call)
    const result = await scheduled.execute()
    // 5. Mask API keys.
    maskResult(conversation, result)
    // An interrupted call skips the remaining stages, but the model still receives its partial output.
    if (scheduled.isAborted()) return result
    try {
      // 6. PostToolUse hooks, then plugins' listeners.
      await ctx.get('hookService')?.runPostToolUseHooks(call, result)
      await ctx.serial('reins/tool-result', call, result)
      // 7. Compress.
      await findExtension(ctx, conversation, 'compressToolResult')?.(call, result)
    } catch (error) {
      // The call has had its effect, so a failure here must not hide its result from the model.
      if (!call.signal.aborted) conversation.notify('error', `After ${call.tool.name}: ${getErrorMessage(error)}`)
    }
    // Stages 6 and 7 may have added text.
    maskResult(conversation, result)
    return result
  } finally {
    ctx.emit('reins/tool-ended', call)
  }
}

function validateRequest(conversation: Conversation, { id, toolName, input, signal }: ToolRequest): ToolCall {
  const tool = conversation.tools.find(toolName)
  if (!tool && toolName === UNNAMED_TOOL) throw createUnnamedCallError(input)
  if (!tool || !conversation.tools.isEnabled(tool)) {
    const { tools } = conversation
    throw createUnknownToolError(toolName, listNames(tools.list()), listNames(tools.listLoaded()))
  }
  try {
    return { id, tool, input: tool.parse(input), conversation, signal }
  } catch (error) {
    throw createInvalidInputError(error, tool, input)
  }
}

const listNames = (tools: Tool[]): string[] => tools.map(({ name }) => name)

/**
 * A `response` can contain a whole file, and only hooks and scripts read it, so it is computed and masked on demand.
 */
export function maskResult({ ctx, project }: Conversation, result: ToolResult): void {
  const original = Object.getOwnPropertyDescriptor(result, 'response')
  delete result.response
  Object.assign(result, ctx.models.mask(project, result))
  if (!original) return
  let cache: { response: unknown } | undefined
  Object.defineProperty(result, 'response', {
    configurable: true,
    enumerable: true,
    get: () =>
      (cache ??= { response: ctx.models.mask(project, original.get?.call(result) ?? original.value) }).response,
    set(response: unknown) {
      cache = { response }
    },
  })
}
