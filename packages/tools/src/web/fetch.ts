import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { MIMEType } from 'node:util'
import { resolveWithSystemDns, stateFor, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import { isHostExplicitlyAllowed } from '@reins/permissions'
import { type Conversation, saveMaskedFile, type ToolResult } from '@reins/runtime'
import { type Download, downloadPage } from './download.ts'
import { MAX_BYTES } from './http.ts'
import { convertHtmlToMarkdown } from './markdown.ts'

const TIMEOUT_MS = 30_000
const MAX_CACHED = 50
const MAX_SHOWN_LENGTH = 24_000
const MAX_ERROR_LENGTH = 1000
const MAX_HEADINGS = 60
const TEXT_TYPE = /^text\/|json|xml|yaml|toml|javascript|x-sh$/
const READABLE_TYPE = /^(?:application\/(pdf)|image\/(png|jpeg|gif|webp))$/

type RenderedPage = Pick<ToolResult, 'isError' | 'outputFile'> & { content: string }

const getPageCache = stateFor((_main: Conversation) => new Map<string, { fetchedAt: number; result: ToolResult }>())

export async function fetchPage(conversation: Conversation, url: URL, signal: AbortSignal): Promise<ToolResult> {
  const { env } = conversation.project
  const startedAt = Date.now()
  const cache = getPageCache(conversation.main)
  const cached = cache.get(url.href)
  const ttl = readEnv(env, 'CLAUDE_CODE_WEBFETCH_CACHE_TTL_MS')
  if (cached && startedAt - cached.fetchedAt < ttl) return structuredClone(cached.result)

  const page = await downloadPage(url, {
    env,
    resolve: resolveWithSystemDns,
    isExplicitlyAllowed: ({ hostname }) => isHostExplicitlyAllowed(conversation, hostname),
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  })
  const rendered = renderPage(page, conversation)
  const { status: code, statusText: codeText, headers } = page.response
  const bytes = page.body.length
  const result: ToolResult = {
    ...rendered,
    response: { bytes, code, codeText, result: rendered.content, durationMs: Date.now() - startedAt, url: url.href },
    display: { kind: 'summary', text: `${Math.ceil(bytes / 1024)} KB (${code})` },
  }
  // A URL with a port is usually the user's development server, whose content changes often.
  if (code === 200 && !url.port && !/no-store|no-cache/.test(headers.get('cache-control') ?? '')) {
    cache.set(url.href, { fetchedAt: startedAt, result: structuredClone(result) })
    for (const oldest of [...cache.keys()].slice(0, -MAX_CACHED)) cache.delete(oldest)
  }
  return result
}

function renderPage({ url, response, body, isTruncated, movedTo }: Download, conversation: Conversation): RenderedPage {
  if (movedTo) return { content: `${url.href} redirects to ${movedTo.href}. To follow, call WebFetch with that URL.` }
  const type = parseMimeType(response.headers.get('content-type'))
  const limit = `${MAX_BYTES / 2 ** 20} MB`
  const isText = TEXT_TYPE.test(type.essence)
  const text = isText ? conversation.ctx.models.mask(conversation.project, decodeBody(body, type, url)) : ''
  if (!response.ok) {
    const content = `${url.href} returned ${response.status} ${response.statusText}\n${truncateToLine(text, MAX_ERROR_LENGTH)}`
    return { content: content.trimEnd(), isError: true }
  }
  if (isText) return renderText(isTruncated ? `${text}\n[The page continues past ${limit}.]` : text, conversation)
  if (isTruncated) throw new UserError('too-large', `${url.href} is ${type.essence} of more than ${limit}.`)
  const [, document, image] = READABLE_TYPE.exec(type.essence) ?? []
  const file = saveOutput(conversation, body, document ?? image ?? 'bin')
  return { content: `This is ${type.essence} of ${body.length} bytes. It is saved as ${file}, which Read can open.` }
}

/** For a long page, returns its start and an index of the remaining headings in the saved file. */
function renderText(text: string, conversation: Conversation): RenderedPage {
  if (text.length <= MAX_SHOWN_LENGTH) return { content: text || '(The page is empty.)' }
  const outputFile = saveOutput(conversation, text, 'md')
  const head = text.slice(0, MAX_SHOWN_LENGTH).toWellFormed()
  const shownLines = head.split('\n').length
  const headings = text
    .split('\n')
    .flatMap((line, index) =>
      index >= shownLines && /^#{1,3} /.test(line) ? [`${index + 1}: ${truncateToLine(line, 80)}`] : [],
    )
  const note = `[Truncated at line ${shownLines}. Read or Grep ${outputFile} for the rest.]`
  return { content: [head, note, ...headings.slice(0, MAX_HEADINGS)].join('\n'), outputFile }
}

function parseMimeType(header: string | null): MIMEType {
  return new MIMEType(header && /^[\w.+-]+\/[\w.+-]+\s*(;|$)/.test(header) ? header : 'text/plain')
}

function decodeBody(body: Buffer, type: MIMEType, url: URL): string {
  const text = new TextDecoder(type.params.get('charset') || 'utf-8').decode(body)
  return stripControlCharacters(type.subtype.includes('html') ? convertHtmlToMarkdown(text, url) : text)
}

function saveOutput(conversation: Conversation, content: string | Buffer, extension: string): string {
  const file = join(conversation.record.directory, 'output', `web-${randomBytes(3).toString('hex')}.${extension}`)
  saveMaskedFile(conversation, file, content)
  return file
}
