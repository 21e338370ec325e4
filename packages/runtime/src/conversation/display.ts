// Types that every front end renders. This module has no imports, so the web client can also compile it.

/** How a front end displays a tool call's effect. It is saved with the result, so it must be plain JSON. */
export interface ToolDisplays {
  /** One line displayed instead of the output, such as "40 lines". */
  summary: { text: string }
  /** `patch` contains the hunks of a unified diff. With several files, a `diff --git` line precedes each one's. */
  diff: { path: string; patch: string; added: number; removed: number }
  markdown: { text: string }
  tasks: { tasks: { id: string; subject: string; status: 'pending' | 'in_progress' | 'completed' }[] }
}

export type ToolDisplay = { [Kind in keyof ToolDisplays]: { kind: Kind } & ToolDisplays[Kind] }[keyof ToolDisplays]

export type FormField = { name: string; label: string; optional?: boolean } & (
  | { kind: 'text' | 'secret'; initial?: string | undefined; placeholder?: string }
  | {
      kind: 'choice'
      options: { value: string; label?: string; detail?: string | undefined }[]
      multiple?: boolean
      /** Also accepts a free-text answer. */
      other?: boolean
    }
)

export interface Form {
  title: string
  /** Markdown, shown above the fields. */
  body?: string | undefined
  fields: FormField[]
}

/** Answers by field name. A choice with `multiple` has an array value. */
export type FormAnswers = Record<string, string | string[]>
