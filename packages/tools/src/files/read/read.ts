import { UserError } from '@reins/base'
import { defineTool, type Tool, type ToolCall, type ToolResult } from '@reins/runtime'
import { createPathResolver } from '../path-variants.ts'
import { resolveToolPath, summarizePath } from '../paths.ts'
import { findEarlierRead, recordDiffRead, recordFullRead } from '../read-tracking/duplicate-reads.ts'
import { formatReadDiff } from './view-diff.ts'
import { type FileView, getReadBudget, recordFileShown, viewFile } from './view.ts'

export const readTool: Tool = defineTool({
  name: 'Read',
  description: 'Shows a text file with line numbers (2000 lines by default), an image, a notebook or a PDF.',
  parameters: {
    file_path: { type: 'string', required: true },
    offset: { type: 'integer', description: 'First line, from 1' },
    limit: { type: 'integer' },
    pages: { type: 'string', description: 'Of a PDF, as "1-5"' },
  },
  isParallel: () => true,
  resolveInput: createPathResolver('file_path', 'Read'),
  access: ({ file_path }, conversation) => ({ kind: 'read', path: resolveToolPath(conversation, file_path) }),
  summary({ file_path, offset, limit }, conversation) {
    const first = offset || 1
    const range = offset || limit ? `:${first}-${limit ? first + limit - 1 : ''}` : ''
    return summarizePath(conversation, file_path) + range
  },
  async run(call) {
    const { conversation, signal } = call
    const { file_path, offset = 1, pages } = call.input
    const limit = call.input.limit || undefined
    if (Math.min(offset, limit ?? 0) < 0) throw new UserError('bad-input', 'offset and limit cannot be negative.')
    const path = resolveToolPath(conversation, file_path)
    const view = await viewFile({
      conversation,
      path,
      offset,
      limit,
      pages,
      maxChars: getReadBudget(conversation),
      signal,
    })
    await recordFileShown(conversation, path, view)
    return toReadResult(call, JSON.stringify([path, offset || 1, limit, pages]), path, view)
  },
})

/** Omits what the model's context already contains. `key` identifies the path and range. */
async function toReadResult(call: ToolCall<unknown>, key: string, path: string, view: FileView): Promise<ToolResult> {
  const { content, response, display, digest } = view
  if (!digest) return { content, response, display }
  const earlier = findEarlierRead(call, key, digest)
  if (earlier.kind === 'unchanged') {
    return {
      content: '[Unchanged since you read this range above.]',
      response: { type: 'file_unchanged', file: { filePath: path } },
      display: { kind: 'summary', text: 'Unchanged' },
    }
  }
  const text = view.isDiffable && typeof content === 'string' ? content : undefined
  const diff = earlier.kind === 'changed' && text !== undefined ? await formatReadDiff(earlier.text, text) : undefined
  if (diff === undefined) recordFullRead(call, key, { digest, text })
  else recordDiffRead(call, key, digest)
  return { content: diff ?? content, response, display }
}
