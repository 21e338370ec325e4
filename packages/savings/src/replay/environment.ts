import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { Project } from '@reins/config'
import { countContentTokens, serializePreamble } from '@reins/context/simulation'
import { type CachePolicy, findExtension, type Route } from '@reins/runtime'
import type { Usage } from '../transcripts/record.ts'

export type ResultCompressor = (toolName: string, input: Record<string, unknown>, text: string) => string

/** Routes and prices, from the `models` package. A price is in US dollars, or undefined if it is unknown. */
export interface Pricing {
  /** The route that `--model` selects. */
  route: Route | undefined
  /** Returns the route on which Reins would send a request that Claude Code sent to `model`. */
  resolveRoute(model: string, isLongContext: boolean): Route
  priceRecordedUsage(model: string, at: number, usage: Usage): number | undefined
  priceUsage(route: Route, at: number, usage: Usage): number | undefined
  /** `livePolicy` is that of the thread's cache entry, if it is unexpired. Call this once for each request. */
  chooseCachePolicy(
    route: Route,
    sample: { gapMs: number; promptTokens: number; newTokens: number },
    isSubagent: boolean,
    livePolicy: CachePolicy | undefined,
  ): CachePolicy & { isLongWrite: boolean }
}

/** The parts of the running program that a replay depends on. */
export interface ReplayEnvironment {
  project: Project
  pricing: Pricing
  /** The estimated size of Reins's system prompt and tool list. */
  preambleTokens: number
  /** Undefined if the crusher is disabled. */
  compressResult: ResultCompressor | undefined
}

/** `project` must be in safe mode, and `ctx` must have neither hooks nor MCP, since this opens a conversation. */
export async function loadReplayEnvironment(
  ctx: Context,
  project: Project,
  pricing: Pricing,
): Promise<ReplayEnvironment> {
  await ctx.get('pluginService')?.activate(project)
  const compressResult = await findExtension(ctx, project, 'loadResultCompressor')?.()
  // In a repository, opening a conversation runs `git status`, which can run the repository's programs.
  using directory = mkdtempDisposableSync(join(tmpdir(), 'reins-savings-'))
  const { provider, model } = pricing.route ?? pricing.resolveRoute('claude-sonnet', false)
  const conversation = await ctx.conversations.open({
    project: new Project({ ...project.options, cwd: directory.path, model: `${provider}/${model}` }, project.paths),
    ephemeral: true,
  })
  const preambleTokens = countContentTokens([{ type: 'text', text: serializePreamble(conversation) }])
  await conversation.close()
  return { project, pricing, preambleTokens, compressResult }
}
