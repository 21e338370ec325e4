import { runInNewContext } from 'node:vm'
import { gfm } from '@joplin/turndown-plugin-gfm'
import Turndown from 'turndown'

const TIMEOUT_MS = 5000
const OMITTED_TAGS = ['script', 'style', 'noscript', 'template', 'svg', 'iframe', 'object', 'canvas', 'select']

/** Falls back to plain text for a page that is too deep or too large to convert within `timeoutMs`. */
export function convertHtmlToMarkdown(html: string, base: URL, timeoutMs = TIMEOUT_MS): string {
  const convert = (): string => createConverter(base).turndown(html)
  try {
    // No page content is executed. `vm` is used only because it can put a timeout on synchronous work.
    return runInNewContext('convert()', { convert }, { timeout: timeoutMs })
  } catch {
    return html
      .replace(/<(script|style)\b[^]*?(<\/\1|$)[^<>]*>?|<[^<>]*>/gi, ' ')
      .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
      .trim()
  }
}

function createConverter(base: URL): Turndown {
  const formatLink = (text: string, target: string | null): string => {
    const url = target && !target.startsWith('#') ? URL.parse(target, base.href) : null
    return text && url?.protocol.startsWith('http') ? `[${text}](${url.href})` : text
  }
  return new Turndown({ headingStyle: 'atx', codeBlockStyle: 'fenced', bulletListMarker: '-' })
    .use(gfm)
    .addRule('unread', { filter: OMITTED_TAGS, replacement: () => '' })
    .addRule('link', { filter: 'a', replacement: (text, node) => formatLink(text.trim(), node.getAttribute('href')) })
    .addRule('image', { filter: 'img', replacement: (_, node) => node.getAttribute('alt') ?? '' })
}
