/** The specifier of a Read or Edit rule. */
export interface PathPattern {
  /**
   * The base directory: `//` is the root, `~/` is home, `/` is relative to the settings file, and the default is the
   * working directory.
   */
  anchor: 'root' | 'home' | 'source' | 'cwd'
  /** The literal segments after the anchor, if the pattern is anchored to them. */
  stem: string
  /**
   * A gitignore pattern for paths under the stem. If undefined, the pattern matches the stem and everything under it.
   */
  subpattern: string | undefined
}

/** No operating system opens a longer path. */
export const MAX_PATH_LENGTH = 4096

const MAX_BRACE_LISTS = 2
const MAX_BRACKET_GROUPS = 4

const ESCAPED_CHARACTER = /\\([*?[\]\\])/g
/** An escape sequence, or a group such as `[id]` or `[[...slug]]`. */
const ESCAPE_OR_BRACKETS = /(\\.|\[+[^[\]/\\]*\]*)/

/** Each `**` adds one to the exponent of the matching time. */
const MAX_GLOBSTARS = 3

const ANCHORS = [
  ['//', 'root'],
  ['~/', 'home'],
  ['/', 'source'],
] as const

/** With `isGuard` (a deny or ask rule), `secrets/**` matches a directory of that name at any depth. */
export function parsePathPattern(specifier: string, isGuard: boolean): PathPattern {
  const [prefix = '', anchor = 'cwd'] =
    ANCHORS.find(([start]) => specifier.replace(/^~$/, '~/').startsWith(start)) ?? []
  const relativePattern = specifier.slice(prefix.length)
  const names = stripTrailingGlobstars(relativePattern.split('/')).filter((name) => name !== '' && name !== '.')
  if (names.length === 0) return { anchor, stem: '', subpattern: undefined }
  if (anchor === 'cwd' && names[0] !== '..') {
    const isAnchored = !isGuard && relativePattern.includes('/') && !relativePattern.startsWith('!')
    return { anchor, stem: '', subpattern: `${isAnchored ? '/' : ''}${names.join('/').replace(/^#/, '\\#')}` }
  }
  const wildcardIndex = names.findIndex((name) => /[*?[\\]/.test(name.replace(ESCAPED_CHARACTER, '')))
  const stem = names
    .slice(0, wildcardIndex < 0 ? undefined : wildcardIndex)
    .join('/')
    .replace(ESCAPED_CHARACTER, '$1')
  return { anchor, stem, subpattern: wildcardIndex < 0 ? undefined : `/${names.slice(wildcardIndex).join('/')}` }
}

/** A rule for a directory's entire contents also applies to the directory, which a search or a listing names. */
function stripTrailingGlobstars(names: string[]): string[] {
  if (names.length === 1) return names[0] === '**' ? [] : names
  const upToStars = names.at(-1) === '*' ? names.slice(0, -1) : names
  const last = upToStars.findLastIndex((name) => name !== '**')
  const matchesEntireDirectory = last < upToStars.length - 1 && names[last]?.includes('*') === false
  return matchesEntireDirectory ? names.slice(0, last + 1) : names
}

/** Truncates `specifier` if it has more than `MAX_GLOBSTARS`, so that it matches more paths. */
export function limitGlobstars(specifier: string): string {
  const [surplus] = specifier.matchAll(/\*\*+(?=[/\\])/g).drop(MAX_GLOBSTARS)
  return surplus ? `${specifier.slice(0, surplus.index)}**` : specifier
}

/** Returns the specifier that matches exactly the absolute `path`. */
export function toPathSpecifier(path: string): string {
  // A specifier is trimmed, so a final space needs a character class.
  return `/${escapeGlob(path).replace(/\s$/, '[$&]')}`
}

export const escapeGlob = (path: string): string => path.replace(/[*?[\]\\]/g, '\\$&')

/** Converts the backslash escapes in `pattern` to character classes, for a glob dialect that has no escapes. */
export function convertEscapesToClasses(pattern: string): string {
  return pattern.replace(/\\(.)/g, (_, character: string) => (/[*?[]/.test(character) ? `[${character}]` : character))
}

/**
 * Returns `specifier` with each group of brackets both as a character class and as literal text, since
 * `app/[tenant]/*.[jt]s` means one of each. Past `MAX_BRACKET_GROUPS`, the groups are all classes or all literal.
 */
export function listBracketVariants(specifier: string): string[] {
  const pieces = specifier.split(ESCAPE_OR_BRACKETS)
  const choices = pieces.map((piece) => (piece.startsWith('[') ? [piece, piece.replace(/[[\]]/g, '\\$&')] : [piece]))
  if (choices.filter(({ length }) => length > 1).length > MAX_BRACKET_GROUPS) {
    return [specifier, choices.map((choice) => choice.at(-1)).join('')]
  }
  return choices.reduce((prefixes, choice) => prefixes.flatMap((prefix) => choice.map((piece) => prefix + piece)), [''])
}

/**
 * Returns the specifier of a deny or ask rule, with the variants that its author may have intended. In gitignore
 * syntax, quotes, variables and braces are literal and `/home/me` is relative to the project, so such a rule would
 * match nothing.
 */
export function listGuardVariants(specifier: string, home: string): string[] {
  const unquoted = specifier.replace(/^(["'])(.+)\1$/, '$2')
  const intended = (unquoted.startsWith(`${home}/`) ? `/${unquoted}` : unquoted)
    .replace(/\\(?=\w)|(?<=^\.|^~)\\/g, '/')
    .replace(/^\$(?:HOME|\{HOME\})(?=\/)/, '~')
    .replace(/^\$(?:CLAUDE_PROJECT_DIR|\{CLAUDE_PROJECT_DIR\})(?=\/)/, '.')
  // An accented character may be composed (NFC) or decomposed (NFD), depending on what created the file.
  const forms = expandBraceLists(intended)
    .map(limitGlobstars)
    .flatMap((choice) => [choice.normalize('NFC'), choice.normalize('NFD')])
  return [...new Set([specifier, ...forms])]
}

function expandBraceLists(pattern: string, listsLeft = MAX_BRACE_LISTS): string[] {
  const [list, choices] = /\{([^{},]*(?:,[^{},]*){1,15})\}/.exec(pattern) ?? []
  if (list === undefined || choices === undefined || listsLeft === 0) return [pattern]
  return choices.split(',').flatMap((choice) =>
    expandBraceLists(
      pattern.replace(list, () => choice),
      listsLeft - 1,
    ),
  )
}
