import { getErrorMessage, stateFor } from '@reins/base'
import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { Charge } from './charge.ts'
import { appendToMirror, isMirrorSynced, rebuildMirror, syncMirror } from './usage-mirror.ts'

/** The background sync rebuilds this many mirrors, and then pauses. */
const SYNC_BATCH_SIZE = 5
const SYNC_PAUSE_MS = 20

/** Adds a charge that was just saved to the usage mirror. It reports a failure, and never throws. */
export function mirrorCharge(main: Conversation, charge: Charge, isFirstInProcess: boolean): void {
  const { ctx, project, record } = main
  if (!ctx.conversations.isSaved(main)) return
  reportFailure(project, () => {
    if (!isFirstInProcess) return appendToMirror(project.paths, record.directory, charge)
    // The conversation may have earlier charges that its mirror lacks.
    rebuildMirror(project.paths, record.directory)
    if (!isMirrorSynced(project.paths)) continueSync(project, getSync(project))
  })
}

const getSync = stateFor(({ paths }: Project) => syncMirror(paths))

/** Does not keep the process alive. The next process skips the conversations that are done. */
function continueSync(project: Project, sync: Generator<void>): void {
  for (let count = 0; count < SYNC_BATCH_SIZE; count++) if (sync.next().done) return
  setTimeout(() => reportFailure(project, () => continueSync(project, sync)), SYNC_PAUSE_MS).unref()
}

function reportFailure(project: Project, action: () => void): void {
  try {
    action()
  } catch (error) {
    project.report({ kind: 'ignored', message: `The files for ccusage are out of date: ${getErrorMessage(error)}` })
  }
}
