import { MarkdownText } from '@deepseek-ai/dsh-client-ui-primitives'
import { escapeInvisibleCharacters } from '@reins/base/invisible-characters'
import type { ToolDisplay } from '@reins/runtime/display'
import type { ReactNode } from 'react'

export const escapeForDisplay = (text: string): string => escapeInvisibleCharacters(text.replaceAll('\r\n', '\n'))

export function Verbatim({ text }: { text: string }): ReactNode {
  return <pre className="reins-code">{escapeForDisplay(text)}</pre>
}

/** Without these, dsh labels the button of a code block in Chinese. */
const CODE_LABELS = { copyLabel: 'Copy', copiedLabel: 'Copied' }

export function Markdown({ text }: { text: string }): ReactNode {
  return <MarkdownText text={escapeForDisplay(text)} codeLabels={CODE_LABELS} />
}

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' }

export function Patch({ text }: { text: string }): ReactNode {
  const lines = escapeForDisplay(text).trimEnd().split('\n')
  return (
    <pre className="reins-code">
      {lines.map((line, index) => (
        <div key={index} data-line={LINE_KINDS[line.charAt(0)]}>
          {line || ' '}
        </div>
      ))}
    </pre>
  )
}

const TASK_MARKS: Record<string, string> = { completed: '☑', in_progress: '▸' }

export function ToolDisplayView({ display }: { display: ToolDisplay }): ReactNode {
  switch (display.kind) {
    case 'summary':
      return <p>{escapeForDisplay(display.text)}</p>
    case 'markdown':
      return <Markdown text={display.text} />
    case 'diff':
      return <Patch text={display.patch} />
    case 'tasks':
      return display.tasks.map(({ id, subject, status }) => (
        <div key={id}>
          {TASK_MARKS[status] ?? '☐'} {escapeForDisplay(subject)}
        </div>
      ))
  }
}
