import { posix } from 'node:path'
import { UNKNOWN } from '../../rules/index.ts'
import type { CommandVariant, ShellCommand } from '../command.ts'
import { formatWords } from './expansion.ts'
import { ParsedOptions } from '../options.ts'
import { isSafeAssignment } from '../variables.ts'
import type { WrappedCommand } from '../programs/wrappers.ts'

const MAX_DIRECTORIES = 8

/** The state that a command inherits from its wrappers. */
export type Frame = Omit<ShellCommand, 'words'> & {
  /** A rule that matches any of the variants so far must also name the next executable. */
  isWrapped: boolean
}

/** The shell's possible working directories after a command, by exit status. */
export interface DirectoryFlow {
  ok: string[]
  failed: string[]
}

export const createRootFrame = (directories: string[]): Frame => ({
  directories,
  layers: [],
  variants: [],
  globs: [],
  isPlain: true,
  readsVariable: false,
  isWrapped: false,
})

export const createUnchangedFlow = (directories: string[]): DirectoryFlow => ({ ok: directories, failed: directories })

export function unionDirectories(...lists: string[][]): string[] {
  const directories = [...new Set(lists.flat())]
  return directories.length > MAX_DIRECTORIES ? [UNKNOWN] : directories
}

/** Adds a command's `words`, and its `sourceWords` if known, to those of its wrappers. */
export function withLayer(frame: Frame, words: string[], sourceWords: string[] = []): Frame {
  const [program = ''] = words
  const outerVariants = frame.variants.map(({ text, requiredNames }) => ({
    text,
    requiredNames: frame.isWrapped ? [...requiredNames, program] : requiredNames,
  }))
  const texts = frame.isPlain
    ? new Set([formatWords(words), ...(sourceWords.length > 0 ? [sourceWords.join(' ')] : [])])
    : []
  const ownVariants = [...texts].map((text): CommandVariant => ({ text, requiredNames: [] }))
  const layers = [...frame.layers, words, ...(sourceWords.length > 0 ? [sourceWords] : [])]
  return { ...frame, layers, variants: [...outerVariants, ...ownVariants], isWrapped: false }
}

export function enterWrapper(
  frame: Frame,
  { kind, assignments = [], directory }: Omit<WrappedCommand, 'inner'>,
): Frame {
  return {
    ...frame,
    // Not normalized like the target of `cd`: a process resolves the symlinks before a `..`.
    directories:
      directory === undefined
        ? frame.directories
        : frame.directories.map((from) => (directory.startsWith('/') ? directory : `${from}/${directory}`)),
    isPlain: frame.isPlain && kind === 'plain' && assignments.every(isSafeAssignment),
    isWrapped: kind !== 'runner',
    isPiped: false,
  }
}

export function computeFlow([program = '', ...args]: string[], directories: string[], home: string): DirectoryFlow {
  if (program.includes(UNKNOWN) || program === 'popd')
    return { ok: [UNKNOWN], failed: unionDirectories(directories, [UNKNOWN]) }
  if (program !== 'cd' && program !== 'pushd') return createUnchangedFlow(directories)
  const { flags, operands } = new ParsedOptions(args)
  const [target = program === 'cd' ? home : UNKNOWN] = operands
  const isStatic = flags.length === 0 && operands.length <= 1 && !/^[-+]|\0/.test(target)
  const resolveTarget = (from: string): string => {
    if (!isStatic || (from.includes(UNKNOWN) && !target.startsWith('/'))) return UNKNOWN
    // If the normalized path does not exist, bash tries the original path, which can escape through a symlink.
    return /^[./]*[^./].*\/\.\.(?:\/|$)/.test(target) ? UNKNOWN : posix.resolve(from, target)
  }
  return { ok: unionDirectories(directories.map(resolveTarget)), failed: directories }
}
