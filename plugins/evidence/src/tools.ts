import { join } from 'node:path'
import { type Access, type Conversation, defineTool, type Tool, type ToolCall } from '@reins/core'
import { FILES, getTouchedDocuments, getWorkspace, type Workspace } from './state/workspace.ts'

interface Input {
  document: string
}

const TEXT = { type: 'string', required: true } as const
const TEXTS = { type: 'array', items: { type: 'string' } } as const

const common = { deferred: true, summary: ({ document }: Input): string => document }

const toReadAccess = ({ document }: Input, conversation: Conversation): Access => ({
  kind: 'read',
  path: getWorkspace(conversation, document).document,
})

const toWriteAccess = ({ document }: Input, conversation: Conversation): Access => ({
  kind: 'write',
  path: join(getWorkspace(conversation, document).directory, FILES.ledger),
})

function touchWorkspace({ input, conversation }: ToolCall<Input>): Workspace {
  const workspace = getWorkspace(conversation, input.document)
  getTouchedDocuments(conversation.main).add(workspace.document)
  return workspace
}

const createRecordTool = (): Tool =>
  defineTool({
    ...common,
    name: 'evidence_record',
    description:
      "Records a document's excerpts, claims and remarks. An entry replaces the one with its id. Send many at once.",
    parameters: {
      document: TEXT,
      excerpts: {
        type: 'array',
        items: {
          type: 'object',
          additionalProperties: false,
          properties: {
            id: TEXT,
            source: { ...TEXT, description: 'A text or PDF file' },
            quote: { ...TEXT, description: 'Its exact words' },
          },
        },
      },
      claims: {
        type: 'array',
        items: {
          type: 'object',
          additionalProperties: false,
          properties: {
            id: TEXT,
            text: TEXT,
            supports: { ...TEXTS, description: 'Ids of excerpts or claims' },
            objections: { ...TEXTS, description: 'Ids of those that speak against it' },
            passages: { ...TEXTS, description: 'Sentences of the document that make it. A unique part will do.' },
          },
        },
      },
      remarks: { ...TEXTS, description: 'Sentences of the document that assert no fact' },
      remove: { ...TEXTS, description: 'Ids' },
    },
    access: toWriteAccess,
    async run(call) {
      const { recordEntries } = await import('./record.ts')
      const errors = await recordEntries(touchWorkspace(call), call.input)
      if (errors.length === 0) return { content: 'Recorded.' }
      return { content: [...errors, 'Any other entries were recorded.'].join('\n'), isError: true }
    },
  })

const createCheckTool = (): Tool =>
  defineTool({
    ...common,
    name: 'evidence_check',
    description: 'Checks a document against its sources, and gives its delivery state and what is open.',
    parameters: { document: TEXT },
    access: toReadAccess,
    async run(call) {
      const { assessDocument, formatSummary } = await import('./assess.ts')
      return { content: formatSummary(await assessDocument(touchWorkspace(call))) }
    },
  })

const createReviewTool = (): Tool =>
  defineTool({
    ...common,
    name: 'evidence_review',
    description: "Experimental. Spends one review of the user's budget: another model judges the unreviewed claims.",
    parameters: { document: TEXT },
    // The user approved the spending when they set the budget.
    access: toReadAccess,
    run: async (call) => ({
      content: await (await import('./review.ts')).startReview(touchWorkspace(call), call.signal),
    }),
  })

const createReportTool = (): Tool =>
  defineTool({
    ...common,
    name: 'evidence_report',
    description: 'Checks a document, and writes its Markdown and HTML reports beside it.',
    parameters: { document: TEXT },
    access: toWriteAccess,
    run: async (call) => ({ content: await (await import('./report/index.ts')).writeReports(touchWorkspace(call)) }),
  })

export const createEvidenceTools = (): Tool[] => [
  createRecordTool(),
  createCheckTool(),
  createReviewTool(),
  createReportTool(),
]
