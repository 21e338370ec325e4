import type { Conversation } from '@reins/runtime'

type Awaitable<Value> = Value | Promise<Value>

/** One type of change. Each step receives a copy of the prepared `data`. */
export interface ProposalKind<Data> {
  /** A single word, used as the prefix of each proposal's ID. */
  name: string
  /**
   * Returns the change's dependencies other than `writes`, as JSON. Called when preparing, before the approval prompt
   * and before the commit; any difference makes the proposal stale. It must have no side effects.
   */
  inputs?(data: Data, conversation: Conversation): unknown
  /** Makes the change. If it throws or the process is killed, it must leave the old state or the new one. */
  commit(data: Data, conversation: Conversation, signal: AbortSignal): Awaitable<void>
  /** Checks the result and describes it for the model. Throws if the change has not taken effect. */
  verify(data: Data, conversation: Conversation): Awaitable<string>
  /** Reverts the commit after `verify` has thrown. */
  undo?(data: Data, conversation: Conversation): Awaitable<void>
}

/** All fields are displayed as literal text, so they need no escaping. */
export interface ProposalText {
  /** A one-line summary, such as "Start the MCP server playwright". */
  title: string
  /** Labelled values, such as the command, its working directory and the file that defines it. */
  facts?: [label: string, value: string][]
  /** Complete source files and diffs. */
  contents?: { heading: string; text: string; language?: string }[]
  warnings?: string[]
  /**
   * The absolute paths that the commit would write. Modifying one makes the proposal stale, and a deny rule on one
   * rejects it.
   */
  writes?: string[]
}

export interface ProposalDraft<Data> extends ProposalText {
  /** The input of `commit`, as plain JSON. It must not cause any effect that the text does not show. */
  data: Data
}

/** Only a `pending` proposal can be applied. It is `applying` from the approval prompt until verification ends. */
export type ProposalState = 'pending' | 'applying' | 'applied' | 'refused' | 'discarded' | 'stale' | 'edited' | 'failed'

/** A prepared change, with the text that the user reviews. */
export interface Proposal extends Readonly<Required<ProposalText>> {
  /** The kind and the start of the digest, such as `mcp-3f9a1c07`. */
  readonly id: string
  /** The `name` of its `ProposalKind`. */
  readonly kind: string
  /** SHA-256 of the text, the data, the inputs and the conversation. */
  readonly digest: string
  /** The current state. Only a `pending` proposal can be applied. */
  readonly state: ProposalState
}

/** The caller that requests a proposal's application. A `ToolCall` satisfies this type. */
export interface ProposalRequester {
  /** The conversation that prepared the proposal. */
  conversation: Conversation
  /** Aborts the approval prompt and the commit. */
  signal: AbortSignal
  /** The ID of the tool call, which lets an editor or an SDK host associate the prompt with the call. */
  id?: string
  /** The tool that was called. */
  tool?: { name: string }
}
