import { decodeText, encodeText, isValidText, UserError } from '@reins/base'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { createMissingPathError, createPathResolver } from '../path-variants.ts'
import { resolveToolPath, summarizePath } from '../paths.ts'
import { applyChange, assertFileRead, type ChangePlanner, previewChange, toResponseText } from './apply.ts'
import type { CellEdit, EditedNotebook } from './cells.ts'
import { assertNoOmission } from './omission.ts'

const PAST_TENSE_BY_MODE = { replace: 'Replaced', insert: 'Inserted', delete: 'Deleted' }

export const notebookEditTool: Tool = defineTool({
  name: 'NotebookEdit',
  description: 'Replaces, inserts or deletes one cell of a Jupyter notebook that you have read.',
  deferred: true,
  parameters: {
    notebook_path: { type: 'string', required: true },
    new_source: { type: 'string', required: true },
    cell_id: { type: 'string', description: 'A new cell goes after this one, or else first' },
    cell_type: { type: 'string', enum: ['code', 'markdown'] },
    edit_mode: { type: 'string', enum: ['replace', 'insert', 'delete'] },
  },
  resolveInput: createPathResolver('notebook_path', 'Edit'),
  access: ({ notebook_path }, conversation) => ({ kind: 'write', path: resolveToolPath(conversation, notebook_path) }),
  summary: ({ notebook_path }, conversation) => summarizePath(conversation, notebook_path),
  preview: async ({ input, conversation }) =>
    previewChange(
      conversation,
      resolveToolPath(conversation, input.notebook_path),
      await createPlanner(conversation, input),
    ),
  async run(call) {
    const { new_source, edit_mode = 'replace' } = call.input
    const notebook_path = resolveToolPath(call.conversation, call.input.notebook_path)
    const { cell, file, bytes, display } = await applyChange(
      call,
      notebook_path,
      await createPlanner(call.conversation, call.input),
    )
    return {
      content: `${PAST_TENSE_BY_MODE[edit_mode]} cell ${cell.cell_id} in ${display.path}.`,
      get response() {
        return {
          ...cell,
          new_source,
          edit_mode,
          notebook_path,
          original_file: toResponseText(file.bytes),
          updated_file: toResponseText(bytes),
        }
      },
      display,
    }
  },
})

async function createPlanner(
  conversation: Conversation,
  edit: CellEdit,
): Promise<ChangePlanner<Pick<EditedNotebook, 'cell'>>> {
  const { editCell } = await import('./cells.ts')
  return (file) => {
    if (file.readState !== 'partial') assertFileRead(file)
    if (!file.bytes) throw createMissingPathError(conversation, file.path, 'Use Write to create it.')
    if (!isValidText(file.bytes)) {
      throw new UserError('not-utf8', `${file.path} is not UTF-8, so NotebookEdit would corrupt it. Use Edit.`)
    }
    const { text, cell } = editCell(decodeText(file.bytes), edit)
    if (edit.edit_mode !== 'delete') assertNoOmission(cell.old_source ?? '', edit.new_source)
    return { bytes: encodeText(text, file.bytes), cell }
  }
}
