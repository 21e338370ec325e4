import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { statIfPresent } from '@reins/base'
import { hasAllowRule } from '@reins/permissions'
import { type CheckpointService, type Conversation, getSnapshotsDirectory } from '@reins/runtime'
import { recordMessageId, restoreStateAtForkPoint, saveStateCheckpoint } from './state-checkpoints.ts'
import { isCheckpointing } from './settings.ts'
import type { ChangeTracker } from './tracker.ts'

export const name = 'reins-rewind'
export const inject = ['slashCommands']

/** About 10,000 tracked files. The first scan of a smaller checkout is too short to be noticed before a command. */
const MIN_PRELOADED_INDEX_BYTES = 1024 * 1024

export function apply(ctx: Context): void {
  // A conversation that changes no file in a small project never loads the tracker.
  const trackers = new WeakMap<Conversation, ChangeTracker>()
  const loadTracker = async ({ main }: Conversation): Promise<ChangeTracker> => {
    const tracker = (await import('./tracker.ts')).getTracker(main)
    trackers.set(main, tracker)
    return tracker
  }

  ctx.on(
    'reins/prepare',
    async (conversation) => {
      if (conversation.parent || conversation.origin === 'startup') return
      // Prepended, since other features read the record in their own `reins/prepare` listeners.
      restoreStateAtForkPoint(conversation)
      const { forkedFrom, directory } = conversation.record
      if (statIfPresent(getSnapshotsDirectory(forkedFrom ?? directory)))
        (await loadTracker(conversation)).resumeJournal()
    },
    { prepend: true },
  )
  ctx.on('reins/open', async (conversation) => {
    if (conversation.parent || !isLargeCheckout(conversation) || !canRunCommands(conversation)) return
    ;(await loadTracker(conversation)).preload()
  })
  ctx.on('reins/prompt', (conversation) => {
    // The request does not wait for this.
    void trackers.get(conversation)?.synchronize()
  })
  ctx.on('reins/event', (conversation, { type }) => {
    if (type === 'turn-end' && !conversation.parent) saveStateCheckpoint(conversation)
  })
  ctx.on('reins/file-changing', async (conversation, path, bytes, current) => {
    if (isCheckpointing(conversation.project))
      await (await loadTracker(conversation)).beforeEdit(conversation, path, bytes, current)
  })
  ctx.on('reins/tool-starting', async (call) => {
    const { tool, input, conversation } = call
    if (!isCheckpointing(conversation.project)) return
    const access = tool.access(input, conversation)
    const analysis =
      access.kind === 'shell' && !access.isEmulated
        ? await (await import('./command-analysis.ts')).analyzeCommand(access.command, conversation)
        : access.kind === 'other' && !access.readOnly && { targets: [], directories: [], isTransparent: false }
    if (analysis) await (await loadTracker(conversation)).beforeCommand(call, analysis)
  })
  ctx.on('reins/tool-ended', (call) => trackers.get(call.conversation.main)?.afterCall(call))
  ctx.on('reins/close', (conversation) => trackers.get(conversation)?.synchronize())
  ctx.provide('checkpointService', { recordMessageId } satisfies CheckpointService)
  ctx.on('reins/control', async (conversation, request) =>
    request.subtype === 'rewind_files' ? (await import('./control.ts')).rewindFiles(conversation, request) : undefined,
  )
  ctx.slashCommands.register({
    name: 'rewind',
    aliases: ['checkpoint', 'undo'],
    description: 'Restore the code, the conversation or both to an earlier prompt',
    hint: '[number [code|conversation|both] | undo | recover]',
    run: async (args, conversation) => (await import('./command.ts')).runRewindCommand(args, conversation),
  })
}

function isLargeCheckout({ project }: Conversation): boolean {
  const index =
    project.repository && isCheckpointing(project) && statIfPresent(join(project.repository.gitDir, 'index'))
  return index ? index.size >= MIN_PRELOADED_INDEX_BYTES : false
}

function canRunCommands(conversation: Conversation): boolean {
  const { host, mode } = conversation
  return host !== undefined || mode === 'bypassPermissions' || mode === 'auto' || hasAllowRule(conversation, 'Bash')
}
