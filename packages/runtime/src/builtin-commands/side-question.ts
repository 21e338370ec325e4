import { UserError } from '@reins/base'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'

const SIDE_QUESTION_PROMPT =
  'A side question, apart from the work. You have no tools now: answer briefly from what you already know.'

export async function runSideQuestionCommand(
  question: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  if (!question) throw new UserError('bad-input', 'Add the question, as in /btw which file held the prices?')
  const prompt = `${SIDE_QUESTION_PROMPT}\n\n${question}`
  const text = await conversation.ctx.models.complete(conversation, { prompt, withHistory: true, signal })
  return { kind: 'text', format: 'markdown', text }
}
