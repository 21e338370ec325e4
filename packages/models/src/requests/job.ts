import type { Project } from '@reins/config'
import type { Message, Route } from '@reins/runtime'
import type { ImageBlock, ToolSchema } from '@reins/runtime/llm'
import type { CacheTtl } from '../cost/cache-ttl.ts'
import type { ToolSignature } from '../replies/markers.ts'
import type { Mistake } from '../replies/mistakes.ts'
import type { ApiKey } from '../routing/api-keys.ts'
import type { Provider } from '../routing/providers.ts'
import type { Usage } from '../wire/reply.ts'
import type { Part } from '../wire/turns.ts'

/** One request, independent of the wire format. */
export interface RequestJob {
  project: Project
  provider: Provider
  route: Route
  system?: string | undefined
  tools?: readonly ToolSchema[] | undefined
  messages: readonly Message[]
  maxTokens?: number | undefined
  /** Requests the minimum thinking that the model allows. */
  isBrief?: boolean
  cacheKey?: string | undefined
  cacheTtl?: CacheTtl | undefined
  /** An API key to test, in place of the configured one. */
  key?: ApiKey | undefined
  signal?: AbortSignal | undefined
  renderImage(image: ImageBlock['attachment'], supportsImage: boolean): Promise<Part>
  /** Returns every tool that the model may call, if `tools` omits deferred ones. */
  listTools?(): readonly ToolSignature[]
  onRepair?(kind: string, detail: string): void
  /** Called for a reply with no answer and no tool call. Without it, such a reply is an error. */
  onMistake?(mistake: Mistake): void
  /** Called for each billable response, including an interrupted one. */
  onReply?(stats: ResponseStats): void
}

export interface ResponseStats {
  usage: Usage
  ms: number
  /** Our estimate of the prompt's token count. */
  sentTokens: number
  /** Whether the provider reported the prompt's token count. */
  isCounted: boolean
  wasRewritten: boolean
  /** The effort in the request's cached prefix. */
  baselineEffort?: string | undefined
  /** The TTL that the request's cache breakpoints had. Undefined unless it was a cached request to Claude. */
  cacheTtl?: CacheTtl | undefined
  isMedia?: boolean | undefined
}
