import type { Context } from '@deepseek-ai/cordis'
import type { Message } from '@deepseek-ai/dsh-llm'
import type { SessionEvent, SessionHeader } from '@deepseek-ai/dsh-session'
import { truncateToLine } from '@reins/base'
import { joinTextParts, type TranscriptMessage } from '@reins/compat/transcripts'
import { convertTranscriptToEvents, LOST_IMAGE_TEXT, parseImportedId } from './import.ts'
import { extractReminders } from './messages.ts'

/**
 * The events that append to an imported conversation's log the messages of `thread` that it lacks. The log itself
 * records what was imported, so an update that a crash interrupted is completed by the next one.
 */
export async function createUpdateEvents(
  ctx: Context,
  { meta, events }: { meta: SessionHeader; events: readonly SessionEvent[] },
  thread: TranscriptMessage[],
  programName: string,
): Promise<SessionEvent[]> {
  // Only an import is seeded without a parent. Any other conversation merely has the same id as the transcript.
  if (!meta.seedLength || meta.parentSession !== undefined) return []
  const logged = events.flatMap(getAppendedMessage)
  const seed = events.slice(0, meta.seedLength).flatMap(getAppendedMessage)
  const imported = [
    ...matchSeedByContent(seed, thread, events),
    ...logged.flatMap(({ id }) => parseImportedId(id) ?? []),
  ]
  const revisions = new Map(imported.map(({ id, revision }) => [id, revision]))
  const missing = thread.filter(({ id, revision }) => (revisions.get(id) ?? -1) < revision)
  if (missing.length === 0) return []
  const predecessor = thread[thread.indexOf(missing[0] as TranscriptMessage) - 1]
  const latest = logged.findLast((message) => parseImportedId(message.id) ?? seed.includes(message))
  const latestId = latest && (parseImportedId(latest.id)?.id ?? imported[seed.indexOf(latest)]?.id)
  const note = [
    `The user also continued this conversation in ${programName}, which saw none of the turns made in Reins. Its new messages follow.`,
    !predecessor && 'They start anew, from a summary or from the first prompt.',
    predecessor &&
      !thread.some(({ id }) => id === latestId) &&
      `It was rewound there: they continue from ${describeMessage(predecessor)}, and its earlier messages after that were abandoned.`,
  ]
  return convertTranscriptToEvents(ctx, missing, { after: events, note: note.filter(Boolean).join(' ') })
}

function getAppendedMessage(event: SessionEvent): Message[] {
  if (event.type === 'assistant/message') return [event.data.message]
  return event.type === 'user/message' && event.surfaceOp === 'append' ? [event.data] : []
}

/**
 * The messages at the start of `thread` that equal those of `seed`. Version 0.1.0 stored no transcript ids. A difference
 * ends the match, so a doubtful message is imported twice and never omitted.
 */
function matchSeedByContent(
  seed: Message[],
  thread: TranscriptMessage[],
  events: readonly SessionEvent[],
): TranscriptMessage[] {
  if (seed.some(({ id }) => parseImportedId(id))) return []
  // A call that was still running at the import has an error as its result.
  const failedCallIds = new Set<string>(
    events.flatMap((event) =>
      event.type === 'tool/result' && event.data.message.content[0].isError ? event.data.message.source.callId : [],
    ),
  )
  const isSame = (logged: Message, message: TranscriptMessage | undefined): boolean => {
    if (message?.kind === 'context') return extractReminders(logged)[0] === message.text
    const texts = logged.content.filter((block) => block.type === 'text').filter(({ text }) => text !== LOST_IMAGE_TEXT)
    if (message?.kind === 'prompt')
      return logged.role === 'user' && joinTextParts(texts) === joinTextParts(message.parts)
    const calls = logged.content.filter((block) => block.type === 'tool-call')
    return (
      logged.role === 'assistant' &&
      joinTextParts(texts) === message?.text &&
      calls.length === message.calls.length &&
      message.calls.every(
        ({ id, result }, index) => calls[index]?.id === id && failedCallIds.has(id) === result.isError,
      )
    )
  }
  const mismatchIndex = seed.findIndex((logged, index) => !isSame(logged, thread[index]))
  return thread.slice(0, mismatchIndex < 0 ? seed.length : mismatchIndex)
}

function describeMessage(message: TranscriptMessage): string {
  const text = message.kind === 'prompt' ? joinTextParts(message.parts) : message.text
  const [call] = message.kind === 'reply' ? message.calls : []
  return call && !text
    ? `the ${call.name} call ${call.id}`
    : `the message "${truncateToLine(text.slice(0, 1000), 200)}"`
}
