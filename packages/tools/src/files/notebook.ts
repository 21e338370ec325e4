import { getValueAtPath } from '@reins/compat/json'
import * as z from 'zod/mini'

/** Jupyter saves text as a string or as a list of lines. A schema per line would take longer than parsing does. */
const Text = z.custom<string | string[]>(
  (value) => typeof value === 'string' || (Array.isArray(value) && value.every((line) => typeof line === 'string')),
)

const Output = z.looseObject({
  text: z.optional(Text),
  data: z.optional(z.record(z.string(), z.unknown())),
  ename: z.optional(z.string()),
  evalue: z.optional(z.string()),
  traceback: z.optional(z.array(z.string())),
})
export type Output = z.infer<typeof Output>

const Cell = z.looseObject({
  id: z.optional(z.string()),
  cell_type: z.string(),
  source: z._default(Text, ''),
  outputs: z.optional(z.array(Output)),
})
export type Cell = z.infer<typeof Cell>

const Notebook = z.looseObject({
  cells: z.array(Cell),
  nbformat_minor: z.optional(z.number()),
})
export type Notebook = z.infer<typeof Notebook>

/** Returns undefined if `text` is not a format 4 notebook, as after a merge conflict. */
export function parseNotebook(text: string): Notebook | undefined {
  try {
    return Notebook.safeParse(JSON.parse(text)).data
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

export const joinMultilineText = (text: unknown): string => [Text.safeParse(text).data ?? ''].flat().join('')

/** Cells had no IDs before format 4.5, so those are identified by index. */
export const getCellId = (cell: Cell, index: number): string => cell.id ?? `cell-${index}`

export function getNotebookLanguage(notebook: Notebook): string {
  return joinMultilineText(getValueAtPath(notebook, ['metadata', 'language_info', 'name'])) || 'python'
}
