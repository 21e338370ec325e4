import { createReadStream } from 'node:fs'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { findLoggedText } from '../history/stubs.ts'
import { getOutputFile } from './store.ts'

const MAX_CHARACTERS = 30_000

/** Not deferred: loading it later would change the tool list and invalidate the prompt cache. */
export const contextRetrieveTool: Tool = defineTool({
  name: 'context_retrieve',
  description: 'Reads lines of a shortened output, or those that match a regex.',
  parameters: {
    id: { type: 'string', required: true },
    offset: { type: 'integer' },
    limit: { type: 'integer' },
    column: { type: 'integer' },
    pattern: { type: 'string' },
  },
  isParallel: () => true,
  access: () => ({ kind: 'none' }),
  summary: ({ id, offset, pattern }) => [id, offset && `from line ${offset}`, pattern].filter(Boolean).join(' '),
  async run({ conversation, input, signal }) {
    const { readOutputRange, searchOutput } = await import('./page.ts')
    const logged = findLoggedText(conversation.log, input.id)
    const text =
      logged === undefined
        ? createReadStream(getOutputFile(conversation, input.id), { encoding: 'utf8', signal })
        : [conversation.ctx.models.mask(conversation.project, logged)]
    const request = {
      offset: Math.max(1, input.offset ?? 1),
      column: Math.max(1, input.column ?? 1),
      limit: input.limit && input.limit > 0 ? input.limit : Infinity,
      // About an eighth of a small window.
      maxChars: Math.min(MAX_CHARACTERS, Math.floor(conversation.route.contextWindow / 2)),
    }
    return {
      content: await (input.pattern ? searchOutput(text, input.pattern, request) : readOutputRange(text, request)),
    }
  },
})

/** Whether the agent has `context_retrieve`. If not, outputs must not be shortened. */
export function canRetrieveOutputs(conversation: Conversation): boolean {
  return conversation.tools.list().includes(contextRetrieveTool)
}
