import type { HookEventName } from '@reins/compat/hooks'
import type { Conversation } from '../conversation/conversation.ts'
import type { ToolCall } from '../tools/tool.ts'

/** One of Claude Code's hook events, as a feature fires it. */
export interface HookEvent {
  name: HookEventName
  /** The value that a hook's `matcher` is tested against. Defaults to the input field named in the event's traits. */
  subject?: string
  /** The event-specific fields, with Claude Code's names. Common fields are added automatically. */
  input: Record<string, unknown>
  /** For a tool event: matched against each hook's `if`, and supplies `tool_name`, `tool_input` and `tool_use_id`. */
  call?: ToolCall
  signal?: AbortSignal | undefined
}

/**
 * The merged output of an event's hooks. Additional context, user messages and `continue: false` are already applied.
 */
export interface HookOutcome {
  /** The reason, if a hook exited 2 or printed a block decision, and the event allows that. */
  blocked?: string | undefined
  /** The strictest `permissionDecision`, and the file of the hook that returned it. */
  permission?: { decision: 'allow' | 'ask' | 'deny' | 'defer'; reason?: string | undefined; file?: string } | undefined
  updatedInput?: Record<string, unknown> | undefined
  /** The file of a matching hook that did not run because the project is untrusted. */
  untrustedHookFile?: string | undefined
  /** Each hook's `hookSpecificOutput`, for event-specific fields. */
  specific: Record<string, unknown>[]
  /** Each hook's non-JSON stdout. */
  printed: string[]
  /** The additional context sent to the model. */
  context: string[]
}

/** The user's hooks in one conversation: `conversation.hooks`. */
export class ConversationHooks {
  readonly #conversation: Conversation

  /** @internal */
  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  /** Returns whether any hook is configured for the event `name`, regardless of its matcher. */
  has(name: HookEventName): boolean {
    return this.#conversation.ctx.get('hookService')?.hasHooks(this.#conversation, name) ?? false
  }

  /**
   * Runs the hooks that match `event` and merges their output. Rejects if `event.signal` aborts, because an interrupted
   * hook has not approved anything.
   */
  async fire(event: HookEvent): Promise<HookOutcome> {
    const outcome = await this.#conversation.ctx.get('hookService')?.fire(this.#conversation, event)
    return outcome ?? { specific: [], printed: [], context: [] }
  }
}
