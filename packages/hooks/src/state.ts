import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import type { Hook } from './config/hooks.ts'

export interface LastRun {
  startedAt: Date
  /** Undefined while the hook is running. */
  durationMs?: number
  result: string
}

/** The hook state shared by a conversation and its subagents. */
interface HookState {
  /** Aborts when the conversation closes. */
  lifetime: AbortController
  /** Events whose hooks are running. */
  firing: Set<Promise<unknown>>
  /** The runs of `async` hooks. */
  background: Set<Promise<unknown>>
  lastRuns: Map<string, LastRun>
  promptId?: string
  /** Only print mode can resume a deferred call. */
  mayDefer?: boolean
  /** The `initialUserMessage` from a SessionStart hook. */
  firstMessage?: string | undefined
}

const getMainHookState = stateFor((_main: Conversation): HookState => ({
  lifetime: new AbortController(),
  firing: new Set(),
  background: new Set(),
  lastRuns: new Map(),
}))

export const getHookState = ({ main }: Conversation): HookState => getMainHookState(main)

/** Returns an ID that is stable across settings reloads. */
export const getHookId = ({ source, event, matcher, handler }: Hook): string =>
  JSON.stringify([source.file, event, matcher, handler])

/** Keeps `work` in the set until it settles. */
export function trackPromise<Result>(set: Set<Promise<unknown>>, work: Promise<Result>): Promise<Result> {
  const untrack = (): void => void set.delete(settled)
  const settled = work.then(untrack, untrack)
  set.add(settled)
  return work
}
