import { findRepository, readCurrentBranch, statIfPresent, UserError } from '@reins/base'
import type { CloseReason, Conversation, ToolResult } from '@reins/core'
import { openWorktree, verifyWorktree } from './create.ts'
import { generateName } from './names.ts'
import { assertRemovable, removeIfUntouched, removeWorktree } from './remove.ts'
import { getWorktreeSession, RECORD_KEY, toWorktree, type Worktree, type WorktreeSession } from './state.ts'
import { enterWorktree, leaveWorktree } from './occupancy.ts'
import { describeKeptWorktree, describeWork, findUnsavedWork, formatWork, hasUnsavedWork } from './unsaved-work.ts'

async function openNamedWorktree(
  conversation: Conversation,
  name: string | undefined,
  signal?: AbortSignal,
): Promise<Worktree> {
  return { ...(await openWorktree(conversation, name ?? generateName(), signal)), isNameless: name === undefined }
}

/** Starts a main conversation in the worktree named by `--worktree`, or in its recorded worktree. */
export async function enterInitialWorktree(
  conversation: Conversation,
  requested: Worktree | string | true,
): Promise<void> {
  if (typeof requested !== 'object') {
    return enterWorktree(
      conversation,
      await openNamedWorktree(conversation, requested === true ? undefined : requested),
    )
  }
  if (statIfPresent(requested.path)) {
    verifyWorktree(conversation.project, requested)
    return enterWorktree(conversation, requested)
  }
  leaveWorktree(conversation)
  conversation.notify(
    'warning',
    `The worktree ${requested.path} no longer exists, so the conversation continues in ${conversation.directory}.`,
  )
}

/**
 * Leaves the worktree when the conversation closes. A script's worktree is always kept, since the script may use it
 * next.
 */
export async function closeWorktreeSession(conversation: Conversation, reason: CloseReason): Promise<void> {
  const { ctx, host, client, record } = conversation
  const { worktree, end } = requireWorktreeSession(conversation)
  end()
  if (reason === 'clear' || reason === 'resume') return
  const subagents = ctx.conversations.list().filter(({ parent }) => parent === conversation)
  await Promise.all([
    ...conversation.jobs.listRunning().map((job) => job.stop()),
    ...subagents.map((entry) => entry.close()),
  ])
  const isTemporary = worktree.isNameless === true && host !== undefined && !client && record.title === undefined
  const message = await removeIfUntouched(conversation, worktree, isTemporary)
  if (message) conversation.notify('info', message)
  else record.set(RECORD_KEY, undefined)
}

export async function runEnterWorktree(
  conversation: Conversation,
  { name, path }: { name: string | undefined; path: string | undefined },
  signal: AbortSignal,
): Promise<ToolResult> {
  const { project } = conversation
  if (name && path) throw new UserError('bad-input', 'Give a name or a path, not both.')
  if (!path && getWorktreeSession(conversation)) {
    throw new UserError('in-worktree', 'You are in a worktree already. Call ExitWorktree first, or give a path.')
  }
  const worktree = path ? toWorktree(project, path) : await openNamedWorktree(conversation, name || undefined, signal)
  const message = switchToWorktree(conversation, worktree)
  return {
    content: message,
    response: { worktreePath: worktree.path, worktreeBranch: getCheckedOutBranch(worktree), message },
  }
}

export function switchToWorktree(conversation: Conversation, worktree: Worktree): string {
  verifyWorktree(conversation.project, worktree)
  enterWorktree(conversation, worktree)
  const branch = getCheckedOutBranch(worktree)
  return `Now working in ${conversation.directory}${branch ? `, on the branch ${branch}` : ''}. The main checkout is read-only.`
}

export async function runExitWorktree(
  conversation: Conversation,
  shouldRemove: boolean,
  discard: boolean,
): Promise<ToolResult> {
  const { worktree } = requireWorktreeSession(conversation)
  const { path } = worktree
  const unsavedWork = statIfPresent(path) && (await findUnsavedWork(conversation, worktree))
  if (shouldRemove) assertRemovable(conversation, worktree)
  if (shouldRemove && unsavedWork && hasUnsavedWork(unsavedWork) && !discard) {
    const remedy = 'Keep it, or set discard_changes if the user wants it deleted.'
    throw new UserError('holds-work', `Not removed: the worktree contains ${describeWork(unsavedWork)}. ${remedy}`)
  }
  const outcome = shouldRemove
    ? await removeWorktree(conversation, worktree, discard)
    : unsavedWork && describeKeptWorktree(worktree, unsavedWork)
  leaveWorktree(conversation)
  const message = `${outcome ?? `${path} no longer exists.`} Now working in ${conversation.directory}.`
  const action = shouldRemove ? 'remove' : 'keep'
  return { content: message, response: { action, originalCwd: conversation.directory, worktreePath: path, message } }
}

export async function previewLoss(conversation: Conversation): Promise<string> {
  return formatWork(await findUnsavedWork(conversation, requireWorktreeSession(conversation).worktree))
}

export function requireWorktreeSession(conversation: Conversation): WorktreeSession {
  const session = getWorktreeSession(conversation)
  if (session) return session
  throw new UserError('no-worktree', 'This conversation is not in a worktree.')
}

function getCheckedOutBranch({ path }: Worktree): string | undefined {
  const repository = findRepository(path)
  return repository?.root === path ? readCurrentBranch(repository) : undefined
}
