import { dirname, extname, relative } from 'node:path'
import { createReadOnlyGit, findRepository, resolveRealPath, splitNulDelimited, statIfPresent } from '@reins/base'
import type { Conversation, ToolCall } from '@reins/core'
import { formatFileList, getFix, getTurnState, listChangedSources } from './fix.ts'
import { createKindFilter, getCheckoutRoot } from './kinds.ts'
import { RUN_TEST, TEST_CALL_SUFFIX } from './run-test.ts'
import { takeSnapshot } from './snapshot.ts'

export const TEST_FIRST_INSTRUCTION = `Write a test that shows the bug, and see it fail with ${RUN_TEST}. If no test can show it, call waive_test, which asks the user.`

/** Lists the files that a call is known to access, relative to the project root. */
export async function listAccessedFiles({
  tool,
  input,
  conversation,
}: ToolCall): Promise<{ name: string; isWritten: boolean }[]> {
  const access = tool.access(input, conversation)
  const uses = 'path' in access ? [{ how: access.kind, path: access.path }] : []
  const outline =
    access.kind === 'shell'
      ? await conversation.ctx.permissions.outlineCommand(conversation, access.command)
      : undefined
  const root = getCheckoutRoot(conversation)
  return [...uses, ...(outline?.files.filter(({ path }) => looksLikeFile(path)) ?? [])].map(({ how, path }) => ({
    name: relative(root, resolveRealPath(path)),
    isWritten: how === 'write',
  }))
}

/**
 * A command's operand may be a directory, or one of two possible targets. `detectUntrackedEdits` catches what this
 * misses.
 */
function looksLikeFile(path: string): boolean {
  return statIfPresent(path)?.isFile() ?? (extname(path) !== '' && statIfPresent(dirname(path))?.isDirectory() === true)
}

function mayChangeFiles({ tool, input, conversation }: ToolCall): boolean {
  const access = tool.access(input, conversation)
  return access.kind === 'write' || access.kind === 'shell' || (access.kind === 'other' && !access.readOnly)
}

export async function getEditDenialReason(call: ToolCall): Promise<string | undefined> {
  const { conversation } = call
  if (!mayChangeFiles(call)) return undefined
  const turn = getTurnState(conversation.main)
  await turn.classified
  turn.hasWorked = true
  const fix = getFix(conversation)
  if (!fix || fix.test) return undefined
  const written = (await listAccessedFiles(call)).filter(({ isWritten }) => isWritten).map(({ name }) => name)
  const source = await filterOutIgnored(conversation, written.filter(createKindFilter(conversation, 'source')))
  if (source.length === 0) return undefined
  // Files that a command has already changed stay editable, so that the change can be reverted.
  const alreadyChanged = listChangedSources(conversation, fix, await takeSnapshot(conversation))
  const blocked = source.filter((name) => !alreadyChanged.includes(name))
  return blocked.length === 0
    ? undefined
    : `This is a bug fix, so a change to ${formatFileList(blocked)} requires a failing test. ${TEST_FIRST_INSTRUCTION}`
}

async function filterOutIgnored(conversation: Conversation, names: string[]): Promise<string[]> {
  const { project } = conversation
  const root = getCheckoutRoot(conversation)
  if (names.length === 0 || !findRepository(root) || !(await conversation.ctx.permissions.isGitSafe(project, root)))
    return names
  const git = createReadOnlyGit(project, root, { input: names.join('\0'), allowExitCodeOne: true })
  // Git rejects a path inside a submodule. A file that git cannot check is treated as not ignored.
  const ignored = await git('check-ignore', '-z', '--stdin').then(splitNulDelimited, (): string[] => [])
  return names.filter((name) => !ignored.includes(name))
}

/** A script or an interpreter can change files in ways that parsing the command does not reveal. */
export async function detectUntrackedEdits(call: ToolCall): Promise<void> {
  const { id, tool, input, conversation } = call
  const fix = getFix(conversation)
  if (!fix || fix.test || !mayChangeFiles(call) || id.endsWith(TEST_CALL_SUFFIX)) return
  if (tool.access(input, conversation).kind === 'write') return
  const alreadyChanged = listChangedSources(conversation, fix, await takeSnapshot(conversation))
  if (alreadyChanged.length === 0) return
  conversation.remind(
    `${formatFileList(alreadyChanged)} changed before any test failed. No failure counts until you revert your own changes there. Keep the user's.`,
  )
}
