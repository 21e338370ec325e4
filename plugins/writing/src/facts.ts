import { lexWithinLimits } from '@reins/base'
import { Lexer, type MarkedToken, type Token } from 'marked'

export const KINDS = ['number', 'link', 'quotation', 'code block', 'inline code'] as const

/** An element that a language edit must preserve. */
export interface Fact {
  kind: (typeof KINDS)[number]
  text: string
  /** `text` with typographic variation removed. */
  key: string
  line: number
}

const UNIT = String.raw`[%％‰]|°[CF]?|per ?cent|[kKMGT]i?B|[mµn]?s|min|h|[kcm]?m|[km]?g|[kMG]?Hz|k|M|bn|(?:second|minute|hour|day|week|month|year)s?|hundred|thousand|[mb]illion|trillion|[百千万亿]+|毫秒|秒|分钟|小时|天|个月|年|美元|元|倍`
const WORDS = `two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`.split(/\s+/)
const HAN = '[〇零一二两三四五六七八九十百千万亿]'
const NUMBER = new RegExp(
  [
    String.raw`(?:(?<![A-Za-z\p{Nd}%])[-−+])?[$€£¥￥]?(?:(?<!\S)\.)?\p{Nd}+(?:[.:]\p{Nd}+|,\d{3}(?!\d))*(?:\s?(?:${UNIT})(?![A-Za-z]))?`,
    String.raw`\b(?:${WORDS.join('|')})(?:-one)?\b(?:\s(?:${UNIT})\b)?`,
    // Many common words contain a numeral, so one counts only before a measure word.
    `百分之${HAN}+(?:点${HAN}+)?|(?:${HAN}{2,20}|[二两三四五六七八九十])(?:[个名人次年月日天倍元种项条成]|小时|分钟)`,
  ].join('|'),
  'giu',
)
const QUOTATION =
  /(?<![A-Za-z\d])"[^"“”]+["”]|“[^“”"]+[”"]|「[^「」]+」|『[^『』]+』|«[^«»]+»|(?<![A-Za-z\d.,])['‘](?!\s)(?:[^'‘’]|(?<=[a-z])['’](?=[a-z]))+['’](?![A-Za-z])/g
const HTML_LINK = /(?<=\b(?:href|src)=["'])[^"']+/g

const normalizeWords = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/["‘’“”「」『』«»]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/ (?=\p{scx=Han})|(?<=\p{scx=Han}) /gu, '')
    .trim()

const KEY_NORMALIZERS: Partial<Record<Fact['kind'], (text: string) => string>> = {
  number: (text) =>
    text
      .normalize('NFKC')
      .replace(/[\s,]/g, '')
      .replace('−', '-')
      .replace('percent', '%')
      .replace(/^[A-Z]/, (letter) => letter.toLowerCase()),
  // House styles differ on whether a closing comma or stop goes inside the marks.
  quotation: (text) => normalizeWords(text).replace(/^'|[,.。]?'$/g, ''),
}

/** Extracts the facts of a Markdown text, in document order. */
export function extractFacts(markdown: string): Fact[] {
  // The lexer would drop a footnote of one word as a link's definition, and take CJK punctuation into a bare link.
  const text = markdown
    .replace(/^(\[\^[^\]\n]+\]):/gm, '$1 ')
    .replace(/(https?:\/\/[!-~]+)(?=[，。；：！？、）])/g, '$1 ')
  const facts: Fact[] = []
  let [offset, line] = [0, 1]
  for (const block of lexWithinLimits(new Lexer(), (lexer) => lexer.lex(text))) {
    const start = Math.max(offset, text.indexOf(block.raw.trimEnd(), offset))
    line += countLineBreaks(text.slice(offset, start))
    offset = start
    const findLine = createLineFinder(block.raw, line)
    visitBlocks([block], (kind, factText) =>
      facts.push({
        kind,
        text: factText,
        key: KEY_NORMALIZERS[kind]?.(factText) ?? factText,
        line: findLine(kind, factText),
      }),
    )
    line += countLineBreaks(text.slice(offset, (offset += block.raw.trimEnd().length)))
  }
  return facts
}

const countLineBreaks = (text: string): number => text.split('\n').length - 1

/**
 * Returns a function that finds each fact's line in a block, with one cursor per kind. A fact that is split by markup
 * gets the line of the previous one.
 */
function createLineFinder(raw: string, first: number): (kind: Fact['kind'], text: string) => number {
  const cursors = new Map<string, { offset: number; line: number }>()
  return (kind, text) => {
    const { offset, line } = cursors.get(kind) ?? { offset: 0, line: first }
    const [head = ''] = text.split('\n', 1)
    const index = raw.indexOf(head, offset)
    if (index === -1) return line
    const foundLine = line + countLineBreaks(raw.slice(offset, index))
    cursors.set(kind, { offset: index + head.length, line: foundLine })
    return foundLine
  }
}

type FactCallback = (kind: Fact['kind'], text: string) => unknown

function visitBlocks(blocks: Token[], onFact: FactCallback): void {
  for (const block of blocks as MarkedToken[]) {
    if (block.type === 'code') onFact('code block', block.text)
    else if (block.type === 'list') for (const item of block.items) visitBlocks(item.tokens, onFact)
    else if (block.type === 'table')
      for (const cell of [block.header, ...block.rows].flat()) visitProse(cell.tokens, onFact)
    else if (block.type === 'blockquote') {
      onFact('quotation', block.text.trim())
      visitBlocks(block.tokens, onFact)
    } else visitProse([block], onFact)
  }
}

function visitProse(tokens: Token[], onFact: FactCallback): void {
  const prose = extractProse(tokens, onFact)
  for (const [number] of prose.matchAll(NUMBER)) onFact('number', number)
  for (const [quotation] of prose.matchAll(QUOTATION)) onFact('quotation', quotation)
}

/** Returns the plain text of inline tokens, and reports their links and code to `onFact`. */
function extractProse(tokens: Token[], onFact: FactCallback): string {
  const extractText = (token: MarkedToken): string => {
    if (token.type === 'codespan') {
      onFact('inline code', token.text)
      return ' '
    }
    if (token.type === 'html') {
      for (const [link] of token.text.matchAll(HTML_LINK)) onFact('link', link)
      return token.text.replace(/<[^<>]*>/g, ' ')
    }
    if (token.type === 'link' || token.type === 'image') {
      onFact('link', token.href)
      if (token.href.endsWith(token.text)) return ' '
    }
    if ('tokens' in token && token.tokens) return extractProse(token.tokens, onFact)
    return 'text' in token ? token.text : ' '
  }
  return (tokens as MarkedToken[]).map(extractText).join('')
}
