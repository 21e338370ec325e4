import { printWarning, stateFor } from '@reins/base'
import type { Conversation, ModelSpending, Route } from '@reins/runtime'
import type { PromptOutcome, PromptResultAccumulator } from './result-accumulator.ts'
import { type Message, toApiUsage } from './message.ts'

const RESULT_FIELDS_BY_OUTCOME: Record<
  PromptOutcome['kind'],
  [subtype: string, terminalReason: string, stopReason: string | null]
> = {
  completed: ['success', 'completed', 'end_turn'],
  command: ['success', 'completed', null],
  blocked: ['success', 'hook_stopped', null],
  stopped: ['success', 'hook_stopped', null],
  deferred: ['success', 'tool_deferred', 'tool_deferred'],
  // As in Claude Code, only `is_error` indicates a failed request, and `result` is the error message.
  failed: ['success', 'api_error', null],
  unusable: ['error_during_execution', 'turn_setup_failed', null],
  interrupted: ['error_during_execution', 'aborted_streaming', null],
  loop: ['error_during_execution', 'loop_detected', 'tool_use'],
  'max-turns': ['error_max_turns', 'max_turns', 'tool_use'],
  'max-budget': ['error_max_budget_usd', 'budget_exhausted', null],
}

/** `usage` covers this prompt's own requests. The cost and `modelUsage` cover the entire run, including subagents. */
export async function createResultMessage(
  conversation: Conversation,
  accumulator: PromptResultAccumulator,
): Promise<Message> {
  const { error, startedAt } = accumulator
  const [subtype, terminalReason, stopReason] = RESULT_FIELDS_BY_OUTCOME[accumulator.outcome.kind]
  const spending = await conversation.ctx.models.spending(conversation)
  warnOfUnpricedModels(conversation, spending.unpricedModels)
  return {
    type: 'result',
    subtype,
    is_error: error !== undefined,
    ...(subtype === 'success' && { result: error ?? accumulator.answer }),
    ...(error !== undefined && { errors: [error] }),
    stop_reason: stopReason,
    terminal_reason: terminalReason,
    ...getOutcomeFields(accumulator),
    num_turns: accumulator.steps,
    duration_ms: startedAt === undefined ? 0 : Math.round(performance.now() - startedAt),
    duration_api_ms: Math.round(spending.apiMs),
    total_cost_usd: spending.knownUsd,
    ...(spending.unpricedModels.length > 0 && { unpriced_models: spending.unpricedModels }),
    usage: toApiUsage(accumulator.usages),
    modelUsage: Object.fromEntries(
      spending.byModel.map((modelSpending) => {
        // Two providers can serve the same model id, and neither entry may replace the other.
        const isAmbiguous = spending.byModel.some(
          (other) => other !== modelSpending && other.model === modelSpending.model,
        )
        return [
          isAmbiguous ? `${modelSpending.provider}/${modelSpending.model}` : modelSpending.model,
          formatModelUsage(modelSpending, conversation.route),
        ]
      }),
    ),
    permission_denials: accumulator.denials.map(({ tool, callId, input }) => ({
      tool_name: tool,
      tool_use_id: callId,
      tool_input: input,
    })),
  }
}

const getWarnedModels = stateFor((_: Conversation) => new Set<string>())

/** Warns once for each model, since a stream has one result for each prompt. */
function warnOfUnpricedModels(conversation: Conversation, models: string[]): void {
  const warnedModels = getWarnedModels(conversation)
  for (const model of new Set(models).difference(warnedModels)) {
    warnedModels.add(model)
    printWarning(
      `total_cost_usd excludes ${model}, whose price is unknown. Set its "price" under "providers" in the settings.`,
    )
  }
}

function getOutcomeFields({ outcome, structured, lacksDeferredTool }: PromptResultAccumulator): Message {
  if (outcome.kind === 'failed') return { api_error_status: outcome.failure.status ?? null }
  if (outcome.kind === 'deferred') {
    const reason = lacksDeferredTool ? 'tool_deferred_unavailable' : 'tool_deferred'
    const call = { id: outcome.callId, name: outcome.tool, input: outcome.input }
    return { deferred_tool_use: call, stop_reason: reason, terminal_reason: reason }
  }
  if (structured === undefined || (outcome.kind !== 'completed' && outcome.kind !== 'stopped')) return {}
  return structured === 'missing'
    ? { subtype: 'error_max_structured_output_retries', terminal_reason: 'structured_output_retry_exhausted' }
    : { structured_output: structured.value }
}

function formatModelUsage(modelSpending: ModelSpending, { model, contextWindow, maxOutputTokens }: Route): Message {
  return {
    inputTokens: modelSpending.inputTokens,
    outputTokens: modelSpending.outputTokens,
    cacheReadInputTokens: modelSpending.cacheReadTokens,
    cacheCreationInputTokens: modelSpending.cacheWriteTokens,
    webSearchRequests: 0,
    costUSD: modelSpending.knownUsd,
    ...(modelSpending.costUsd === undefined && { costBasis: 'unknown' }),
    provider: modelSpending.provider,
    ...(modelSpending.model === model && { contextWindow, maxOutputTokens }),
  }
}
