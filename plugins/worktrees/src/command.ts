import { basename } from 'node:path'
import { getErrorMessage, splitSubcommand, statIfPresent, stripControlCharacters, UserError } from '@reins/base'
import type { CommandResult, Conversation, PickerItem } from '@reins/core'
import { openWorktree } from './create.ts'
import { listRegisteredWorktrees } from './list.ts'
import { mergeWorktree } from './merge.ts'
import { assertRemovable, removeWorktree } from './remove.ts'
import { requireWorktreeSession, switchToWorktree } from './session.ts'
import { getWorktreeSession, type Worktree } from './state.ts'
import { findOtherUser, leaveWorktree } from './occupancy.ts'
import { describeWork, findUnsavedWork, formatWork, hasUnsavedWork, type UnsavedWork } from './unsaved-work.ts'

const USAGE = 'Use /branch, or /branch with switch NAME, exit, merge NAME, remove NAME or clean.'

const createTextResult = (text: string): CommandResult => ({ kind: 'text', text: stripControlCharacters(text) })

export async function runBranch(args: string, conversation: Conversation): Promise<CommandResult> {
  const [verb, name] = splitSubcommand(args)
  if (verb === '' || verb === 'list') return createWorktreePicker(conversation)
  if (verb === 'exit') return runExit(conversation)
  if (verb === 'clean') return cleanWorktrees(conversation)
  if (verb === 'switch' && name) {
    const existing = conversation.project.repository && (await findWorktree(conversation, name))
    return createTextResult(switchToWorktree(conversation, existing ?? (await openWorktree(conversation, name))))
  }
  if (verb !== 'merge' && verb !== 'remove') throw new UserError('bad-input', USAGE)
  const worktree = name ? await findWorktree(conversation, name) : requireWorktreeSession(conversation).worktree
  if (!worktree) throw new UserError('no-worktree', `There is no worktree ${name}. /branch lists them.`)
  return verb === 'merge'
    ? createTextResult(await mergeWorktree(conversation, worktree))
    : offerRemoval(conversation, worktree)
}

async function listExistingWorktrees(conversation: Conversation): Promise<Worktree[]> {
  const { root } = conversation.project
  return (await listRegisteredWorktrees(conversation)).filter(({ path }) => path !== root && statIfPresent(path))
}

async function findWorktree(conversation: Conversation, name: string): Promise<Worktree | undefined> {
  const directoryName = name.replaceAll('/', '+')
  return (await listExistingWorktrees(conversation)).find(
    ({ path }) => path === name || basename(path) === directoryName,
  )
}

const isCurrent = (conversation: Conversation, { path }: Worktree): boolean =>
  getWorktreeSession(conversation)?.worktree.path === path

async function createWorktreePicker(conversation: Conversation): Promise<CommandResult> {
  const items: PickerItem[] = []
  for (const worktree of await listExistingWorktrees(conversation)) {
    const unsavedWork = await findUnsavedWork(conversation, worktree)
    items.push({
      label: stripControlCharacters(basename(worktree.path)),
      detail: stripControlCharacters(`${unsavedWork.branch ?? 'no branch'}, ${describeWork(unsavedWork)}`),
      current: isCurrent(conversation, worktree),
      preview: () => stripControlCharacters(formatWork(unsavedWork)),
      choose: () => createActionPicker(conversation, worktree),
    })
  }
  return { kind: 'picker', title: 'Worktrees', items, empty: 'There are no worktrees. /branch switch NAME makes one.' }
}

function createActionPicker(conversation: Conversation, worktree: Worktree): CommandResult {
  const items: PickerItem[] = [
    isCurrent(conversation, worktree)
      ? { label: 'Leave it', choose: () => runExit(conversation) }
      : { label: 'Switch to it', choose: () => createTextResult(switchToWorktree(conversation, worktree)) },
    { label: 'Merge it', choose: () => mergeWorktree(conversation, worktree).then(createTextResult) },
    { label: 'Remove it', choose: () => offerRemoval(conversation, worktree) },
  ]
  return { kind: 'picker', title: stripControlCharacters(worktree.path), items }
}

function runExit(conversation: Conversation): CommandResult {
  const { path } = requireWorktreeSession(conversation).worktree
  leaveWorktree(conversation)
  return createTextResult(`Now working in ${conversation.directory}. ${path} is kept.`)
}

async function offerRemoval(conversation: Conversation, worktree: Worktree): Promise<CommandResult> {
  assertRemovable(conversation, worktree)
  const unsavedWork = await findUnsavedWork(conversation, worktree)
  if (!hasUnsavedWork(unsavedWork)) return removeIfUnchanged(conversation, worktree, unsavedWork)
  const options = [
    { value: 'keep', label: 'Keep it' },
    { value: 'delete', label: 'Delete it, with this work' },
  ]
  const field = { kind: 'choice', name: 'answer', label: 'This cannot be undone', options } as const
  return {
    kind: 'form',
    form: {
      title: stripControlCharacters(`Remove ${worktree.path}?`),
      body: stripControlCharacters(formatWork(unsavedWork)),
      fields: [field],
    },
    submit: ({ answer }) =>
      answer === 'delete' ? removeIfUnchanged(conversation, worktree, unsavedWork) : createTextResult('Kept.'),
  }
}

async function removeIfUnchanged(
  conversation: Conversation,
  worktree: Worktree,
  shown: UnsavedWork,
): Promise<CommandResult> {
  const isSame =
    !hasUnsavedWork(shown) || JSON.stringify(await findUnsavedWork(conversation, worktree)) === JSON.stringify(shown)
  if (!isSame) throw new UserError('changed', 'The worktree changed while the form was open, so it is kept.')
  const message = await removeWorktree(conversation, worktree, hasUnsavedWork(shown))
  if (isCurrent(conversation, worktree)) leaveWorktree(conversation)
  return createTextResult(message)
}

/** Removes each Reins-created worktree that is not in use and has no unsaved work. */
async function cleanWorktrees(conversation: Conversation): Promise<CommandResult> {
  const lines: string[] = []
  for (const worktree of (await listExistingWorktrees(conversation)).filter(({ maker }) => maker === 'git')) {
    const unsavedWork = await findUnsavedWork(conversation, worktree)
    const isInUse = isCurrent(conversation, worktree) || findOtherUser(conversation, worktree) !== undefined
    const reason = isInUse
      ? 'it is in use'
      : hasUnsavedWork(unsavedWork)
        ? `it contains ${describeWork(unsavedWork)}`
        : undefined
    lines.push(
      reason
        ? `Kept ${worktree.path}: ${reason}.`
        : await removeWorktree(conversation, worktree).catch(getErrorMessage),
    )
  }
  return createTextResult(lines.join('\n') || 'There is nothing to clean up.')
}
