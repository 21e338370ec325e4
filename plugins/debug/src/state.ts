import { stateFor, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import type { DebugSession } from './session.ts'

/** A conversation debugs one program at a time. A subagent has its own session. */
export const getDebugState = stateFor((_: Conversation): { session?: DebugSession | undefined } => ({}))

export function getSession(conversation: Conversation): DebugSession {
  const { session } = getDebugState(conversation)
  if (session) return session
  throw new UserError('no-session', 'No program is being debugged. Launch one, or attach.')
}

export async function closeSession(conversation: Conversation): Promise<void> {
  const state = getDebugState(conversation)
  const { session } = state
  state.session = undefined
  await session?.close()
}
