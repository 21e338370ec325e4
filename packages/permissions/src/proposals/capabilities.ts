import type { Conversation } from '@reins/runtime'

/** A capability that the agent has or could enable. */
export interface Capability {
  /** `kind:name`, such as `mcp:playwright`. It is the same in every conversation. */
  ref: string
  /** The name without its kind. */
  name: string
  /** The text that searches match and results show. */
  description: string
  /** `active` if it can be used now; otherwise a one-word reason, such as `inert`. */
  state: string
  /** The origin of the capability, such as a file or a marketplace. */
  source: string
  /** The exact next step, such as a tool call with its input. */
  next: string
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /**
     * Emitted before a capability search. Listeners add their active and loadable capabilities, and must not start
     * anything.
     */
    'reins/capabilities'(conversation: Conversation, capabilities: Capability[]): Promise<void> | void
    /** A proposal would replace a skill's `SKILL.md` with `content`. A listener rejects it by returning a reason. */
    'reins/skill-change'(
      conversation: Conversation,
      skill: { name: string; content: string },
    ): Promise<string | undefined> | string | undefined
  }
}
