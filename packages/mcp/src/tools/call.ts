import { stateFor, truncateToLine } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { Deadline } from '../protocol/deadline.ts'
import type { CallResult, ToolInfo } from '../protocol/schemas.ts'
import type { McpServer } from '../connection/server.ts'

/** A request that a server is handling, during which it may ask for input. */
interface RunningCall {
  conversation?: Conversation
  signal: AbortSignal
  /** Pauses the idle timeout while the server waits for the user's `answer`. */
  waitFor: (answer: Promise<unknown>) => void
}

export interface CallContext {
  conversation: Conversation
  signal: AbortSignal
  onProgress?: (line: string) => void
  /** Pauses together with the idle timeout. */
  backgroundDeadline?: Deadline | undefined
}

const MIN_TIMEOUT_MS = 1000
const IDLE_TIMEOUT_MS = { sdk: 0, stdio: 30 * 60_000, http: 5 * 60_000, sse: 5 * 60_000, ws: 5 * 60_000 }

export const getRunningCalls = stateFor((_: McpServer) => new Set<RunningCall>())

export async function callServerTool(
  server: McpServer,
  tool: ToolInfo,
  input: object,
  caller: CallContext,
): Promise<CallResult> {
  const { conversation, onProgress, backgroundDeadline } = caller
  const { env } = conversation.project
  const { timeout = 0, type = 'http' } = server.config
  const serverTimeoutMs = timeout >= MIN_TIMEOUT_MS ? timeout : 0
  const timeoutMs = serverTimeoutMs || (readEnv(env, 'MCP_TOOL_TIMEOUT') ?? 0)
  const idleTimeoutMs =
    type === 'sdk' ? 0 : (readEnv(env, 'CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT') ?? IDLE_TIMEOUT_MS[type])
  using deadline = new Deadline(
    timeoutMs,
    `It timed out after ${timeoutMs} ms. ${serverTimeoutMs ? 'The server\'s "timeout"' : 'MCP_TOOL_TIMEOUT'} sets that limit.`,
  )
  using idle = new Deadline(
    idleTimeoutMs && Math.max(idleTimeoutMs, serverTimeoutMs),
    `The server was silent for ${idleTimeoutMs} ms. CLAUDE_CODE_MCP_TOOL_IDLE_TIMEOUT sets that limit.`,
  )
  const signal = AbortSignal.any([caller.signal, deadline.signal, idle.signal])
  const call: RunningCall = {
    conversation,
    signal,
    waitFor: (answer) => void Promise.allSettled([idle.pauseWhile(answer), backgroundDeadline?.pauseWhile(answer)]),
  }
  const onprogress = ({ progress, total, message }: { progress: number; total?: number; message?: string }): void => {
    idle.restart()
    onProgress?.(message ? truncateToLine(message, 200) : [progress, total ?? []].flat().join(' of '))
  }
  getRunningCalls(server).add(call)
  try {
    return await server.withSession(signal, (session) => session.callTool(tool, input, { signal, onprogress }))
  } finally {
    getRunningCalls(server).delete(call)
  }
}
