import { randomUUID } from 'node:crypto'
import { awaitUnlessAborted, getErrorMessage, MAX_TIMER_MS, UserError } from '@reins/base'
import {
  buildJudgePrompt,
  fillToolInput,
  type Handler,
  HOOK_EVENTS,
  type HookOutput,
  type HookResult,
  JUDGE_INSTRUCTIONS,
  parseHookOutput,
  parseJudgeResult,
  toCodexPayload,
} from '@reins/compat/hooks'
import { readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { Hook } from '../config/hooks.ts'
import { getHookId, getHookState, type LastRun } from '../state.ts'
import { runCommandHook } from './command.ts'
import { runHttpHook } from './http.ts'
import { type HookPayload, tryGetRoute } from './payload.ts'

export interface HookInvocation {
  conversation: Conversation
  hook: Hook
  /** The event and its subject, such as `PreToolUse:Bash`. */
  name: string
  payload: HookPayload
  signal: AbortSignal
}

const DEFAULT_TIMEOUT_SECONDS = { command: 600, http: 600, mcp_tool: 600, prompt: 30, agent: 60, callback: 60 }
const MAX_SESSION_END_SECONDS = 60

/** Runs one hook with its timeout, and records the result. A failure is returned in `decision.failure`, not thrown. */
export async function runHook(run: HookInvocation): Promise<{ output: HookOutput; decision: HookResult }> {
  const { conversation, hook, name } = run
  const { handler, event } = hook
  const lastRun: LastRun = { startedAt: new Date(), result: 'running' }
  const identity = { id: randomUUID(), event, name }
  getHookState(conversation).lastRuns.set(getHookId(hook), lastRun)
  conversation.emit({ type: 'hook-start', ...identity, statusMessage: handler.statusMessage })

  const timeoutMs = getHookTimeoutMs(conversation, hook)
  const deadline = new AbortController()
  const timer = setTimeout(() => deadline.abort(), timeoutMs)
  const signal = AbortSignal.any([run.signal, deadline.signal])
  const payload = hook.isCodex ? toCodexPayload(run.payload, tryGetRoute(conversation)?.model ?? '') : run.payload
  const handlerOutput = await executeHandler({ ...run, payload, signal }).catch((error: unknown) =>
    createFailureOutput(getErrorMessage(error)),
  )
  clearTimeout(timer)

  const output = signal.aborted
    ? createFailureOutput(run.signal.aborted ? 'cancelled' : `timed out after ${timeoutMs / 1000} s`)
    : handlerOutput
  const decision = parseHookDecision(hook, output, signal.aborted)
  Object.assign(lastRun, { durationMs: Date.now() - lastRun.startedAt.getTime(), result: formatHookResult(decision) })
  const outcome = signal.aborted ? 'cancelled' : output.exitCode === 0 && !decision.failure ? 'success' : 'error'
  const { exitCode, stdout, stderr } = output
  conversation.emit({ type: 'hook-end', ...identity, outcome, exitCode, stdout, stderr })
  return { output, decision }
}

const createFailureOutput = (reason: string): HookOutput => ({ exitCode: undefined, stdout: '', stderr: reason })
const createSuccessOutput = (stdout: string): HookOutput => ({ exitCode: 0, stdout, stderr: '' })

function getHookTimeoutMs({ project }: Conversation, { event, handler, source }: Hook): number {
  const usesModel = handler.type === 'prompt' || handler.type === 'agent'
  const defaultSeconds =
    (usesModel ? undefined : HOOK_EVENTS[event].timeoutSeconds) ?? DEFAULT_TIMEOUT_SECONDS[handler.type]
  const timeoutMs = Math.min((handler.timeout ?? defaultSeconds) * 1000, MAX_TIMER_MS)
  if (event !== 'SessionEnd') return timeoutMs
  // The user is waiting to exit, so a plugin cannot extend the timeout.
  const budget = readEnv(project.env, 'CLAUDE_CODE_SESSIONEND_HOOKS_TIMEOUT_MS')
  if (budget !== undefined) return Math.min(budget, handler.timeout ? timeoutMs : MAX_TIMER_MS)
  return Math.min(timeoutMs, (source.scope === 'plugin' ? defaultSeconds : MAX_SESSION_END_SECONDS) * 1000)
}

async function executeHandler(run: HookInvocation): Promise<HookOutput> {
  const { conversation, hook, payload, signal } = run
  const { handler, event } = hook
  signal.throwIfAborted()
  switch (handler.type) {
    case 'command':
      return runCommandHook(handler, run)
    case 'http':
      return runHttpHook(handler, run)
    case 'callback':
      return createSuccessOutput(JSON.stringify((await awaitUnlessAborted(handler.run(payload, signal), signal)) ?? {}))
    case 'mcp_tool':
      return runWithRegisteredRunner({ ...handler, input: fillToolInput(handler.input ?? {}, payload) }, run)
    case 'agent':
      return runWithRegisteredRunner(
        { ...handler, prompt: buildJudgePrompt(handler.prompt, JSON.stringify(payload)) },
        run,
      )
    case 'prompt':
      return createSuccessOutput(
        await conversation.ctx.models.complete(conversation, {
          model: handler.model ?? 'haiku',
          system: JUDGE_INSTRUCTIONS,
          prompt: buildJudgePrompt(handler.prompt, JSON.stringify(payload)),
          // The last answer alone does not show whether the work is complete.
          withHistory: event === 'Stop' || event === 'SubagentStop',
          maxTokens: 1024,
          signal,
        }),
      )
  }
}

async function runWithRegisteredRunner(
  handler: Handler<'agent' | 'mcp_tool'>,
  { conversation, signal }: HookInvocation,
): Promise<HookOutput> {
  const runner = conversation.ctx.bail('reins/hook-runner', handler.type)
  if (!runner) throw new UserError('no-runner', `this profile has no ${handler.type} handlers`)
  // A third-party runner may ignore `signal`.
  return createSuccessOutput((await awaitUnlessAborted(runner(handler, conversation, signal), signal)) ?? '')
}

function parseHookDecision({ event, handler }: Hook, output: HookOutput, isAborted: boolean): HookResult {
  const usesModel = handler.type === 'prompt' || handler.type === 'agent'
  if (usesModel && output.exitCode === 0) return parseJudgeResult(event, handler, output.stdout)
  // An SDK client relies on its callbacks for authorization, so a timeout blocks.
  const failsClosed = handler.type === 'callback' && (event === 'PreToolUse' || event === 'UserPromptSubmit')
  if (failsClosed && isAborted) return { block: `A ${event} callback ${output.stderr}.` }
  return parseHookOutput(event, output)
}

function formatHookResult({ failure, block, stop, permission }: HookResult): string {
  if (stop !== undefined) return 'stopped the turn'
  if (block !== undefined) return block ? `blocked: ${block}` : 'blocked'
  return failure === undefined ? (permission?.decision ?? 'ok') : `failed: ${failure}`
}
