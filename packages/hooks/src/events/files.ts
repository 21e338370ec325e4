import { isAbsolute } from 'node:path'
import { aborted } from 'node:util'
import { getErrorMessage, resolvePath, stateFor, watchPaths } from '@reins/base'
import { parseMatcherFiles } from '@reins/compat/hooks'
import type { Conversation, HookEvent, HookOutcome } from '@reins/runtime'
import { listEventHooks } from '../config/hooks.ts'
import { isHookPendingTrust } from '../trust/pending-trust.ts'

interface FileWatchState {
  cwd: string
  /** The paths that hooks requested with `watchPaths`. */
  requestedPaths: string[]
  watchers: Map<string, () => Promise<void>>
  isDisposed: boolean
  /** The running CwdChanged hooks. */
  cwdChange?: Promise<void> | undefined
}

const getFileWatchState = stateFor((conversation: Conversation): FileWatchState => {
  const state: FileWatchState = { cwd: conversation.cwd, requestedPaths: [], watchers: new Map(), isDisposed: false }
  conversation.agent.ctx.effect(() => async () => {
    state.isDisposed = true
    await Promise.all([...state.watchers.values()].map((stop) => stop()))
  })
  return state
})

/** Watches the files that FileChanged matchers name, in the conversation's working directory and its `cwd`. */
export function updateFileWatchers(conversation: Conversation): void {
  const { project, directory, cwd } = conversation
  const { requestedPaths, watchers, isDisposed } = getFileWatchState(conversation)
  if (isDisposed) return
  const hooks = listEventHooks(conversation, 'FileChanged').filter((hook) => !isHookPendingTrust(hook))
  const names = hooks.flatMap(({ matcher }) => parseMatcherFiles(matcher))
  const matcherPaths = [directory, cwd].flatMap((from) =>
    names.map((name) => resolvePath(name, from, project.paths.home)),
  )
  const requiredPaths = new Set(hooks.length > 0 ? [...matcherPaths, ...requestedPaths] : [])
  for (const [path, stop] of watchers) if (!requiredPaths.has(path) && watchers.delete(path)) void stop()
  for (const path of requiredPaths.difference(watchers)) {
    const stop = watchPaths(
      project,
      [path],
      (event, file) => void fireWatchHook(conversation, { name: 'FileChanged', input: { file_path: file, event } }),
    )
    watchers.set(path, stop)
  }
}

export function applyWatchPaths(conversation: Conversation, { specific }: HookOutcome): void {
  const lists = specific.map((output) => output['watchPaths']).filter((paths) => Array.isArray(paths))
  if (lists.length === 0) return
  getFileWatchState(conversation).requestedPaths = lists
    .flat()
    .filter((path) => typeof path === 'string' && isAbsolute(path))
  updateFileWatchers(conversation)
}

export function onCwdChanged(conversation: Conversation): void {
  const state = getFileWatchState(conversation)
  const input = { old_cwd: state.cwd, new_cwd: conversation.cwd }
  state.cwd = conversation.cwd
  updateFileWatchers(conversation)
  const cwdChange = fireWatchHook(conversation, { name: 'CwdChanged', input }).then(() => {
    if (state.cwdChange === cwdChange) state.cwdChange = undefined
  })
  state.cwdChange = cwdChange
}

/**
 * Waits for the hooks of the last `cd`, so that the next command sees the variables they export. `signal` ends the
 * wait.
 */
export async function waitForCwdHooks({ main }: Conversation, signal: AbortSignal): Promise<void> {
  const { cwdChange } = getFileWatchState(main)
  if (cwdChange) await Promise.race([cwdChange, aborted(signal, cwdChange)])
}

async function fireWatchHook(conversation: Conversation, event: HookEvent): Promise<void> {
  try {
    applyWatchPaths(conversation, await conversation.hooks.fire(event))
  } catch (error) {
    conversation.notify('error', `${event.name} hook: ${getErrorMessage(error)}`)
  }
}
