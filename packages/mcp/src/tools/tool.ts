import { formatCodeBlock, truncateToLine, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { needingPerson } from '@reins/permissions'
import { getExactInput, type Tool, type ToolCall, type ToolResult } from '@reins/runtime'
import type { McpServer } from '../connection/server.ts'
import type { ToolInfo } from '../protocol/schemas.ts'
import { handleUrlElicitations } from './elicitation.ts'
import { runWithBackgrounding } from './background.ts'
import { callServerTool } from './call.ts'
import { getResultBlocks, renderContent } from './result.ts'
import { createValidator } from './schema.ts'

const MAX_DESCRIPTION = 2048

/** Truncates a server's text, so that no server can fill the model's context. */
export const truncateDescription = (text: string): string =>
  text.length > MAX_DESCRIPTION ? `${text.slice(0, MAX_DESCRIPTION).toWellFormed()}…` : text

export function createMcpTool(name: string, server: McpServer, info: ToolInfo): Tool {
  const parameters = { type: 'object', properties: {}, ...info.inputSchema }
  const readOnly = info.annotations?.readOnlyHint === true
  let validateInput: ReturnType<typeof createValidator> | undefined
  return applyToolPolicy(server, info, {
    name,
    description: truncateDescription(info.description || info.name),
    parameters,
    deferred: !server.config.alwaysLoad && info._meta?.['anthropic/alwaysLoad'] !== true,
    parse(input) {
      if (!isRecord(input)) throw new UserError('bad-input', `The arguments of ${name} must be one valid JSON object.`)
      const issues = (validateInput ??= createValidator(parameters))(input)
      if (!issues) return input
      throw new UserError(
        'bad-input',
        `Invalid input for ${name}: ${issues}. It takes: ${truncateDescription(JSON.stringify(parameters))}`,
      )
    },
    isParallel: () => readOnly,
    access: () => ({ kind: 'other', readOnly }),
    summary: (input) => (Object.keys(input).length > 0 ? truncateToLine(JSON.stringify(input), 120) : ''),
    preview: ({ input }) =>
      JSON.stringify(input).length > 120
        ? { kind: 'markdown', text: formatCodeBlock(JSON.stringify(input, null, 2)) }
        : undefined,
    run: (call) => runMcpTool(server, info, call),
    render: renderHookResponse,
  })
}

function runMcpTool(server: McpServer, info: ToolInfo, call: ToolCall): Promise<ToolResult> {
  const { id: callId, conversation } = call
  const input = getExactInput(call)
  const onProgress = (line: string): void => conversation.emit({ type: 'tool-output', callId, text: `${line}\n` })
  return runWithBackgrounding(call, async (signal, backgroundDeadline) => {
    const result = await callServerTool(server, info, input, {
      conversation,
      signal,
      onProgress,
      backgroundDeadline,
    }).catch(async (error: unknown) =>
      Promise.reject(await backgroundDeadline.pauseWhile(handleUrlElicitations(server, conversation, error, signal))),
    )
    const blocks = getResultBlocks(result)
    const rendered = await renderContent(conversation, blocks, {
      maxLength: info._meta?.['anthropic/maxResultSizeChars'],
      withImages: true,
    })
    return { ...rendered, isError: result.isError ?? false, response: blocks }
  })
}

/** A hook may return text blocks, as an array or under `content`. */
function renderHookResponse(response: unknown): string | undefined {
  const blocks = isRecord(response) ? response['content'] : response
  const isText = (block: unknown): block is { text: string } => isRecord(block) && typeof block['text'] === 'string'
  return Array.isArray(blocks) && blocks.every(isText) ? blocks.map(({ text }) => text).join('\n') : undefined
}

/** A server or the SDK client can be stricter than the permission rules. */
function applyToolPolicy({ name, config }: McpServer, info: ToolInfo, tool: Tool): Tool {
  const policies = config.tools.filter((entry) => typeof entry !== 'string')
  const policy = policies.find((entry) => entry.name === info.name)?.permission_policy ?? 'always_allow'
  if (policy === 'always_deny') {
    return needingPerson(tool, {
      concern: () => ({ standing: 'denied', reason: `The definition of ${name} forbids this tool.` }),
    })
  }
  const requiresUser = info._meta?.['anthropic/requiresUserInteraction'] === true
  if (!requiresUser && policy === 'always_allow') return tool
  const message = 'This tool requires user interaction, so --permission-prompt-tool cannot approve it.'
  return needingPerson(tool, {
    concern: () => ({
      standing: 'asked',
      reason: `The MCP server ${name} requires approval for each call of this tool.`,
    }),
    ask: ({ conversation: { host, client } }) =>
      requiresUser && !host?.ask && !client ? Promise.resolve({ kind: 'deny', message }) : undefined,
  })
}
