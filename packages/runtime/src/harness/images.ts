import type { ImageAttachmentLimits, ImageAttachmentRef, SaveImageAttachment } from '@deepseek-ai/dsh-attachment'
import type { Conversation } from '../conversation/conversation.ts'

export { AttachmentId as toImageId } from '@deepseek-ai/dsh-attachment'

/** Identifies a stored image by the hash of its bytes. Messages contain only this reference. */
export type ImageReference = ImageAttachmentRef
export type ImageData = SaveImageAttachment
export type ImageLimits = ImageAttachmentLimits

export const getImageLimits = ({ ctx }: Conversation): ImageLimits => ctx.attachments.imageLimits

/** Rejects if `image` is invalid or exceeds `getImageLimits`. */
export const saveImage = ({ ctx }: Conversation, image: ImageData): Promise<ImageReference> =>
  ctx.attachments.saveImage(image)

export async function readImageAsBase64(
  { ctx }: Conversation,
  image: ImageReference,
  signal?: AbortSignal,
): Promise<string> {
  const { data } = await ctx.attachments.readImage(image, signal)
  return Buffer.from(data).toString('base64')
}
