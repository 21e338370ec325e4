import * as z from 'zod/mini'

export const MAX_MESSAGE_SIZE: number = 64 * 1024 * 1024
/** The stateless revision. The specification calls it modern, and the revisions with `initialize` legacy. */
export const MODERN_VERSION = '2026-07-28'

// Looser than the SDK's schemas, which reject an entire list for one invalid tool or block.
const text = z.nullish(z.string())
const object = z.record(z.string(), z.unknown())
const flag = z.nullish(z.boolean())

export const ToolInfo = z.object({
  name: z.string(),
  description: text,
  inputSchema: z.nullish(object),
  annotations: z.nullish(z.object({ readOnlyHint: flag, destructiveHint: flag, openWorldHint: flag })),
  execution: z.nullish(z.object({ taskSupport: text })),
  _meta: z.nullish(object),
})
export type ToolInfo = z.infer<typeof ToolInfo>

export const PromptInfo = z.object({
  name: z.string(),
  description: text,
  arguments: z.nullish(z.array(z.object({ name: z.string(), required: flag }))),
})
export type PromptInfo = z.infer<typeof PromptInfo>

export const ResourceInfo = z.object({ uri: text, uriTemplate: text, name: text, description: text, mimeType: text })
export type ResourceInfo = z.infer<typeof ResourceInfo>

const Contents = z.looseObject({ uri: text, mimeType: text, text, blob: text })
export type Contents = z.infer<typeof Contents>

const Block = z.looseObject({ type: z.string(), text, data: text, mimeType: text, resource: z.nullish(Contents) })
export type Block = z.infer<typeof Block>

export const CallResult = z.object({
  content: z.nullish(z.array(Block)),
  structuredContent: z.optional(z.unknown()),
  isError: flag,
})
export type CallResult = z.infer<typeof CallResult>

export const PromptResult = z.object({ messages: z.array(z.object({ role: z.string(), content: Block })) })
export const ReadResult = z.object({ contents: z.array(Contents) })

/** Any result, before validation. */
export const RawResult = z.looseObject({})
export type RawResult = z.infer<typeof RawResult>
