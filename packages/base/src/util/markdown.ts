import { UserError } from './errors.ts'
import { truncateToLine } from './text.ts'

/** Within a paragraph, marked takes cubic time in the first pattern and quadratic time in the second. */
const LIMITS = [
  { what: 'links that are never closed', most: 50, pattern: /\]\((?![^)\]]*\))/g },
  { what: 'marks of emphasis or code', most: 2000, pattern: /(?<![\p{L}\p{N}_])_+|\*+|~+|`+/gu },
]

interface ParagraphLexer<Token> {
  inlineTokens(text: string, tokens?: Token[]): Token[]
}

/**
 * Runs a new marked `Lexer`, and rejects input that would stall it. The caller supplies it, so this module does not
 * load marked.
 */
export function lexWithinLimits<Token, Lexer extends ParagraphLexer<Token>>(
  lexer: Lexer,
  lex: (lexer: Lexer) => Token[],
): Token[] {
  const inlineTokens = lexer.inlineTokens.bind(lexer)
  lexer.inlineTokens = (text, tokens) => {
    const exceeded = LIMITS.find(({ most, pattern }) => (text.match(pattern)?.length ?? 0) > most)
    if (!exceeded) return inlineTokens(text, tokens)
    const problem = `The paragraph "${truncateToLine(text, 40)}" has over ${exceeded.most} ${exceeded.what}.`
    throw new UserError('too-complex', `${problem} Split it, or make it a code block.`)
  }
  try {
    return lex(lexer)
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause
    throw new UserError('too-complex', 'Lists or quotations are nested too deeply to be read.', { cause })
  }
}
