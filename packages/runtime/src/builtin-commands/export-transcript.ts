import { randomUUID } from 'node:crypto'
import { mkdirSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { getErrorMessage, VERSION } from '@reins/base'
import { iterateTranscriptLines } from '@reins/compat/transcripts'
import type { Conversation } from '../conversation/conversation.ts'
import { convertLogToMessages } from '../harness/export.ts'
import { createReminderMessage, extractText } from '../harness/messages.ts'
import { parseInstructionPath } from '../memory/instruction-heading.ts'
import type { TranscriptExport } from '../services/imports.ts'
import { getExportLinksDirectory } from '../storage/importable.ts'
import { isToolChangeReminder } from '../tools/declarations.ts'

const CLOSING_NOTE =
  'The conversation up to here was exported from Reins, another coding agent. Its tools, skills and permission modes no longer apply, so use only those that you have now.'

/** Returns the conversation in Claude Code's transcript format. Its ID is new, since the original may have diverged. */
export async function formatTranscript(conversation: Conversation): Promise<{ sessionId: string; text: string }> {
  const { ctx, project, record, directory } = conversation
  const { notes, omittedPrefixes }: TranscriptExport = { notes: [CLOSING_NOTE], omittedPrefixes: [] }
  ctx.emit('reins/exporting', conversation, { notes, omittedPrefixes })
  // Claude Code supplies its own instructions and tools.
  const messages = await convertLogToMessages(
    conversation,
    (text) =>
      parseInstructionPath(text) !== undefined ||
      isToolChangeReminder(text) ||
      omittedPrefixes.some((prefix) => text.startsWith(prefix)),
  )
  const text = extractText(createReminderMessage([notes.join('\n\n')]).content)
  messages.push({ kind: 'context', time: Date.now(), parts: [{ type: 'text', text }] })
  const header = { sessionId: randomUUID(), cwd: directory, version: VERSION, title: record.title }
  const lines = iterateTranscriptLines(header, messages).map(
    (line) => `${JSON.stringify(ctx.models.mask(project, line), replaceLoneSurrogates)}\n`,
  )
  return { sessionId: header.sessionId, text: lines.toArray().join('') }
}

/** Claude Code continues `file` in a sibling named after `sessionId`. The link lets `--from-claude` find that one. */
export function linkContinuation(conversation: Conversation, file: string, sessionId: string): void {
  const directory = getExportLinksDirectory(conversation.project)
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 })
    symlinkSync(join(dirname(file), `${sessionId}.jsonl`), join(directory, `${sessionId}.jsonl`))
  } catch (error) {
    conversation.notify('warning', `--from-claude will not find later turns of this export: ${getErrorMessage(error)}`)
  }
}

const replaceLoneSurrogates = (_key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.toWellFormed() : value
