import { UNKNOWN } from '../../rules/index.ts'
import type { Effects, FileUse, TreeFilter } from '../command.ts'
import { mentionsFlag, ParsedOptions, splitWords } from '../options.ts'

const SHARED_VALUED = '-e -f -m -A -B -C --regexp --file --max-count --after-context --before-context --context'
const GREP_VALUED = `${SHARED_VALUED} -d -D -X --directories --devices --include --exclude --exclude-dir --exclude-from
  --label --binary-files --group-separator`
const RG_VALUED = `${SHARED_VALUED} -d -E -g -j -M -r -t -T --glob --iglob --type --type-not --type-add --type-clear --replace
  --max-depth --maxdepth --max-columns --max-filesize --encoding --engine --threads --sort --sortr --color --colors --pre
  --pre-glob --ignore-file --context-separator --path-separator --field-context-separator --field-match-separator
  --dfa-size-limit --regex-size-limit --hostname-bin --hyperlink-format --generate`

const RG_SELECTING = '-g -t -T -u -. --glob --iglob --type --type-not --hidden --no-ignore'
/** These flags do not affect which files ripgrep opens. */
const RG_MATCHING = `-e -i -s -S -w -x -v -F -P -U -n -N -H -l -c -o -q -m -A -B -C --regexp --ignore-case --smart-case
  --word-regexp --fixed-strings --multiline --line-number --no-heading --heading --files-with-matches --count
  --only-matching --max-count --context --after-context --before-context --color`

const isSimpleGlob = (pattern: string): boolean => /^[\w*.-]+$/.test(pattern)

export function analyzeGrep(args: string[]): Effects {
  const options = new ParsedOptions(args, { valued: GREP_VALUED })
  const getExactFlagValues = (flag: string): string[] =>
    options.flags.flatMap(({ name, value }) => (name === flag && value) || [])
  const [only, skipsFiles] = [getExactFlagValues('--include'), getExactFlagValues('--exclude')]
  // When both kinds of filter are present, the result depends on their order.
  const isMixed = options.has('--include') && options.flags.some(({ name }) => /^--exclude(?:-f\w*)?$/.test(name))
  const tree: TreeFilter = {
    followsSymlinks: options.has('-R -S --dereference-recursive'),
    skipsDirectories: getExactFlagValues('--exclude-dir'),
    ...(!isMixed && { skipsFiles }),
    ...(!isMixed &&
      only.length > 0 &&
      only.every(isSimpleGlob) &&
      only.length === options.getValues('--include').length && { only }),
  }
  const isRecursive = options.has('-r -R -d --recursive --dereference-recursive --directories')
  return analyzeSearch(options, isRecursive ? tree : undefined, '-f --file --exclude-from', false)
}

export function analyzeRipgrep(args: string[], isPiped: boolean): Effects {
  const options = new ParsedOptions(args, { valued: RG_VALUED })
  const isUnsafe = options.has('-z') || args.some((arg) => /^--(?:pre|hostname-bin|search-zip)(?:=|$)/.test(arg))
  if (args.includes('--files') && options.has('--files') && !options.has('-L --follow')) {
    const accesses = [...options.operands, '.'].map((path): FileUse => ({ operation: 'list', path }))
    return { kind: isUnsafe || mentionsFlag(args, '--ignore-file') ? 'other' : 'read-only', accesses }
  }
  const isKnown = options.hasOnly(`${RG_SELECTING} ${RG_MATCHING}`)
  const searchesInput = isPiped && isKnown && options.operands.length === (options.has('-e --regexp') ? 0 : 1)
  if (searchesInput) return { kind: 'read-only', accesses: [] }
  const selecting = options.flags.filter(({ name }) => splitWords(RG_SELECTING).includes(name))
  const globs = options.getValues('-g --glob')
  const [skipped, only] = [globs.filter((glob) => glob.startsWith('!')), globs.filter((glob) => !glob.startsWith('!'))]
  const isPlain = !options.has('--iglob --glob-case-insensitive -t --type') || options.hasOnly('-g --glob -n -i -l')
  const skips = isPlain && only.length === 0 ? skipped.map((glob) => glob.slice(1)) : []
  const tree: TreeFilter = {
    followsSymlinks: options.has('-L --follow'),
    // A glob or a type that matches a hidden file includes it.
    skipsHidden:
      only.length === 0 &&
      !options.has('-. -u --hidden --unrestricted --iglob --type-add') &&
      !options.getValues('-t --type').some((type) => /sh|all/.test(type)),
    skipsFiles: skips,
    skipsDirectories: skips,
    ripgrep: isKnown ? selecting.flatMap(({ name, value }) => (value === undefined ? name : [name, value])) : undefined,
    ...(isPlain && only.length > 0 && only.every(isSimpleGlob) && { only }),
  }
  return analyzeSearch(options, tree, '-f --file --ignore-file', isUnsafe)
}

function analyzeSearch(
  options: ParsedOptions,
  tree: TreeFilter | undefined,
  fileFlags: string,
  isUnsafe: boolean,
): Effects {
  const paths = options.operands.slice(options.has('-e -f --regexp --file') ? 0 : 1)
  // `--exclude` is a separate flag, not an abbreviation of `--exclude-from`.
  const lists = options.flags.filter(
    ({ name }) => name !== '--exclude' && fileFlags.split(' ').some((flag) => flag.startsWith(name)),
  )
  const accesses: FileUse[] = [
    ...(tree && paths.length === 0 ? ['.'] : paths).map((path): FileUse => ({ operation: 'read', path, tree })),
    ...lists.map(({ value = UNKNOWN }): FileUse => ({ operation: 'read', path: value })),
    ...(options.isAmbiguous ? [{ operation: 'read', path: UNKNOWN } as const] : []),
  ]
  return { kind: isUnsafe ? 'other' : 'read-only', accesses }
}

export function analyzeFind(args: string[]): Effects {
  const rest = args.slice(args.findIndex((arg) => !/^(?:-[HLPEXdsx]|--)$/.test(arg)))
  const end = rest.findIndex((arg) => /^(?:-.|[(!]$)/.test(arg))
  const named = rest.slice(0, end < 0 ? undefined : end)
  const starts = named.length > 0 ? named : ['.']
  const getFlagValues = (flag: RegExp): string[] => args.filter((_, index) => flag.test(args[index - 1] ?? ''))
  const deletes = args.includes('-delete')
  const names = getFlagValues(/^-name$/)
  const isByName =
    names.length === 1 &&
    names.every(isSimpleGlob) &&
    !args.some((arg) => /^(?:-o|-or|-not|!|,)$/.test(arg)) &&
    args.at(-1) === '-delete'
  const written = getFlagValues(/^-(?:fprint[0f]?|fls)$/)
  const accesses: FileUse[] = [
    ...starts.map((path): FileUse =>
      deletes ? { operation: 'write', path, tree: isByName ? { only: names } : {} } : { operation: 'list', path },
    ),
    ...getFlagValues(/^-(?:[ac]?newer(?:[acm][acm])?|samefile)$/).map((path): FileUse => ({ operation: 'list', path })),
    ...getFlagValues(/^-files0-from$/).map((path): FileUse => ({ operation: 'read', path })),
    ...written.map((path): FileUse => ({ operation: 'write', path })),
  ]
  const isUnsafe = deletes || written.length > 0 || args.some((arg) => /^-(?:L|f|D|O\d|follow|files0-from)$/.test(arg))
  return { kind: isUnsafe ? 'other' : 'read-only', accesses, needsExactRule: deletes || written.length > 0 }
}
