// Characters that a model reproduces as a different character, or omits, because they render alike.

const ZERO_WIDTH = /\p{Default_Ignorable_Code_Point}/gu
const SPACES = /[\p{Zs}\p{Zl}\p{Zp}]/gu
const DASHES = /[\u2010-\u2015\u2212\uFE63\uFF0D]/g
const SINGLE_QUOTES = /[\u2018-\u201B\u02BC\u2032]/g
const DOUBLE_QUOTES = /[\u201C-\u201F\u2033]/g
const NON_ASCII = /\P{ASCII}/u

/**
 * Converts `text` to NFC, removes its zero-width characters, and replaces each kind of space, dash and quote with its
 * ASCII form.
 */
export function foldLookalikes(text: string): string {
  if (!NON_ASCII.test(text)) return text
  return text
    .replace(ZERO_WIDTH, '')
    .normalize()
    .replace(SPACES, ' ')
    .replace(DASHES, '-')
    .replace(SINGLE_QUOTES, "'")
    .replace(DOUBLE_QUOTES, '"')
}
