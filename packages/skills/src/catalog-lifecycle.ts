import { resolveRealPath, stateFor } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { listAddedDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { restoreInvokedSkills } from './invoked.ts'
import { getListingManager } from './listings.ts'

const ensureWatcher = stateFor((conversation: Conversation) =>
  conversation.agent.ctx.effect(() => getCatalog(conversation).watch()),
)

export async function openCatalog(conversation: Conversation): Promise<void> {
  const catalog = getCatalog(conversation)
  if (!conversation.parent) catalog.declareAgents(conversation.client?.declared['agents'])
  await catalog.load()
  restoreInvokedSkills(conversation)
  if (conversation.host && !conversation.parent) ensureWatcher(conversation)
}

/**
 * Starts the watcher after the first turn of a non-interactive conversation, so that a single-prompt script never pays
 * for one.
 */
export const startDeferredWatcher = stateFor((conversation: Conversation): void => {
  if (conversation.host || conversation.parent) return
  getCatalog(conversation).invalidate()
  ensureWatcher(conversation)
})

export async function onStep(conversation: Conversation, step: number): Promise<void> {
  const catalog = getCatalog(conversation)
  if (step === 1) catalog.setAddedDirectories(listAddedDirectories(conversation.main))
  await catalog.load()
  getListingManager(conversation).sendUpdates()
}

export async function onFileAccess(conversation: Conversation, path: string): Promise<void> {
  const catalog = getCatalog(conversation)
  catalog.discoverNestedSkills(resolveRealPath(path))
  await catalog.load()
  await getListingManager(conversation).activateMatchingSkills(path)
}

/** Invalidates the catalog, which the next step reloads after the change has been written. */
export async function onFileChanging(conversation: Conversation, path: string): Promise<void> {
  await onFileAccess(conversation, path)
  if (getCatalog(conversation).isWatchedPath(path)) getCatalog(conversation).invalidate()
}
