import type { Context } from '@deepseek-ai/cordis'
import { type Access, type Conversation, defineTool, type Tool } from '@reins/core'
import { resolveInputPath, toDisplayPath } from './paths.ts'
import { areAnchorsEnabled } from './settings.ts'

const POSITION_PARAMETERS = {
  line: { type: 'integer', description: 'From 1' },
  character: { type: 'integer', description: 'From 1' },
  symbol: { type: 'string', description: 'The name on that line, instead of character' },
} as const

const toReadAccess = (conversation: Conversation, path: string): Access => ({
  kind: 'read',
  path: resolveInputPath(conversation, path),
})

const toSearchAccess = ({ path }: { path?: string }, conversation: Conversation): Access => ({
  kind: 'read',
  path: path ? resolveInputPath(conversation, path) : conversation.directory,
  search: true,
})

const formatInputPath = (conversation: Conversation, path: string): string =>
  toDisplayPath(conversation, resolveInputPath(conversation, path))

/** `ctx` is the plugin's own context, which owns its proposals. */
export const createCodeTools = (ctx: Context): Tool[] => [
  defineTool({
    name: 'LSP',
    description: "Asks the file's language server about the symbol at a position, or lists symbols.",
    parameters: {
      operation: {
        type: 'string',
        required: true,
        enum: [
          'goToDefinition',
          'findReferences',
          'goToImplementation',
          'hover',
          'documentSymbol',
          'workspaceSymbol',
          'prepareCallHierarchy',
          'incomingCalls',
          'outgoingCalls',
        ],
      },
      filePath: { type: 'string', required: true },
      ...POSITION_PARAMETERS,
      query: { type: 'string', description: 'For workspaceSymbol' },
    },
    isParallel: () => true,
    access: ({ filePath }, conversation) => toReadAccess(conversation, filePath),
    summary: ({ operation, filePath, line }, conversation) =>
      `${operation} ${formatInputPath(conversation, filePath)}${line ? `:${line}` : ''}`,
    run: async (call) => (await import('./lsp/navigate.ts')).runLspOperation(ctx, call),
  }),
  defineTool({
    name: 'semantic_refactor',
    description: 'Renames the symbol at a position in every file, through its language server. The user approves it.',
    deferred: true,
    parameters: {
      filePath: { type: 'string', required: true },
      ...POSITION_PARAMETERS,
      newName: { type: 'string', required: true },
    },
    // The writes are authorized as part of the proposal.
    access: ({ filePath }, conversation) => toReadAccess(conversation, filePath),
    summary: ({ filePath, symbol, newName }, conversation) =>
      `${symbol ?? formatInputPath(conversation, filePath)} to ${newName}`,
    run: async (call) => (await import('./rename/rename.ts')).renameSymbol(ctx, call),
  }),
  defineTool({
    name: 'hash_edit',
    description: 'Replaces entire lines, from start to end. Name them by the anchors that Read shows, as 12#a3f.',
    parameters: {
      file_path: { type: 'string', required: true },
      start: { type: 'string', required: true },
      end: { type: 'string', description: 'If not start' },
      new_text: { type: 'string', required: true, description: 'Without anchors. Empty deletes the lines' },
    },
    isEnabled: areAnchorsEnabled,
    // Writes go through Edit, so that Edit's permission rules and hooks apply to the change.
    access: ({ file_path }, conversation) => toReadAccess(conversation, file_path),
    summary: ({ file_path }, conversation) => formatInputPath(conversation, file_path),
    run: async (call) => (await import('./anchors/edit.ts')).editByAnchors(call),
  }),
  defineTool({
    name: 'semantic_search',
    description: 'Finds the code that best fits a description, where you know no exact text to Grep for.',
    parameters: {
      query: { type: 'string', required: true },
      path: { type: 'string' },
      limit: { type: 'integer' },
    },
    isParallel: () => true,
    access: toSearchAccess,
    summary: ({ query }) => query,
    run: async (call) => (await import('./search/search.ts')).searchCode(call),
  }),
  defineTool({
    name: 'repo_graph',
    description:
      "A ranked map of the repository, a symbol's callers or callees, or what a change to a symbol or file affects.",
    deferred: true,
    parameters: {
      action: { type: 'string', required: true, enum: ['map', 'callers', 'callees', 'affected'] },
      symbol: { type: 'string', description: 'As save, or Store.save' },
      path: { type: 'string', description: "The symbol's file, or the file or directory to centre the map on" },
      tokens: { type: 'integer', description: 'The most to show, 1500 by default' },
    },
    isParallel: () => true,
    access: toSearchAccess,
    summary: ({ action, symbol, path }) => [action, symbol ?? path].filter(Boolean).join(' '),
    run: async (call) => (await import('./search/graph.ts')).showGraph(call),
  }),
]
