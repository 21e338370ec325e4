import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import type { Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'
import type { WorktreeLease } from '../subagents/index.ts'
import type { ToolCall, ToolResult } from '../tools/tool.ts'
import type { EvalAnswer, EvalCall } from './plugins.ts'
import { type PluginScope, reachOf } from './scope.ts'

/**
 * The functions that a plugin can provide with `registerExtensions`. Each applies only in the projects that enable the
 * plugin.
 */
export interface Extensions {
  /** Shortens `result` in place. It runs after the hooks and the `reins/tool-result` listeners. */
  compressToolResult(call: ToolCall, result: ToolResult): Promise<void>
  /**
   * Loads a pure equivalent of `compressToolResult`, which `reins savings` applies to recorded results.
   * @internal
   */
  loadResultCompressor(): Promise<(toolName: string, input: Record<string, unknown>, text: string) => string>
  /** Returns a function that formats the tag after each line number when Read or a mention shows a text file. */
  getLineTagger(conversation: Conversation): ((line: string) => string) | undefined
  /** Moves a subagent that is about to open to its own worktree, or back to its previous one. */
  isolateSubagent(subagent: Conversation, signal: AbortSignal): Promise<WorktreeLease>
  /** Implements `reins eval`. */
  runEval(project: Project, call: EvalCall): Promise<EvalAnswer>
}

interface Registration {
  extensions: Partial<Extensions>
  isInScope: PluginScope | undefined
}

const getRegistrations = stateFor((_root: Context) => new Set<Registration>())

/**
 * Provides `extensions` until `ctx` is disposed. If several plugins provide the same one, the first registered wins.
 */
export function registerExtensions(ctx: Context, extensions: Partial<Extensions>): void {
  const registration = { extensions, isInScope: reachOf(ctx) }
  ctx.effect(() => {
    const registrations = getRegistrations(ctx.root).add(registration)
    return () => void registrations.delete(registration)
  })
}

export function findExtension<Name extends keyof Extensions>(
  ctx: Context,
  target: Conversation | Project,
  name: Name,
): Extensions[Name] | undefined {
  return getRegistrations(ctx.root)
    .values()
    .find(({ extensions, isInScope }) => name in extensions && (isInScope?.(target) ?? true))?.extensions[name]
}
