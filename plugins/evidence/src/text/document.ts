import { lexWithinLimits } from '@reins/base'
import { decodeHTML } from 'entities'
import { Lexer, type MarkedToken, type Token } from 'marked'
import { normalizeText } from './normalize.ts'
import { findQuotations } from './quotations.ts'

const FRONT_MATTER = /^---\n(?=[\w-]+:)[^]*?\n---\n/
const SENTENCE_END = /(?<![.!?])[.!?]+["'”’)\]]*(?:\[\^?\d+\])* (?!\p{Ll})|[。！？]+[”’」』）]*/gu
const ABBREVIATION = /\b(?:[A-Z]|Mrs?|Ms|Dr|Prof|St|Fig|No|vs|al|e\.g|i\.e|pp?)\. $/
const HEADING_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})*[.)、] ?|(?:Step|Part|Chapter|Section) \d{1,2}\b[.:]? ?)/
const ATTRIBUTION = /^(?:—|--)/

export interface Sentence {
  text: string
  /** The normalized text, which identifies the sentence in bindings. */
  key: string
  quotations: string[]
}

export interface Block {
  kind: 'heading' | 'paragraph' | 'quote' | 'row' | 'code'
  text: string
  /** Code has none, and is not checked. */
  sentences: Sentence[]
}

const lexBlocks = (markdown: string): Token[] => lexWithinLimits(new Lexer(), (lexer) => lexer.lex(markdown))
const lexInline = (markdown: string): Token[] => lexWithinLimits(new Lexer(), (lexer) => lexer.inlineTokens(markdown))

/** Parses a Markdown document into blocks of rendered plain text. */
export function parseBlocks(markdown: string): Block[] {
  // The lexer would parse a one-word footnote as a link definition, and drop it.
  const body = markdown.replace(FRONT_MATTER, '').replace(/^\[\^[^\]\n]+\]:/gm, '\n')
  return convertTokensToBlocks(lexBlocks(body), 'paragraph').filter(({ text }) => text !== '')
}

/** Converts a Markdown fragment to a sentence key. */
export const toSentenceKey = (markdown: string): string => normalizeText(toPlainText(lexInline(markdown)))

const asMarkedTokens = (tokens: Token[]): MarkedToken[] => tokens as MarkedToken[]

function convertTokensToBlocks(tokens: Token[], kind: 'paragraph' | 'quote'): Block[] {
  return asMarkedTokens(tokens).flatMap((token): Block[] => {
    switch (token.type) {
      case 'code':
        return [{ kind: 'code', text: token.text, sentences: [] }]
      case 'heading':
        return [createBlock('heading', toPlainText(token.tokens).replace(HEADING_NUMBER, ''))]
      case 'blockquote':
        // GitHub's alerts look like quotations, and are the author's own words.
        return /^\[!\w+\]/.test(token.text)
          ? convertTokensToBlocks(lexBlocks(token.text.replace(/^\[!\w+\]/, '')), 'paragraph')
          : convertTokensToBlocks(token.tokens, 'quote')
      case 'list':
        return token.items.flatMap((item) => convertTokensToBlocks(item.tokens, kind))
      case 'table':
        return [token.header, ...token.rows].map((row) =>
          createBlock('row', row.map((cell) => toPlainText(cell.tokens)).join(' | ')),
        )
      default:
        return kind === 'paragraph'
          ? [createBlock(kind, toPlainText([token]))]
          : toPlainText([token])
              .split(/\n(?=—|--)/)
              .map((text) => createBlock(ATTRIBUTION.test(text) ? 'paragraph' : kind, text))
    }
  })
}

function toPlainText(tokens: Token[]): string {
  const extractText = (token: MarkedToken): string => {
    if (token.type === 'br') return '\n'
    if (token.type === 'html') return decodeHTML(token.text.replace(/<!--[^]*?(?:-->|$)|<[^<>]*>/g, ' '))
    // Quotation marks in code are not quotations.
    if (token.type === 'codespan') return token.text.replaceAll(/["']/g, '′')
    if ('tokens' in token && token.tokens) return toPlainText(token.tokens)
    return 'text' in token ? decodeHTML(token.text) : ''
  }
  return asMarkedTokens(tokens).map(extractText).join('')
}

function createBlock(kind: Block['kind'], wrapped: string): Block {
  const text = wrapped.replace(/\s+/g, ' ').trim()
  const parts = kind === 'paragraph' ? splitSentences(text) : [text]
  const sentences = parts.map((part) => ({
    text: part,
    key: normalizeText(part),
    quotations: kind === 'quote' ? [part] : findQuotations(part).map((quotation) => quotation.text),
  }))
  return { kind, text, sentences }
}

/** Never splits inside a quotation, or half of it could be bound without being recognized as a quotation. */
function splitSentences(text: string): string[] {
  const quotations = findQuotations(text).toReversed()
  const starts = [0]
  for (const { 0: terminator, index } of text.matchAll(SENTENCE_END)) {
    const end = index + terminator.length
    while ((quotations.at(-1)?.end ?? Infinity) <= end) quotations.pop()
    const isQuoted = (quotations.at(-1)?.start ?? Infinity) < end
    if (!isQuoted && !ABBREVIATION.test(text.slice(Math.max(0, end - 8), end))) starts.push(end)
  }
  return starts.map((start, index) => text.slice(start, starts[index + 1]).trim()).filter(Boolean)
}
