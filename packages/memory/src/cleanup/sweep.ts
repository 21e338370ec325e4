import { rm } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { listDirectory, statIfPresent, tryAcquireLock } from '@reins/base'
import { getUsageMirrorPath, type Project } from '@reins/config'
import { deleteLogs, getBackupsDirectory, getContentsDirectory, getRecordsDirectory } from '@reins/runtime'
import { selectForEviction } from './bulk.ts'
import { DAY_MS } from './settings.ts'

/** Each returns the directories of one kind of bulk data in a conversation's directory. */
const BULK_KINDS: ((directory: string) => string[])[] = [
  (directory) => [getContentsDirectory(directory)],
  (directory) => ['output', 'hook-output', 'mcp-output'].map((name) => join(directory, name)),
]

interface SavedConversation {
  directory: string
  usedAt: number
}

/** Deletes the conversations older than `cleanupPeriodDays`, and the oldest bulk data beyond the size limit. */
export async function sweepOldData(ctx: Context, project: Project, includesAllProjects: boolean): Promise<void> {
  const conversationsDirectory = join(project.paths.reinsHome, 'conversations')
  const projectDirectory = getRecordsDirectory(project)
  const saved = (includesAllProjects ? listChildPaths(conversationsDirectory) : [projectDirectory])
    .flatMap(listChildPaths)
    .map(statConversation)
  const periods = getRetentionDays(project)
  const expired = saved.filter(
    ({ directory, usedAt }) =>
      Date.now() - usedAt >
      (dirname(directory) === projectDirectory ? periods.currentProject : periods.otherProjects) * DAY_MS,
  )
  await withUnusedConversations(project, expired, async (directories) => {
    const ids = directories.flatMap(listWithSubagents).map((directory) => basename(directory))
    // The record is deleted last, so that an interrupted sweep can find the remaining files again.
    await deleteLogs(ctx, new Set(ids))
    await removePaths(directories.map((directory) => getUsageMirrorPath(project.paths.reinsHome, directory)))
    await removePaths([...ids.map((id) => join(project.paths.reinsHome, 'plans', `${id}.md`)), ...directories])
  })
  if (!includesAllProjects) return
  // Stored outputs are shared by all conversations, and their mtime is their last use.
  const outputs = listChildPaths(join(project.paths.reinsHome, 'outputs')).flatMap(listChildPaths)
  const cutoffMs = Date.now() - Math.max(periods.currentProject, periods.otherProjects) * DAY_MS
  const backups = listChildPaths(getBackupsDirectory(project.paths.reinsHome))
  await removePaths([...outputs, ...backups].filter((path) => (statIfPresent(path)?.mtimeMs ?? Infinity) < cutoffMs))
  for (const listBulk of BULK_KINDS) {
    const listDirectories = (directory: string): string[] => listWithSubagents(directory).flatMap(listBulk)
    const owners = saved.map((each) => ({ ...each, directories: listDirectories(each.directory) }))
    await withUnusedConversations(project, await selectForEviction(owners), (unused) =>
      removePaths(unused.flatMap(listDirectories)),
    )
  }
}

/**
 * A project's setting does not apply to other projects. If a settings file is invalid, nothing expires, since it might
 * have set a longer period.
 */
function getRetentionDays(project: Project): { currentProject: number; otherProjects: number } {
  const values = project.settings.listValues('cleanupPeriodDays')
  const hasInvalidSettings = project.diagnostics.some(
    ({ kind, file }) => kind === 'broken' && /settings[^/]*\.json$/.test(file ?? ''),
  )
  const isPendingTrust = project.settings.layers.some(({ pendingTrust }) => 'cleanupPeriodDays' in pendingTrust)
  const globalValue = values.findLast(({ layer }) => layer.scope === 'user' || layer.scope === 'managed')
  return {
    currentProject: hasInvalidSettings || isPendingTrust ? Infinity : (values.at(-1)?.value ?? Infinity),
    otherProjects: hasInvalidSettings ? Infinity : (globalValue?.value ?? Infinity),
  }
}

const listChildPaths = (directory: string): string[] => listDirectory(directory).map((name) => join(directory, name))

const listWithSubagents = (directory: string): string[] => [
  directory,
  ...listChildPaths(join(directory, 'subagents')).flatMap(listWithSubagents),
]

/** The record is saved at every prompt. */
function statConversation(directory: string): SavedConversation {
  const stats = statIfPresent(join(directory, 'conversation.json')) ?? statIfPresent(directory)
  return { directory, usedAt: stats?.mtimeMs ?? Date.now() }
}

/** Runs `action` on the conversations that are not open, and locks them so that they cannot be opened meanwhile. */
async function withUnusedConversations(
  { paths }: Project,
  saved: SavedConversation[],
  action: (directories: string[]) => Promise<void>,
): Promise<void> {
  const locked = saved.flatMap(({ directory }) => {
    const release = tryAcquireLock(join(paths.reinsHome, 'locks'), basename(directory))
    return release ? [{ directory, release }] : []
  })
  try {
    if (locked.length > 0) await action(locked.map(({ directory }) => directory))
  } finally {
    for (const { release } of locked) release()
  }
}

async function removePaths(paths: string[]): Promise<void> {
  for (const path of paths) await rm(path, { recursive: true, force: true })
}
