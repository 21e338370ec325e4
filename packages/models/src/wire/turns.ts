import { createHash } from 'node:crypto'
import { stateFor } from '@reins/base'
import { getValueAtPath, isRecord } from '@reins/compat/json'
import type { Effort } from '@reins/config'
import { type ContentBlock, extractReminders, type Message, parseToolDefinitions } from '@reins/runtime'
import type { ImageBlock, ToolCallBlock, ToolSchema } from '@reins/runtime/llm'
import type { ProviderMetadata } from './reply.ts'
import { toWireName } from './tool-names.ts'

export type Part = { type: 'text'; text: string } | { type: 'image'; mediaType: string; data: string }

export interface ToolCall {
  type: 'tool-call'
  id: string
  name: string
  arguments: string
  /** Undefined if another provider sent the block. */
  metadata: ProviderMetadata | undefined
}

export interface AssistantTurn {
  role: 'assistant'
  blocks: (ToolCall | { type: 'text' | 'reasoning'; text: string; metadata: ProviderMetadata | undefined })[]
  /** Whether the model of the current request wrote this turn. */
  isSameModel: boolean
}

export interface UserTurn {
  role: 'user'
  /** One for each tool call of the previous turn, in the same order. */
  results: { call: ToolCall; parts: Part[]; isError: boolean }[]
  parts: Part[]
  /** The tools that become available with this turn. */
  addedTools: ToolSchema[]
  /** The effort from this turn on, if it changes here. */
  effort?: Effort | undefined
}

/** The history in the form that every API accepts: roles alternate, each call has one result, and no turn is empty. */
export type Turn = AssistantTurn | UserTurn

/** The provider and model that the history is encoded for. */
export interface Recipient {
  /**
   * Identifies the provider and its API. Each response is tagged with it, and metadata is sent back only to the same
   * origin.
   */
  origin: string
  model: string
  /** Whether the provider accepts the reasoning of `reply`, one of its own responses. */
  acceptsReasoning: (reply: Message) => boolean
  renderImage(image: ImageBlock['attachment']): Promise<Part>
  /** The changes of effort, by the first message of a user turn. */
  effortUpdates?: ReadonlyMap<Message, Effort>
  /** See `Route.reasoningTailTokens`. */
  reasoningTailTokens?: number | undefined
  /** Returns `call` in the form in which this model makes it. */
  wrapCall: (call: ToolCallBlock, wasWrapped: boolean | undefined) => ToolCallBlock
}

const hasContent = (block: ContentBlock): boolean =>
  block.type === 'text' ? /\S/.test(block.text) : block.type !== 'reasoning'

/** Groups consecutive messages with the same role. */
export function groupByRole(messages: readonly Message[]): Message[][] {
  const groups: Message[][] = []
  for (const message of messages.filter(({ content }) => content.some(hasContent))) {
    const group = groups.at(-1)
    if (group && isAssistantGroup(group) === (message.role === 'assistant')) group.push(message)
    else groups.push([message])
  }
  return groups
}

export const isAssistantGroup = (group: Message[]): boolean => group[0]?.role === 'assistant'

export async function buildTurns(groups: Message[][], recipient: Recipient): Promise<Turn[]> {
  const turns: Turn[] = []
  for (const group of groups) {
    const previous = turns.at(-1)
    const calls = previous?.role === 'assistant' ? previous.blocks.filter((block) => block.type === 'tool-call') : []
    turns.push(
      isAssistantGroup(group) ? buildAssistantTurn(group, recipient) : await buildUserTurn(group, calls, recipient),
    )
  }
  return turns
}

/** The ID of each call in the log, by which its result refers to it. */
const loggedIds = new WeakMap<ToolCall, string>()

function buildAssistantTurn(group: Message[], { origin, model, acceptsReasoning, wrapCall }: Recipient): AssistantTurn {
  const turn: AssistantTurn = { role: 'assistant', blocks: [], isSameModel: true }
  for (const message of group) {
    const source = message.source.kind === 'model' ? message.source : undefined
    const isSameOrigin = getValueAtPath(source?.replayState, ['response', 'origin']) === origin
    const savedMetadata = getValueAtPath(source?.replayState, ['blocks'])
    const isSameModel = isSameOrigin && source?.model === model
    turn.isSameModel &&= isSameModel
    for (const [index, block] of message.content.entries()) {
      const saved: unknown = isSameOrigin && Array.isArray(savedMetadata) ? savedMetadata[index] : undefined
      const metadata = isRecord(saved) && acceptsReasoning(message) ? saved : undefined
      // Gemini may put its signature on an empty text part, and stops mid-task unless it gets that part back.
      const isSignedPart = isSameModel && origin.endsWith(' google') && Boolean(metadata?.['signature'])
      if (block.type === 'tool-call') {
        const wrapped = wrapCall(block, isSameModel ? getValueAtPath(saved, ['isWrapped']) === true : undefined)
        const call: ToolCall = {
          ...wrapped,
          name: toWireName(wrapped.name),
          id: isSameModel ? block.id : computePortableId(message, block.id),
          metadata,
        }
        loggedIds.set(call, block.id)
        turn.blocks.push(call)
      } else if (block.type === 'text' && (hasContent(block) || isSignedPart))
        turn.blocks.push({ type: 'text', text: block.text, metadata })
      else if (block.type === 'reasoning' && metadata) turn.blocks.push({ ...block, metadata })
    }
  }
  return turn
}

/**
 * Another model's call ID may be long, contain invalid characters or recur in every response. Every API accepts nine
 * alphanumeric characters.
 */
function computePortableId({ id }: Message, callId: string): string {
  return createHash('sha256').update(`${id}\0${callId}`).digest('base64').replace(/\W/g, '').slice(0, 9)
}

async function buildUserTurn(group: Message[], calls: ToolCall[], recipient: Recipient): Promise<UserTurn> {
  const blocks = group.flatMap((message) => splitToolDefinitions(message).blocks)
  const resultsById = new Map(
    blocks.flatMap((block) => (block.type === 'tool-result' ? [[String(block.toolCallId), block]] : [])),
  )
  const results: UserTurn['results'] = []
  for (const call of calls) {
    const result = resultsById.get(loggedIds.get(call) ?? '')
    const parts = await toParts(result?.content ?? [], recipient)
    if (parts.length === 0)
      parts.push({ type: 'text', text: result ? '(no output)' : 'This call has no result: it did not finish.' })
    results.push({ call, parts, isError: !result || result.isError === true })
  }
  const parts = await toParts(blocks, recipient)
  const effort = group[0] && recipient.effortUpdates?.get(group[0])
  // Claude postpones a change of effort that follows only tool results.
  if (parts.length === 0 && (results.length === 0 || effort)) parts.push({ type: 'text', text: 'Continue.' })
  return { role: 'user', results, parts, addedTools: listAddedTools(group), effort }
}

const parseReminderMessage = stateFor((message: Message) => {
  const definitions = extractReminders(message).map(parseToolDefinitions)
  const textBlocks = message.content.filter(({ type }) => type === 'text')
  const definingBlocks = textBlocks.filter((_, index) => definitions[index]?.length)
  return { tools: definitions.flat(), blocks: message.content.filter((block) => !definingBlocks.includes(block)) }
})

/** Separates the reminders that define tools from the other blocks of `message`. */
const splitToolDefinitions = (message: Message): { tools: ToolSchema[]; blocks: readonly ContentBlock[] } =>
  message.source.kind === 'plugin' ? parseReminderMessage(message) : { tools: [], blocks: message.content }

export const listAddedTools = (messages: readonly Message[]): ToolSchema[] =>
  messages.flatMap((message) => splitToolDefinitions(message).tools)

async function toParts(blocks: ContentBlock[], recipient: Recipient): Promise<Part[]> {
  const parts: Part[] = []
  for (const block of blocks.filter(hasContent)) {
    if (block.type === 'text') parts.push({ type: 'text', text: block.text })
    else if (block.type === 'image') parts.push(await recipient.renderImage(block.attachment))
  }
  return parts
}

export const joinTextParts = (parts: Part[]): string =>
  parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n')

export const filterImageParts = (parts: Part[]): Part[] => parts.filter(({ type }) => type === 'image')

/** APIs that sign reasoning reject a trailing reasoning block, such as one before a truncated tool call. */
export function dropTrailingReasoning({ blocks }: AssistantTurn): AssistantTurn['blocks'] {
  return blocks.slice(0, blocks.findLastIndex(({ type }) => type !== 'reasoning') + 1)
}
