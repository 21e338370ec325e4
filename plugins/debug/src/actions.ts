import type { Context } from '@deepseek-ai/cordis'
import { formatCount, hasCode, stripControlCharacters, UserError } from '@reins/base'
import type { ToolCall } from '@reins/core'
import { Inspector } from './inspector.ts'
import { type Input, requireParameter, STEP_COMMANDS } from './parameters.ts'
import { proposeSession } from './propose.ts'
import type { DebugSession } from './session.ts'
import { closeSession, getSession } from './state.ts'
import { resolveBreakpoints } from './workspace.ts'

const DEFAULT_TIMEOUT_MS = 30_000
const MAX_TIMEOUT_MS = 600_000

export async function runDebugAction(ctx: Context, call: ToolCall<Input>): Promise<string> {
  const { input, conversation } = call
  if (input.action === 'launch' || input.action === 'attach') await proposeSession(ctx, call)
  const session = getSession(conversation)
  try {
    const result = await dispatchAction(session, call)
    const output = session.takeOutput()
    if (session.isTerminated) await closeSession(conversation)
    return stripControlCharacters(
      [...session.breakpoints.takeWarnings(), output && `Output:\n${output}`, result].filter(Boolean).join('\n'),
    )
  } catch (error) {
    if (hasCode(error, 'adapter-lost')) await closeSession(conversation)
    throw error
  }
}

async function dispatchAction(
  session: DebugSession,
  { input, conversation, signal }: ToolCall<Input>,
): Promise<string> {
  const { action, timeout = 0 } = input
  const callTimeout = { timeoutMs: Math.min(timeout > 0 ? timeout : DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS), signal }
  // A short `timeout` for waiting on a stop must not shorten the timeout of adapter requests.
  const defaultTimeout = { timeoutMs: DEFAULT_TIMEOUT_MS, signal }
  const inspector = new Inspector(session, conversation, input, action === 'evaluate' ? callTimeout : defaultTimeout)
  if (session.isTerminated) return inspector.formatPosition()
  switch (action) {
    case 'stop':
      await closeSession(conversation)
      return 'The debug session has ended.'
    case 'breakpoints': {
      const breakpoints = resolveBreakpoints(conversation, requireParameter(input, 'breakpoints'))
      await session.setBreakpoints(breakpoints, defaultTimeout)
      return `The program has ${formatCount(breakpoints.length, 'breakpoint')}.`
    }
    case 'threads':
      return inspector.formatThreads()
    case 'stack':
      return inspector.formatStack()
    case 'variables':
      return inspector.formatVariables()
    case 'evaluate':
      return inspector.evaluateExpression(requireParameter(input, 'expression'))
    case 'pause':
      if (!session.stopEvent)
        await session.connection.sendRequest('pause', { threadId: await inspector.getThreadId() }, defaultTimeout)
      break
    case 'continue':
    case 'next':
    case 'step_in':
    case 'step_out':
      if (session.stopEvent) await session.resume(STEP_COMMANDS[action], await inspector.getThreadId(), defaultTimeout)
      else if (action !== 'continue') throw new UserError('running', 'The program is running. Use wait or pause first.')
      break
    case 'launch':
    case 'attach':
    case 'wait':
  }
  await session.waitForStop(callTimeout)
  return inspector.formatPosition()
}
