import { UserError } from '@reins/base'
import type { ProviderPostRequest, Route } from '@reins/core'
import * as z from 'zod/mini'

export const SHAPES = ['square', 'landscape', 'portrait'] as const

export interface ImageRequest {
  route: Route
  prompt: string
  shape: (typeof SHAPES)[number] | undefined
  /** The preferred format. Only some models support choosing one. */
  format: string
}

interface ImageResponse {
  base64: string | undefined
  /** Text returned instead of an image, such as the reason for a refusal. */
  message: string | undefined
  usage: ReturnType<ProviderPostRequest['usageOf']>
}

export interface ImageApi {
  buildRequest(imageRequest: ImageRequest): Pick<ProviderPostRequest, 'path' | 'body'>
  parseResponse(reply: unknown): ImageResponse
}

const RATIOS = { square: '1:1', landscape: '3:2', portrait: '2:3' }
const SIZES = { square: '1024x1024', landscape: '1536x1024', portrait: '1024x1536' }

const Text = z.optional(z.string())
const Count = z._default(z.number(), 0)
const createOptionalObject = <Shape extends z.core.$ZodShape>(
  shape: Shape,
): z.ZodMiniType<z.infer<z.ZodMiniObject<Shape>> | undefined> => z.optional(z.object(shape))
const createListSchema = <Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> => z._default(z.array(item), [])

/** Treats null as absent, since servers differ in whether they omit a field or send null. */
function parseReply<Reply>(schema: z.ZodMiniType<Reply>, reply: unknown): Reply | undefined {
  return schema.safeParse(JSON.parse(JSON.stringify({ reply }, (_, value) => value ?? undefined)).reply).data
}

const OpenAiReply = createOptionalObject({
  data: createListSchema(createOptionalObject({ b64_json: Text, url: Text })),
  usage: createOptionalObject({ input_tokens: Count, output_tokens: Count }),
})

const openAi: ImageApi = {
  buildRequest({ route: { model }, prompt, shape, format }) {
    const size = shape && SIZES[shape]
    // The gpt-image models reject `response_format`, and without it the others return a URL.
    const output = model.includes('gpt-image') ? { output_format: format } : { response_format: 'b64_json' }
    return { path: '/images/generations', body: { model, prompt, size, ...output } }
  },
  parseResponse(reply) {
    const { data: [image] = [], usage } = parseReply(OpenAiReply, reply) ?? {}
    return {
      base64: image?.b64_json,
      message: image?.url && 'It returned a URL, which Reins does not fetch.',
      usage: { inputTokens: usage?.input_tokens ?? 0, outputTokens: usage?.output_tokens ?? 0 },
    }
  },
}

const GooglePart = createOptionalObject({
  text: Text,
  thought: z.optional(z.boolean()),
  inlineData: createOptionalObject({ data: Text }),
})
const GoogleReply = createOptionalObject({
  candidates: createListSchema(
    createOptionalObject({
      content: createOptionalObject({ parts: createListSchema(GooglePart) }),
      finishReason: Text,
    }),
  ),
  promptFeedback: createOptionalObject({ blockReason: Text }),
  usageMetadata: createOptionalObject({
    promptTokenCount: Count,
    candidatesTokenCount: Count,
    thoughtsTokenCount: Count,
  }),
})

const google: ImageApi = {
  buildRequest: ({ route, prompt, shape }) => ({
    path: `/v1beta/models/${encodeURIComponent(route.model)}:generateContent`,
    body: {
      contents: [{ role: 'user', parts: [{ text: prompt }] }],
      generationConfig: { responseModalities: ['TEXT', 'IMAGE'], imageConfig: shape && { aspectRatio: RATIOS[shape] } },
    },
  }),
  parseResponse(reply) {
    const { candidates: [candidate] = [], promptFeedback, usageMetadata: usage } = parseReply(GoogleReply, reply) ?? {}
    // A thinking model also returns its intermediate images.
    const parts = candidate?.content?.parts.filter((part) => !part?.thought) ?? []
    return {
      base64: parts.findLast((part) => part?.inlineData)?.inlineData?.data,
      message: parts.find((part) => part?.text)?.text ?? promptFeedback?.blockReason ?? candidate?.finishReason,
      usage: {
        inputTokens: usage?.promptTokenCount ?? 0,
        outputTokens: usage ? usage.candidatesTokenCount + usage.thoughtsTokenCount : 0,
      },
    }
  },
}

const OpenRouterImage = createOptionalObject({ image_url: createOptionalObject({ url: Text }) })
const OpenRouterReply = createOptionalObject({
  choices: createListSchema(
    createOptionalObject({
      message: createOptionalObject({ content: Text, images: createListSchema(OpenRouterImage) }),
    }),
  ),
  usage: createOptionalObject({ prompt_tokens: Count, completion_tokens: Count, cost: z.optional(z.number()) }),
})

const openRouter: ImageApi = {
  buildRequest: ({ route: { model }, prompt, shape }) => ({
    path: '/chat/completions',
    body: {
      model,
      messages: [{ role: 'user', content: prompt }],
      modalities: ['image', 'text'],
      image_config: shape && { aspect_ratio: RATIOS[shape] },
    },
  }),
  parseResponse(reply) {
    const { choices: [choice] = [], usage } = parseReply(OpenRouterReply, reply) ?? {}
    return {
      base64: choice?.message?.images[0]?.image_url?.url?.split(';base64,')[1],
      message: choice?.message?.content,
      usage: {
        inputTokens: usage?.prompt_tokens ?? 0,
        outputTokens: usage?.completion_tokens ?? 0,
        costUsd: usage?.cost,
      },
    }
  },
}

export function selectImageApi({ provider }: Route, api: string | undefined): ImageApi {
  if (provider === 'openrouter') return openRouter
  if (api === 'google') return google
  if (api?.startsWith('openai')) return openAi
  throw new UserError('no-images', `The provider "${provider}" does not generate images. Route "image" to another.`)
}
