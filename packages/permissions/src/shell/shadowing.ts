import { delimiter, isAbsolute } from 'node:path'
import { isInside } from '@reins/base'
import type { ShellCommand } from '@reins/compat/shell'
import type { Project } from '@reins/config'
import { hasDirectoryEntry } from '../files/symlinks.ts'
import { concatPath } from './globs.ts'

/** Whether a command name could resolve to a project file, as `ls` can with `./node_modules/.bin` in PATH. */
export function isShadowed({ layers, directories }: ShellCommand, { env, root, paths }: Project): boolean {
  const isProjectEntry = (entry: string): boolean =>
    !isAbsolute(entry) || (isInside(root, entry) && !isInside(root, paths.home))
  const entries = (env['PATH']?.split(delimiter) ?? []).filter(isProjectEntry)
  const programs = layers.flatMap(([program]) => (program && !program.includes('/') ? program : []))
  return entries
    .flatMap((entry) => directories.map((directory) => concatPath(directory, entry)))
    .some((pathEntry) => programs.some((program) => hasDirectoryEntry(`${pathEntry}/${program}`)))
}
