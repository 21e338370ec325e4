import { stateFor } from '@reins/base'
import type { Conversation, Route } from '@reins/runtime'
import { LlmError } from '@reins/runtime/llm'
import { requireBudget } from '../cost/budget.ts'
import { getCacheTracker } from '../cost/cache-tracker.ts'
import { getLedger } from '../cost/ledger.ts'
import { formatRouteName, getRouter } from '../routing/router.ts'
import { getServerProfile } from '../routing/server-profile.ts'
import { renderImage } from '../vision/images.ts'
import type { RequestJob, ResponseStats } from './job.ts'
import { ProviderCompatibility } from './compatibility.ts'

export type JobOptions = Pick<
  RequestJob,
  'system' | 'tools' | 'messages' | 'maxTokens' | 'isBrief' | 'cacheKey' | 'signal' | 'listTools' | 'onMistake'
> & {
  /** The label under which usage is recorded. Defaults to the agent's name. */
  purpose?: string
  /** Fail instead of substituting an image description. Set on the request that generates the description. */
  requiresVision?: boolean
  /** Called for each response. Returns the cause of a prompt cache miss, if any. */
  inspectResponse?(stats: ResponseStats): string | undefined
}

const getCompatibilityByRoute = stateFor((_: Conversation) => new Map<string, ProviderCompatibility>())

/** Shared with subagents and side calls, so that a server rejects the same feature only once. */
export function getCompatibility({ main }: Conversation, route: Route): ProviderCompatibility {
  return getCompatibilityByRoute(main).getOrInsertComputed(
    formatRouteName(route),
    () => new ProviderCompatibility(getServerProfile(main, route)),
  )
}

/** Every request of a conversation is created here, so that none bypasses the budget or the usage ledger. */
export async function createJob(conversation: Conversation, route: Route, options: JobOptions): Promise<RequestJob> {
  const { project, parent, agentType } = conversation
  const provider = getRouter(project).providers.get(route.provider)
  if (!provider || route.problem)
    throw new LlmError(route.problem ?? `The provider "${route.provider}" is no longer configured.`, 'NO_ROUTE')
  requireBudget(project, route)
  const cacheTracker = options.cacheKey ? getCacheTracker(conversation) : undefined
  const isReused = options.purpose !== 'compaction'
  return {
    ...options,
    cacheTtl: cacheTracker?.chooseTtl(route, { isReused }),
    project,
    provider,
    route,
    renderImage(image, supportsImage) {
      if (options.requiresVision && !supportsImage)
        throw new LlmError(`${formatRouteName(route)} does not accept this image.`, 'UNSUPPORTED_CONTENT')
      return renderImage(conversation, image, supportsImage, options.signal)
    },
    onRepair: (kind, detail) => conversation.recordRepair(kind, detail),
    onReply(stats) {
      const agent = options.purpose ?? (parent ? (agentType ?? 'subagent') : 'main')
      const { cache, cacheBreak } = (isReused && cacheTracker?.recordResponse(route, stats)) || {}
      const otherCacheBreak = options.inspectResponse?.(stats)
      // An expired cache takes precedence, since pruning is then free and follows from it.
      getLedger(conversation).add(route, agent, stats, { cache, cacheBreak: cacheBreak ?? otherCacheBreak })
    },
  }
}
