import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, extname, isAbsolute, relative } from 'node:path'
import { formatCodeBlock, hasCode, resolvePath, shellQuote, UserError } from '@reins/base'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'
import type { ConversationEvent } from '../conversation/events.ts'
import { extractText } from '../harness/messages.ts'

export async function runExportCommand(name: string, conversation: Conversation): Promise<CommandResult> {
  const { ctx, project, id, cwd } = conversation
  const events = conversation.getHistory()
  if (events.length === 0) throw new UserError('empty', 'The conversation is empty, so there is nothing to export.')
  const unquoted = /^(["'])(.+)\1$/s.exec(name)?.[2] ?? name
  const file = resolvePath(unquoted || `conversation-${id.slice(0, 8)}.md`, cwd, project.paths.home)
  if (!file.endsWith('.jsonl')) {
    writeNewFile(file, ctx.models.mask(project, formatMarkdown(conversation, events)))
    return { kind: 'text', text: `Saved ${file}.` }
  }
  const { formatTranscript, linkContinuation } = await import('./export-transcript.ts')
  const { sessionId, text } = await formatTranscript(conversation)
  writeNewFile(file, text)
  linkContinuation(conversation, file, sessionId)
  const argument = formatPathArgument(isAbsolute(unquoted) ? file : relative(project.directory, file))
  const advice = `Claude Code will save later turns next to it, under the ID ${sessionId}. To continue there, run:`
  return { kind: 'text', text: `Saved ${file}. ${advice}\nclaude --resume ${argument}` }
}

function formatPathArgument(path: string): string {
  const operand = path.startsWith('-') ? `./${path}` : path
  return /^[\w./-]+$/.test(operand) ? operand : shellQuote(operand)
}

function writeNewFile(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true })
  try {
    writeFileSync(file, text, { flag: 'wx', mode: 0o600 })
  } catch (cause) {
    if (!hasCode(cause, 'EEXIST')) throw cause
    const example = `notes${extname(file)}`
    throw new UserError('exists', `${file} already exists. Specify another name, as in /export ${example}.`, { cause })
  }
}

function formatMarkdown({ record, id }: Conversation, events: ConversationEvent[]): string {
  // Tool calls run concurrently, so move each result directly after its call.
  const results = new Map(events.flatMap((event) => (event.type === 'tool-end' ? [[event.callId, event]] : [])))
  const ordered = events.flatMap((event): ConversationEvent[] => {
    const result = event.type === 'tool-start' && results.get(event.callId)
    if (result) return [event, result]
    return event.type === 'tool-end' ? [] : [event]
  })
  const parts = [`# ${record.title ?? `Conversation ${id}`}`, ...ordered.map(formatEventAsMarkdown).filter(Boolean)]
  return `${parts.join('\n\n')}\n`
}

function formatEventAsMarkdown(event: ConversationEvent): string {
  switch (event.type) {
    case 'prompt':
      return `## You\n\n${event.text}\n\n## Reins`
    case 'reply':
      return extractText(event.content).trim()
    case 'tool-start':
      return `**${event.tool}**\n\n${formatCodeBlock(JSON.stringify(event.input, null, 2), 'json')}`
    case 'tool-end':
      return event.display?.kind === 'diff'
        ? formatCodeBlock(event.display.patch.trimEnd(), 'diff')
        : formatCodeBlock(extractText(event.content).trimEnd())
    default:
      return ''
  }
}
