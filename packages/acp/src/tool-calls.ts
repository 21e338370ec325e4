import { resolve } from 'node:path'
import type * as acp from '@agentclientprotocol/sdk'
import { escapeInvisibleCharacters, UserError } from '@reins/base'
import type { Access, Conversation, ToolDisplay } from '@reins/runtime'

const KINDS: Record<Access['kind'], acp.ToolKind> = {
  read: 'read',
  write: 'edit',
  shell: 'execute',
  fetch: 'fetch',
  none: 'other',
  other: 'other',
}

const FILE_HEADER = /^diff --git a\/(.*) b\/\1\n/

interface Call {
  callId: string
  tool: string
  input: Record<string, unknown>
}

export function describeCall(conversation: Conversation, { callId, tool: name, input: rawInput }: Call): acp.ToolCall {
  const baseCall = { toolCallId: callId, title: name, rawInput }
  const tool = conversation.tools.find(name)
  if (!tool) return baseCall
  try {
    const input = tool.parse(rawInput)
    const access = tool.access(input, conversation)
    const editedPaths = tool.listEditedPaths?.(input, conversation) ?? []
    const kind = access.kind === 'read' && access.search ? 'search' : KINDS[access.kind]
    return {
      ...baseCall,
      title: escapeInvisibleCharacters(`${name} ${tool.summary(input, conversation)}`).trim(),
      kind: editedPaths.length > 0 ? 'edit' : kind,
      locations: ('path' in access ? [access.path] : editedPaths).map((path) => ({ path })),
    }
  } catch (error) {
    // The tool result reports the validation error.
    if (error instanceof UserError) return baseCall
    throw error
  }
}

/** Editors render text as Markdown, so `output` is sent as a code block to keep it literal. */
export function toToolCallContent(
  { directory }: Conversation,
  display: ToolDisplay | undefined,
  output: string,
): acp.ToolCallContent[] {
  if (display?.kind === 'diff')
    return display.patch.split(/(?<=\n)(?=diff --git )/).flatMap((patch) => {
      const path = resolve(directory, FILE_HEADER.exec(patch)?.[1] ?? display.path)
      return parseHunks(escapeText(patch)).map((hunk) => ({ type: 'diff' as const, path, ...hunk }))
    })
  const text = display?.kind === 'markdown' ? display.text : output && output.replace(/^/gm, '    ')
  return text ? [{ type: 'content', content: { type: 'text', text: escapeText(text) } }] : []
}

const escapeText = (text: string): string => escapeInvisibleCharacters(text.replaceAll('\r\n', '\n'))

function parseHunks(patch: string): Pick<acp.Diff, 'oldText' | 'newText'>[] {
  return patch
    .split(/^@@.*\n/m)
    .slice(1)
    .map((hunk) => {
      const extractSide = (sign: string): string =>
        hunk
          .split('\n')
          .filter((line) => line.startsWith(' ') || line.startsWith(sign))
          .map((line) => `${line.slice(1)}\n`)
          .join('')
      return { oldText: extractSide('-') || null, newText: extractSide('+') }
    })
}
