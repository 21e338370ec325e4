import { UserError } from '@reins/base'
import type { ContentBlock, Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { parseMessage } from '../messages/parse-message.ts'

const Content = z.union([z.string(), z.array(z.looseObject({ type: z.string() }))])
const UserMessage = z.object({
  message: z.object({ content: Content }),
  pasted_content: z.nullish(z.array(Content)),
  client_composed: z.nullish(z.boolean()),
})
const Text = z.object({ text: z.string() })
const TextDocument = z.object({ source: z.object({ type: z.literal('text'), data: z.string() }) })
const Image = z.object({ source: z.object({ type: z.literal('base64'), data: z.string() }) })

export interface ClientPrompt {
  text: string
  attachments: ContentBlock[]
  isVerbatim: boolean
}

export async function parseUserMessage(conversation: Conversation, value: unknown): Promise<ClientPrompt> {
  const { message, pasted_content: pasted, client_composed: isComposed } = parseMessage(UserMessage, value)
  const blocks = [message.content, ...(pasted ?? [])].flatMap((content) =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  )
  const texts: string[] = []
  const attachments: ContentBlock[] = []
  for (const block of blocks) {
    if (block.type === 'text') texts.push(parseMessage(Text, block).text)
    else if (block.type === 'document') attachments.push({ type: 'text', text: extractDocumentText(block) })
    else if (block.type === 'image') {
      const bytes = Buffer.from(parseMessage(Image, block).source.data, 'base64')
      attachments.push(await conversation.ctx.serial('reins/attach-image', conversation, bytes, 'Its image'))
    } else
      throw new UserError('bad-message', `it contains a "${block.type}" block; only text and images are supported.`)
  }
  const text = texts.join('\n\n')
  if (!text.trim() && attachments.length === 0) throw new UserError('bad-message', 'it is empty.')
  return { text, attachments, isVerbatim: isComposed ?? false }
}

function extractDocumentText(block: unknown): string {
  const text = TextDocument.safeParse(block).data?.source.data
  if (text !== undefined) return text
  throw new UserError(
    'bad-message',
    'it contains a document that is not text. Save it to a file, and name the file in the prompt.',
  )
}
