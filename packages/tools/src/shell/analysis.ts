import { resolve } from 'node:path'
import { isInside, resolveRealPath } from '@reins/base'
import { CommandPattern, UNKNOWN } from '@reins/compat/rules'
import type * as Shell from '@reins/compat/shell'
import { getWorkingDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

/** For these commands, exit code 1 is not an error: nothing matched, or the files differ. */
const NON_ERROR_EXIT_ONE = /^(e?grep|fgrep|rg|find|diff|test|\[|git( -C \S+| --no-pager)* (diff|grep))( |$)/

let parser: typeof Shell | undefined

/** The parser is slow to load, and most commands never need it here. */
export async function loadParser(): Promise<void> {
  parser ??= await import('@reins/compat/shell')
}

/** Returns undefined if `command` cannot be analyzed completely. */
function analyzeCommand(command: string, { cwd, project }: Conversation): Shell.Script | undefined {
  const script = parser?.analyzeScript(command, { cwd, home: project.paths.home })
  return script?.unparsableReason ? undefined : script
}

const listSubcommands = (command: string, conversation: Conversation): string[] =>
  analyzeCommand(command, conversation)?.commands.map(({ words }) => words.join(' ')) ?? []

const isCd = (part: string): boolean => /^cd( |$)/.test(part)

/** Every subcommand must match, or `docker ps && anything` would escape the sandbox. Call `loadParser` first. */
export function matchesAllSubcommands(specifiers: string[], command: string, conversation: Conversation): boolean {
  const script = specifiers.length > 0 ? analyzeCommand(command, conversation) : undefined
  if (!script) return false
  // Users write `docker` for `docker *`.
  const patterns = specifiers.map((text) => new CommandPattern(/^[^\s*]+$/.test(text) ? `${text} *` : text))
  const parts = script.commands
    .map(({ words, layers, isPlain }) => (isPlain ? words : (layers[0] ?? [])).join(' '))
    .filter((part) => !isCd(part))
  const files = script.redirects.flatMap(({ path, directories }) =>
    directories.map((directory) => resolve(directory, path)),
  )
  const isInWorkingDirectories = (file: string): boolean =>
    !file.includes(UNKNOWN) &&
    getWorkingDirectories(conversation).some((directory) => isInside(directory, resolveRealPath(file)))
  return (
    parts.length > 0 &&
    parts.every((part) => patterns.some((pattern) => pattern.matches(part))) &&
    files.every((file) => file === '/dev/null' || isInWorkingDirectories(file))
  )
}

/** Returns what exit code 1 of `command` means, or undefined if it is an error. */
export async function explainExitCodeOne(command: string, conversation: Conversation): Promise<string | undefined> {
  await loadParser()
  // The parser lists a variable that is read outside any command as a `test`.
  const parts = listSubcommands(command, conversation).filter((part) => !isCd(part) && part !== `test ${UNKNOWN}`)
  // After `make && grep`, or `set -e; make; grep`, the code may be that of `make`.
  const endsEarly = /\bset\s+-\w*[eo]|&&/.test(command.replace(/^\s*cd [^&;|]*&&/, ''))
  const candidates = endsEarly ? parts : parts.slice(-1)
  if (candidates.length === 0 || !candidates.every((part) => NON_ERROR_EXIT_ONE.test(part))) return undefined
  const explanations = candidates.map((part) =>
    /^find( |$)/.test(part) ? 'the search is incomplete' : 'no match, or a difference',
  )
  return [...new Set(explanations)].join(', or ')
}

/** Whether a command that times out may continue in the background. Git would hold its locks during later commands. */
export async function canMoveToBackground(command: string, conversation: Conversation): Promise<boolean> {
  await loadParser()
  const parts = listSubcommands(command, conversation)
  return parts.length > 0 && !parts[0]?.startsWith('sleep ') && !parts.some((part) => /^(\S*\/)?git( |$)/.test(part))
}
