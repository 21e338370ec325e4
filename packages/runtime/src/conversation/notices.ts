import { type Diagnostic, formatDiagnostic } from '@reins/compat/diagnostics'
import { TRUST_HINT } from '@reins/config'
import type { Conversation } from './conversation.ts'

const MAX_LISTED_NAMES = 6

/**
 * Notifies the user of existing and new diagnostics that are broken, pending trust or weaken a guard. Other diagnostics
 * appear only in `reins doctor`.
 */
export function announceDiagnostics(conversation: Conversation): () => void {
  const { project } = conversation
  const pendingTrust = new Set(project.diagnostics.filter(({ kind }) => kind === 'held').map(({ message }) => message))
  const announce = (diagnostic: Diagnostic): void => {
    const isUrgent = diagnostic.kind === 'broken' || diagnostic.weakensGuard
    if (isUrgent && diagnostic.kind !== 'held') conversation.notify('warning', formatDiagnostic(diagnostic))
  }
  const announcePendingTrust = (names: string[]): void => {
    const listed =
      names.length > MAX_LISTED_NAMES
        ? [...names.slice(0, MAX_LISTED_NAMES), `and ${names.length - MAX_LISTED_NAMES} more`]
        : names
    conversation.notify(
      'warning',
      `This project is not trusted, so these are disabled: ${listed.join(', ')}. ${TRUST_HINT}`,
    )
  }
  project.diagnostics.forEach(announce)
  if (pendingTrust.size > 0) announcePendingTrust([...pendingTrust])
  return project.onDiagnostic((diagnostic) =>
    diagnostic.kind === 'held' ? announcePendingTrust([diagnostic.message]) : announce(diagnostic),
  )
}
