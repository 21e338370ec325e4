import { UNKNOWN } from '../../rules/index.ts'
import type { Effects, FileUse, GitContentRead } from '../command.ts'
import { mentionsFlag, ParsedOptions, splitWords } from '../options.ts'

const GLOBAL_VALUED = '-C -c --git-dir --work-tree --namespace --config-env --attr-source'

const READ_ONLY_SUBCOMMANDS = new Set(
  splitWords(`status log show diff diff-tree diff-index diff-files whatchanged shortlog blame annotate grep ls-files ls-tree
    cat-file rev-parse rev-list describe merge-base name-rev show-ref show-branch for-each-ref count-objects check-ignore
    check-attr cherry version`),
)

/** These flags write, run an executable, or read a file or an object that no operand names. */
const UNSAFE_FLAGS = `--output --ext-diff --open-files-in-pager --help --contents --ignore-revs-file --exclude-from --file
  --exclude-per-directory --pathspec-from-file --stdin --batch --batch-command --batch-all-objects --filters
  --submodule --recurse-submodules --resolve-git-dir`
const UNSAFE_FLAGS_BY_SUBCOMMAND: Record<string, string> = {
  status: '-v --verbose',
  grep: '-O -f',
  blame: '-S',
  annotate: '-S',
  'ls-files': '-X',
}

const LISTING_FLAGS = `-a -r -v -l -i -n --all --remotes --verbose --list --show-current --contains --no-contains --merged --no-merged
  --points-at --sort --format --color --no-color --column --no-column --abbrev --no-abbrev --ignore-case`

const SUMMARY =
  /^(?:-s|--(?:stat|numstat|shortstat|name-only|name-status|summary|raw|no-patch|quiet|compact-summary))(?:=|$)/
/** The flags that are known to print no file contents. */
const WITHOUT_CONTENT =
  /^(?:--|-[ni]?\d*|--(?:oneline|graph|all|cached|staged|follow|reverse|first-parent|(?:no-)?(?:decorate|merges|color|renames)|format|pretty|abbrev-commit|date|since|until|after|before|author|committer|grep|max-count|skip|branches|tags|remotes|left-right|diff-filter|not|(?:topo|date)-order|exit-code))(?:=|$)/

/** Splits a git command into its global options and the command without them. */
export function splitGitCommand(words: string[]): { options: ParsedOptions; command: string[] } {
  const options = new ParsedOptions(words.slice(1), { valued: GLOBAL_VALUED, isOrdered: true })
  return { options, command: [...words.slice(0, 1), ...options.operands] }
}

export function analyzeGit([subcommand = '', ...args]: string[]): Effects {
  const { operands } = new ParsedOptions(args)
  const writes = new ParsedOptions(args, { valued: '--output' })
    .getValues('--output')
    .map((path): FileUse => ({ operation: 'write', path }))
  if (!isReadOnlySubcommand(subcommand, args)) {
    if (/^(?:archive|format-patch|fast-export|range-diff|difftool)$/.test(subcommand))
      return { kind: 'other', accesses: [{ operation: 'read', path: UNKNOWN }] }
    if (subcommand === 'mv')
      return { kind: 'other', accesses: operands.map((path) => ({ operation: 'write', path, tree: {} })) }
    return {
      kind: 'other',
      accesses: /^(?:rm|reset|push|pull|fetch|switch|merge|branch)$/.test(subcommand) ? [] : undefined,
    }
  }
  const isUnsafe =
    mentionsFlag(args, `${UNSAFE_FLAGS} ${UNSAFE_FLAGS_BY_SUBCOMMAND[subcommand] ?? ''}`) ||
    args.some((arg) => arg.startsWith('-O'))
  const operation = /^(?:blame|annotate|diff)$/.test(subcommand) ? 'read' : 'list'
  // A pattern or a format is not a path, whatever its prefix.
  const paths = operands.filter((operand, index) => !(subcommand === 'grep' && index === 0 && args[0] === operand))
  const git = analyzeContentRead(subcommand, args)
  const isOpaque = isUnsafe && writes.length === 0
  const accesses = [
    ...writes,
    ...paths.map((path): FileUse => ({ operation, path })),
    ...(isOpaque ? [{ operation: 'read', path: UNKNOWN } as const] : []),
  ]
  return { kind: isUnsafe ? 'other' : 'read-only', accesses, needsExactRule: writes.length > 0, ...(git && { git }) }
}

function isReadOnlySubcommand(subcommand: string, args: string[]): boolean {
  const options = new ParsedOptions(args, { valued: '--sort --format --points-at' })
  const [action] = args
  switch (subcommand) {
    case 'branch':
    case 'tag': {
      const isListing =
        options.operands.length === 0 || options.has('-l --list --contains --no-contains --merged --no-merged')
      return options.hasOnly(LISTING_FLAGS) && isListing && (subcommand === 'branch' || !options.has('-a -v'))
    }
    case 'remote':
      return options.hasOnly('-v --verbose') && (options.operands.length === 0 || action === 'get-url')
    case 'stash':
      return action === 'list' || action === 'show'
    case 'worktree':
      return action === 'list'
    case 'reflog':
      return options.operands.every((operand) => !/^(?:expire|delete|drop|write)$/.test(operand))
    case 'config':
      return /^(?:--get )?(?:user\.(?:name|email)|remote\.[\w-]+\.url)$/.test(args.join(' '))
    case '--version':
      return args.length === 0
    default:
      return READ_ONLY_SUBCOMMANDS.has(subcommand)
  }
}

function analyzeContentRead(subcommand: string, args: string[]): GitContentRead | undefined {
  const end = args.findIndex((arg) => arg === '--' || arg === '--end-of-options')
  const [leadingArgs, paths] = end < 0 ? [args, []] : [args.slice(0, end), args.slice(end)]
  const objects = leadingArgs.filter((arg) => !arg.startsWith('-'))
  if (subcommand === 'cat-file') return { listing: undefined, objects }
  if (subcommand === 'grep') return analyzeGitGrep(leadingArgs, paths)
  const showsChanges = /^(?:show|diff)/.test(subcommand) && !subcommand.startsWith('show-')
  if (!showsChanges && !/^(?:log|whatchanged|reflog|stash)$/.test(subcommand)) return undefined
  const flags = leadingArgs.filter((arg) => arg.startsWith('-'))
  const isSummary =
    flags.every((flag) => SUMMARY.test(flag) || WITHOUT_CONTENT.test(flag)) &&
    (!showsChanges || flags.some((flag) => SUMMARY.test(flag)))
  if (isSummary) return subcommand === 'show' ? { listing: undefined, objects } : undefined
  // The added flags come last so that they take precedence. The first is a sacrificial value for a flag that lacks one.
  const kept = leadingArgs.filter((arg) => !SUMMARY.test(arg) && !/^--(?:graph|check)$/.test(arg))
  const addedFlags = [
    '--no-color',
    '--name-status',
    '-z',
    '--no-relative',
    '--line-prefix=',
    ...(subcommand === 'diff-tree' ? ['-r'] : []),
    ...(/^diff(?!-tree)/.test(subcommand) ? [] : ['--format=']),
  ]
  return { listing: [subcommand, ...kept, ...addedFlags, ...paths], objects }
}

/**
 * Searches the same files for any line, so that a denial does not reveal whether a denied file contains the pattern.
 */
function analyzeGitGrep(args: string[], paths: string[]): GitContentRead {
  const options = new ParsedOptions(args, {
    valued: '-e -f -m -A -B -C --max-depth --max-count --context --after-context --before-context --threads',
  })
  const sources = ['--cached', '--untracked', '--no-index', '--no-exclude-standard'].filter((flag) => options.has(flag))
  const objects = options.operands.slice(options.has('-e -f') || options.isAmbiguous ? 0 : 1)
  return { listing: ['grep', '-l', '--full-name', '-z', ...sources, '-e', '', ...objects, ...paths], objects }
}
