import { getCatalog } from '@reins/catalog'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { applyPersistentEffects } from './effects.ts'

/** About 5,000 tokens per skill, and 25,000 in total. */
const MAX_LENGTH = 20_000
const MAX_TOTAL_LENGTH = 100_000

const INCLUDED_FILES_NOTE = 'The files that it includes with @ are part of its instructions: Read them when needed. '

const RECORD_KEY = 'skills'
/** Latest first. The text of an entry beyond `MAX_TOTAL_LENGTH` is empty. */
const InvokedSkills = z.array(z.object({ name: z.string(), text: z.string() }))

export const formatSkillInstructions = (name: string, text: string): string => `Follow the skill ${name}:\n\n${text}`

export function recordInvokedSkill({ record }: Conversation, name: string, fullText: string): void {
  const truncated = `${fullText.slice(0, MAX_LENGTH).toWellFormed()}\n(Truncated. Use the skill again for the rest.)`
  const latest = { name, text: fullText.length > MAX_LENGTH ? truncated : fullText }
  const others = (record.get(RECORD_KEY, InvokedSkills) ?? []).filter((other) => other.name !== name)
  let remainingChars = MAX_TOTAL_LENGTH
  record.set(
    RECORD_KEY,
    [latest, ...others].map((each) => ((remainingChars -= each.text.length) < 0 ? { ...each, text: '' } : each)),
  )
}

/** Re-adds the instructions of invoked skills that compaction removed. No command is run again. */
export function reinjectInvokedSkills(conversation: Conversation): void {
  const existingReminders = new Set(conversation.listReminders())
  for (const { name, text } of (conversation.record.get(RECORD_KEY, InvokedSkills) ?? []).toReversed()) {
    if (!text || existingReminders.has(formatSkillInstructions(name, text))) continue
    const skill = getCatalog(conversation).findSkill(name)
    // Included files are not resent, because they could refill the context.
    const note = skill?.isUntrusted === false && /(^|\s)@\S/.test(skill.body) ? INCLUDED_FILES_NOTE : ''
    conversation.remind(`The skill ${name} was used earlier. ${note}Do not redo its steps, but follow it:\n\n${text}`)
  }
}

/** A resumed conversation still follows its skills, so their hooks must still apply. */
export function restoreInvokedSkills(conversation: Conversation): void {
  for (const { name } of conversation.record.get(RECORD_KEY, InvokedSkills) ?? []) {
    const skill = getCatalog(conversation).findSkill(name)
    if (skill) applyPersistentEffects(conversation, skill)
  }
}
