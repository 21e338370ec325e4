import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'

/** The plugin's state for one working directory, shared by a conversation and its subagents. */
export class DirectorySession {
  readonly #abortController = new AbortController()
  readonly #disposers: (() => Promise<void>)[] = []

  /** Aborts when the session ends. */
  get signal(): AbortSignal {
    return this.#abortController.signal
  }

  onClose(dispose: () => Promise<void>): void {
    this.#disposers.push(dispose)
  }

  async close(): Promise<void> {
    this.#abortController.abort()
    await Promise.all(this.#disposers.splice(0).map((dispose) => dispose()))
  }
}

const getSessions = stateFor((_main: Conversation) => new Map<string, DirectorySession>())

export const getSession = ({ main, directory }: Conversation): DirectorySession => {
  return getSessions(main).getOrInsertComputed(directory, () => new DirectorySession())
}

/** Closes the conversation's sessions. A subagent closes only the session of its own worktree. */
export async function closeSessions({ main, parent, directory }: Conversation): Promise<void> {
  const sessions = getSessions(main)
  const closing = [...sessions].filter(
    ([sessionDirectory]) => !parent || (sessionDirectory === directory && sessionDirectory !== parent.directory),
  )
  for (const [sessionDirectory] of closing) sessions.delete(sessionDirectory)
  await Promise.all(closing.map(([, session]) => session.close()))
}
