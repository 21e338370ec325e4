import { basename, join } from 'node:path'
import { findRepository, readText, type Repository, VERSION } from '@reins/base'
import { listAddedDirectories } from '@reins/permissions'
import { type Conversation, syncTranscript, type TokenUsage } from '@reins/runtime'

const ORIGIN =
  /\[remote "origin"\][^[]*?\burl\s*=\s*(?:\w+:\/\/)?(?:[^@\s/]+@)?([^:/\s]+)(?::\d+)?[:/](\S+)\/([^/\s]+?)(?:\.git)?$/m

/** Statistics of a conversation since it was opened. */
export interface SessionStats {
  openedAt: number
  added: number
  removed: number
  /** The usage of the last reply. */
  usage: TokenUsage | undefined
}

/** Creates the JSON that a `statusLine` command reads on stdin, in Claude Code's format. */
export async function createStatusPayload(conversation: Conversation, stats: SessionStats): Promise<object> {
  const { ctx, project, route, cwd, id, record, agentType } = conversation
  const [spending, transcript] = await Promise.all([ctx.models.spending(conversation), syncTranscript(conversation)])
  // After a compaction, the last reply's usage is stale.
  const { contextTokens, estimatedTokens } = ctx.models.status(conversation)
  const lastUsage = contextTokens > 0 ? stats.usage : undefined
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = lastUsage ?? {}
  const input = lastUsage ? inputTokens + cacheReadTokens + cacheWriteTokens : estimatedTokens
  const used = Math.round((100 * input) / route.contextWindow)
  const repository = findRepository(cwd)
  const usage = {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    cache_creation_input_tokens: cacheWriteTokens,
    cache_read_input_tokens: cacheReadTokens,
  }
  return {
    cwd,
    session_id: id,
    session_name: record.title,
    transcript_path: transcript,
    version: VERSION,
    model: { id: route.model, display_name: formatModelName(route.model) },
    workspace: {
      current_dir: cwd,
      project_dir: project.directory,
      added_dirs: listAddedDirectories(conversation),
      git_worktree: repository && repository.root !== repository.mainRoot ? basename(repository.gitDir) : undefined,
      repo: repository && readOriginRemote(repository),
    },
    output_style: { name: project.settings.get('outputStyle') },
    cost: {
      total_cost_usd: spending.knownUsd,
      unpriced_models: spending.unpricedModels.length > 0 ? spending.unpricedModels : undefined,
      total_duration_ms: Math.round(performance.now() - stats.openedAt),
      total_api_duration_ms: Math.round(spending.apiMs),
      total_lines_added: stats.added,
      total_lines_removed: stats.removed,
    },
    context_window: {
      total_input_tokens: input,
      total_output_tokens: outputTokens,
      context_window_size: route.contextWindow,
      used_percentage: used,
      remaining_percentage: 100 - used,
      current_usage: lastUsage ? usage : null,
    },
    exceeds_200k_tokens: input + outputTokens > 200_000,
    fast_mode: false,
    effort: route.effort && { level: route.effort },
    thinking: { enabled: project.settings.get('alwaysThinkingEnabled') },
    agent: agentType && { name: agentType },
  }
}

/** Scripts expect "Sonnet 4.5". Any other model is shown by its ID. */
function formatModelName(model: string): string {
  const [, initial, family, major, minor] = /^claude-([a-z])([a-z]+)-(\d+)(?:-(\d{1,2})\b)?/.exec(model) ?? []
  return initial ? `${initial.toUpperCase()}${family} ${major}${minor ? `.${minor}` : ''}` : model
}

function readOriginRemote({ commonDir }: Repository): object | undefined {
  const [, host, owner, name] = ORIGIN.exec(readText(join(commonDir, 'config')) ?? '') ?? []
  return host ? { host, owner, name } : undefined
}
