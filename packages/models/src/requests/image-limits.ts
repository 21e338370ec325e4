import type { ContentBlock, ImageReference, Message } from '@reins/runtime'

/** Matches "101 images > 100", "At most 4 image(s)" and "Max is 500". */
const STATED_LIMIT = /images? > (\d+)|(?:at most|up to|only|more than|max(?:imum)?|limit)\b[^\d.]{0,40}(\d+)/i
const TOO_MANY_IMAGES = [
  /too (many|much) (images|media)|many-image|(number|count) of images|image (count|limit)|images exceed/i,
  /(at most|up to|more than|maximum of) [1-9]\d* image|\b[1-9]\d* (input )?image(s| files)\b/i,
]
const TOO_LARGE =
  /(request|payload|body|total image) (payload |entity |body )?size.{0,40}exceed|(payload|entity|body) (is )?too large/i

export const OMITTED_IMAGE_TEXT =
  '[An image was here. It is omitted because the provider limits the number and total size of the images in a request. ' +
  'If you need it, read it again, with fewer images at a time.]'

export function listImages(content: readonly ContentBlock[]): ImageReference[] {
  return content.flatMap((block) => {
    if (block.type === 'tool-result') return listImages(block.content)
    return block.type === 'image' ? [block.attachment] : []
  })
}

export interface ImageOverflow {
  status: number
  errorText: string
  messages: readonly Message[]
  bodyBytes: number
  isSent: (image: ImageReference) => boolean
}

/**
 * Returns the oldest images, if the request has too many or they make it too large. Half of them go at once, because
 * each removal invalidates the prompt cache. Images that the model has not seen yet go last.
 */
export function selectImagesToOmit({
  status,
  errorText,
  messages,
  bodyBytes,
  isSent,
}: ImageOverflow): ImageReference[] {
  const listSent = (range: readonly Message[]): ImageReference[] =>
    range.flatMap(({ content }) => listImages(content)).filter(isSent)
  const isTooMany = TOO_MANY_IMAGES.some((pattern) => pattern.test(errorText))
  if (!isTooMany && status !== 413 && !TOO_LARGE.test(errorText)) return []
  const images = listSent(messages)
  const base64Bytes = images.reduce((sum, { bytes }) => sum + (bytes * 4) / 3, 0)
  // If most of the request is text, compaction is the remedy.
  if (!isTooMany && base64Bytes < bodyBytes / 2) return []
  const [, anthropicLimit, otherLimit] = (isTooMany && STATED_LIMIT.exec(errorText)) || []
  const statedLimit = Number(anthropicLimit ?? otherLimit)
  const limit = statedLimit < images.length ? statedLimit : images.length - 1
  const unseenCount = listSent(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)).length
  const unseenToKeep = unseenCount <= limit || limit === statedLimit ? Math.min(unseenCount, limit) : 0
  const keptCount = Math.max(Math.ceil(limit / 2), unseenToKeep)
  return images.slice(0, images.length - keptCount)
}
