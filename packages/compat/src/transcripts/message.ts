export type TranscriptPart = { type: 'text'; text: string } | { type: 'image'; mediaType: string; base64: string }

export interface TranscriptResult {
  parts: TranscriptPart[]
  isError: boolean
}

export interface TranscriptCall {
  id: string
  name: string
  input: Record<string, unknown>
  result: TranscriptResult
}

/**
 * One message of a saved conversation. Every call contains its result, so a list of messages is always a valid history.
 */
export type TranscriptMessage = TranscriptIdentity &
  (
    | { kind: 'prompt'; parts: TranscriptPart[] }
    /** Text sent to the model that the user did not type, such as a summary or a skill's body. */
    | { kind: 'context'; text: string }
    | { kind: 'reply'; model: string; text: string; calls: TranscriptCall[] }
  )

export interface TranscriptIdentity {
  /** Unique in the transcript, and stable as the transcript grows. */
  id: string
  /** Increases when a reply gains a block or a tool result, each of which is saved on its own line. */
  revision: number
}
