/** Long enough to skip most of a file, and short enough to keep `indexOf` fast. */
const PREFIX_LENGTH = 16

/**
 * Yields each index at which `searchText` starts in `text`. Uses Knuth-Morris-Pratt, because in a file of repeating
 * rows the time of `indexOf` is the product of the two lengths.
 */
export function* findOccurrences(text: string, searchText: string, overlapping: boolean): Generator<number> {
  /** The failure function: for each prefix of `searchText`, the matched length that remains after a mismatch. */
  const fallbacks = new Int32Array(searchText.length + 1)
  const advance = (matched: number, code: number): number => {
    while (matched > 0 && searchText.charCodeAt(matched) !== code) matched = fallbacks[matched] ?? 0
    return searchText.charCodeAt(matched) === code ? matched + 1 : 0
  }
  for (let index = 1; index < searchText.length; index++)
    fallbacks[index + 1] = advance(fallbacks[index] ?? 0, searchText.charCodeAt(index))

  const prefix = searchText.slice(0, PREFIX_LENGTH)
  for (let index = 0, matched = 0; index < text.length; index++) {
    if (matched === 0) index = text.indexOf(prefix, index)
    if (index === -1) return
    matched = advance(matched, text.charCodeAt(index))
    if (matched < searchText.length) continue
    yield index + 1 - searchText.length
    matched = overlapping ? (fallbacks[matched] ?? 0) : 0
  }
}
