import { LIMITS, type Report } from '../diagnostics/index.ts'
import { FrontMatter, parseFrontMatter } from './front-matter.ts'

export interface MarkdownDocument {
  frontMatter: FrontMatter
  body: string
  /** The line of the file on which the body starts. */
  bodyLine: number
}

/** Unparsed front matter. */
interface RawFrontMatter {
  block: string
  language: string
  /** The line of the opening dashes. */
  line: number
  isClosed: boolean
}

const OPENING = /^\s*---[ \t]*(?:([a-z]+)[ \t]*)?\n/i
const CLOSING = /^(?:-{3,}|\.{3})[ \t]*$/m
const HAS_KEY = /^[ \t{]*["']?[\w-]+["']?[ \t]*:/m

/** Strips a BOM and converts CRLF and CR line endings to LF. */
export function normalizeText(text: string): string {
  const bare = text.startsWith('\uFEFF') ? text.slice(1) : text
  return bare.includes('\r') ? bare.replace(/\r\n?/g, '\n') : bare
}

export const countLines = (text: string): number => text.split('\n').length - 1

/**
 * Splits `source` into its body and its front matter, of which `knownKeys` are parsed. A file whose front matter cannot
 * be parsed at all is rejected, since the front matter may contain its restrictions.
 */
export async function parseDocument(
  source: string,
  knownKeys: readonly string[],
  report: Report,
): Promise<MarkdownDocument | undefined> {
  const { head, body } = splitDocument(source)
  if (!head) return { frontMatter: new FrontMatter(new Map(), report), body, bodyLine: 1 }
  const { block, language, line, isClosed } = head
  if (!isYaml(language)) {
    report({ kind: 'broken', line, message: `Skipped: its front matter is ${language}.`, fix: 'Write it as YAML.' })
    return undefined
  }
  if (Buffer.byteLength(block) > LIMITS.frontMatterBytes) {
    report({ kind: 'broken', line, message: `Skipped: its front matter is over ${LIMITS.frontMatterBytes} bytes.` })
    return undefined
  }
  if (!isClosed) {
    const message = 'The front matter is never closed, so it was read up to the first blank line.'
    report({ kind: 'repaired', line, message, fix: 'End it with a line of ---.' })
  }
  const frontMatter = await parseFrontMatter(block, line + 1, knownKeys, report)
  return { frontMatter, body, bodyLine: line + countLines(block) + 2 }
}

export const stripFrontMatter = (source: string): string => splitDocument(source).body

const isYaml = (language: string): boolean => /^(ya?ml|json)$/i.test(language)

function splitDocument(source: string): { head?: RawFrontMatter; body: string } {
  const text = normalizeText(source)
  const [opening, language = 'yaml'] = OPENING.exec(text) ?? []
  if (opening === undefined) return { body: text }
  const after = text.slice(opening.length)
  const closing = CLOSING.exec(after)
  const isClosed = closing !== null
  const block = after.slice(0, closing?.index ?? /\n\n|$/.exec(after)?.index)
  // Three dashes are also a Markdown horizontal rule.
  const isFrontMatter = isYaml(language) ? HAS_KEY.test(block) || (isClosed && block.trim() === '') : isClosed
  if (!isFrontMatter) return { body: text }
  const body = after.slice(block.length + (closing?.[0].length ?? 0) + 1)
  return { head: { block, language, line: countLines(opening), isClosed }, body }
}
