import { isDeepStrictEqual } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-system-prompt'
import type { ToolExecution } from '@deepseek-ai/dsh-tools'
import { UserError } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import { extractText } from '../harness/messages.ts'
import { declareTools } from './declarations.ts'
import { runToolPipeline, type ScheduledCall } from './pipeline.ts'
import {
  type ApprovedCall,
  approvedCalls,
  awaitedResults,
  createResultMeta,
  getResultBlocks,
  isDshTool,
} from './registry.ts'
import { repairToolCalls } from './repair-stage.ts'

/**
 * Runs `runToolPipeline` across dsh's three events: up to `schedule` in `tools/pre-execute`, the rest in
 * `tools/execute`.
 */
export function attachToolPipeline(ctx: Context): void {
  const { conversations } = ctx

  ctx.on('system-prompt/assemble', async (_assembly, { agent }, next) => {
    const assembly = await next()
    const conversation = conversations.findByAgent(agent)
    if (!conversation) return assembly
    return { ...assembly, tools: declareTools(conversation, new Set(assembly.tools.map(({ name }) => name))) }
  })

  ctx.on('llm/stream', ({ sessionId, purpose, signal }, next) => {
    const conversation = conversations.get(sessionId)
    // A request with a purpose, such as compaction, is not a step, so its calls never run.
    return conversation && signal && purpose === undefined ? repairToolCalls(conversation, next(), signal) : next()
  })

  // dsh denies the call if this listener throws, so an error during authorization fails closed.
  ctx.on('tools/pre-execute', async (execution, next) => {
    const conversation = conversations.findByAgent(execution.agent)
    if (!conversation) return { kind: 'deny', reason: 'Tools run only in a Reins conversation.' }
    approvedCalls.set(execution, await startPipeline(conversation, execution))
    return next()
  })
  // An earlier listener could return without calling ours, but it cannot skip a guard.
  ctx.tools.guard((execution) => (approvedCalls.has(execution) ? undefined : 'The call was not authorized.'))

  // Only in this event can a result be an error and still have its own content and display.
  ctx.on('tools/execute', async (execution, next) => {
    const approved = approvedCalls.get(execution)
    if (!approved) return next()
    let outcome: Awaited<ReturnType<typeof next>> | undefined
    const result = await approved.resumePipeline({
      async execute() {
        const startedAt = performance.now()
        outcome = await next()
        approved.result ??= { content: outcome.content, isError: outcome.isError }
        return Object.assign(approved.result, { durationMs: Math.round(performance.now() - startedAt) })
      },
      isAborted: () => execution.signal.aborted,
    })
    if (awaitedResults.has(execution.callId)) awaitedResults.set(execution.callId, result)
    const meta = createResultMeta(result)
    if (outcome && !outcome.isError && !result.isError && !execution.signal.aborted) {
      // dsh derives the `meta` that it logs from `value`.
      return isDshTool(approved.call.conversation, execution.name) ? outcome : { ...outcome, value: meta }
    }
    const content = getResultBlocks(result)
    return { isError: true, error: { message: extractText(content).slice(0, 200) }, content, meta }
  })

  ctx.on('tools/post-execute', async (execution, _outcome, next) => {
    const decision = await next()
    const result = approvedCalls.get(execution)?.result
    if (!result || decision.kind === 'block' || decision.content || 'value' in decision) return decision
    return { ...decision, content: getResultBlocks(result) }
  })
}

/**
 * Starts the pipeline, and suspends it in `schedule` until `tools/execute` calls `resumePipeline`. Resolves once the
 * call is authorized, and rejects if it is denied.
 */
function startPipeline(conversation: Conversation, execution: ToolExecution): Promise<ApprovedCall> {
  const { callId: id, name: toolName, arguments: input, signal } = execution
  const approved = Promise.withResolvers<ApprovedCall>()
  const scheduled = Promise.withResolvers<ScheduledCall>()
  const pipeline = runToolPipeline(conversation, { id, toolName, input, signal }, (call) => {
    if (isDshTool(conversation, toolName) && !isDeepStrictEqual(call.input, input)) {
      throw new UserError(
        'not-rewritable',
        `${toolName} belongs to a dsh plugin, so it cannot run with rewritten input.`,
      )
    }
    approved.resolve({
      call,
      resumePipeline(scheduledCall) {
        scheduled.resolve(scheduledCall)
        return pipeline
      },
    })
    return scheduled.promise
  })
  pipeline.catch(approved.reject)
  return approved.promise
}
