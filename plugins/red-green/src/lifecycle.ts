import { getErrorMessage } from '@reins/base'
import type { Conversation, Prompt } from '@reins/core'
import {
  beginFix,
  type Fix,
  formatFileList,
  getFix,
  getTurnState,
  listChangedSources,
  loadSnapshot,
  setFix,
} from './fix.ts'
import { recordFixedFiles } from './fragile.ts'
import { TEST_FIRST_INSTRUCTION } from './edit-guard.ts'
import { createKindFilter } from './kinds.ts'
import { RUN_TEST } from './run-test.ts'
import { listChangedFiles, takeSnapshot } from './snapshot.ts'

const MAX_CONTINUATIONS = 2
const MAX_CLASSIFIED_LENGTH = 4000
const TIMEOUT_MS = 20_000

const CLASSIFIER_PROMPT = `You are shown a message to a coding agent. Does it ask the agent to fix a bug, meaning code that behaves wrongly when it runs? A feature, a refactoring, a question, and a fix to wording, formatting, lint or types are not that. Answer only yes or no.`
const BUG_WORDS = /\b(?:fix|bug|broken|crash(?:es)?|regression)\b/i

/** The conversations whose next prompt the user has exempted. */
export const exemptConversations = new WeakSet<Conversation>()

export function sendFixReminder(conversation: Conversation): void {
  const fix = getFix(conversation)
  if (!fix || fix.passed) return
  conversation.remind(
    fix.test
      ? `A bug fix is open. It is done once ${RUN_TEST} sees this pass, with the tests unchanged: ${fix.test.command}`
      : `This is a bug fix, so source edits are blocked. ${TEST_FIRST_INSTRUCTION}`,
  )
}

/**
 * Classifies the prompt concurrently with the first request. Only a call that may change files waits for the result.
 */
export function onPrompt(conversation: Conversation, prompt: Prompt, signal: AbortSignal): void {
  if (conversation.parent) return
  const turn = getTurnState(conversation)
  turn.classified = turn.classified
    .then(() => classifyPrompt(conversation, prompt, signal))
    .catch((error: unknown) => {
      if (!signal.aborted)
        conversation.notify('warning', `red-green is not watching this turn. ${getErrorMessage(error)}`)
    })
}

async function classifyPrompt(conversation: Conversation, { text }: Prompt, signal: AbortSignal): Promise<void> {
  const activeFix = getFix(conversation)
  const turn = getTurnState(conversation)
  // The user may have edited files between turns. A new baseline keeps the model from being told to revert those edits.
  if (activeFix && !activeFix.test && !turn.hasWorked) await beginFix(conversation)
  if (exemptConversations.delete(conversation) || activeFix || !conversation.project.settings.get('redGreen.detect'))
    return
  if (!(await isBugFix(conversation, text, signal)) || exemptConversations.delete(conversation)) return
  await beginFix(conversation)
  turn.hasWorked = true
  conversation.notify('info', 'This looks like a bug fix, so a test must fail first. /red-green waive waives that.')
  sendFixReminder(conversation)
}

async function isBugFix(conversation: Conversation, text: string, signal: AbortSignal): Promise<boolean> {
  try {
    const answer = await conversation.ctx.models.complete(conversation, {
      model: 'gauge',
      system: CLASSIFIER_PROMPT,
      prompt: `The message:\n${text.slice(0, MAX_CLASSIFIED_LENGTH).toWellFormed()}`,
      maxTokens: 16,
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    const [, word] = /^\W*(yes|no)\b/i.exec(answer) ?? []
    if (word) return word.toLowerCase() === 'yes'
  } catch (error) {
    signal.throwIfAborted()
    conversation.notify(
      'warning',
      `red-green falls back to keyword matching, because the gauge model failed. ${getErrorMessage(error)}`,
    )
  }
  return BUG_WORDS.test(text)
}

/** Closes a verified fix. Otherwise it makes the model continue, and finally stops the turn as not fixed. */
export async function onStopping(conversation: Conversation): Promise<void> {
  if (conversation.parent) return
  const turn = getTurnState(conversation)
  await turn.classified
  const fix = getFix(conversation)
  if (!fix || conversation.mode === 'plan') return
  const missingProof = await findMissingProof(conversation, fix)
  if (missingProof === undefined) return closeFix(conversation, fix)
  if (turn.hasWorked && turn.continuationCount++ < (fix.test ? MAX_CONTINUATIONS : 1)) {
    const next = fix.test ? `Continue until ${RUN_TEST} sees it pass.` : TEST_FIRST_INSTRUCTION
    return conversation.wake(
      `${missingProof} ${next} If you cannot, or need the user, say plainly that the bug is not fixed.`,
    )
  }
  conversation.stop({
    kind: 'max-turns',
    reason: `Not shown to be fixed. ${missingProof} /red-green waive lifts this.`,
  })
}

async function findMissingProof(conversation: Conversation, { test, passed }: Fix): Promise<string | undefined> {
  if (!test) return 'No test has been seen to fail.'
  if (!passed) return `\`${test.command}\` has not passed since it failed.`
  const isRelevant = createKindFilter(conversation, 'source', 'runner', 'lock')
  const changedFiles = listChangedFiles(loadSnapshot(passed), await takeSnapshot(conversation, test.file))
  const stale = changedFiles.filter((name) => name === test.file || isRelevant(name))
  return stale.length > 0 ? `${formatFileList(stale)} changed after \`${test.command}\` passed.` : undefined
}

async function closeFix(conversation: Conversation, fix: Fix): Promise<void> {
  const fixedFiles = listChangedSources(conversation, fix, await takeSnapshot(conversation))
  const before = loadSnapshot(fix.before)
  setFix(conversation, undefined)
  conversation.notify('info', `Fixed: \`${fix.test?.command}\` failed, and now passes.`)
  await recordFixedFiles(
    conversation,
    fixedFiles.filter((name) => before.has(name)),
  )
}
