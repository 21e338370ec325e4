import { rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  getErrorMessage,
  getProcessIdentity,
  isProcessAlive,
  listDirectory,
  readVersionedJson,
  removeStaleTempFiles,
  replaceFile,
  stateFor,
} from '@reins/base'
import * as z from 'zod/mini'
import type { Conversation } from '../conversation/conversation.ts'

// An atomic write uses a temp file next to its target, which remains if the process is killed. Each open conversation
// therefore records the directories that it writes to in a manifest named after its process. A manifest whose process
// has exited lists the directories to clean.

const FORMAT_VERSION = 1
const Manifest = z.object({ folders: z.array(z.string()) })

const getTrackedDirectories = stateFor((_: Conversation) => new Set<string>())
const getManifestDirectory = ({ project }: Conversation): string => join(project.paths.reinsHome, 'drafts')
const getManifestPath = (main: Conversation): string =>
  join(getManifestDirectory(main), `${getProcessIdentity()}.${main.id}.json`)

/** Call before writing a file in any of `directories`, which must be real paths. */
export function trackTempFileDirectories({ main }: Conversation, directories: string[]): void {
  const tracked = getTrackedDirectories(main)
  const { size } = tracked
  for (const directory of directories) tracked.add(directory)
  if (tracked.size === size) return
  try {
    replaceFile(getManifestPath(main), JSON.stringify({ version: FORMAT_VERSION, folders: [...tracked] }))
  } catch {
    // A full or read-only home directory must not block an edit.
  }
}

export function removeTempFileManifest(conversation: Conversation): void {
  if (getTrackedDirectories(conversation).size > 0) rmSync(getManifestPath(conversation), { force: true })
}

export function cleanUpOrphanedTempFiles(conversation: Conversation): void {
  if (conversation.parent) return
  const tryOrReport = (file: string, work: () => void): void => {
    try {
      work()
    } catch (error) {
      const message = `Temporary files from a killed Reins process could not be removed: ${getErrorMessage(error)}`
      conversation.project.report({ kind: 'ignored', file, message })
    }
  }
  const manifestDirectory = getManifestDirectory(conversation)
  for (const name of listDirectory(manifestDirectory).filter((tag) => !isProcessAlive(tag))) {
    const file = join(manifestDirectory, name)
    tryOrReport(file, () => {
      const manifest = name.endsWith('.json')
        ? Manifest.safeParse(readVersionedJson(file, FORMAT_VERSION)).data
        : undefined
      for (const directory of manifest?.folders ?? []) tryOrReport(directory, () => removeStaleTempFiles(directory))
      rmSync(file, { force: true })
    })
  }
}
