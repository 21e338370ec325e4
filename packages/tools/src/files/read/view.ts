import { extname } from 'node:path'
import { loadFile, MAX_IN_MEMORY_BYTES, statFile } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation, ToolResult } from '@reins/runtime'
import { createMissingPathError } from '../path-variants.ts'
import { computeDigest, markFileRead, type ReadExtent } from '../read-tracking/read-state.ts'
import type { LineRange } from './page.ts'
import { viewLargeText, viewText } from './view-text.ts'

const DEFAULT_TOKENS = 25_000
const CHARACTERS_PER_TOKEN = 4
const IMAGE = /^\.(png|jpe?g|gif|webp|avif|tiff?)$/

export interface ViewRequest extends LineRange {
  conversation: Conversation
  path: string
  pages?: string | undefined
  /** The maximum number of characters to show. */
  maxChars: number
  signal: AbortSignal
}

/** A file as it is shown to the model. */
export interface FileView extends ToolResult {
  extent: ReadExtent
  /** Missing for a file that is too large to change. */
  digest?: string
  /** Whether `content` consists of numbered lines, none of them truncated, followed by notes. */
  isDiffable?: boolean
}

/**
 * Returns the character budget of one result: at most a quarter of a small model's context, unless the user overrides
 * it.
 */
export function getReadBudget({ project, route }: Conversation): number {
  const configuredTokens = readEnv(project.env, 'CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS')
  return Math.floor(configuredTokens || Math.min(DEFAULT_TOKENS, route.contextWindow / 4)) * CHARACTERS_PER_TOKEN
}

export async function viewFile(request: ViewRequest): Promise<FileView> {
  const { path, conversation } = request
  const viewer = await loadViewer(path)
  if (!viewer && (statFile(path)?.size ?? 0) > MAX_IN_MEMORY_BYTES) return viewLargeText(request)
  const bytes = loadFile(path)
  if (!bytes) throw createMissingPathError(conversation, path, `Relative paths start at ${conversation.cwd}.`)
  const view = await (viewer && bytes.length > 0 ? viewer : viewText)(bytes, request)
  return { ...view, digest: computeDigest(bytes) }
}

/** Records that the model has seen `view`, and lets other features add the context that applies to `path`. */
export async function recordFileShown(conversation: Conversation, path: string, view: FileView): Promise<void> {
  if (view.digest) markFileRead(conversation, path, view.digest, view.extent)
  await conversation.ctx.serial('reins/file-read', conversation, path)
}

type Viewer = (bytes: Buffer, request: ViewRequest) => Promise<FileView>

async function loadViewer(path: string): Promise<Viewer | undefined> {
  const extension = extname(path).toLowerCase()
  if (extension === '.pdf') return (await import('./view-pdf.ts')).viewPdf
  if (extension === '.ipynb') return (await import('./view-notebook.ts')).viewNotebook
  return IMAGE.test(extension) ? (await import('./view-image.ts')).viewImage : undefined
}
