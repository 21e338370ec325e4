import type { ToolCallBlock } from '@deepseek-ai/dsh-client-runtime/client'
import type { PropsRuntime } from '@deepseek-ai/dsh-client-ui-slots'
import type { ToolDisplay } from '@reins/runtime/display'
import type { ReactNode } from 'react'
import { escapeForDisplay, ToolDisplayView, Verbatim } from './display.tsx'
import { useServerState } from './server-client.ts'

/** The parameters that best summarize a call, in priority order. */
const SUMMARY_PARAMETERS = [
  'command',
  'pattern',
  'file_path',
  'notebook_path',
  'url',
  'query',
  'skill',
  'description',
  'subject',
]
const PATCH_HEADER = /^\*\*\* \w+ File: (.+)/gm
const ANSI_PATTERN = /\u001b\[[\d;?]*[a-z]/gi

/** Renders any tool call. dsh's renderers support only its own tools, whereas ours provide a `display` value. */
export function ToolCall({ node, cwd, sessionId }: PropsRuntime<'conversation.chat.node', 'tool-call'>): ReactNode {
  const block: ToolCallBlock = node.data.root
  const result = 'kind' in block ? block : undefined
  const { name = 'Tool', argsRaw = '' } = ('kind' in block ? block.call : block) ?? {}
  const activity = useServerState(({ views }) => views.get(sessionId)?.activity[block.callId])
  const display = (result?.meta as { display?: ToolDisplay } | undefined)?.display
  const output = result?.content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`)).join('\n')
  const state = result ? (result.isError ? 'failed' : 'done') : 'running'
  return (
    <div className="reins-call" data-state={state} data-chat-anchor-key={`call:${block.callId}`}>
      <details>
        <summary>
          <b>{name}</b> <span>{escapeForDisplay(summarizeInput(argsRaw, cwd))}</span>
          <i>{summarizeDisplay(display)}</i>
        </summary>
        <Verbatim text={argsRaw} />
        {output && !result?.isError && <Verbatim text={output.replace(ANSI_PATTERN, '')} />}
      </details>
      <div className="reins-scroll">
        {!result && activity && <Verbatim text={activity.replace(ANSI_PATTERN, '').split('\n').slice(-8).join('\n')} />}
        {output && result?.isError && <Verbatim text={output.replace(ANSI_PATTERN, '')} />}
        {display && display.kind !== 'summary' && <ToolDisplayView display={display} />}
      </div>
    </div>
  )
}

function summarizeDisplay(display: ToolDisplay | undefined): string | undefined {
  if (display?.kind === 'diff') return `+${display.added} −${display.removed}`
  return display?.kind === 'summary' ? display.text : undefined
}

function summarizeInput(json: string, cwd: string | undefined): string {
  try {
    const input: Record<string, unknown> = JSON.parse(json)
    const patchedPaths = [...String(input['input']).matchAll(PATCH_HEADER)].map(([, path]) => path).join(', ')
    const subject =
      SUMMARY_PARAMETERS.map((name) => input[name]).find((value) => typeof value === 'string') ?? patchedPaths
    return cwd && subject.startsWith(`${cwd}/`) ? subject.slice(cwd.length + 1) : subject
  } catch {
    // The arguments are not a JSON object; the tool result reports that.
    return ''
  }
}
