import { existsSync } from 'node:fs'
import { escapeReminderTags } from '@reins/base'
import { type Conversation, HEADING } from '@reins/runtime'

const DELETED_LABEL = 'deleted'

/**
 * The instructions that the model has been sent. Derived from the history, so it is also correct after a resume, a
 * rewind or a compaction.
 */
export class SentInstructions {
  readonly #conversation: Conversation
  readonly #texts = new Map<string, string>()

  constructor(conversation: Conversation) {
    this.#conversation = conversation
    for (const reminder of conversation.listReminders()) {
      const [heading = '', file, label] = HEADING.exec(reminder) ?? []
      if (!file) continue
      if (label?.startsWith(DELETED_LABEL)) this.#texts.delete(file)
      else this.#texts.set(file, reminder.slice(heading.length))
    }
  }

  /** Whether another file had identical text, such as a copy of CLAUDE.md under another name. */
  isCopy(file: string, text: string): boolean {
    const escaped = escapeReminderTags(text)
    return !this.#texts.has(file) && this.#texts.values().some((other) => other === escaped)
  }

  /**
   * Sends `text` unless the model already has it, and returns whether it did. An empty `text` retracts the file's
   * previous text.
   */
  sendIfChanged(file: string, label: string, text: string): boolean {
    if (!text) {
      this.#retractFile(file)
      return false
    }
    const { ctx, project } = this.#conversation
    const [previous, escaped] = [this.#texts.get(file), escapeReminderTags(text)]
    this.#texts.set(file, escaped)
    if (previous === undefined) this.#sendReminder(file, label, escaped)
    // The history contains the text with API keys masked.
    else if (previous === escaped || previous === ctx.models.mask(project, escaped)) return false
    else this.#sendReminder(file, `${label}; this replaces its earlier text`, escaped)
    return true
  }

  retractDeletedFiles(): void {
    for (const file of this.#texts.keys()) if (!existsSync(file)) this.#retractFile(file)
  }

  #retractFile(file: string): void {
    if (this.#texts.delete(file))
      this.#sendReminder(file, DELETED_LABEL, 'The file is deleted or empty, so its text no longer applies.')
  }

  #sendReminder(file: string, label: string, text: string): void {
    this.#conversation.remind(`Instructions in ${file} (${label}):\n\n${text}`)
  }
}
