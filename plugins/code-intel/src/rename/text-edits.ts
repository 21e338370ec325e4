import { UserError } from '@reins/base'
import type { Position, TextEdit, WorkspaceEdit } from 'vscode-languageserver-protocol'
import { parseFileUri } from '../lsp/documents.ts'

export interface FileEdits {
  path: string
  /** The document version that the edits apply to, if the server reports one. */
  version: number | undefined
  edits: TextEdit[]
}

export const createRenameError = (reason: string): UserError =>
  new UserError('rename-refused', `${reason} Nothing was changed.`)

/** Groups a `WorkspaceEdit` by file. Throws for anything other than text edits. */
export function groupEditsByFile({ changes = {}, documentChanges }: WorkspaceEdit): FileEdits[] {
  const entries =
    documentChanges?.map((change) => {
      if ('kind' in change)
        throw createRenameError(`The server wants to ${change.kind} a file, and only text edits are supported.`)
      return { ...change.textDocument, edits: change.edits }
    }) ?? Object.entries(changes).map(([uri, edits]) => ({ uri, version: null, edits }))
  const files = entries.map(({ uri, version, edits }) => {
    const path = parseFileUri(uri)
    if (!path) throw createRenameError(`The server wants to change ${uri}, which is not a local file.`)
    const plain = edits.filter((edit) => 'newText' in edit)
    if (plain.length < edits.length)
      throw createRenameError('The server sent a snippet, and only text edits are supported.')
    return { path, version: version ?? undefined, edits: plain }
  })
  return [...Map.groupBy(files, ({ path }) => path)]
    .map(([path, parts]) => ({ path, version: parts[0]?.version, edits: parts.flatMap(({ edits }) => edits) }))
    .filter(({ edits }) => edits.length > 0)
    .toSorted((a, b) => (a.path < b.path ? -1 : 1))
}

/** Columns are in UTF-16 code units, like string indices. Inserted lines use the file's line ending. */
export function applyEdits(text: string, edits: TextEdit[]): string {
  const lineEnds = [...text.matchAll(/\r\n|\r|\n/g)]
  const lineStarts = [0, ...lineEnds.map(({ index, 0: end }) => index + end.length)]
  const toOffset = ({ line, character }: Position): number => {
    // To replace an entire file, servers end the range on the line after the last.
    const start = line === lineStarts.length ? text.length : lineStarts[line]
    if (start === undefined || character < 0)
      throw createRenameError('The server sent an edit that is outside its file.')
    return Math.min(start + character, lineEnds[line]?.index ?? text.length)
  }
  const distinct = new Map(edits.map((edit) => [JSON.stringify([edit.range, edit.newText]), edit]))
  const spans = [...distinct.values()]
    .map(({ range, newText }) => ({ start: toOffset(range.start), end: toOffset(range.end), newText }))
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
  let [result, copied] = ['', 0]
  for (const { start, end, newText } of spans) {
    if (start < copied || end < start) throw createRenameError('The server sent edits that overlap.')
    result += text.slice(copied, start) + newText.replace(/\r?\n/g, lineEnds[0]?.[0] ?? '\n')
    copied = end
  }
  return result + text.slice(copied)
}
