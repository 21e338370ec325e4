const STOP_WORDS = new Set(
  'a about all also an and any are as at be but by can could do does for from get has have how i if in into is it its just make me my need no not now of on or our please should so some than that the their them then there these this to up us use used user using want was we what when where which who why will with would you your'.split(
    ' ',
  ),
)

/** Matches one word. Splits `camelCase`, and treats each Chinese or Japanese character as a word. */
export const WORD = /[\u3040-\u9fff]|[A-Z]+(?![a-z])|[A-Z]?[a-z\u00c0-\u1fff\uac00-\ud7af]+|\d+/g

/** Returns an empty string for a stop word. */
export function stemWord(word: string): string {
  const lower = word.toLowerCase()
  return STOP_WORDS.has(lower) ? '' : lower.replace(/(?<=.{3})(ations?|ions?|ing|ies|ers?|ed|es|ys|(?<!s)s|e|y)$/, '')
}

/** Returns the stems of the words in `text`, without stop words. */
export function tokenizeQuery(text: string): string[] {
  return (text.match(WORD) ?? []).map(stemWord).filter(Boolean)
}
