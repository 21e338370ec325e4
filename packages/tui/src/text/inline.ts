import { hyperlink } from '@earendil-works/pi-tui'
import { Lexer, type MarkedToken, type Token } from 'marked'
import { getTerminalCapabilities } from './capabilities.ts'
import type { Styler } from '../screen/theme.ts'
import { escapeToSingleLine } from './escape.ts'

/** The lexer takes cubic time on a line of unmatched delimiters. */
const LIMITS = { characters: 4000, delimiters: 150 }

/** Styles inline Markdown (emphasis, code, links) within one line. */
export function styleInline(line: string, style: Styler): string {
  if (line.length > LIMITS.characters || !/[*_`~[\\]|:\/\//.test(line)) return line
  const delimiterCount = line.match(/[*_~[]/g)?.length ?? 0
  return delimiterCount > LIMITS.delimiters ? line : styleTokens(Lexer.lexInline(line), style)
}

function styleTokens(tokens: Token[], style: Styler): string {
  return (tokens as MarkedToken[]).map((token) => styleToken(token, style)).join('')
}

function styleToken(token: MarkedToken, style: Styler): string {
  switch (token.type) {
    case 'strong':
      return style('bold', styleTokens(token.tokens, style))
    case 'em':
      return style('italic', styleTokens(token.tokens, style))
    case 'del':
      // A single tilde far more often means "approximately" or the home directory.
      return token.raw.startsWith('~~') ? style('struck', styleTokens(token.tokens, style)) : token.raw
    case 'codespan':
      return style('code', token.text)
    case 'escape':
      return token.text
    case 'link': {
      // The URL is always shown, so that a link's text cannot spoof it. An OSC 8 hyperlink survives wrapping.
      const text = style('underline', styleTokens(token.tokens, style))
      const label =
        getTerminalCapabilities().hyperlinks && /^https?:[!-~]+$/.test(token.href) ? hyperlink(text, token.href) : text
      // marked decodes character references in `title`, such as `&#27;`, after the line was escaped.
      const target = token.title ? `${token.href} "${escapeToSingleLine(token.title)}"` : token.href
      return token.raw.startsWith('[') && token.text !== target ? `${label} ${style('dim', `(${target})`)}` : label
    }
    default:
      return token.raw
  }
}
