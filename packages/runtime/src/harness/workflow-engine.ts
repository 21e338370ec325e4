import { Context } from '@deepseek-ai/cordis'
import { SessionId } from '@deepseek-ai/dsh-session'
import type { WorkflowResult } from '@deepseek-ai/dsh-workflow'
import type { Conversation } from '../conversation/conversation.ts'
import SubagentRuntime, { type SubagentProvider, type SubagentResult } from '@deepseek-ai/dsh-subagent'
import WorkerEngine from '@deepseek-ai/dsh-workflow-worker-thread'

const MAX_CONCURRENT_AGENTS = 16
const DISPOSE_GRACE_MS = 1000

/**
 * dsh's `agent()` rejects `agentType`, `isolation`, `effort` and most JSON Schemas, so the options are passed as JSON
 * in its `provider` field, and the result is returned as JSON. The prelude shares the script's first line, to preserve
 * line numbers.
 */
const PRELUDE = [
  '{ const start = agent; let current; const announce = phase;',
  'globalThis.phase = (title) => { announce(title); current = title };',
  'globalThis.agent = (prompt, options) => start(prompt, { provider: JSON.stringify({ phase: current, ...options }) })',
  '.then((json) => JSON.parse(json)) } ',
].join(' ')

/** Handles a script's `agent()`, `phase()` and `log()` calls. */
export interface ScriptHost {
  /**
   * Starts a subagent, or throws if the call is invalid. `answer` resolves to JSON, or to undefined if there is no
   * result.
   */
  startAgent(prompt: string, options: unknown, signal: AbortSignal): { id: string; answer: Promise<string | undefined> }
  log(line: string): void
}

/**
 * Runs a script in dsh's worker. The runtime has a separate context, so none of dsh's own subagent providers is
 * reachable.
 */
export async function executeScript(
  conversation: Conversation,
  { name, description, body }: { name: string; description: string; body: string },
  args: unknown,
  host: ScriptHost,
  signal: AbortSignal,
): Promise<WorkflowResult> {
  const ctx = new Context()
  try {
    await ctx.plugin(SubagentRuntime)
    const provider = createSubagentProvider(host)
    ctx.subagents.registerProvider(provider)
    const limits = { maxConcurrentAgents: MAX_CONCURRENT_AGENTS, disposeGraceMs: DISPOSE_GRACE_MS }
    await ctx.plugin(WorkerEngine, { provider: provider.name, ...limits })
    ctx.on('workflow/phase', (_run, title) => host.log(`Phase: ${title}`))
    ctx.on('workflow/log', (_run, line) => host.log(line))
    const request = { script: PRELUDE + body, meta: { name, description }, args, parent: conversation.agent, signal }
    const run = ctx.workflowEngine.start(request)
    return await run.result.finally(() => run.dispose())
  } finally {
    await ctx.fiber.dispose()
  }
}

function createSubagentProvider(host: ScriptHost): SubagentProvider {
  return {
    name: 'reins',
    capabilities: { outputSchema: false, depthLimit: false, toolFilter: false, persona: false },
    inheritsParentContext: false,
    async start({ prompt: [task], agentOptions, signal }) {
      const options: unknown = JSON.parse(agentOptions?.provider ?? '{}')
      const { id, answer } = host.startAgent(task?.type === 'text' ? task.text : '', options, signal)
      const result = answer.then((text): SubagentResult =>
        text === undefined
          ? { stopReason: 'error', output: [] }
          : { stopReason: 'completed', output: [{ type: 'text', text }] },
      )
      return { id: SessionId(id), localAgent: undefined, result, dispose: () => result.then(noop, noop) }
    },
  }
}

const noop = (): void => {}
