// Finds the existing file for a path that a model spelled in another way.
import { existsSync, lstatSync, readdirSync } from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { hasCode, listAncestorDirectories, UserError } from '@reins/base'
import { explainCall, isReadDenied } from '@reins/permissions'
import type { Conversation, Tool } from '@reins/runtime'
import { foldLookalikes } from './lookalikes.ts'
import { resolveToolPath } from './paths.ts'

const MAX_VARIANTS = 5
const PATH_ERRORS = ['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG']

type NameKey = (name: string) => string

const foldCaseAndWidth: NameKey = (name) => foldLookalikes(name).normalize('NFKC').toLowerCase().trim()
/** Also ignores the backslashes of a shell or glob escape. */
const toNearMissKey: NameKey = (name) => foldCaseAndWidth(name).replace(/[ \\]/g, '')
/** Models add spaces between CJK and Latin text. Between two ASCII characters, a space makes a different name. */
const toTwinKey: NameKey = (name) => foldCaseAndWidth(name).replace(/(?<=\P{ASCII}) +| +(?=\P{ASCII})/gu, '')

/** Returns a `Tool.resolveInput` that applies `resolveLookalikePath` to the path in `parameter`. */
export function createPathResolver(parameter: string, family: 'Read' | 'Edit'): NonNullable<Tool['resolveInput']> {
  return async (input, conversation) => {
    const requested = input[parameter]
    if (typeof requested !== 'string') return input
    const path = resolveToolPath(conversation, requested)
    const resolved = await resolveLookalikePath(conversation, path, family)
    return resolved === path ? input : { ...input, [parameter]: resolved + (requested.endsWith('/') ? '/' : '') }
  }
}

/**
 * Replaces each missing component of the absolute `path` with the only entry that differs from it in normalisation or
 * look-alike characters.
 */
export async function resolveLookalikePath(
  conversation: Conversation,
  path: string,
  family: 'Read' | 'Edit',
): Promise<string> {
  const resolved = findLookalikePath(path)
  if (resolved === path) return path
  // A user types a rule as the model types the path, so it may match only the requested spelling.
  const { kind, rule } = await explainCall(conversation, `${family}(${path})`)
  if (rule && kind !== 'allow') return path
  conversation.recordRepair('path-spelling', `${path} is ${resolved}`)
  return resolved
}

/** Returns the only existing look-alike of `path`, or else `path`. */
export function findLookalikePath(path: string): string {
  const [variant = path, ...others] = listVariants(path, foldLookalikes)
  return others.length === 0 ? variant : path
}

/** Creates the error for a missing `path`, which names any near miss instead of `advice`. */
export function createMissingPathError(conversation: Conversation, path: string, advice = ''): UserError {
  const names = listVariants(path, toNearMissKey).filter(
    (variant) => variant !== path && existsSync(variant) && !isReadDenied(conversation, variant),
  )
  const hint = names.length > 0 ? `Did you mean ${names.map(quotePath).join(' or ')}?` : advice
  return new UserError('missing', `${path} does not exist. ${hint}`.trimEnd())
}

/** Throws if creating `path` would put a near miss beside an existing file or directory that is not in `removedPaths`. */
export function assertNoTwin(conversation: Conversation, path: string, removedPaths: string[] = []): void {
  const twin = listVariants(path, toTwinKey).find((variant) => variant !== path && !removedPaths.includes(variant))
  // A file such as `BUILD` can have a directory such as `build` beside it.
  if (twin === undefined || existsSync(`${twin}/`)) return
  const name = isReadDenied(conversation, twin) ? 'an existing path' : quotePath(twin)
  throw new UserError(
    'lookalike-path',
    `${path} was not created: it differs from ${name} only in letter case, spaces or look-alike characters. Use that spelling. If both must exist, create this one with mkdir or touch first.`,
  )
}

/** Escapes what the model could not tell apart. */
function quotePath(path: string): string {
  return JSON.stringify(path).replace(
    /[[\p{Z}\p{DI}\u0300-\u036F]--\x20]/gv,
    (character) => String.raw`\u` + character.codePointAt(0)?.toString(16).padStart(4, '0'),
  )
}

/** Lists the spellings of `path` in which each missing component is an entry with the same key, if there is one. */
function listVariants(path: string, toKey: NameKey): string[] {
  if (hasEntry(path)) return [path]
  const existing = listAncestorDirectories(dirname(path)).find(hasEntry) ?? sep
  const [name = '', ...rest] = relative(existing, path).split(sep)
  const key = toKey(name)
  const variants = listEntries(existing)
    .filter((entry) => entry !== name && toKey(entry) === key)
    .map((entry) => join(existing, entry))
    // A name that is not valid UTF-8 is listed, but cannot be opened.
    .filter((entry) => (rest.length === 0 ? hasEntry(entry) : existsSync(`${entry}/`)))
    .slice(0, MAX_VARIANTS)
    .flatMap((entry) => listVariants(join(entry, ...rest), toKey))
  return variants.length > 0 ? variants.slice(0, MAX_VARIANTS) : [path]
}

const hasEntry = (path: string): boolean =>
  ignorePathErrors(() => lstatSync(path, { throwIfNoEntry: false })) !== undefined

const listEntries = (directory: string): string[] => ignorePathErrors(() => readdirSync(directory)) ?? []

/** The tool reports such an error after its call is authorized. */
function ignorePathErrors<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch (error) {
    if (hasCode(error, ...PATH_ERRORS)) return undefined
    throw error
  }
}
