import type { Context } from '@deepseek-ai/cordis'
import { formatCount, truncateToLine, UserError } from '@reins/base'
import type { Conversation, ToolCall, ToolResult } from '@reins/core'
import type {
  CallHierarchyIncomingCall,
  CallHierarchyItem,
  CallHierarchyOutgoingCall,
  DocumentSymbol,
  Hover,
  SymbolInformation,
} from 'vscode-languageserver-protocol'
import { toFileUri } from './documents.ts'
import {
  formatHover,
  formatLocations,
  formatOutline,
  formatSymbolLabel,
  isDenied,
  type Locations,
  parseLocations,
  type SourceLocation,
} from './format.ts'
import {
  openFilesContaining,
  resolveSymbolPosition,
  type SymbolPosition,
  type Target,
  type TargetInput,
  withTarget,
} from './target.ts'

const MAX_LINES = 200

interface NavigationRequest {
  conversation: Conversation
  target: Target
  input: TargetInput & { query?: string }
  sendRequest: <Result>(method: string, params: object) => Promise<Result>
}

const OPERATIONS = {
  goToDefinition: (request) =>
    requestLocations(request, 'definition', resolveSymbolPosition(request.target, request.input)),
  findReferences: async (request) =>
    requestLocations(request, 'references', await resolvePositionAndOpenReferences(request)),
  goToImplementation: async (request) =>
    requestLocations(request, 'implementation', await resolvePositionAndOpenReferences(request)),
  async hover({ conversation, target, input, sendRequest }) {
    const { params } = resolveSymbolPosition(target, input)
    const supportsDefinition = target.client.capabilities.definitionProvider
    const origins = supportsDefinition
      ? parseLocations(await sendRequest<Locations>('textDocument/definition', params))
      : []
    if (!target.hidesAllDeniedFiles || origins.some(({ uri }) => isDenied(conversation, uri))) {
      throw new UserError('denied', 'The result could quote a file that a permission rule covers.')
    }
    return formatHover(await sendRequest<Hover | null>('textDocument/hover', params))
  },
  async documentSymbol({ target, sendRequest }) {
    const textDocument = { uri: toFileUri(target.path) }
    return formatOutline(
      (await sendRequest<DocumentSymbol[] | null>('textDocument/documentSymbol', { textDocument })) ?? [],
    )
  },
  async workspaceSymbol({ conversation, target, input, sendRequest }) {
    const query = input.query || input.symbol || resolveSymbolPosition(target, input).word || ''
    await openFilesContaining(conversation, target, query)
    const symbols = (await sendRequest<SymbolInformation[] | null>('workspace/symbol', { query })) ?? []
    const locations = symbols.flatMap((symbol) =>
      parseLocations(symbol.location).map((location) => ({ ...location, label: formatSymbolLabel(symbol) })),
    )
    return formatLocations(conversation, locations)
  },
  prepareCallHierarchy: async (request) =>
    formatLocations(request.conversation, (await prepareCallHierarchy(request)).map(toSourceLocation)),
  async incomingCalls(request) {
    const calls = await requestCalls<CallHierarchyIncomingCall>(request, 'incomingCalls')
    const locations = calls.flatMap(({ from, fromRanges }) =>
      fromRanges.map(({ start }) => ({ ...toSourceLocation(from), start })),
    )
    return formatLocations(request.conversation, locations)
  },
  async outgoingCalls(request) {
    const calls = await requestCalls<CallHierarchyOutgoingCall>(request, 'outgoingCalls')
    return formatLocations(
      request.conversation,
      calls.map(({ to }) => toSourceLocation(to)),
    )
  },
} satisfies Record<string, (request: NavigationRequest) => Promise<string[]>>

export function runLspOperation(
  ctx: Context,
  call: ToolCall<NavigationRequest['input'] & { operation: keyof typeof OPERATIONS }>,
): Promise<ToolResult> {
  const { conversation, input } = call
  return withTarget(ctx, call, async (target) => {
    const { client, signal } = target
    const sendRequest: NavigationRequest['sendRequest'] = (method, params) =>
      client.connection.sendRequest(method, params, signal)
    const isIdle = await client.waitUntilIdle(signal)
    const lines = await OPERATIONS[input.operation]({ conversation, target, input, sendRequest })
    const notes = [
      lines.length > MAX_LINES && `[${formatCount(lines.length - MAX_LINES, 'more line')} omitted.]`,
      !isIdle && '[The server is still indexing, so this may be incomplete.]',
      client.healthError && `[The server is not working properly: ${client.healthError}]`,
    ]
    const result = [lines.slice(0, MAX_LINES).join('\n') || 'Nothing found.', ...notes].filter(Boolean).join('\n')
    const count = lines.filter((line) => /^\d+:\d+/.test(line)).length
    return {
      content: result,
      response: { operation: input.operation, result, filePath: input.filePath },
      display: {
        kind: 'summary',
        text: count > 0 ? formatCount(count, 'result') : truncateToLine(result.replace(/```\w*/g, ''), 100),
      },
    }
  })
}

async function resolvePositionAndOpenReferences({
  conversation,
  target,
  input,
}: NavigationRequest): Promise<SymbolPosition> {
  const position = resolveSymbolPosition(target, input)
  if (position.word) await openFilesContaining(conversation, target, position.word)
  return position
}

async function requestLocations(
  { conversation, sendRequest }: NavigationRequest,
  method: string,
  { params }: SymbolPosition,
): Promise<string[]> {
  const context = method === 'references' ? { includeDeclaration: true } : undefined
  const found = await sendRequest<Locations>(`textDocument/${method}`, { ...params, context })
  return formatLocations(conversation, parseLocations(found))
}

const toSourceLocation = (item: CallHierarchyItem): SourceLocation => ({
  uri: item.uri,
  start: item.selectionRange.start,
  label: formatSymbolLabel(item),
})

async function prepareCallHierarchy(request: NavigationRequest): Promise<CallHierarchyItem[]> {
  const { params } = await resolvePositionAndOpenReferences(request)
  const items = await request.sendRequest<CallHierarchyItem[] | null>('textDocument/prepareCallHierarchy', params)
  return (items ?? []).filter(({ uri }) => !isDenied(request.conversation, uri))
}

async function requestCalls<Call>(request: NavigationRequest, direction: string): Promise<Call[]> {
  const [item] = await prepareCallHierarchy(request)
  return (item && (await request.sendRequest<Call[] | null>(`callHierarchy/${direction}`, { item }))) ?? []
}
