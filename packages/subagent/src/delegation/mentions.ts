import { getCatalog } from '@reins/catalog'
import type { Conversation, Prompt } from '@reins/runtime'
import { isAgentHidden } from '../agents/choice.ts'

const MENTION = /(?<!\S)@(?:agent-([\w:.-]*\w)|"([^"\n]+) \(agent\)")/g

/** `@agent-NAME` and `@"NAME (agent)"` request that specific agent. */
export function handleAgentMentions(conversation: Conversation, { typed, isVerbatim }: Prompt): void {
  if (conversation.parent || isVerbatim) return
  for (const [, plain, quoted] of typed.matchAll(MENTION)) {
    const name = getCatalog(conversation).findAgent(plain ?? quoted ?? '')?.name
    if (name === undefined || isAgentHidden(conversation, name)) continue
    conversation.remind(`The user wants this done by the agent ${name}. Call Agent with that subagent_type.`)
  }
}
