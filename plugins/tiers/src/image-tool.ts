import { lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, extname, relative } from 'node:path'
import { formatCount, truncateToLine, UserError } from '@reins/base'
import { type Conversation, defineTool, type Route, type Tool } from '@reins/core'
import { formatRoute } from './choices.ts'
import { type ImageRequest, selectImageApi, SHAPES } from './image-apis.ts'

export const IMAGE_TOOL = 'generate_image'

const FORMATS = [
  { format: 'png', extension: /^\.png$/i, start: /^\x89PNG/ },
  { format: 'jpeg', extension: /^\.jpe?g$/i, start: /^\xFF\xD8\xFF/ },
  { format: 'webp', extension: /^\.webp$/i, start: /^RIFF.{4}WEBP/s },
]

/** There is no default route, because an image costs money and its prompt may go to another vendor. */
function resolveImageRoute({ ctx, project }: Conversation): Route {
  if (project.settings.listValues('routes').some(({ value }) => value['image'] != null))
    return ctx.models.resolve(project, 'image')
  throw new UserError(
    'no-image-route',
    'No model is set for images. Add "image" under "routes" in your settings, such as "openai/gpt-image-2.6-flare".',
  )
}

async function generateImage(
  conversation: Conversation,
  imageRequest: ImageRequest,
  signal: AbortSignal,
): Promise<Buffer> {
  const { ctx, project } = conversation
  const { route } = imageRequest
  if (route.problem) throw new UserError('no-image-route', route.problem)
  const api = selectImageApi(route, ctx.models.apiOf(project, route))
  const reply = await ctx.models.post(conversation, route, {
    ...api.buildRequest(imageRequest),
    purpose: 'pictures',
    isMedia: true,
    usageOf: (response) => api.parseResponse(response).usage,
    signal,
  })
  const { base64, message = '' } = api.parseResponse(reply)
  if (base64) return Buffer.from(base64, 'base64')
  throw new UserError('no-picture', `${formatRoute(route)} returned no image. ${truncateToLine(message, 300)}`.trim())
}

export const createImageTool = (): Tool =>
  defineTool({
    name: IMAGE_TOOL,
    description: 'Generates an image from a description, into a new .png, .jpg or .webp file.',
    deferred: true,
    parameters: {
      prompt: { type: 'string', required: true },
      file_path: { type: 'string', required: true },
      shape: { type: 'string', enum: SHAPES },
    },
    access: ({ file_path }, conversation) => ({
      kind: 'write',
      path: conversation.resolvePath(file_path),
    }),
    summary: ({ file_path, prompt }) => `${file_path}: ${truncateToLine(prompt, 80)}`,
    preview: ({ input }) => ({ kind: 'summary', text: `A new image of: ${input.prompt}` }),
    async run({ input: { prompt, file_path, shape }, conversation, signal }) {
      const path = conversation.resolvePath(file_path)
      const requestedFormat = FORMATS.find(({ extension }) => extension.test(extname(path)))
      if (!requestedFormat) throw new UserError('bad-input', `${file_path} must end in .png, .jpg or .webp.`)
      if (lstatSync(path, { throwIfNoEntry: false }))
        throw new UserError('exists', `${file_path} exists. Choose another name.`)
      const route = resolveImageRoute(conversation)
      const bytes = await generateImage(conversation, { route, prompt, shape, format: requestedFormat.format }, signal)
      const actualFormat = FORMATS.find(({ start }) => start.test(bytes.toString('latin1', 0, 12)))
      if (!actualFormat)
        throw new UserError('no-picture', `The response from ${formatRoute(route)} is not a PNG, JPEG or WebP image.`)
      await conversation.ctx.serial('reins/file-changing', conversation, path, bytes)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, bytes, { flag: 'wx' })
      // The file is not renamed, because the permission check covered only this path.
      const note =
        actualFormat === requestedFormat ? '' : ` The model made it a ${actualFormat.format}, so rename or convert it.`
      return { content: `Created ${relative(conversation.cwd, path)} (${formatCount(bytes.length, 'byte')}).${note}` }
    },
  })
