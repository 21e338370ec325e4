/**
 * Whether `text` matches `pattern`, in which `*` matches any string. It never backtracks, so no rule can make it slow.
 */
export function matchesWildcard(pattern: string, text: string): boolean {
  if (!pattern.includes('*')) return pattern === text
  const [head = '', ...pieces] = pattern.split('*')
  const tail = pieces.pop() ?? ''
  if (!text.startsWith(head) || !text.endsWith(tail)) return false
  let position = head.length
  for (const piece of pieces) {
    const found = text.indexOf(piece, position)
    if (found < 0) return false
    position = found + piece.length
  }
  return position <= text.length - tail.length
}
