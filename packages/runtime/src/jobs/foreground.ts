import { stateFor } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'
import type { ToolResult } from '../tools/tool.ts'

/** A shell command that the user entered after `!`. Its output streams as `tool-output` events with this `callId`. */
export interface UserCommand {
  callId: string
  command: string
  signal: AbortSignal
}

/** Runs the user's own shell command without permission checks or a sandbox, and sends its output to the model. */
export async function runUserCommand(conversation: Conversation, command: UserCommand): Promise<ToolResult> {
  const result = await conversation.ctx.get('shellService')?.runUserCommand(conversation, command)
  return result ?? { content: 'This profile has no shell.', isError: true }
}

const getBackgroundHandlers = stateFor((_main: Conversation) => new Set<() => void>())

/** Registers `move` as a handler that moves running work to the background. Returns a function that unregisters it. */
export function registerBackgroundHandler(conversation: Conversation, move: () => void): () => void {
  const handlers = getBackgroundHandlers(conversation.main)
  if (conversation.jobs.isEnabled) handlers.add(move)
  return () => void handlers.delete(move)
}

export const canSendToBackground = ({ main }: Conversation): boolean => getBackgroundHandlers(main).size > 0

/** Handles Ctrl+B: moves all foreground work of the conversation to background jobs. */
export function sendToBackground({ main }: Conversation): void {
  for (const move of getBackgroundHandlers(main)) move()
}
