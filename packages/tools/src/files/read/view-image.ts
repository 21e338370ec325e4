import { basename } from 'node:path'
import { getErrorMessage, UserError } from '@reins/base'
import {
  type Conversation,
  getImageLimits,
  type ImageData,
  type ImageLimits,
  type ImageReference,
  saveImage,
} from '@reins/runtime'
import type { FileView, ViewRequest } from './view.ts'

const JPEG_QUALITIES = [80, 50, 20]

interface FittedImage extends ImageData {
  original: { width: number; height: number }
}

export async function viewImage(bytes: Buffer, { conversation, path }: ViewRequest): Promise<FileView> {
  const { attachment, data, original } = await attachImage(conversation, bytes, basename(path))
  const { width, height, mediaType } = attachment
  const size = `${original.width}×${original.height}`
  const note = width === original.width ? [] : [`[Scaled from ${size} to ${width}×${height}.]`]
  const dimensions = {
    originalWidth: original.width,
    originalHeight: original.height,
    displayWidth: width,
    displayHeight: height,
  }
  const base64 = Buffer.from(data).toString('base64')
  return {
    content: [{ type: 'image', attachment }, ...note.map((text) => ({ type: 'text' as const, text }))],
    response: { type: 'image', file: { base64, type: mediaType, originalSize: bytes.length, dimensions } },
    display: { kind: 'summary', text: `Image, ${size}` },
    extent: 'full',
  }
}

export async function attachImage(
  conversation: Conversation,
  bytes: Buffer,
  name: string,
): Promise<FittedImage & { attachment: ImageReference }> {
  try {
    const image = await fitImageToLimits(bytes, getImageLimits(conversation))
    const attachment = await saveImage(conversation, { data: image.data, mediaType: image.mediaType, name })
    return { ...image, attachment }
  } catch (cause) {
    throw new UserError('bad-image', `${name} could not be read as an image: ${getErrorMessage(cause)}`, { cause })
  }
}

/** Detects the format from `bytes`, since a provider rejects an image whose declared type is wrong. */
async function fitImageToLimits(bytes: Buffer, limits: ImageLimits): Promise<FittedImage> {
  const { default: sharp } = await import('sharp')
  const { format, width, height } = await sharp(bytes).metadata()
  const original = { width, height }
  const { maxImageBytes, maxImageDimension: side } = limits
  const mediaType = limits.mediaTypes.find((type) => type === `image/${format}`)
  if (mediaType && bytes.length <= maxImageBytes && Math.max(width, height) <= side) {
    return { data: bytes, mediaType, original }
  }
  const scaled = sharp(bytes).autoOrient().resize(side, side, { fit: 'inside', withoutEnlargement: true })
  // Small text in a screenshot stays sharp as a PNG.
  const png = format === 'jpeg' ? undefined : await scaled.clone().png().toBuffer()
  if (png && png.length <= maxImageBytes) return { data: png, mediaType: 'image/png', original }
  for (const quality of JPEG_QUALITIES) {
    const data = await scaled.clone().flatten({ background: 'white' }).jpeg({ quality }).toBuffer()
    if (data.length <= maxImageBytes) return { data, mediaType: 'image/jpeg', original }
  }
  throw new UserError('too-large', `The image cannot be reduced to ${maxImageBytes} bytes.`)
}
