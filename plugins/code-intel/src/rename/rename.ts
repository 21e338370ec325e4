import type { Context } from '@deepseek-ai/cordis'
import { formatCount, UserError } from '@reins/base'
import {
  applyProposal,
  type Conversation,
  prepareProposal,
  type ProposalKind,
  type ToolCall,
  type ToolResult,
} from '@reins/core'
import { structuredPatch } from 'diff'
import { parseFileUri } from '../lsp/documents.ts'
import { type Locations, parseLocations, type SourceLocation } from '../lsp/format.ts'
import {
  LINE_END,
  openFilesContaining,
  resolveSymbolPosition,
  type SymbolPosition,
  type Target,
  type TargetInput,
  withTarget,
} from '../lsp/target.ts'
import { getJournalDirectory, toDisplayPath } from '../paths.ts'
import { hasContent, type Rewrite, rewriteFiles } from './journal.ts'
import { type PlannedFile, planRename } from './plan.ts'
import { createRenameError } from './text-edits.ts'

const IDENTIFIER_PATTERN = /^[^\s"`,;(){}[\]\\/.=<>]+$/u
const MAX_LISTED_FILES = 20

type RenameInput = TargetInput & { newName: string }

const renameProposal: ProposalKind<Rewrite[]> = {
  name: 'rename',
  async commit(files, conversation, signal) {
    for (const { path, after } of files) {
      await conversation.ctx.serial('reins/file-changing', conversation, path, Buffer.from(after, 'base64'))
    }
    signal.throwIfAborted()
    await rewriteFiles(getJournalDirectory(conversation), files)
  },
  verify(files) {
    const modified = files.find(({ path, after }) => !hasContent(path, after))
    if (modified)
      throw new UserError(
        'stale',
        `Rename verification failed: ${modified.path} was modified after the rename wrote it.`,
      )
    return formatCount(files.length, 'file')
  },
}

export async function renameSymbol(ctx: Context, call: ToolCall<RenameInput>): Promise<ToolResult> {
  const { conversation, input } = call
  if (!IDENTIFIER_PATTERN.test(input.newName))
    throw new UserError('bad-input', `"${input.newName}" is not a valid identifier.`)
  const { word, files, notes, server } = await withTarget(ctx, call, (target) =>
    prepareRename(conversation, target, input),
  )
  const paths = files.map(({ path }) => path)
  const occurrences = formatCount(
    files.reduce((sum, { count }) => sum + count, 0),
    'occurrence',
  )
  const { id } = await prepareProposal(ctx, conversation, renameProposal, {
    title: `Rename ${word} to ${input.newName}`,
    facts: [
      ['Changes', `${occurrences} in ${formatCount(files.length, 'file')}, found by the ${server} language server`],
    ],
    contents: files.map((file) => ({
      heading: toDisplayPath(conversation, file.path),
      text: formatDiff(file),
      language: 'diff',
    })),
    warnings: [...(await listApprovalReasons(conversation, paths)), ...notes],
    writes: paths,
    data: files.map(({ path, before, after }) => ({ path, before, after })),
  })
  const summary = `Renamed ${word} to ${input.newName}: ${occurrences} in ${await applyProposal(call, id)}`
  return {
    content: [`${summary}: ${formatPathList(conversation, paths)}.`, ...notes].join('\n'),
    display: { kind: 'summary', text: summary },
  }
}

interface RenamePlan {
  word: string
  server: string
  files: PlannedFile[]
  notes: string[]
}

async function prepareRename(conversation: Conversation, target: Target, input: RenameInput): Promise<RenamePlan> {
  const { client, signal } = target
  const symbolPosition = resolveSymbolPosition(target, input)
  const { params, word } = symbolPosition
  if (!word) throw createRenameError('There is no name at that position.')
  if (word === input.newName) throw createRenameError(`The symbol is already named ${word}.`)
  const mentions = await openFilesContaining(conversation, target, word)
  if (!(await client.waitUntilIdle(signal))) {
    throw createRenameError('The server is still indexing, and could miss uses. Try again soon.')
  }
  if (client.healthError) throw createRenameError(`The server is not working properly: ${client.healthError}`)
  // At a reference, a server may only add an import alias, so the rename is requested at the definition.
  const [definition] = await findOrigins(target, 'definition', symbolPosition)
  const origin = definition ? { textDocument: { uri: definition.uri }, position: definition.start } : params
  const files = await planRename(conversation, target, { ...origin, newName: input.newName })
  const untouched = mentions.filter((path) => !files.some((file) => file.path === path))
  const declarations = await findOrigins(target, 'declaration', symbolPosition)
  const missed = untouched.filter((path) => declarations.some(({ uri }) => parseFileUri(uri) === path))
  if (missed.length > 0) {
    throw createRenameError(
      `The server would miss the declaration in ${formatPathList(conversation, missed)}. It may lack the project's configuration, such as compile_commands.json.`,
    )
  }
  const notes = [
    untouched.length > 0 && `The word ${word} stays in ${formatPathList(conversation, untouched)}.`,
    client.documents.hasHiddenFiles && 'Files that permission rules hide were not searched.',
  ]
  return { word, server: client.server.name, files, notes: notes.filter((note) => note !== false) }
}

/** Returns the locations, among open documents, where the server reports the symbol's definition or declaration. */
async function findOrigins(
  { client, signal }: Target,
  kind: 'definition' | 'declaration',
  { params, word = '' }: SymbolPosition,
): Promise<SourceLocation[]> {
  if (!client.capabilities[`${kind}Provider`]) return []
  const locations = parseLocations(
    await client.connection.sendRequest<Locations>(`textDocument/${kind}`, params, signal),
  )
  return locations.filter(({ uri, start }) => {
    const line = client.documents.open.get(parseFileUri(uri) ?? '')?.text.split(LINE_END)[start.line]
    return line?.startsWith(word, start.character)
  })
}

/** Returns the reasons why editing `paths` always requires user approval, such as a protected path. */
async function listApprovalReasons(conversation: Conversation, paths: string[]): Promise<string[]> {
  const decisions = await Promise.all(
    paths.map((path) => conversation.ctx.permissions.explainCall(conversation, `Edit(${path})`)),
  )
  return decisions.filter(({ kind, always }) => kind === 'ask' && !always).map(({ reason }) => reason)
}

function formatDiff({ path, oldText, newText }: PlannedFile): string {
  const { hunks } = structuredPatch(path, path, oldText, newText, '', '', { context: 0, stripTrailingCr: true })
  return hunks.flatMap(({ oldStart, lines }) => [`@@ line ${oldStart} @@`, ...lines]).join('\n')
}

function formatPathList(conversation: Conversation, paths: string[]): string {
  const names = paths.slice(0, MAX_LISTED_FILES).map((path) => toDisplayPath(conversation, path))
  return names.join(', ') + (paths.length > names.length ? ` and ${paths.length - names.length} more` : '')
}
