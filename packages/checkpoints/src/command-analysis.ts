import { basename, dirname, resolve } from 'node:path'
import { resolveRealPath } from '@reins/base'
import { UNKNOWN } from '@reins/compat/rules'
import { analyzeEffects, type FileUse, getProgramName, type Script } from '@reins/compat/shell'
import { parseCommand } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

const NON_WRITING_COMMANDS = new Set(['sleep', 'exit', 'wait', 'export', 'kill'])
const MAX_TARGET_COUNT = 2000

/** A path that the command line explicitly writes to. */
export interface WriteTarget {
  path: string
  /** The write affects everything under `path`. */
  isRecursive: boolean
}

export interface CommandAnalysis {
  targets: WriteTarget[]
  /** The directories that the command runs in, and those in which it writes to more than `targets`. */
  directories: string[]
  /** The command consists of known file utilities, so it writes only to `targets` and does not wait. */
  isTransparent: boolean
}

/** Returns undefined for a shell command that cannot write to a file. */
export async function analyzeCommand(
  command: string,
  conversation: Conversation,
): Promise<CommandAnalysis | undefined> {
  const script = await parseCommand(conversation, command)
  const commands = script.commands.map((each) => ({ ...each, effects: analyzeEffects(each.words) }))
  const writers = commands.filter(
    ({ words, isPlain, effects }) =>
      !isPlain || (effects.kind !== 'read-only' && !NON_WRITING_COMMANDS.has(getProgramName(words))),
  )
  const uses = commands.flatMap(({ effects, directories }) =>
    (effects.accesses ?? []).map((use) => ({ ...use, directories })),
  )
  const writes = [...uses, ...script.redirects].filter((use) => isWrite(use) && !/^\/(dev|proc|sys)\//.test(use.path))
  if (script.unparsableReason === undefined && writers.length === 0 && writes.length === 0) return undefined

  const written = writes.flatMap(listWrittenPaths)
  const isKnown = (path: string): boolean => !path.includes(UNKNOWN)
  const targets = written.filter(({ path }) => isKnown(path)).flatMap(resolveTarget)
  const omitted = [
    ...targets.splice(MAX_TARGET_COUNT).map(({ path }) => dirname(path)),
    ...written.filter(({ path }) => !isKnown(path)).map(({ path }) => dirname(`${path.split(UNKNOWN)[0]}_`)),
  ]
  // A glob was expanded before the preceding commands had run.
  const hasLateGlob =
    commands.slice(1).some(({ globs }) => globs.length > 0) && writers.length + script.redirects.length > 1
  const isTransparent =
    script.unparsableReason === undefined &&
    omitted.length === 0 &&
    !hasLateGlob &&
    writers.every(({ isPlain, effects }) => isPlain && !effects.git && effects.accesses?.some(isWrite)) &&
    !commands.some(({ words }) => /^(?:sleep|wait)$/.test(getProgramName(words)))
  const directories = new Set([...writers.flatMap(({ directories }) => directories).filter(isKnown), ...omitted])
  return { targets, directories: [...directories].filter((path) => path !== '/'), isTransparent }
}

const isWrite = ({ operation }: FileUse): boolean => operation === 'write'

function listWrittenPaths({ path, directories, tree, from }: Script['redirects'][number]): WriteTarget[] {
  // Of the two destinations that `cp a b` may have, `b/a` can receive a tree even if it already exists.
  const isRecursive = tree !== undefined || (from !== undefined && basename(path) === basename(from))
  return directories.map((directory) => ({ path: resolve(directory, path), isRecursive }))
}

/** `rm` changes a symlink itself, and `>` its target. */
function resolveTarget({ path, isRecursive }: WriteTarget): WriteTarget[] {
  try {
    const paths = new Set([resolve(resolveRealPath(dirname(path)), basename(path)), resolveRealPath(path)])
    return [...paths].map((resolved) => ({ path: resolved, isRecursive }))
  } catch {
    // The command cannot resolve it either: a symlink loop, a name that is too long, or no permission.
    return []
  }
}
