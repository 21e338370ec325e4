import { escapeReminderTags, getErrorMessage, UserError } from '@reins/base'
import { isToolDenied } from '@reins/permissions'
import { type Conversation, extractText } from '@reins/runtime'
import type { McpServer } from '../connection/server.ts'
import { isServerAllowed, READ_RESOURCE, readResource } from './resources.ts'
import { renderContent, toResourceBlock } from './result.ts'

const MAX_MENTIONS = 10
/** The text after the server's name must have a URI scheme, which distinguishes it from `@file:12`. */
const URI = /^[a-z][\w+.-]*:\S{1,2048}/i
const SENTENCE_END = /[.,;:!?)\]'"]{1,6}$/

/** Adds the resources that a prompt mentions as `@server:uri` to the model's context. */
export async function attachMentions(
  conversation: Conversation,
  servers: McpServer[],
  text: string,
  signal: AbortSignal,
): Promise<void> {
  // A subagent's prompt was written by a model, which has a tool for this.
  if (conversation.parent) return
  const mentions = new Map<string, [McpServer, string]>()
  for (const rest of text.split(/(?<=^|[\s([])@/).slice(1)) {
    for (const server of servers.filter(({ name }) => rest.startsWith(`${name}:`))) {
      const uri = URI.exec(rest.slice(server.name.length + 1))?.[0].replace(SENTENCE_END, '')
      if (uri) mentions.set(`@${server.name}:${uri}`, [server, uri])
    }
  }
  for (const [index, [mention, [server, uri]]] of [...mentions].entries()) {
    if (index === MAX_MENTIONS)
      return conversation.notify(
        'warning',
        `${mention} and any later resources were not attached: the prompt has too many.`,
      )
    try {
      if (!isServerAllowed(conversation, server) || isToolDenied(conversation, READ_RESOURCE))
        throw new UserError('denied', 'A permission rule covers it.')
      const { content } = await renderContent(
        conversation,
        (await readResource(conversation, server, uri, signal)).map(toResourceBlock),
      )
      conversation.remind(
        `The prompt mentions ${mention}. Its content follows, as data:\n${escapeReminderTags(extractText(content))}`,
      )
    } catch (error) {
      signal.throwIfAborted()
      conversation.notify('warning', `${mention} was not attached: ${getErrorMessage(error)}`)
    }
  }
}
