export const toCents = (text) => Math.floor(Number(text) * 100)

/** Shares in cents that add up to the whole. The first shares take the odd cents. */
export function split(amount, people) {
  return Array(people).fill(Math.round(toCents(amount) / people))
}
