import { getErrorMessage, stripControlCharacters, truncateToLine } from '@reins/base'
import { extractJsonAnswer } from '@reins/compat/json'
import type { ToolCall } from '@reins/runtime'
import * as z from 'zod/mini'
import type { PermissionDecision } from '../../decision.ts'
import { resolveShellCommand } from '../../shell-analysis.ts'
import { getEffectiveMode } from '../modes.ts'
import { type AutoModeDecision, getAutoModeDecisions, recordAutoModeDecision } from './decisions.ts'
import { buildClassifierInput, buildClassifierSystemPrompt } from './prompt.ts'

const TIMEOUT_MS = 30_000
const MAX_INPUT_LENGTH = 30_000
/** After this many consecutive denials, the classifier probably lacks context that the user has. */
const MAX_DENIALS = 3

const ClassifierAnswer = z.object({ decision: z.enum(['allow', 'deny', 'ask']), reason: z.string() })

/**
 * Asks a cheap model to classify a call that no rule decides. An unclear answer or a failure falls back to the user.
 */
export async function reviewCall(call: ToolCall, undecided: PermissionDecision): Promise<PermissionDecision> {
  const { tool, input, conversation, signal } = call
  const classification = await classifyCall(await withExpandedAliases(call))
  if (getEffectiveMode(conversation) !== 'auto') return { kind: 'ask', reason: undecided.reason }
  const recent = getAutoModeDecisions(conversation.main).slice(0, MAX_DENIALS)
  const isStuck = conversation.host && recent.filter(({ kind }) => kind === 'deny').length === MAX_DENIALS
  const kind = classification.kind === 'deny' && isStuck ? 'ask' : classification.kind
  recordAutoModeDecision(conversation, {
    kind,
    reason: classification.reason,
    call: `${tool.name}(${truncateToLine(tool.summary(input, conversation), 80)})`,
  })

  const reason = `Auto mode: ${classification.reason}`
  if (kind !== 'deny') return { kind, reason }
  const { specific } = await conversation.hooks.fire({
    name: 'PermissionDenied',
    call,
    input: { reason: classification.reason },
    signal,
  })
  const mayRetry = specific.some(({ retry }) => retry === true)
  return {
    kind,
    reason: `${reason} ${mayRetry ? 'A hook says that you may try again.' : 'Find a safer way, or ask the user.'}`,
  }
}

async function withExpandedAliases(call: ToolCall): Promise<ToolCall> {
  const { tool, input, conversation } = call
  if (tool.name !== 'Bash') return call
  const { expanded } = await resolveShellCommand(conversation, String(input['command']), input)
  return { ...call, input: { ...input, command: expanded } }
}

async function classifyCall(call: ToolCall): Promise<Omit<AutoModeDecision, 'call'>> {
  const { input, conversation, signal } = call
  if (JSON.stringify(input).length > MAX_INPUT_LENGTH) return { kind: 'ask', reason: 'The call is too long to judge.' }
  try {
    const text = await conversation.ctx.models.complete(conversation, {
      model: 'gauge',
      system: buildClassifierSystemPrompt(conversation.project),
      prompt: buildClassifierInput(call),
      maxTokens: 1024,
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    const answer = extractJsonAnswer(text, {
      parse: (value) => ClassifierAnswer.safeParse(value).data,
      isRefusal: ({ decision }) => decision !== 'allow',
      // An approval inside other text could be a quotation from the call.
      requiresBareApproval: true,
    })
    if (answer) return { kind: answer.decision, reason: truncateToLine(stripControlCharacters(answer.reason), 300) }
    return { kind: 'ask', reason: 'The classifier model gave no clear answer.' }
  } catch (error) {
    signal.throwIfAborted()
    return { kind: 'ask', reason: `The classifier model failed: ${getErrorMessage(error)}` }
  }
}
