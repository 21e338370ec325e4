import { formatCount, getErrorMessage, hasCode, stripControlCharacters, truncateToLine } from '@reins/base'
import {
  type CommandResult,
  type Conversation,
  type ConversationEvent,
  extractText,
  iterateSavedConversations,
  loadSavedHistory,
} from '@reins/runtime'
import { requireMemory } from './commands.ts'
import { formatIndexLine, readNotes } from './notes.ts'
import { type Proposal, proposeNotes } from './proposals.ts'
import { addNote, findDuplicate, validateNote } from './save.ts'

const MAX_CONVERSATIONS = 20
const MAX_RESPONSES = 120
const MAX_KNOWN_NOTES = 100

const LEARN_PROMPT = `These are things that a user said to a coding agent, each after the end of the agent's reply.
Find the corrections and preferences that the user gave more than once, and that will apply in later work too. Write each as one short instruction. Leave out whatever concerns a single task.`

/** A user message that follows a reply. Only such a message can be a correction. */
interface UserResponse {
  /** Identical in a fork and its original, so that one message is not counted twice. */
  key: string
  reply: string
  message: string
}

export async function runLearnCommand(conversation: Conversation, signal: AbortSignal): Promise<CommandResult> {
  const { project, host } = conversation
  requireMemory(conversation)
  const items = await collectRecentResponses(conversation)
  if (items.length < 2) return { kind: 'text', text: 'There is too little to learn from yet.' }
  const known = (await readNotes(project)).slice(0, MAX_KNOWN_NOTES).map(formatIndexLine)
  const proposed = await proposeNotes(conversation, {
    task:
      known.length > 0 ? `${LEARN_PROMPT}\nLeave out what these notes already say:\n${known.join('\n')}` : LEARN_PROMPT,
    items,
    describe: ({ reply, message }) => `Agent: ${reply}\nUser: ${message}`,
    signal,
  })
  const proposals: Proposal<UserResponse>[] = []
  for (const proposal of proposed) if (await shouldOfferProposal(conversation, proposal)) proposals.push(proposal)
  if (proposals.length === 0) return { kind: 'text', text: 'No repeated correction is missing from the notes.' }
  if (host?.ask) return createProposalForm(conversation, proposals)
  const lines = proposals.map(({ text }) => `/remember ${truncateToLine(stripControlCharacters(text), Infinity)}`)
  return { kind: 'text', text: ['Nothing was saved. To accept a note, run its line:', ...lines].join('\n') }
}

async function collectRecentResponses(conversation: Conversation): Promise<UserResponse[]> {
  const { ctx, project, id } = conversation
  const responses = extractResponses(conversation.getHistory())
  for (const other of iterateSavedConversations(project).take(MAX_CONVERSATIONS)) {
    try {
      if (other.id !== id) responses.push(...extractResponses(await loadSavedHistory(ctx, other)))
    } catch (error) {
      project.report({ kind: 'ignored', message: `/learn skipped conversation ${other.id}: ${getErrorMessage(error)}` })
    }
  }
  return [...new Map(responses.map((response) => [response.key, response])).values()].slice(0, MAX_RESPONSES)
}

/** Latest first. */
function extractResponses(history: ConversationEvent[]): UserResponse[] {
  const responses: UserResponse[] = []
  let last: Extract<ConversationEvent, { type: 'reply' }> | undefined
  for (const event of history) {
    if (event.type === 'reply') last = event
    if (event.type !== 'prompt' || !last) continue
    const message = truncateToLine(event.text.slice(0, 2000), 400)
    responses.push({
      key: `${last.id} ${message}`,
      reply: truncateToLine(extractText(last.content).slice(-160), 160),
      message,
    })
  }
  return responses.toReversed()
}

async function shouldOfferProposal(
  conversation: Conversation,
  { text, sources }: Proposal<UserResponse>,
): Promise<boolean> {
  const { project } = conversation
  try {
    await validateNote(conversation, text)
  } catch (error) {
    if (hasCode(error, 'secret', 'too-large')) return false
    throw error
  }
  return sources.length > 1 && !(await findDuplicate(project, undefined, text))
}

function createProposalForm(conversation: Conversation, proposals: Proposal<UserResponse>[]): CommandResult {
  const options = proposals.map(({ name, sources }, index) => ({
    value: String(index),
    label: `${index + 1}. ${truncateToLine(stripControlCharacters(name), 60)}`,
    detail: `said ${sources.length} times, as in "${truncateToLine(stripControlCharacters(sources[0]?.message ?? ''), 60)}"`,
  }))
  return {
    kind: 'form',
    form: {
      title: 'Notes from your repeated corrections',
      body: proposals
        .map(({ text }, index) => `${index + 1}. ${truncateToLine(stripControlCharacters(text), Infinity)}`)
        .join('\n'),
      fields: [
        { name: 'accepted', label: 'Which should be saved?', kind: 'choice', multiple: true, optional: true, options },
      ],
    },
    async submit(answers) {
      const accepted = proposals.filter((_, index) => [answers['accepted']].flat().includes(String(index)))
      for (const { name, text } of accepted) await addNote(conversation, 'private', name, text)
      return { kind: 'text', text: `Saved ${formatCount(accepted.length, 'note')}.` }
    },
  }
}
