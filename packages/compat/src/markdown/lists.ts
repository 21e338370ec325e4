import { stripQuotes } from './values.ts'

/**
 * Splits a list written as a string. A separator inside brackets is ignored, and a comment extends to the end of its
 * line.
 */
export function splitList(text: string, separator: RegExp): string[] {
  const items: string[] = []
  let item = ''
  let depth = 0
  let inComment = false
  let previous = ' '
  for (const char of text) {
    inComment = inComment ? char !== '\n' : char === '#' && depth === 0 && /\s/.test(previous)
    previous = char
    if (inComment) continue
    if (char === '(' || char === '{') depth++
    if (char === ')' || char === '}') depth = Math.max(0, depth - 1)
    if (depth === 0 && separator.test(char)) {
      items.push(item)
      item = ''
    } else item += char
  }
  return [...items, item].map((each) => stripQuotes(each.trim())).filter(Boolean)
}
