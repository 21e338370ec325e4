import { fileURLToPath } from 'node:url'
import type * as acp from '@agentclientprotocol/sdk'
import { UserError } from '@reins/base'
import type { ContentBlock, Conversation, QueuedPrompt } from '@reins/runtime'

/**
 * Converts ACP content blocks to a prompt. A resource link becomes an @-mention, so the same permission rules apply as
 * to a typed mention.
 */
export async function parseAcpPrompt(conversation: Conversation, blocks: acp.ContentBlock[]): Promise<QueuedPrompt> {
  let text = ''
  const attachments: ContentBlock[] = []
  const attachImage = async (base64: string): Promise<unknown> =>
    attachments.push(
      await conversation.ctx.serial('reins/attach-image', conversation, Buffer.from(base64, 'base64'), 'image'),
    )
  for (const block of blocks) {
    if (block.type === 'text') text += block.text
    else if (block.type === 'resource_link') text += ` ${formatMention(block.uri)} `
    else if (block.type === 'image') await attachImage(block.data)
    else if (block.type === 'audio') throw new UserError('bad-prompt', 'Audio content is not supported in prompts.')
    else if ('text' in block.resource) {
      attachments.push({ type: 'text', text: `From ${block.resource.uri}:\n${block.resource.text}` })
    } else if (block.resource.mimeType?.startsWith('image/')) await attachImage(block.resource.blob)
    // A binary resource, such as a PDF, which Read may support.
    else text += ` ${formatMention(block.resource.uri)} `
  }
  if (!text.trim() && attachments.length === 0) throw new UserError('bad-prompt', 'The prompt is empty.')
  return { text: text.trim(), attachments }
}

function formatMention(uri: string): string {
  const url = URL.parse(uri)
  return url?.protocol === 'file:' && !url.host ? `@"${fileURLToPath(url)}"` : uri
}
