import { getValueAtPath } from '@reins/compat/json'
import { type Effort, EFFORTS, readEnv } from '@reins/config'
import type { Message } from '@reins/runtime'
import type { RequestOptions } from '../apis/api.ts'
import { getModelCapabilities, parseClaudeModel } from '../routing/known-models.ts'
import { groupByRole, isAssistantGroup } from '../wire/turns.ts'

/** The request's own effort is part of the cached prefix, so it stays fixed and items in the history change it. */
export interface EffortPlan {
  /** The effort of the model's first reply in the history. */
  baseline: Effort | undefined
  /** The new effort, by the first message of the user turn that it applies from. */
  updates: Map<Message, Effort>
}

export function supportsEffortUpdates(request: RequestOptions): boolean {
  const { project, provider, route, effort, cacheKey, isThinkingEnabled, rejectedFields } = request
  if (!effort || !cacheKey || ['effort_update', 'output_config', 'reasoning'].some((name) => rejectedFields.has(name)))
    return false
  if (!getModelCapabilities(project, provider, route.model).effortUpdates) return false
  if (!parseClaudeModel(route.model)) return provider.api === 'openai-responses'
  return (
    provider.api === 'anthropic' &&
    isThinkingEnabled &&
    !rejectedFields.has('anthropic-beta') &&
    !readEnv(project.env, 'CLAUDE_CODE_DISABLE_THINKING') &&
    !readEnv(project.env, 'CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS')
  )
}

/** Each reply stores its effort, so the plan is the same after a resume. `origin` is that of `request`. */
export function planEffort(messages: readonly Message[], request: RequestOptions, origin: string): EffortPlan {
  const { effort: current, route } = request
  const updates = new Map<Message, Effort>()
  const getReplyEffort = ({ source }: Message): Effort | undefined => {
    if (source.kind !== 'model' || source.model !== route.model) return undefined
    const response = getValueAtPath(source.replayState, ['response'])
    const saved = getValueAtPath(response, ['origin']) === origin && getValueAtPath(response, ['effort'])
    return EFFORTS.find((level) => level === saved)
  }
  if (!request.supportsEffortUpdates || messages.every((message) => (getReplyEffort(message) ?? current) === current))
    return { baseline: current, updates }
  const groups = groupByRole(messages)
  let baseline: Effort | undefined
  let previous: Effort | undefined
  for (const [index, group] of groups.entries()) {
    const reply = groups[index + 1]?.[0]
    const effort = reply ? getReplyEffort(reply) : current
    if (isAssistantGroup(group) || !group[0] || !effort) continue
    if (previous && effort !== previous) updates.set(group[0], effort)
    baseline ??= effort
    previous = effort
  }
  return { baseline: baseline ?? current, updates }
}
