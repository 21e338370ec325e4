import { UNKNOWN } from '../../rules/index.ts'
import { splitGitCommand } from './git.ts'
import { getProgramName, isSystemProgram, type OptionSyntax, ParsedOptions } from '../options.ts'

/** The command that a wrapper runs. */
export interface WrappedCommand {
  /**
   * - `plain`: the wrapper adds no behaviour, so a rule that allows the inner command allows both
   * - `runner`: a rule for the wrapper allows any inner command, as `Bash(npx *)` does
   * - `strict`: a rule must name both
   */
  kind: 'plain' | 'runner' | 'strict'
  /** A command's words, or the text of a script. */
  inner: string[] | string
  assignments?: string[]
  directory?: string | undefined
  /** The inner command runs in the current shell, so its `cd` persists. */
  sharesShell?: boolean
}

interface Wrapper extends OptionSyntax {
  kind: WrappedCommand['kind']
  /** The flags that keep a `plain` wrapper `plain`. */
  safeFlags?: string
  /** The number of operands before the command. */
  leadingOperandCount?: number
  /** The flags that take a script, and those that take a working directory. */
  scriptFlags?: string
  directoryFlags?: string
}

const SUDO = `-u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --close-from --chdir --chroot --role --type
  --command-timeout --other-user`
const XARGS = `-a -d -E -I -J -L -n -P -R -s -S --arg-file --delimiter --max-args --max-procs --max-chars --process-slot-var`
const NPX: Wrapper = { kind: 'runner', valued: '-p -c -w --package --call --workspace', scriptFlags: '-c --call' }
const RUNNER: Wrapper = { kind: 'runner' }

const WRAPPERS = new Map(
  Object.entries<Wrapper>({
    timeout: {
      kind: 'plain',
      valued: '-k -s --kill-after --signal',
      safeFlags: '-k -s -v --kill-after --signal --foreground --preserve-status',
      leadingOperandCount: 1,
    },
    time: { kind: 'plain', valued: '-f -o --format --output', safeFlags: '-p -v' },
    nice: { kind: 'plain', valued: '-n --adjustment', safeFlags: '-n --adjustment -0 -1 -2 -3 -4 -5 -6 -7 -8 -9' },
    nohup: { kind: 'plain' },
    stdbuf: { kind: 'plain', valued: '-i -o -e --input --output --error', safeFlags: '-i -o -e' },
    command: { kind: 'plain', safeFlags: '-p' },
    builtin: { kind: 'plain' },
    noglob: { kind: 'plain' },
    env: {
      kind: 'plain',
      valued: '-a -u -C -P -S --argv0 --unset --chdir --split-string',
      directoryFlags: '-C --chdir',
    },
    xargs: {
      kind: 'plain',
      valued: XARGS,
      joined: '-e -i -l',
      safeFlags: '-0 -d -I -L -n -P -r -t --null --no-run-if-empty',
    },
    exec: { kind: 'strict', valued: '-a' },
    setsid: { kind: 'strict' },
    busybox: { kind: 'strict' },
    caffeinate: { kind: 'strict', valued: '-t -w' },
    ionice: { kind: 'strict', valued: '-c -n -p -P -u --class --classdata --pid --pgid --uid' },
    chrt: { kind: 'strict', leadingOperandCount: 1 },
    taskset: { kind: 'strict', leadingOperandCount: 1 },
    chroot: { kind: 'strict', valued: '--userspec --groups', leadingOperandCount: 1 },
    unshare: { kind: 'strict', valued: '-R -w -S -G' },
    strace: { kind: 'strict', valued: '-a -b -e -E -I -o -O -p -P -s -S -u -U -X' },
    flock: {
      kind: 'strict',
      valued: '-c -E -w --command --conflict-exit-code --timeout --wait',
      leadingOperandCount: 1,
      scriptFlags: '-c --command',
    },
    script: { kind: 'strict', valued: '-c --command', leadingOperandCount: 1, scriptFlags: '-c --command' },
    su: { kind: 'strict', valued: '-c -g -s --command', leadingOperandCount: 1, scriptFlags: '-c --command' },
    watch: { kind: 'strict', valued: '-n -q --interval --equexit' },
    sudo: { kind: 'runner', valued: SUDO, directoryFlags: '-D --chdir' },
    doas: { kind: 'runner', valued: '-u -C' },
    npx: NPX,
    bunx: NPX,
    'npm exec': NPX,
    'pnpm exec': RUNNER,
    'pnpm dlx': RUNNER,
    'yarn exec': RUNNER,
    'bundle exec': RUNNER,
    'poetry run': RUNNER,
    'pipenv run': RUNNER,
    'devbox run': RUNNER,
    'uv run': {
      kind: 'runner',
      valued: '-p -w --python --with --package --extra --group --project --directory --env-file',
      directoryFlags: '--directory',
    },
    'direnv exec': { kind: 'runner', leadingOperandCount: 1 },
  }),
)

const SHELL = /^(?:ba|da|z|k|mk|a|fi|c|tc)?sh$/
/** Syntax that other shells parse differently from bash. */
const BASH_ONLY = /\$['[]|&>|\(\(|\[\[/

/** Returns the inner command if `words` is only a wrapper. `input` is the text of its here-document. */
export function unwrapCommand(words: string[], input: string | undefined): WrappedCommand | undefined {
  const wrapped = unwrapKnown(words, input)
  return wrapped?.kind === 'plain' && !isSystemProgram(words) ? { ...wrapped, kind: 'strict' } : wrapped
}

function unwrapKnown(words: string[], input: string | undefined): WrappedCommand | undefined {
  const program = getProgramName(words)
  const args = words.slice(1)
  if (SHELL.test(program)) return unwrapShell(program, args, input)
  if (program === 'eval')
    return { kind: 'plain', inner: new ParsedOptions(args, { isOrdered: true }).operands.join(' '), sharesShell: true }
  if (program === 'git') return unwrapGit(words)
  const withSubcommand = WRAPPERS.get(`${program} ${args[0]}`)
  const wrapper = withSubcommand ?? WRAPPERS.get(program)
  return wrapper && unwrapListed(program, withSubcommand ? args.slice(1) : args, wrapper)
}

function unwrapListed(program: string, args: string[], wrapper: Wrapper): WrappedCommand | undefined {
  const options = new ParsedOptions(args, { ...wrapper, isOrdered: true })
  if (program === 'command' && options.has('-v -V')) return undefined
  const kind = wrapper.kind === 'plain' && !options.hasOnly(wrapper.safeFlags) ? 'strict' : wrapper.kind
  const operands = options.operands.slice(wrapper.leadingOperandCount ?? 0)
  const [script] = [options, new ParsedOptions(operands, { ...wrapper, isOrdered: true })].flatMap((each) =>
    each.getValues(wrapper.scriptFlags),
  )
  if (script !== undefined) return { kind, inner: script }
  // An unknown wrapper argument may expand to several words, and so supply the command.
  const wrapperArgs = args.slice(0, args.length - operands.length)
  const isAmbiguous = kind !== 'runner' && (options.isAmbiguous || wrapperArgs.some((arg) => arg.includes(UNKNOWN)))
  if (isAmbiguous || (program === 'env' && options.has('-S --split-string'))) return { kind, inner: [UNKNOWN] }

  const start = operands.findIndex(
    (word) => word !== '-' && !(/^(?:env|sudo)$/.test(program) && /^[^=\0]+=/.test(word)),
  )
  if (start < 0) return undefined
  const [assignments, inner] = [operands.slice(0, start), operands.slice(start)]
  if (program === 'watch') return { kind, inner: inner.join(' ') }
  if (program === 'xargs') return { kind, inner: insertXargsInput(inner, options) }
  const sharesShell = program === 'command' || program === 'builtin'
  return { kind, inner, assignments, directory: options.getValues(wrapper.directoryFlags).at(-1), sharesShell }
}

function insertXargsInput(words: string[], options: ParsedOptions): string[] {
  const placeholder = options.has('-I -J -i --replace')
    ? options.getValues('-I -J -i --replace').at(-1) || '{}'
    : undefined
  const filled = placeholder ? words.map((word) => word.replaceAll(placeholder, UNKNOWN)) : words
  return filled.some((word) => word.includes(UNKNOWN)) && !options.has('-n -L -l') ? filled : [...filled, UNKNOWN]
}

function unwrapShell(program: string, args: string[], input: string | undefined): WrappedCommand | undefined {
  const flags = args.map((arg) => arg.replace(/^\+(?=\w+$)/, '-'))
  const options = new ParsedOptions(flags, { valued: '-o -O --rcfile --init-file', isOrdered: true })
  const [first] = options.operands
  const readsInput = first === undefined || options.has('-s') || /^(?:-$|\/dev\/|\/proc\/)/.test(first)
  if (!options.has('-c') && !first?.includes(UNKNOWN) && (!readsInput || options.has('--version --help')))
    return undefined
  const script = (options.has('-c') ? first : readsInput ? input : undefined) ?? UNKNOWN
  const hasStandardFlags =
    options.hasOnly('-c -e -u -x -o') && options.getValues('-o').every((name) => name === 'pipefail')
  // A command can consume part of a script that is read from stdin, which changes the meaning of the rest.
  if (!options.has('-c') || options.has('-O') || (program !== 'bash' && BASH_ONLY.test(script)))
    return { kind: 'strict', inner: `${script}\n${UNKNOWN}` }
  return { kind: hasStandardFlags && /^(?:ba|da)?sh$/.test(program) ? 'plain' : 'strict', inner: script }
}

function unwrapGit(words: string[]): WrappedCommand | undefined {
  const { options, command } = splitGitCommand(words)
  if (command.length === words.length || command.length === 1) return undefined
  const kind = options.hasOnly('-C -P --no-pager --no-optional-locks') ? 'plain' : 'runner'
  const hasCustomGitDirectory = options.has('--git-dir --work-tree')
  const steps = hasCustomGitDirectory ? [UNKNOWN] : options.getValues('-C')
  return { kind, inner: command, directory: steps.length > 1 ? UNKNOWN : steps[0] }
}
