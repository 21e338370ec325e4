import { existsSync } from 'node:fs'
import { formatCount, resolvePath, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import { deniedFileTest } from '@reins/permissions'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { foldLookalikes } from '../lookalikes.ts'
import { createMissingPathError, createPathResolver, findLookalikePath } from '../path-variants.ts'
import { assertNoNullBytes, resolveToolPath, toDisplayPath } from '../paths.ts'
import { compileGlob } from './glob-syntax.ts'
import { getModifiedTime, TopMatches } from './ranking.ts'
import { INCOMPLETE_NOTE, joinName, listFiles, type Search } from './ripgrep.ts'

const MAX_SHOWN = 100

export const globTool: Tool = defineTool({
  name: 'Glob',
  description: 'Finds files by a pattern such as "src/**/*.{ts,tsx}", newest first.',
  parameters: {
    pattern: { type: 'string', required: true },
    path: { type: 'string' },
  },
  isParallel: () => true,
  resolveInput: createPathResolver('path', 'Read'),
  access: (input, conversation) => ({ kind: 'read', path: splitPattern(conversation, input).directory, search: true }),
  summary: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern),
  async run({ input, conversation, signal }) {
    const started = performance.now()
    const root = resolveToolPath(conversation, input.path ?? '.')
    if (!existsSync(root)) throw createMissingPathError(conversation, root)
    if (!isDirectory(root)) throw new UserError('missing', `${root} is not a directory.`)
    const { directory, pattern } = splitPattern(conversation, input)
    const search = { conversation, directory, signal }
    const { paths, totalCount, ignoredCount, isComplete } = await findFiles(search, pattern)
    const filenames = paths.map((path) => toDisplayPath(conversation, path))
    const truncated = totalCount > MAX_SHOWN
    const ignoredNote =
      ignoredCount > 0 && ignoredCount < totalCount ? `, with the ${ignoredCount} ignored files last` : ''
    const notes = [
      totalCount === 0 && `No files found.${input.pattern.includes('**') ? '' : ' Only "**/" matches at any depth.'}`,
      truncated && `[The newest ${MAX_SHOWN} of ${totalCount}${ignoredNote}. Narrow the pattern for the rest.]`,
      !isComplete && INCOMPLETE_NOTE,
    ]
    return {
      content: [...filenames, ...notes.filter(Boolean)].join('\n'),
      response: {
        durationMs: Math.round(performance.now() - started),
        numFiles: filenames.length,
        filenames,
        truncated: truncated || !isComplete,
        totalMatches: totalCount,
        countIsComplete: isComplete,
      },
      display: { kind: 'summary', text: formatCount(totalCount, 'file') },
    }
  },
})

/**
 * Moves a pattern's leading directories into the search directory, so that the permission check sees where `/etc/*` or
 * `../*` leads.
 */
function splitPattern(
  conversation: Conversation,
  { pattern, path = '.' }: { pattern: string; path?: string },
): { directory: string; pattern: string } {
  assertNoNullBytes(pattern)
  const root = resolveToolPath(conversation, path)
  const parts = pattern.split('/')
  const resolvePrefix = (count: number): string =>
    resolvePath(parts.slice(0, count).join('/') + (count > 0 ? '/' : ''), root, conversation.project.paths.home)
  const isLiteral = (part: string, index: number): boolean => {
    const prefix = resolvePrefix(index + 1)
    // Web frameworks use directory names such as `[id]`. A look-alike of an existing name is left to the matcher.
    return isDirectory(prefix) || (!/[*?[{\\]/.test(part) && findLookalikePath(prefix) === prefix)
  }
  const literalCount = parts.findIndex((part, index) => index === parts.length - 1 || !isLiteral(part, index))
  return { directory: resolvePrefix(literalCount), pattern: parts.slice(literalCount).join('/') || '*' }
}

interface Listing {
  count: number
  top: TopMatches
}

interface GlobResult {
  /** The first `MAX_SHOWN`: files that are not ignored and then those that are, each newest first. */
  paths: string[]
  totalCount: number
  ignoredCount: number
  isComplete: boolean
}

async function findFiles(search: Search, pattern: string): Promise<GlobResult> {
  const { conversation, directory } = search
  const { env } = conversation.project
  if (!isDirectory(directory)) return { paths: [], totalCount: 0, ignoredCount: 0, isComplete: true }
  const matcher = await compileGlob(foldLookalikes(pattern))
  const isDenied = deniedFileTest(conversation, { hasSymlinks: false })
  const filters = [
    ...(pattern.includes('**') ? [] : [`--max-depth=${pattern.split('/').length}`]),
    ...(readEnv(env, 'CLAUDE_CODE_GLOB_HIDDEN') ? [] : ['--glob=!.*']),
  ]
  const createListing = (capacity: number): Listing => ({ count: 0, top: new TopMatches(capacity) })
  const unignored = createListing(MAX_SHOWN)
  // Its capacity allows for the files that are also in `unignored`.
  const all = createListing(2 * MAX_SHOWN)
  const fillListing = (listing: Listing, args: string[]): Promise<boolean> =>
    listFiles(search, [...args, ...filters], (name) => {
      if (!matcher.test(foldLookalikes(name))) return
      const path = joinName(directory, name)
      if (isDenied(path)) return
      listing.count++
      // Once no ignored file can be shown, they are only counted.
      if (listing === unignored || unignored.count < MAX_SHOWN) listing.top.add({ path, rank: getModifiedTime(path) })
    })
  const completions = await Promise.all([
    fillListing(unignored, []),
    !readEnv(env, 'CLAUDE_CODE_GLOB_NO_IGNORE') || fillListing(all, ['--no-ignore']),
  ])
  const paths = new Set([...unignored.top.toArray(), ...all.top.toArray()].map(({ path }) => path))
  const totalCount = Math.max(unignored.count, all.count)
  return {
    paths: [...paths].slice(0, MAX_SHOWN),
    totalCount,
    ignoredCount: totalCount - unignored.count,
    isComplete: completions.every(Boolean),
  }
}

/** Never throws, since a pattern segment can exceed the maximum file name length. */
const isDirectory = (path: string): boolean => existsSync(`${path}/`)
