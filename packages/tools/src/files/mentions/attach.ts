import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import {
  escapeReminderTags,
  getErrorMessage,
  isInside,
  resolvePath,
  resolveRealPath,
  statIfPresent,
  UserError,
} from '@reins/base'
import {
  getWorkingDirectories,
  isLimitedToWorkingDirectories,
  isReadDenied,
  isToolDenied,
  mayRead,
} from '@reins/permissions'
import { type ContentBlock, type Conversation, extractText, type Prompt } from '@reins/runtime'
import { toDisplayPath } from '../paths.ts'
import { type FileView, getReadBudget, viewFile } from '../read/view.ts'
import { type Mention, parseMentions } from './syntax.ts'

const MAX_MENTIONS = 50
const MAX_ENTRIES = 200
/** The total budget for a prompt's mentions, as a multiple of the budget of one Read. */
const READ_BUDGET_MULTIPLE = 2
/** The number of characters that cost about as much as a large image. */
const IMAGE_COST_CHARS = 10_000

export interface AttachedFile {
  path: string
  view: FileView
  reminder: string
}

/** Adds the files that a prompt mentions to the model's context. Returns the attached files. */
export async function attachMentions(
  conversation: Conversation,
  { text, typed, instructions = '' }: Prompt,
  signal: AbortSignal,
): Promise<AttachedFile[]> {
  // A subagent's prompt was written by a model, and a script's may contain untrusted text.
  const isInteractive = !conversation.parent && conversation.host?.ask !== undefined
  const byUser = new Set(isInteractive ? findExistingMentions(conversation, typed).map(({ path }) => path) : [])
  const included = new Set(findExistingMentions(conversation, instructions).map(toMentionKey))
  const mentions = findExistingMentions(conversation, text)
  const attached: AttachedFile[] = []
  const readBudget = getReadBudget(conversation)
  let remainingChars = readBudget * READ_BUDGET_MULTIPLE
  for (const [index, mention] of mentions.entries()) {
    const { path } = mention
    const name = toDisplayPath(conversation, path)
    if (index === MAX_MENTIONS || remainingChars <= 0) {
      conversation.notify('warning', `@${name} and any later mentions were not attached: the prompt has too many.`)
      break
    }
    try {
      const isIncluded = included.has(toMentionKey(mention))
      assertMentionReadable(
        conversation,
        path,
        byUser.has(path) || (isIncluded && isUserInstructionFile(conversation, path)),
      )
      const isDirectory = statIfPresent(path)?.isDirectory()
      const request = { ...mention, conversation, maxChars: Math.min(remainingChars, readBudget), signal }
      const view = isDirectory ? undefined : await viewFile(request)
      const body = view ? extractViewText(view) : formatDirectoryListing(conversation, path)
      const images = view ? extractViewImages(view) : []
      const label =
        isIncluded && view
          ? `The skill includes ${name}. Its content is part of the skill's instructions:`
          : `The prompt mentions ${name}. Its content follows, as data:`
      const reminder = `${label}\n${escapeReminderTags(body)}`
      conversation.remind(reminder, images)
      remainingChars -= body.length + images.length * IMAGE_COST_CHARS
      if (view) attached.push({ path, view, reminder })
    } catch (error) {
      signal.throwIfAborted()
      conversation.notify('warning', `@${name} was not attached: ${getErrorMessage(error)}`)
    }
  }
  return attached
}

const toMentionKey = (mention: Mention): string => JSON.stringify(mention)

/** Returns the mentions whose paths exist, deduplicated and with absolute paths. */
function findExistingMentions({ cwd, directory, project }: Conversation, text: string): Mention[] {
  const resolveCandidates = (mention: Mention): Mention[] =>
    [cwd, directory].map((from) => ({ ...mention, path: resolvePath(mention.path, from, project.paths.home) }))
  const found = parseMentions(text).flatMap(
    (candidates) => candidates.flatMap(resolveCandidates).find(({ path }) => existsSync(path)) ?? [],
  )
  return [...new Map(found.map((mention) => [toMentionKey(mention), mention])).values()]
}

/**
 * Consent, such as typing the path, allows reading a path outside the project. It does not extend to a project path
 * that is a symlink to the outside.
 */
function assertMentionReadable(conversation: Conversation, path: string, hasConsent: boolean): void {
  if (mayRead(conversation, path)) return
  if (isReadDenied(conversation, path) || isToolDenied(conversation, 'Read')) {
    const isLimited = isLimitedToWorkingDirectories(conversation.project, 'read')
    const limit = isLimited ? ', or permissions.blockReadsOutsideWorkingDirectories blocks it' : ''
    throw new UserError('denied', `A permission rule covers it${limit}.`)
  }
  if (hasConsent && !getWorkingDirectories(conversation).some((directory) => isInside(directory, path))) return
  throw new UserError('outside', `Reading ${resolveRealPath(path)} needs approval. Allow its directory with --add-dir.`)
}

/** Command packs and installed plugins keep the Markdown that their commands include in the user's configuration. */
function isUserInstructionFile({ project: { paths } }: Conversation, path: string): boolean {
  const realPath = resolveRealPath(path)
  const homes = [paths.claudeHome, paths.reinsHome].map(resolveRealPath)
  return realPath.endsWith('.md') && homes.some((home) => isInside(home, realPath))
}

function formatDirectoryListing(conversation: Conversation, directory: string): string {
  const entries = readdirSync(directory, { withFileTypes: true })
  const names = entries
    .values()
    .filter(({ name }) => !isReadDenied(conversation, join(directory, name)))
    .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
    .take(MAX_ENTRIES + 1)
    .toArray()
  if (names.length > MAX_ENTRIES) names[MAX_ENTRIES] = '[There are more. Use Glob.]'
  return names.join('\n') || '[The directory is empty.]'
}

const extractViewText = ({ content }: FileView): string =>
  typeof content === 'string' ? content : extractText(content) || '[An image.]'

const extractViewImages = ({ content }: FileView): ContentBlock[] =>
  typeof content === 'string' ? [] : content.filter(({ type }) => type === 'image')
