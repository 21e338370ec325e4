import { stateFor } from '@reins/base'
import { type Project, readEnv } from '@reins/config'
import type { Conversation, Route } from '@reins/runtime'
import { formatRouteName, getRouter } from './router.ts'

export type ServerKind = 'ollama' | 'llamacpp'

/** The request parameters that depend on an Ollama model. */
export interface OllamaModel {
  /** The values that `think` accepts. */
  thinkValues: unknown[]
  keepAlive: string | undefined
}

/** What a server has reported about one model. */
export interface ServerProfile {
  /** The kind of server that was queried, even if it turned out to be another. */
  queriedKind?: ServerKind
  /** The context window to use if the user configured none. */
  defaultContextWindow?: number | undefined
  /** The largest context window that the server supports, which also caps a configured one. */
  maxContextWindow?: number | undefined
  images?: boolean | undefined
  /** Set if the server is Ollama, whose native API then replaces the configured one. */
  ollamaModel?: OllamaModel
}

const getProfiles = stateFor((_: Conversation) => new Map<string, ServerProfile>())

/** Shared with subagents and side calls, so that all of them request the same context size. */
export const getServerProfile = ({ main }: Conversation, route: Route): ServerProfile =>
  getProfiles(main).getOrInsertComputed(formatRouteName(route), () => ({}))

/** Returns `route` with the limits that its server reported, in place of the assumed ones. */
export function applyServerProfile(project: Project, route: Route, profile: ServerProfile): Route {
  const { defaultContextWindow, maxContextWindow = Infinity, images } = profile
  if (defaultContextWindow === undefined && maxContextWindow === Infinity) return route
  const { env } = project
  const configured = { ...getRouter(project).providers.get(route.provider)?.models[route.model], ...route.overrides }
  const configuredWindow = configured.contextWindow ?? readEnv(env, 'CLAUDE_CODE_MAX_CONTEXT_TOKENS')
  const contextWindow = Math.min(configuredWindow ?? defaultContextWindow ?? route.contextWindow, maxContextWindow)
  const configuredOutput = configured.maxOutputTokens ?? readEnv(env, 'CLAUDE_CODE_MAX_OUTPUT_TOKENS')
  return {
    ...route,
    contextWindow,
    maxOutputTokens: configuredOutput ?? Math.min(route.maxOutputTokens, Math.ceil(contextWindow / 4)),
    images: configured.images ?? images ?? route.images,
  }
}
