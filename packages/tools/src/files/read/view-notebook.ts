import { decodeText, formatCount, isValidText, stripAnsi, UserError } from '@reins/base'
import type { ContentBlock, Conversation } from '@reins/runtime'
import { type Cell, getCellId, joinMultilineText, type Output, parseNotebook } from '../notebook.ts'
import { attachImage } from './view-image.ts'
import { viewText } from './view-text.ts'
import type { FileView, ViewRequest } from './view.ts'

const MAX_OUTPUT_LENGTH = 4000
const MAX_IMAGES = 8

/** `offset` and `limit` count cells. An invalid notebook is shown as text, so that Edit can fix it. */
export async function viewNotebook(bytes: Buffer, request: ViewRequest): Promise<FileView> {
  const { path, conversation, offset = 1, limit = Infinity } = request
  const notebook = isValidText(bytes) && parseNotebook(decodeText(bytes))
  if (!notebook) return viewText(bytes, request)
  const start = Math.max(0, offset - 1)
  const requestedCells = notebook.cells.slice(start, start + limit)
  const content: ContentBlock[] = []
  const cells: Cell[] = []
  let { maxChars: remainingChars } = request
  let imagesLeft = MAX_IMAGES
  for (const cell of requestedCells) {
    const text = describeCell(cell, start + cells.length)
    if (text.length > remainingChars && cells.length > 0) break
    content.push({ type: 'text', text: text.slice(0, remainingChars).toWellFormed() })
    remainingChars -= text.length
    cells.push(cell)
    for (const image of listCellImages(cell).slice(0, imagesLeft)) {
      content.push(await createImageBlock(conversation, image))
      imagesLeft--
    }
  }
  const isTruncated = remainingChars < 0 || cells.length < requestedCells.length
  const total = formatCount(notebook.cells.length, 'cell')
  if (isTruncated)
    content.push({ type: 'text', text: `[PARTIAL view of ${total}. Continue at offset ${start + cells.length + 1}.]` })
  return {
    content: content.length > 0 ? content : `[The notebook has ${total}.]`,
    response: { type: 'notebook', file: { filePath: path, cells } },
    display: { kind: 'summary', text: formatCount(cells.length, 'cell') },
    extent:
      remainingChars < 0 ? 'partial' : { shown: cells.map((_, index) => start + index), total: notebook.cells.length },
  }
}

function describeCell(cell: Cell, index: number): string {
  const output = (cell.outputs ?? []).map(describeOutput).join('\n')
  const half = MAX_OUTPUT_LENGTH / 2
  const shown = output.length > MAX_OUTPUT_LENGTH ? `${output.slice(0, half)}\n[…]\n${output.slice(-half)}` : output
  const source = `<cell id="${getCellId(cell, index)}" type="${cell.cell_type}">\n${joinMultilineText(cell.source)}\n</cell>`
  return shown ? `${source}\n<output>\n${shown}\n</output>` : source
}

function describeOutput({ text, data = {}, ename, evalue, traceback = [] }: Output): string {
  const error = ename && [`${ename}: ${evalue}`, ...traceback].join('\n')
  const shown =
    error ??
    joinMultilineText(text ?? data['text/plain'] ?? data['text/markdown'] ?? `[${Object.keys(data).join(', ')}]`)
  return stripAnsi(shown).trimEnd()
}

function listCellImages({ outputs = [] }: Cell): string[] {
  return outputs.flatMap(({ data }) => joinMultilineText(data?.['image/png'] ?? data?.['image/jpeg']) || [])
}

/** An image that cannot be shown becomes an error note, so that the rest of the notebook is still shown. */
async function createImageBlock(conversation: Conversation, base64: string): Promise<ContentBlock> {
  try {
    const { attachment } = await attachImage(conversation, Buffer.from(base64, 'base64'), 'This output')
    return { type: 'image', attachment }
  } catch (error) {
    if (error instanceof UserError) return { type: 'text', text: `[${error.message}]` }
    throw error
  }
}
