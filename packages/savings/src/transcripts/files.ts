import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { isNotFoundError } from '@reins/base'

export interface TranscriptFile {
  path: string
  /** The name of the project's directory under `projects`. */
  projectKey: string
  size: number
  modifiedAt: number
}

/**
 * Lists the transcripts under `root`, oldest first, so that a request belongs to the original conversation instead of
 * its fork.
 */
export function listTranscriptFiles(root: string, onError: (path: string) => void): TranscriptFile[] {
  const files: TranscriptFile[] = []
  // Symlinks can form a cycle.
  const visitedDirectories = new Set<string>()
  const visitPath = (path: string, projectKey?: string): void => {
    try {
      const stats = statSync(path)
      if (stats.isFile() && path.endsWith('.jsonl'))
        files.push({ path, projectKey: projectKey ?? '', size: stats.size, modifiedAt: stats.mtimeMs })
      const id = `${stats.dev}:${stats.ino}`
      if (!stats.isDirectory() || visitedDirectories.has(id)) return
      visitedDirectories.add(id)
      for (const name of readdirSync(path)) visitPath(join(path, name), projectKey ?? name)
    } catch (error) {
      if (!isNotFoundError(error)) onError(path)
    }
  }
  visitPath(root)
  return files.toSorted((a, b) => a.modifiedAt - b.modifiedAt)
}
