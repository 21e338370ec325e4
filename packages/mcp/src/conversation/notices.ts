import { stripControlCharacters } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { APPROVAL_HINT } from '../status-text.ts'
import type { PoolMember } from './pool.ts'

/** Warns the user, once per occurrence, about a server that should work but does not. */
export class ServerWarningNotifier {
  readonly #conversation: Conversation
  #shown = new Set<string>()
  #unapprovedNames: string[] = []

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  update(members: PoolMember[]): void {
    const lines = members.flatMap(({ definition: { name }, blocker, server }) => {
      if (server?.state === 'failed') return `The MCP server ${name} failed. ${server.problem}`
      if (server?.state === 'needs-auth') return `The MCP server ${name} needs you to sign in. ${server.problem}`
      return blocker?.state === 'blocked' ? `The MCP server ${name} is blocked. ${blocker.problem}` : []
    })
    const unapprovedNames = members
      .filter(({ blocker }) => blocker?.state === 'unapproved')
      .map(({ definition }) => definition.name)
    const approvalCommand = this.#conversation.host?.ask ? '/mcp' : APPROVAL_HINT
    const hasNewUnapproved = unapprovedNames.some((name) => !this.#unapprovedNames.includes(name))
    this.#unapprovedNames = unapprovedNames
    if (hasNewUnapproved)
      lines.push(
        `These servers in .mcp.json require your approval: ${unapprovedNames.join(', ')}. Run ${approvalCommand}.`,
      )
    for (const line of lines)
      if (!this.#shown.has(line)) this.#conversation.main.notify('warning', stripControlCharacters(line))
    this.#shown = new Set(lines)
  }
}
