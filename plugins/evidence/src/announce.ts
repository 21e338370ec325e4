import { getErrorMessage, stripControlCharacters } from '@reins/base'
import type { Conversation } from '@reins/core'
import { assessDocument, formatHeadline } from './assess.ts'
import { hasReviewConfig } from './state/review-config.ts'
import { getTouchedDocuments, getWorkspace } from './state/workspace.ts'

/**
 * Notifies the user of each document's verification state at the end of a turn, regardless of what the model reported.
 */
export async function notifyDocumentStates(conversation: Conversation): Promise<void> {
  const workspaces = [...getTouchedDocuments(conversation)].map((document) => getWorkspace(conversation, document))
  getTouchedDocuments(conversation).clear()
  for (const workspace of workspaces.filter(hasReviewConfig)) {
    try {
      const assessment = await assessDocument(workspace)
      conversation.notify(
        assessment.state === 'unverified' ? 'warning' : 'info',
        stripControlCharacters(formatHeadline(assessment)),
      )
    } catch (error) {
      conversation.notify('warning', stripControlCharacters(`${workspace.name}: UNVERIFIED. ${getErrorMessage(error)}`))
    }
  }
}
