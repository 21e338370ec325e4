import { UserError } from '@reins/base'
import { type Command, type CommandResult, type Conversation, extractText } from '@reins/core'
import { requestAdvice, reviewChanges } from './consult.ts'
import { IMAGE_TOOL } from './image-tool.ts'
import { runTier, TIER_HINT } from './tier-command.ts'

const IMAGE_HINT = '[FILE.png] DESCRIPTION'

/** Shows `text` to the user now, and to the working model with its next request. */
function shareWithModel(conversation: Conversation, subject: string, text: string): CommandResult {
  conversation.remind(`The user asked a stronger model for ${subject}, and has read this:\n${text}`)
  return { kind: 'text', format: 'markdown', text }
}

async function runImage(args: string, conversation: Conversation, signal: AbortSignal): Promise<CommandResult> {
  const [, fileName, prompt = ''] = /^(?:(\S+\.(?:png|jpe?g|webp))(?:\s+|$))?(.*)$/is.exec(args.trim()) ?? []
  if (!prompt) throw new UserError('bad-usage', `Use /image ${IMAGE_HINT}`)
  const words = prompt.toLowerCase().match(/[\p{L}\d]{1,20}/gu) ?? ['image']
  const file_path = fileName ?? `images/${words.slice(0, 6).join('-')}.png`
  const { content, isError = false } = await conversation.tools.call(IMAGE_TOOL, { prompt, file_path }, signal)
  const text = extractText(content)
  if (!isError) conversation.remind(`The user generated an image. ${text}`)
  return { kind: 'text', text, isError }
}

export const COMMANDS: Command[] = [
  { name: 'tier', description: 'Choose when the strong and the cheap model work', hint: TIER_HINT, run: runTier },
  {
    name: 'advisor',
    description: 'Ask the think tier about this conversation',
    hint: '[QUESTION]',
    run: async (args, conversation, signal) =>
      shareWithModel(conversation, 'advice', await requestAdvice(conversation, args, signal)),
  },
  {
    name: 'review',
    description: 'Have the think tier review the uncommitted changes',
    hint: '[FOCUS]',
    run: async (args, conversation, signal) =>
      shareWithModel(conversation, 'a review', await reviewChanges(conversation, args, signal)),
  },
  { name: 'image', description: 'Generate an image into the project', hint: IMAGE_HINT, run: runImage },
]
