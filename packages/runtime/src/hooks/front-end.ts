import { randomUUID } from 'node:crypto'
import type { HookEventName } from '@reins/compat/hooks'
import type { Conversation } from '../conversation/conversation.ts'

interface HookRun {
  /** Identical in a run's `hook-start` and `hook-end` events. */
  id: string
  event: HookEventName
  /** The event and its subject, such as `PreToolUse:Bash`. */
  name: string
}

declare module '../conversation/events.ts' {
  interface ConversationEvents {
    'hook-start': HookRun & { statusMessage: string | undefined }
    'hook-end': HookRun & {
      outcome: 'success' | 'error' | 'cancelled'
      exitCode: number | undefined
      stdout: string
      stderr: string
    }
    /** An escape sequence validated to be only a title, a notification or the bell. A terminal writes it unmodified. */
    'terminal-sequence': { text: string }
  }
}

/** Returns the text to display for the next part of a message: complete lines while streaming, or the full text. */
export type MessageDisplay = (delta: string, final: boolean) => Promise<string>

/** Creates the MessageDisplay hook filter for one assistant message. The history keeps the original text. */
export function createMessageDisplay(conversation: Conversation): MessageDisplay {
  const id = randomUUID()
  let index = 0
  return async (delta, final) => {
    const input = { message_id: id, index: index++, final, delta }
    const { specific } = await conversation.hooks.fire({ name: 'MessageDisplay', input })
    return specific.map((output) => output['displayContent']).findLast((text) => typeof text === 'string') ?? delta
  }
}

/**
 * Updates the conversation's transcript in Claude Code's format and returns its path. Undefined in a profile without
 * hooks.
 */
export async function syncTranscript(conversation: Conversation): Promise<string | undefined> {
  return conversation.ctx.get('hookService')?.syncTranscript(conversation)
}

/**
 * Print mode calls this once before its first prompt. Runs a pending hook turn (a deferred call or an
 * `initialUserMessage`) and returns whether there was one. Hooks can defer calls only after this has been called.
 */
export async function runPendingHookTurn(conversation: Conversation): Promise<boolean> {
  return conversation.ctx.get('hookService')?.runPendingTurn(conversation) ?? false
}
