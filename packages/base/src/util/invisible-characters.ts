// The web page imports this module too, so it must not import anything.

/** The flags of England, Scotland and Wales, which consist of tag characters; or one invisible character. */
const FLAG_OR_INVISIBLE =
  /\u{1F3F4}\u{E0067}\u{E0062}(?:\u{E0065}\u{E006E}\u{E0067}|\u{E0073}\u{E0063}\u{E0074}|\u{E0077}\u{E006C}\u{E0073})\u{E007F}|[[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\uFFF9-\uFFFB]--[\n\t]]/gv

/**
 * Each matches a joiner or variation selector that shapes its neighbours. None matches a run, which could carry data.
 */
const SHAPING_CONTEXTS = [
  /(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]/uy,
  /(?<=[\d#*])\uFE0F\u20E3/uy,
  /(?<=\p{Extended_Pictographic}(?:\uFE0F|\p{Emoji_Modifier})?)\u200D\p{Extended_Pictographic}/uy,
  // Persian, the Indic scripts and others spell words with joiners.
  /(?<=[[\p{L}\p{M}]--[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{scx=Common}\p{scx=Inherited}\p{DI}]])[\u200C\u200D]/vy,
  /(?<=[\p{Ideographic}[\p{sc=Mongolian}&&\p{L}]])[\p{Variation_Selector}\u180E]/vy,
]

/**
 * Replaces each control character, bidirectional mark and zero-width character with its code point, as in `<U+200E>`.
 * Newlines, tabs, emoji sequences and the joiners that a script needs are kept.
 */
export function escapeInvisibleCharacters(text: string): string {
  return text.replace(FLAG_OR_INVISIBLE, (match, index: number) => {
    const isShaping = SHAPING_CONTEXTS.some((context) => {
      context.lastIndex = index
      return context.test(text)
    })
    if (isShaping || match.length > 2) return match
    return `<U+${match.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`
  })
}
