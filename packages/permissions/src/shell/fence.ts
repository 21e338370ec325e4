import { resolve } from 'node:path'
import { UNKNOWN } from '@reins/compat/rules'
import { type Effects, getProgramName, type ShellCommand } from '@reins/compat/shell'
import type { FileAccessChecker } from '../rules/file-access.ts'
import { tryResolveRealPath } from '../files/symlinks.ts'
import type { PermissionCheck } from '../decision.ts'

const GIT_OPTION = /^--(?:git-dir|work-tree)(?:=(.*))?$/s
const GIT_VARIABLE = /\bGIT_(?:DIR|WORK_TREE|INDEX_FILE)=/

/** Checks whether a command would run in a fenced checkout, or point git at one. */
export function checkFencedCheckouts(
  text: string,
  command: ShellCommand,
  { kind }: Effects,
  files: FileAccessChecker,
): PermissionCheck[] {
  // For other kinds of command the files are known, and are checked individually.
  if (kind !== 'other' || !files.hasFencedDirectories) return []
  const isGit = getProgramName(command.words) === 'git'
  const locations = command.directories.flatMap((directory) =>
    isGit ? listGitDirectories(command.words, directory) : [directory],
  )
  if (isGit && (GIT_VARIABLE.test(text) || locations.some((location) => location.includes(UNKNOWN)))) {
    return [
      {
        level: 'protected',
        reason: 'This could point git outside the worktree. Run it in the worktree without path overrides.',
      },
    ]
  }
  return locations.flatMap((location) =>
    location.includes(UNKNOWN) ? [] : (files.checkFencedWrite(tryResolveRealPath(location)) ?? []),
  )
}

/** Lists git's working directory and the directories named by its global options. */
function listGitDirectories(words: string[], start: string): string[] {
  const named: string[] = []
  let directory = start
  const rest = words.slice(1)
  for (let word = rest.shift(); word?.startsWith('-'); word = rest.shift()) {
    const option = GIT_OPTION.exec(word)
    if (word === '-C') directory = resolve(directory, rest.shift() ?? '')
    else if (option) named.push(option[1] ?? rest.shift() ?? '')
    else if (word === '-c') rest.shift()
  }
  return [directory, ...named.map((path) => resolve(directory, path))]
}
