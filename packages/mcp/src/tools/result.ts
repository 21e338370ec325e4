import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { getErrorMessage } from '@reins/base'
import { readEnv } from '@reins/config'
import { type ContentBlock, type Conversation, saveMaskedFile, type ToolResult } from '@reins/runtime'
import type { Block, CallResult, Contents } from '../protocol/schemas.ts'

const DEFAULT_TOKENS = 25_000
const BYTES_PER_TOKEN = 4
const MAX_DECLARED_LENGTH = 500_000
/** The preview of an oversized result is short, since the model will search the file anyway. */
const PREVIEW_LENGTH = 8000
const MAX_IMAGES = 10

export interface RenderOptions {
  /** A tool's own limit, in characters. */
  maxLength?: unknown
  /** If false, as where only text is accepted, images are saved to files instead. */
  withImages?: boolean
}

/**
 * Converts a server's content for the model. Oversized text is truncated and saved in full to a file, as is binary
 * data.
 */
export async function renderContent(
  conversation: Conversation,
  blocks: Block[],
  { maxLength, withImages }: RenderOptions = {},
): Promise<ToolResult & { content: ContentBlock[] }> {
  const images: ContentBlock[] = []
  const texts: string[] = []
  for (const block of blocks) {
    const { text, data, mimeType } = extractBlockData(block)
    if (text) texts.push(text)
    if (!data) continue
    const bytes = Buffer.from(data, 'base64')
    const isShown = withImages && images.length < MAX_IMAGES && mimeType?.startsWith('image/')
    const image = isShown && (await attachImage(conversation, bytes, texts))
    if (image) images.push(image)
    else
      texts.push(
        `[${bytes.length} bytes of ${mimeType ?? 'binary data'}, saved in ${saveOutput(conversation, bytes, mimeType)}]`,
      )
  }
  const { text, outputFile } = truncateResult(conversation, texts.join('\n'), maxLength)
  const textBlocks: ContentBlock[] = text || images.length === 0 ? [{ type: 'text', text: text || '(no output)' }] : []
  return { content: [...textBlocks, ...images], outputFile }
}

/** A server should repeat its structured result as content. Some return only a summary there, or nothing. */
export function getResultBlocks({ content, structuredContent }: CallResult): Block[] {
  const blocks = content ?? []
  if (!structuredContent) return blocks
  return containsStructuredContent(blocks, structuredContent)
    ? blocks
    : [{ type: 'text', text: JSON.stringify(structuredContent) }, ...blocks]
}

/** Whether `blocks` contain all of `structured`. Server libraries wrap a non-object value in a single key. */
function containsStructuredContent(blocks: Block[], structured: object): boolean {
  const containsValue = ({ text }: Block, value: unknown): boolean =>
    typeof text === 'string' && (text === value || isDeepStrictEqual(parseJson(text), value))
  const [wrapped, ...others] = Object.values(structured)
  if (blocks.some((block) => containsValue(block, structured))) return true
  if (others.length > 0 || blocks.length === 0) return false
  if (isDeepStrictEqual(wrapped, blocks) || blocks.some((block) => containsValue(block, wrapped))) return true
  return (
    Array.isArray(wrapped) &&
    wrapped.length === blocks.length &&
    blocks.every((block, i) => containsValue(block, wrapped[i]))
  )
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

export const toResourceBlock = (resource: Contents): Block => ({ type: 'resource', resource })

function extractBlockData(block: Block): Pick<Block, 'text' | 'data' | 'mimeType'> {
  const { type, resource } = block
  if (resource)
    return {
      text: `[Resource ${resource.uri}]\n${resource.text ?? ''}`.trimEnd(),
      data: resource.blob,
      mimeType: resource.mimeType,
    }
  return ['text', 'image', 'audio'].includes(type) ? block : { text: JSON.stringify(block) }
}

async function attachImage(
  conversation: Conversation,
  bytes: Buffer,
  notes: string[],
): Promise<ContentBlock | undefined> {
  try {
    return await conversation.ctx.serial('reins/attach-image', conversation, bytes, 'The result')
  } catch (error) {
    return void notes.push(`[${getErrorMessage(error)}]`)
  }
}

function truncateResult(
  conversation: Conversation,
  raw: string,
  declared: unknown,
): { text: string; outputFile?: string } {
  const { ctx, project, route } = conversation
  // Mask before truncating, which could split an API key so that neither half is recognized.
  const text = ctx.models.mask(project, raw)
  const tokens = readEnv(project.env, 'MAX_MCP_OUTPUT_TOKENS') ?? Math.min(DEFAULT_TOKENS, route.contextWindow / 4)
  const [size, limit] =
    typeof declared === 'number' && declared > 0
      ? [text.length, Math.min(declared, MAX_DECLARED_LENGTH)]
      : [Buffer.byteLength(text), tokens * BYTES_PER_TOKEN]
  if (size <= limit) return { text }
  const outputFile = saveOutput(conversation, text, 'text/txt')
  const quarter = Math.ceil(Math.min(PREVIEW_LENGTH, (limit * text.length) / size) / 4)
  const truncationNote = `[Truncated: the result has ${text.length} characters. All of it is in ${outputFile}; search it instead of reading it all.]`
  return {
    text: [text.slice(0, 3 * quarter), truncationNote, text.slice(-quarter)].join('\n').toWellFormed(),
    outputFile,
  }
}

function saveOutput(conversation: Conversation, content: string | Buffer, mimeType: string | null | undefined): string {
  const extension = /\/(\w{1,8})\b/.exec(mimeType ?? '')?.[1] ?? 'bin'
  const file = join(conversation.record.directory, 'mcp-output', `${randomBytes(4).toString('hex')}.${extension}`)
  saveMaskedFile(conversation, file, content)
  return file
}
