import { getErrorMessage, stripControlCharacters, UserError } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/core'
import { type Article, requireProse, resolveArticle } from './files.ts'
import { compareFacts, formatReport, type PreservationReport } from './preservation.ts'
import { compareWithOriginal, finishPass, formatStatus, MAX_LISTED, readRun } from './run.ts'

const MAX_ANNOUNCED = 10
const NO_ORIGINAL_MESSAGE = 'This pass began without an article, so there is nothing to compare it with.'

function checkPreservation(article: Article, before: string | undefined, limit?: number): string {
  const { conversation, path } = article
  const preservation = before
    ? compareFacts(
        requireProse(conversation, resolveArticle(conversation, before).path),
        requireProse(conversation, path),
      )
    : compareWithOriginal(article)
  return preservation ? formatReport(preservation, limit) : NO_ORIGINAL_MESSAGE
}

export const checkForModel = (article: Article, before: string | undefined): string =>
  checkPreservation(article, before, MAX_LISTED)

export function runWriting(args: string, conversation: Conversation): CommandResult {
  const words = (args.match(/"[^"]+"|\S+/g) ?? []).map((word) => word.replace(/^[@"]|"$/g, ''))
  const last = words.pop()
  if (!last || words.length > 1) throw new UserError('bad-input', 'Use /writing ARTICLE, or /writing BEFORE AFTER.')
  const article = resolveArticle(conversation, last)
  const [before] = words
  return {
    kind: 'text',
    text: before
      ? checkPreservation(article, before)
      : `${formatStatus(article)}\n${checkPreservation(article, undefined)}`,
  }
}

function notifyUser({ conversation, name }: Article, preservation: PreservationReport | undefined): void {
  if (!preservation) return
  const level = preservation.lines.length > 0 ? 'warning' : 'info'
  conversation.main.notify(level, stripControlCharacters(`${name}: ${formatReport(preservation, MAX_ANNOUNCED)}`))
}

/**
 * Finishes the pass and notifies the user immediately, since the next pass would use the edited text as its original.
 */
export async function finishAndNotify(article: Article): Promise<string> {
  const { text, preservation } = await finishPass(article)
  notifyUser(article, preservation)
  return text
}

/** Notifies the user of what an open pass has changed so far, regardless of what the model reported. */
export function notifyOpenPass(article: Article): void {
  try {
    if (readRun(article)?.passes.at(-1)?.isFinished === false) notifyUser(article, compareWithOriginal(article))
  } catch (error) {
    article.conversation.notify(
      'warning',
      stripControlCharacters(`${article.name} could not be checked. ${getErrorMessage(error)}`),
    )
  }
}
