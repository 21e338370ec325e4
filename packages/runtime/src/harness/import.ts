import type { Context } from '@deepseek-ai/cordis'
import { isImageAdmissionError } from '@deepseek-ai/dsh-attachment'
import {
  CallId,
  type ContentBlock,
  createAssistantMessage,
  createToolResultMessage,
  createUserMessage,
  MessageId,
} from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type { TranscriptCall, TranscriptIdentity, TranscriptMessage, TranscriptPart } from '@reins/compat/transcripts'
import { createReminderMessage } from './messages.ts'

type Unnumbered<Event = SessionEvent> = Event extends unknown ? Omit<Event, 'seq' | 'time'> : never
type Reply = Extract<TranscriptMessage, { kind: 'reply' }>

const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'] as const
export const LOST_IMAGE_TEXT = '[This image was not imported.]'
const LOST_IMAGE: ContentBlock = { type: 'text', text: LOST_IMAGE_TEXT }

interface StepPosition {
  turn: number
  step: number
}

/** An imported message's id in the log names the transcript message, so that it is imported only once. */
const formatImportedId = ({ id, revision }: TranscriptIdentity): MessageId => MessageId(`imported:${revision}:${id}`)

export function parseImportedId(messageId: string): TranscriptIdentity | undefined {
  const [, revision, id] = /^imported:(\d+):(.*)$/s.exec(messageId) ?? []
  return id === undefined ? undefined : { id, revision: Number(revision) }
}

/**
 * Returns the log that dsh would have written for `messages`; dsh has no import, but starts a session from any seed.
 * With `after`, the events continue that log, and `note` introduces them to the model.
 */
export async function convertTranscriptToEvents(
  ctx: Context,
  messages: TranscriptMessage[],
  { after = [], note }: { after?: readonly SessionEvent[]; note?: string } = {},
): Promise<SessionEvent[]> {
  const events: Unnumbered[] = []
  const lastTurn = after.findLast((event) => event.type === 'turn/start')?.data.turn ?? 0
  for (const [turnIndex, steps] of groupIntoTurns(withUnusedCallIds(messages, after)).entries()) {
    const turn = lastTurn + turnIndex + 1
    events.push({ type: 'turn/start', data: { turn } })
    for (const [stepIndex, stepMessages] of steps.entries()) {
      const data = { turn, step: stepIndex + 1 }
      events.push({ type: 'step/start', data })
      if (note && turnIndex + stepIndex === 0)
        events.push({ type: 'user/message', data: createReminderMessage([note]), surfaceOp: 'append' })
      for (const message of stepMessages) events.push(...(await convertMessageToEvents(ctx, message, data)))
      events.push({ type: 'step/end', data })
    }
    events.push({ type: 'turn/end', data: { turn, reason: { kind: 'completed' } } })
  }
  const time = Date.now()
  return events.map((event, index) => ({ ...event, seq: after.length + index, time }))
}

/**
 * Providers reject a history in which two calls have the same id, as when a reply is imported again with its result.
 */
function withUnusedCallIds(messages: TranscriptMessage[], log: readonly SessionEvent[]): TranscriptMessage[] {
  const usedIds = new Set<string>(log.flatMap((event) => (event.type === 'tool/call' ? event.data.callId : [])))
  const rename = (call: TranscriptCall): TranscriptCall =>
    usedIds.has(call.id) ? { ...call, id: `${call.id}_${log.length}` } : call
  return messages.map((message) =>
    message.kind === 'reply' ? { ...message, calls: message.calls.map(rename) } : message,
  )
}

/** A prompt starts a turn, and a reply ends a step. */
function groupIntoTurns(messages: TranscriptMessage[]): TranscriptMessage[][][] {
  const turns: TranscriptMessage[][][] = []
  for (const [index, message] of messages.entries()) {
    const steps = turns.at(-1)
    if (!steps || message.kind === 'prompt') turns.push([[message]])
    else if (messages[index - 1]?.kind === 'reply') steps.push([message])
    else steps.at(-1)?.push(message)
  }
  return turns
}

async function convertMessageToEvents(
  ctx: Context,
  message: TranscriptMessage,
  position: StepPosition,
): Promise<Unnumbered[]> {
  if (message.kind === 'reply') return convertReplyToEvents(ctx, message, position)
  const data =
    message.kind === 'context'
      ? createReminderMessage([message.text])
      : createUserMessage({ source: { kind: 'user' }, content: await convertPartsToBlocks(ctx, message.parts) })
  return [{ type: 'user/message', data: { ...data, id: formatImportedId(message) }, surfaceOp: 'append' }]
}

async function convertReplyToEvents(ctx: Context, reply: Reply, position: StepPosition): Promise<Unnumbered[]> {
  const content: ContentBlock[] = reply.text ? [{ type: 'text', text: reply.text }] : []
  const events: Unnumbered[] = []
  for (const { id, name, input, result } of reply.calls) {
    const [callId, json] = [CallId(id), JSON.stringify(input)]
    const message = createToolResultMessage({
      callId,
      content: await convertPartsToBlocks(ctx, result.parts),
      isError: result.isError,
    })
    content.push({ type: 'tool-call', id: callId, name, arguments: json })
    events.push(
      { type: 'tool/call', data: { ...position, callId, name, arguments: json } },
      { type: 'tool/result', data: { ...position, message }, surfaceOp: 'append' },
    )
  }
  const source = { provider: 'imported', model: reply.model }
  const message = { ...createAssistantMessage({ content, source }), id: formatImportedId(reply) }
  return [{ type: 'assistant/message', data: { ...position, message }, surfaceOp: 'append' }, ...events]
}

function convertPartsToBlocks(ctx: Context, parts: TranscriptPart[]): Promise<ContentBlock[]> {
  return Promise.all(
    parts.map(async (part): Promise<ContentBlock> => {
      if (part.type === 'text') return part
      const mediaType = IMAGE_TYPES.find((type) => type === part.mediaType)
      if (!mediaType) return LOST_IMAGE
      try {
        const attachment = await ctx.attachments.saveImage({ mediaType, data: Buffer.from(part.base64, 'base64') })
        return { type: 'image', attachment }
      } catch (error) {
        if (isImageAdmissionError(error)) return LOST_IMAGE
        throw error
      }
    }),
  )
}
