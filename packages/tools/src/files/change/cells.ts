import { randomUUID } from 'node:crypto'
import { UserError } from '@reins/base'
import { getCellId, getNotebookLanguage, joinMultilineText, parseNotebook } from '../notebook.ts'
import { listChildSpans, mapValueSpans } from './json-spans.ts'
import type { Span } from './replace.ts'

/** The minor version of format 4 that introduced cell IDs. In earlier versions, an ID makes a notebook invalid. */
const MIN_MINOR_VERSION_WITH_IDS = 5

export interface CellEdit {
  new_source: string
  cell_id?: string
  cell_type?: 'code' | 'markdown'
  edit_mode?: 'replace' | 'insert' | 'delete'
}

export interface EditedNotebook {
  text: string
  cell: { cell_id: string; cell_type: string; language: string; old_source?: string }
}

/** A cell's fields as JSON source text, so that an unchanged field is not parsed and serialized again. */
type Fields = Map<string, string>

/** Changes one cell in the notebook's text. Every other cell keeps its bytes. */
export function editCell(text: string, edit: CellEdit): EditedNotebook {
  const { new_source, cell_id, edit_mode = 'replace' } = edit
  const notebook = parseNotebook(text)
  const list = notebook && mapValueSpans(text, text.indexOf('{')).get('cells')
  if (!notebook || !list) throw new UserError('bad-notebook', 'The file is not a valid notebook. Fix it with Edit.')
  const spans = listChildSpans(text, list.start)
  const ids = notebook.cells.map(getCellId)
  const index = ids.indexOf(cell_id ?? '')
  const [cell, span] = [notebook.cells[index], spans[index]]
  const layout = detectLayout(text)
  const language = getNotebookLanguage(notebook)
  const createUnknownCellError = (): UserError =>
    new UserError(
      'bad-input',
      `cell_id must be one of: ${ids.slice(0, 100).join(', ') || 'none, as there are no cells'}.`,
    )

  if (edit_mode === 'insert') {
    const { cell_type } = edit
    if (cell_id && !span) throw createUnknownCellError()
    if (!cell_type) throw new UserError('bad-input', 'A new cell needs a cell_type.')
    const id = (notebook.nbformat_minor ?? 0) >= MIN_MINOR_VERSION_WITH_IDS ? randomUUID().slice(0, 8) : undefined
    const fields: Fields = new Map([['metadata', '{}']])
    if (id) fields.set('id', JSON.stringify(id))
    const content = serializeCell(fields, cell_type, new_source, layout)
    const offset = span?.end ?? list.start + 1
    const inserted = span ? `,${content}` : content + (spans.length > 0 ? ',' : layout.getLineBreak(1))
    return {
      text: replaceSpan(text, { start: offset, end: offset }, inserted),
      cell: { cell_id: id ?? `cell-${index + 1}`, cell_type, language },
    }
  }

  if (!cell || !span) throw createUnknownCellError()
  const cell_type = edit.cell_type ?? cell.cell_type
  const content = serializeCell(extractFields(span, text), cell_type, new_source, layout).trimStart()
  return {
    text:
      edit_mode === 'delete'
        ? replaceSpan(text, getRemovalSpan(spans, index, span), '')
        : replaceSpan(text, span, content),
    cell: { cell_id: getCellId(cell, index), cell_type, language, old_source: joinMultilineText(cell.source) },
  }
}

interface Layout {
  /** Returns the newline and indentation for `depth`, or an empty string in a single-line notebook. */
  getLineBreak(depth: number): string
  colon: string
}

function detectLayout(text: string): Layout {
  const [, lineEnd = '', indent = ''] = /^\s*\{(\r?\n)([ \t]*)/.exec(text) ?? []
  return { getLineBreak: (depth) => lineEnd + indent.repeat(depth), colon: lineEnd ? ': ' : ':' }
}

function extractFields(cell: Span, text: string): Fields {
  return new Map(
    mapValueSpans(text, cell.start)
      .entries()
      .map(([key, { start, end }]) => [key, text.slice(start, end)]),
  )
}

/**
 * Serializes a cell as Jupyter would, so that its next save changes nothing. Outputs are cleared, as they belong to the
 * old source.
 */
function serializeCell(fields: Fields, type: string, source: string, layout: Layout): string {
  const formatBlock = (items: string[], depth: number): string =>
    items.length > 0
      ? items.map((item) => layout.getLineBreak(depth + 1) + item).join(',') + layout.getLineBreak(depth)
      : ''
  const lines = (source.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => JSON.stringify(line))
  fields.set('cell_type', JSON.stringify(type)).set('source', `[${formatBlock(lines, 3)}]`)
  if (type === 'code') fields.set('execution_count', 'null').set('outputs', '[]').delete('attachments')
  else for (const key of ['execution_count', 'outputs']) fields.delete(key)
  const keys = [...fields.keys()].toSorted()
  return `${layout.getLineBreak(2)}{${formatBlock(
    keys.map((key) => JSON.stringify(key) + layout.colon + fields.get(key)),
    2,
  )}}`
}

/** A cell is removed with one of the commas beside it. */
function getRemovalSpan(spans: Span[], index: number, cell: Span): Span {
  const [previous, next] = [spans[index - 1], spans[index + 1]]
  return previous ? { start: previous.end, end: cell.end } : { start: cell.start, end: next?.start ?? cell.end }
}

const replaceSpan = (text: string, { start, end }: Span, content: string): string =>
  text.slice(0, start) + content + text.slice(end)
