import { posix } from 'node:path'
import { UNKNOWN } from '../../rules/index.ts'
import type { Effects, FileUse } from '../command.ts'
import { analyzeGit } from './git.ts'
import { getProgramName, isSystemProgram, mentionsFlag, ParsedOptions } from '../options.ts'
import { PROGRAMS, type ProgramSpec } from './table.ts'
import { analyzeFind, analyzeGrep, analyzeRipgrep } from './searches.ts'
import { analyzeSed } from './sed.ts'
import { isSafeAssignment } from '../variables.ts'

const createEffects = (isReadOnly: boolean, accesses: FileUse[] = []): Effects => ({
  kind: isReadOnly ? 'read-only' : 'other',
  accesses,
})

const toFileAccesses = (operation: FileUse['operation'], paths: string[]): FileUse[] =>
  paths.map((path) => ({ operation, path }))

type ProgramAnalyzer = (args: string[], isPiped: boolean) => Effects

const ANALYZERS = new Map<string, ProgramAnalyzer>(
  Object.entries({
    git: analyzeGit,
    grep: analyzeGrep,
    egrep: analyzeGrep,
    fgrep: analyzeGrep,
    rg: analyzeRipgrep,
    find: analyzeFind,
    sed: analyzeSed,
    jq: analyzeJq,
    uniq: analyzeUniq,
    test: analyzeTest,
    '[': analyzeTest,
    cp: (args) => analyzeCopy(args, 'read'),
    mv: (args) => analyzeCopy(args, 'write'),
    // A link is a second path through which the original can be written.
    ln: (args) => ({ ...analyzeCopy(args, 'write'), kind: 'other' }),
    install: (args) => ({ ...analyzeCopy(args, 'read'), kind: 'other' }),
    cd: (args) => createEffects(args.length === 1 && !/^[-+]/.test(args.join()), toFileAccesses('list', args)),
    set: (args) => createEffects(/^(?:[-+][eux]*(?:o pipefail)? )+$/.test(`${args.join(' ')} `)),
    date: (args) =>
      createEffects(
        args.every((arg) => /^(?:\+|-u$|-R$|-I\w*$)/.test(arg)),
        toFileAccesses('read', new ParsedOptions(args, { valued: '-f --file' }).getValues('-f --file')),
      ),
    // `-v` and `%n` set a variable, which could be PATH.
    printf: ([format = '']) => createEffects(!/^-|\0|%[-+ #'*.$\dhjlLtz]*n/.test(format.replaceAll('\\n', '_'))),
    export: (args) => createEffects(args.length > 0 && args.every(isSafeAssignment)),
    command: (args) => createEffects(/^-[vV]$/.test(args[0] ?? '')),
    dd: (args) =>
      createEffects(
        false,
        args
          .filter((arg) => /^[io]f=/.test(arg))
          .map((arg) => ({ operation: arg.startsWith('i') ? 'read' : 'write', path: arg.slice(3) })),
      ),
  } satisfies Record<string, ProgramAnalyzer>),
)

/** Returns the files that a command accesses, and whether it has any other effect. */
export function analyzeEffects(words: string[], isPiped = false): Effects {
  const [name, args] = [getProgramName(words), words.slice(1)]
  const program = PROGRAMS.get(name)
  const effects = program
    ? analyzeListedProgram(program, args)
    : (ANALYZERS.get(name)?.(args, isPiped) ?? { kind: 'other', accesses: undefined })
  // An unknown argument could be any flag or file, unless the program treats all arguments as text.
  const isOnlyText = program?.operands === 'text' || name === 'printf'
  const hasKnownArguments = isOnlyText || !args.some((arg) => arg.includes(UNKNOWN))
  if (hasKnownArguments) return isSystemProgram(words) ? effects : { ...effects, kind: 'other' }
  const mayRead = effects.git !== undefined || /^(?:.?grep|rg|sed|jq)$/.test(name)
  return {
    ...effects,
    kind: 'other',
    accesses: mayRead ? [...(effects.accesses ?? []), { operation: 'read', path: UNKNOWN }] : effects.accesses,
  }
}

function analyzeListedProgram(program: ProgramSpec, args: string[]): Effects {
  const { operands: operation, recursive } = program
  const options = new ParsedOptions(args, program)
  if (operation === 'text') return createEffects(true)
  const isUnsafe = options.isAmbiguous || mentionsFlag(args, program.unsafe)
  const tree = recursive === true || options.has(recursive) ? { followsSymlinks: operation === 'read' } : undefined
  const operands = program.defaultsToCwd && options.operands.length === 0 ? ['.'] : options.operands
  // The value of a flag such as `--from-file` is also read. Every flag value is treated as a path, to avoid listing
  // those flags.
  const values = operation === 'read' && !program.valued ? options.flags.flatMap(({ value }) => value ?? []) : []
  const accesses = [
    ...[...operands, ...values]
      .filter((path) => path !== '-' || operation === 'write')
      .map((path) => ({ operation, path, tree })),
    ...toFileAccesses('write', options.getValues(program.writes)),
    ...toFileAccesses('read', isUnsafe && operation === 'read' && !options.has(program.writes) ? [UNKNOWN] : []),
  ]
  return { kind: isUnsafe ? 'other' : program.kind, accesses }
}

/** `sourceOperation` is the access to the source files. */
function analyzeCopy(args: string[], sourceOperation: 'read' | 'write'): Effects {
  const options = new ParsedOptions(args, { valued: '-t -S --target-directory --suffix' })
  const [directory] = options.getValues('-t --target-directory')
  const sources =
    directory === undefined && options.operands.length > 1 ? options.operands.slice(0, -1) : options.operands
  const target = directory ?? options.operands[sources.length] ?? '.'
  const accesses = sources.flatMap((from): FileUse[] => [
    { operation: 'read', path: from, tree: { followsSymlinks: true } },
    ...(sourceOperation === 'write' ? [{ operation: sourceOperation, path: from, tree: {} }] : []),
    // The target is either the new name or the destination directory, and an earlier command may determine which.
    { operation: 'write', path: target, from },
    { operation: 'write', path: `${target}/${posix.basename(from)}`, from },
  ])
  return {
    kind: options.hasOnly('-r -R -f -n -p -v -a -i -u --recursive --force --verbose') ? 'file-edit' : 'other',
    accesses,
  }
}

function analyzeJq(args: string[]): Effects {
  const options = new ParsedOptions(args)
  const isPlain = options.hasOnly(
    '-r -c -e -s -S -j -n -R -M -C --raw-output --compact-output --slurp --sort-keys --tab',
  )
  const [filter = '', ...files] = options.operands
  const isSelfContained = !/(?<![.\w])(?:env|import|include|modulemeta)\b|\$\s*ENV/.test(filter)
  return createEffects(isPlain && isSelfContained, toFileAccesses('read', isPlain ? files : options.operands))
}

function analyzeUniq(args: string[]): Effects {
  const options = new ParsedOptions(args, { valued: '-f -s -w --skip-fields --skip-chars --check-chars' })
  const [read, written] = [options.operands.slice(0, 1), options.operands.slice(1)]
  return createEffects(
    written.length === 0 && !options.isAmbiguous && !args.slice(0, -1).includes(read[0] ?? UNKNOWN),
    [...toFileAccesses('read', read), ...toFileAccesses('write', written)],
  )
}

function analyzeTest(args: string[]): Effects {
  return createEffects(
    !args.some((arg) => arg === '-v' || arg === '-R'),
    toFileAccesses(
      'list',
      args.filter((arg) => /^[/~]|\.\.|\//.test(arg)),
    ),
  )
}
