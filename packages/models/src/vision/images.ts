import { getErrorMessage, stateFor, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import {
  type Conversation,
  defineTool,
  type ImageReference,
  readImageAsBase64,
  toImageId,
  type Tool,
} from '@reins/runtime'
import { getRouter } from '../routing/router.ts'
import type { Part } from '../wire/turns.ts'
import * as z from 'zod/mini'

const RECORD_KEY = 'images'
const DESCRIBE_PROMPT =
  'Describe this image for an engineer who cannot see it. Copy out all text exactly. Give the layout, and anything that looks wrong.'

const ImageDescriptions = z.record(
  z.string(),
  z.object({
    description: z.string(),
    image: z.object({
      attachmentId: z.pipe(z.string(), z.transform(toImageId)),
      mediaType: z.enum(['image/png', 'image/jpeg', 'image/webp', 'image/gif']),
      bytes: z.number(),
      width: z.number(),
      height: z.number(),
    }),
  }),
)

/** Saved with the conversation, so that a resumed one sends identical text. */
const getDescriptions = stateFor(({ record }: Conversation) => record.get(RECORD_KEY, ImageDescriptions) ?? {})
/** The placeholder text of each image, including failures, so that no image is described twice. */
const getPlaceholders = stateFor((_: Conversation) => new Map<string, Promise<string>>())

const hasVision = (project: Project): boolean => getRouter(project).entries.has('vision')

/** An attachment's ID is the hash of its bytes. */
const getShortId = ({ attachmentId }: ImageReference): string => attachmentId.slice(-8)

/** Returns the image, or a text placeholder if `supportsImage` is false. Throws only if `signal` aborts. */
export async function renderImage(
  conversation: Conversation,
  image: ImageReference,
  supportsImage: boolean,
  signal: AbortSignal | undefined,
): Promise<Part> {
  const placeholders = getPlaceholders(conversation.main)
  const id = getShortId(image)
  try {
    if (supportsImage) {
      return { type: 'image', mediaType: image.mediaType, data: await readImageAsBase64(conversation, image, signal) }
    }
    const placeholder = placeholders.getOrInsertComputed(id, () => describeImage(conversation, image, signal))
    return { type: 'text', text: await placeholder }
  } catch (error) {
    placeholders.delete(id)
    signal?.throwIfAborted()
    return { type: 'text', text: `[An image was here, but it cannot be read: ${getErrorMessage(error)}]` }
  }
}

async function describeImage(
  conversation: Conversation,
  image: ImageReference,
  signal: AbortSignal | undefined,
): Promise<string> {
  const { main } = conversation
  const id = getShortId(image)
  const descriptions = getDescriptions(main)
  try {
    if (!descriptions[id]) {
      descriptions[id] = { description: await queryVisionModel(conversation, image, DESCRIBE_PROMPT, signal), image }
      main.record.set(RECORD_KEY, descriptions)
    }
    return `[Image ${id}, which you cannot see, as another model describes it. ask_image answers questions about it.]\n${descriptions[id].description}`
  } catch (error) {
    signal?.throwIfAborted()
    main.notify('warning', `The model cannot see an image, and it could not be described. ${getErrorMessage(error)}`)
    return '[An image was here, but you cannot see it and there is no description. Tell the user if you need it.]'
  }
}

async function queryVisionModel(
  conversation: Conversation,
  attachment: ImageReference,
  text: string,
  signal: AbortSignal | undefined,
): Promise<string> {
  const prompt = [
    { type: 'image' as const, attachment },
    { type: 'text' as const, text },
  ]
  return conversation.ctx.models.complete(conversation, { model: 'vision', prompt, maxTokens: 2000, signal })
}

export const askImageTool: Tool = defineTool({
  name: 'ask_image',
  description: 'Ask a vision model about an earlier image.',
  parameters: {
    image: { type: 'string', required: true, description: 'The id in its [Image ...] note' },
    question: { type: 'string', required: true },
  },
  isEnabled: (conversation) =>
    hasVision(conversation.project) &&
    (!conversation.route.images || Object.keys(getDescriptions(conversation.main)).length > 0),
  isParallel: () => true,
  access: () => ({ kind: 'none' }),
  summary: ({ question }) => question,
  async run({ input, conversation, signal }) {
    const descriptions = new Map(Object.entries(getDescriptions(conversation.main)))
    const { image } = descriptions.get(input.image.replace(/^image\s*/i, '')) ?? {}
    if (image) return { content: await queryVisionModel(conversation, image, input.question, signal) }
    throw new UserError(
      'no-image',
      `Unknown image ${input.image}. Known IDs: ${[...descriptions.keys()].join(', ') || 'none'}.`,
    )
  },
})
