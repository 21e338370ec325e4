import { matchErrorCode } from '@reins/testkit/errors'
import { describe, expect, test } from 'vitest'
import { editCell } from '../../src/files/change/cells.ts'

const createMarkdownCell = (source) => ({ cell_type: 'markdown', metadata: {}, source })
const createCodeCell = (source, overrides = {}) => ({
  cell_type: 'code',
  execution_count: null,
  metadata: {},
  outputs: [],
  source,
  ...overrides,
})
const EXECUTED = createCodeCell(['old'], { execution_count: 3, outputs: [{ output_type: 'stream', text: ['out'] }] })
const [FIRST, LAST] = [createMarkdownCell(['first']), createMarkdownCell(['last'])]

describe.each([
  ["Jupyter's layout", (value) => `${JSON.stringify(value, null, 1)}\n`],
  ['tabs and CRLF', (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n')],
  ['one line', (value) => JSON.stringify(value)],
])('in %s', (_, serialize) => {
  const createNotebook = (...cells) => serialize({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 })

  test.each([
    [{ cell_id: 'cell-1', new_source: 'a\nb' }, [FIRST, createCodeCell(['a\n', 'b']), LAST]],
    [{ cell_id: 'cell-1', cell_type: 'markdown' }, [FIRST, createMarkdownCell([]), LAST]],
    [{ cell_id: 'cell-0', cell_type: 'code' }, [createCodeCell([]), EXECUTED, LAST]],
    [{ edit_mode: 'insert', cell_type: 'code' }, [createCodeCell([]), FIRST, EXECUTED, LAST]],
    [
      { edit_mode: 'insert', cell_type: 'markdown', cell_id: 'cell-2' },
      [FIRST, EXECUTED, LAST, createMarkdownCell([])],
    ],
    [{ edit_mode: 'delete', cell_id: 'cell-0' }, [EXECUTED, LAST]],
    [{ edit_mode: 'delete', cell_id: 'cell-2' }, [FIRST, EXECUTED]],
  ] as const)('%j produces the text that Jupyter would save', (edit, cells) => {
    expect(editCell(createNotebook(FIRST, EXECUTED, LAST), { new_source: '', ...edit }).text).toBe(
      createNotebook(...cells),
    )
  })

  test('inserts and deletes the only cell', () => {
    const { text } = editCell(createNotebook(), { edit_mode: 'insert', cell_type: 'code', new_source: '' })
    expect(text).toBe(createNotebook(createCodeCell([])))
    expect(JSON.parse(editCell(text, { edit_mode: 'delete', cell_id: 'cell-0', new_source: '' }).text).cells).toEqual(
      [],
    )
  })
})

describe('in a notebook with cell IDs', () => {
  const text = '{"cells":[{"id":"a","cell_type":"raw","metadata":{"n":1.0},"source":""}],"x":1e400,"nbformat_minor":5}'

  test('preserves number formatting', () => {
    expect(editCell(text, { cell_id: 'a', new_source: 'new' }).text).toMatch(/"n":1\.0.*1e400/)
  })

  test('assigns an ID to a new cell', () => {
    const inserted = editCell(text, { edit_mode: 'insert', cell_type: 'code', new_source: '' })
    expect(JSON.parse(inserted.text).cells[0].id).toBe(inserted.cell.cell_id)
  })

  test('lists valid IDs for an unknown cell ID', () => {
    expect(() => editCell(text, { cell_id: 'b', new_source: '' })).toThrow(matchErrorCode('bad-input', 'one of: a'))
  })
})
