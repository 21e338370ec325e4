import type { Context } from '@deepseek-ai/cordis'
import type { AgentHandle } from '@deepseek-ai/dsh-agent'
import { type SessionEvent, SessionId } from '@deepseek-ai/dsh-session'
import { SessionFormatUnsupportedError } from '@deepseek-ai/dsh-session-persistence'
import { getErrorMessage, UserError } from '@reins/base'
import SessionLog from './session-log.ts'

interface AgentStartOptions {
  id: string
  cwd: string
  from: string | undefined
  forkAt: number | undefined
  /** A log to start from, which may end inside a turn. For a fork, it replaces the saved log of `from`. */
  seed: readonly SessionEvent[] | undefined
  parentId: string | undefined
  ephemeral: boolean | undefined
}

/** Creates, resumes or forks a dsh agent. It starts without a model, because one is resolved for each request. */
export async function startAgent(ctx: Context, start: AgentStartOptions): Promise<AgentHandle> {
  const sessionId = SessionId(start.id)
  const log = ctx.sessionPersistence
  if (start.ephemeral) {
    if (!(log instanceof SessionLog)) throw new UserError('always-saved', 'This profile saves every conversation.')
    log.markEphemeral(sessionId)
  }
  const handle = await createAgent(ctx, sessionId, start).catch((error: unknown) => {
    if (start.from === undefined) throw error
    const reason =
      error instanceof SessionFormatUnsupportedError
        ? 'it was written by a newer Reins. Update Reins to use it.'
        : getErrorMessage(error)
    throw new UserError('unreadable-log', `Conversation ${start.from} cannot be opened: ${reason}`, { cause: error })
  })
  const { agent } = handle
  // The log also restores the inbox; a prompt that was pending there must not run on resume.
  if (agent.inbox.hasPending) agent.inbox.clear()
  // `dispose` does not wait for the last write, which must finish before the lock is released.
  return {
    agent,
    dispose: () =>
      ctx.sessions
        .flush(agent.session)
        .finally(() => handle.dispose())
        .then(() => {}),
  }
}

async function createAgent(
  ctx: Context,
  sessionId: SessionId,
  { cwd, from, forkAt, seed: initialEvents, parentId }: AgentStartOptions,
): Promise<AgentHandle> {
  if (from === sessionId) return ctx.agents.resume({ resumeSessionId: sessionId })
  const child = parentId === undefined ? {} : { parentSession: SessionId(parentId), origin: 'subagent' as const }
  if (from === undefined) {
    if (!initialEvents) return ctx.agents.create({ sessionId, meta: { cwd, ...child } })
    const seed = closeRunningTurn(initialEvents)
    return ctx.agents.create({ sessionId, seed, meta: { cwd, seedLength: seed.length, ...child } })
  }
  const events = initialEvents ?? (await ctx.sessionPersistence.inspect(SessionId(from))).events
  const seed = takeCompleteTurns(events.slice(0, forkAt))
  return ctx.agents.create({
    sessionId,
    seed,
    meta: { cwd, parentSession: SessionId(from), seedLength: seed.length, ...child },
  })
}

/**
 * Drops an unfinished final turn, because a seed may not end inside one. Keeps events after the last turn, such as a
 * compaction.
 */
function takeCompleteTurns(events: readonly SessionEvent[]): readonly SessionEvent[] {
  const last = events.findLastIndex(({ type }) => type === 'turn/start' || type === 'turn/end')
  return events[last]?.type === 'turn/start' ? events.slice(0, last) : events
}

/** Closes a running turn before its latest reply, whose tool calls have no results yet. */
function closeRunningTurn(events: readonly SessionEvent[]): readonly SessionEvent[] {
  const completeTurns = takeCompleteTurns(events)
  const start = events.findLast((event) => event.type === 'step/start')
  if (!start || start.seq < completeTurns.length) return completeTurns
  const reply = events.slice(start.seq).find(({ type }) => type.startsWith('assistant/') || type === 'step/end')
  const seq = reply?.seq ?? events.length
  const { time, data } = start
  return [
    ...events.slice(0, seq),
    { type: 'step/end', seq, time, data },
    { type: 'turn/end', seq: seq + 1, time, data: { turn: data.turn, reason: { kind: 'completed' } } },
  ]
}
