import { escapeReminderTags, formatCodeBlock, formatCount } from '@reins/base'
import { LlmError } from '@reins/runtime/llm'

/** The code of a model's own failure to answer. Unlike a transport failure, it is never retried unchanged. */
export const NO_ANSWER_CODE = 'NO_ANSWER'
export const CORRECTION_PREFIX = 'Your last reply did not finish the turn:'

const MAX_EXCERPT_LENGTH = 1200
const CALL_AGAIN = 'Make the call again through the tool-calling interface, with complete and valid arguments.'
const CALL_OR_ANSWER = 'Make your next tool call now or, if the work is done, write your answer to the user.'
const CHECK_SERVER = 'Check that its server parses tool calls (llama.cpp needs --jinja), or switch with /model.'
const TRY_AGAIN = 'Try again, or switch with /model.'

/** `problem` and `request` are for the model, and `summary` and `fix` for the user. */
const MISTAKES = {
  'empty-reply': {
    problem: 'it was empty.',
    request: CALL_OR_ANSWER,
    summary: 'sent an empty response',
    fix: TRY_AGAIN,
  },
  'reasoning-only': {
    problem: 'it had only reasoning, which is not an answer. No tool call inside it was run.',
    request: `End the reasoning first. ${CALL_OR_ANSWER}`,
    summary: 'sent only reasoning, with no answer and no tool call',
    fix: TRY_AGAIN,
  },
  'missing-call': {
    problem: 'it stopped for a tool call, but contained none.',
    request: CALL_OR_ANSWER,
    summary: 'stopped for a tool call without making one',
    fix: CHECK_SERVER,
  },
  'malformed-reply': {
    problem: 'the server rejected it as malformed, so nothing was run.',
    request: CALL_AGAIN,
    summary: 'sent a malformed response',
    fix: TRY_AGAIN,
  },
  'unparsable-call': {
    problem: 'its text had a tool call that is incomplete or cannot be parsed, so nothing was run.',
    request: CALL_AGAIN,
    summary: 'wrote a tool call that cannot be parsed',
    fix: CHECK_SERVER,
  },
  'ambiguous-call': {
    problem: 'its text had a tool call that may be only an example, so nothing was run.',
    request: 'To run it, send the call alone, with no text before or after it. To show it, put it in a code block.',
    summary: 'wrote a tool call in its text that may be only an example',
    fix: CHECK_SERVER,
  },
  'fenced-call': {
    problem: 'it was a tool call in a code block, which is never run.',
    request: 'To run it, send the call without the code block. To show it, add a sentence that says what it is.',
    summary: 'wrote a tool call in a code block',
    fix: CHECK_SERVER,
  },
  'copied-call': {
    problem: 'its text had a tool call copied from a file, a page, a tool result or a prompt. Such text is never run.',
    request: "To show it, put it in a code block. Otherwise continue with the user's task.",
    summary: 'copied a tool call from its input',
    fix: TRY_AGAIN,
  },
}

/** Why a reply has neither an answer nor a tool call to run. */
export interface Mistake {
  kind: keyof typeof MISTAKES
  /** The part of the reply that is wrong, if the history does not contain it. */
  sentText?: string | undefined
  /** The reason that the server reported. */
  reason?: string
}

/** Returns the message that tells the model about `mistake`. `attempt` counts from 1. */
export function formatCorrection(
  { kind, sentText, reason }: Mistake,
  attempt: number,
  request: string = MISTAKES[kind].request,
): string {
  const parts = [`${CORRECTION_PREFIX} ${MISTAKES[kind].problem}`]
  if (reason) parts.push(`The server reported: ${reason}`)
  if (sentText?.trim()) parts.push(`You sent:\n${formatCodeBlock(truncateMiddle(sentText.trim()))}`)
  parts.push(attempt > 1 ? `${attempt} replies in a row have failed. ${request}` : request)
  return escapeReminderTags(parts.join('\n'))
}

function truncateMiddle(text: string): string {
  const half = MAX_EXCERPT_LENGTH / 2
  return text.length > MAX_EXCERPT_LENGTH ? `${text.slice(0, half)}\n[…]\n${text.slice(-half)}`.toWellFormed() : text
}

/** Returns the error for a model that made `mistake` after `correctionCount` corrections. */
export function createMistakeError({ kind, reason }: Mistake, model: string, correctionCount: number): LlmError {
  const { summary, fix } = MISTAKES[kind]
  const history = correctionCount > 0 ? `, even after ${formatCount(correctionCount, 'correction')}` : ''
  return new LlmError(`${model} ${summary}${reason ? ` (${reason})` : ''}${history}. ${fix}`, NO_ANSWER_CODE)
}
