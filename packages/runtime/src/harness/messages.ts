import { type ContentBlock, createUserMessage, type Message, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { TypedPrompts } from '../storage/typed-prompts.ts'

/** Returns the text blocks of `content` joined by `separator`, or `content` itself if it is a string. */
export function extractText(content: string | readonly ContentBlock[], separator = '\n'): string {
  if (typeof content === 'string') return content
  return content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join(separator)
}

export function createPromptMessage(text: string, attachments: ContentBlock[]): UserMessage {
  const content = [...attachments, ...(text ? [{ type: 'text' as const, text }] : [])]
  // dsh's later log migrator rejects a source with unknown fields.
  return createUserMessage({ source: { kind: 'user' }, content })
}

/** Returns what the user typed to send this prompt. Logs of Reins 0.1.0 store it in the message's source. */
export function getTypedText({ id, source, content }: UserMessage, typedPrompts: TypedPrompts): string {
  return typedPrompts.get(id) ?? ('typed' in source ? String(source.typed) : extractText(content))
}

const REMINDER_OPEN_TAG = '<system-reminder>\n'
const REMINDER_CLOSE_TAG = '\n</system-reminder>'

/** Creates a message that contains `texts` as system reminders. */
export function createReminderMessage(texts: string[], images?: ReadonlyMap<string, ContentBlock[]>): UserMessage {
  return createUserMessage({
    source: { kind: 'plugin', plugin: 'reins' },
    content: texts.flatMap((text) => [
      { type: 'text', text: REMINDER_OPEN_TAG + text + REMINDER_CLOSE_TAG },
      ...(images?.get(text) ?? []),
    ]),
  })
}

/** Returns the texts passed to `createReminderMessage`, or an empty array for any other message. */
export function extractReminders({ source, content }: Message): string[] {
  if (source.kind !== 'plugin' || source.plugin !== 'reins') return []
  return content.flatMap((block) =>
    block.type === 'text' ? [block.text.slice(REMINDER_OPEN_TAG.length, -REMINDER_CLOSE_TAG.length)] : [],
  )
}
