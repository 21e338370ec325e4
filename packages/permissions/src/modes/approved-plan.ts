import { escapeReminderTags } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { markFolder } from '../files/directories.ts'

const FILE_KEY = 'planFile'
const TEXT_KEY = 'planText'
const MAX_LENGTH = 20_000
/** Characters allowed per token of the context window, which is about a sixteenth of the window. */
const CHARS_PER_WINDOW_TOKEN = 0.25

/**
 * Stores the plan text in the record, because the file may be edited, or overwritten by a plan that a rewind reverts.
 */
export function recordApprovedPlan({ record }: Conversation, file: string, plan: string): void {
  record.set(FILE_KEY, file)
  // Store one extra character, to detect truncation.
  record.set(TEXT_KEY, plan.trim().slice(0, MAX_LENGTH + 1))
}

export function resendApprovedPlan(conversation: Conversation): void {
  const { record, route } = conversation
  const file = record.get(FILE_KEY, z.string())
  if (file === undefined) return
  markFolder(conversation, file, 'read')
  const text = record.get(TEXT_KEY, z.string()) ?? ''
  const maxChars = Math.min(MAX_LENGTH, route.contextWindow * CHARS_PER_WINDOW_TOKEN)
  const truncated =
    text.length > maxChars ? `${text.slice(0, maxChars).toWellFormed()}\n[Read the rest in the file.]` : text
  conversation.remind(
    escapeReminderTags(`The plan that the user approved is saved in ${file}.\n\n${truncated}`.trimEnd()),
  )
}
