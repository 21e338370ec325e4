import { isUtf8 } from 'node:buffer'
import { replaceFile } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'

/**
 * Masks a prompt before it enters the log. A model that never sees a key cannot copy it into a reply, a plan, a task
 * or a note, all of which are stored.
 */
export function maskPrompt<Prompt>(conversation: Conversation, prompt: Prompt): Prompt {
  const masked = conversation.ctx.models.mask(conversation.project, prompt)
  if (masked !== prompt) {
    const advice = 'To let a command use it, name its environment variable.'
    conversation.notify('warning', `The prompt contains an API key, which was masked. ${advice}`)
  }
  return masked
}

/** Writes the output of a tool or a hook to `file` with keys masked. Binary content is written unchanged. */
export function saveMaskedFile({ ctx, project }: Conversation, file: string, content: string | Buffer): void {
  const isText = typeof content === 'string' || isUtf8(content)
  replaceFile(file, isText ? ctx.models.mask(project, content.toString()) : content)
}
