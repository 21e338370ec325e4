import { formatCount, statIfPresent, UserError } from '@reins/base'
import { defineTool, type Tool } from '@reins/runtime'
import { createPathResolver } from '../path-variants.ts'
import { resolveToolPath, toDisplayPath } from '../paths.ts'
import { findHits, findLines } from './grep-search.ts'
import { INCOMPLETE_NOTE } from './ripgrep.ts'

const DEFAULT_ENTRIES = 250
const MAX_ENTRIES = 5000
const MAX_CHARACTERS = 20_000

export const grepTool: Tool = defineTool({
  name: 'Grep',
  description: 'Searches file contents with a ripgrep regex, skipping gitignored files. Lists files by default.',
  parameters: {
    pattern: { type: 'string', required: true },
    path: { type: 'string' },
    glob: { type: 'string' },
    type: { type: 'string', description: 'As "py"' },
    output_mode: { type: 'string', enum: ['content', 'files_with_matches', 'count'] },
    '-i': { type: 'boolean' },
    '-n': { type: 'boolean' },
    '-o': { type: 'boolean' },
    '-A': { type: 'integer' },
    '-B': { type: 'integer' },
    '-C': { type: 'integer' },
    context: { type: 'integer' },
    head_limit: { type: 'integer' },
    offset: { type: 'integer' },
    multiline: { type: 'boolean' },
  },
  isParallel: () => true,
  resolveInput: createPathResolver('path', 'Read'),
  access(input, conversation) {
    const path = resolveToolPath(conversation, input.path ?? '.')
    return { kind: 'read', path, search: statIfPresent(path)?.isDirectory() ?? false }
  },
  summary: ({ pattern, path }) => (path ? `${pattern} in ${path}` : pattern),
  async run({ input, conversation, signal }) {
    const { output_mode: mode = 'files_with_matches', head_limit = DEFAULT_ENTRIES, offset = 0 } = input
    if (Math.min(head_limit, offset) < 0) throw new UserError('bad-input', 'head_limit and offset cannot be negative.')
    const limit = Math.min(head_limit || MAX_ENTRIES, MAX_ENTRIES)
    const countsLines = mode !== 'files_with_matches'
    // Each file yields at least one entry, so one extra file reveals whether there is a next page.
    const hits = await findHits(conversation, input, { maxFiles: offset + limit + 1, countsLines, signal })
    const { files, fileCount: numFiles, lineCount: numMatches } = hits
    const totals = `${countsLines ? `${formatCount(numMatches, 'matching line')} in ` : ''}${formatCount(numFiles, 'file')}`

    const found =
      mode === 'content' ? await findLines(conversation, input, { files, offset, limit, signal }) : undefined
    const entries =
      found?.lines ??
      files
        .slice(offset, offset + limit)
        .map(({ path, lineCount }) => `${toDisplayPath(conversation, path)}${mode === 'count' ? `:${lineCount}` : ''}`)
    const entryCount = found?.lineCount ?? numFiles
    const shown = takeWithinBudget(entries)
    const hasMore = offset + shown.length < entryCount
    const notes = [
      shown.length === 0 && (entryCount > 0 ? 'No entries at this offset.' : 'No matches found.'),
      numFiles > 0 &&
        (hasMore || mode === 'count') &&
        `[${totals}.${hasMore ? ` Continue at offset ${offset + shown.length}.` : ''}]`,
      hits.ignoredNote,
      !(hits.isComplete && (found?.isComplete ?? true)) && INCOMPLETE_NOTE,
    ]

    const content = shown.join('\n')
    const fields = {
      files_with_matches: { numFiles: shown.length, filenames: shown, totalFiles: numFiles },
      count: { numFiles, filenames: [], content, numMatches },
      content: {
        numFiles,
        filenames: [],
        content,
        numLines: shown.length,
        totalLines: Math.max(numMatches, entryCount),
      },
    }
    return {
      content: [...shown, ...notes.filter(Boolean)].join('\n'),
      response: {
        mode,
        ...fields[mode],
        ...(hasMore && { appliedLimit: shown.length }),
        ...(offset > 0 && { appliedOffset: offset }),
      },
      display: { kind: 'summary', text: totals },
    }
  },
})

function takeWithinBudget(entries: string[]): string[] {
  let remainingChars = MAX_CHARACTERS
  return entries.filter((entry) => (remainingChars -= entry.length + 1) >= 0)
}
