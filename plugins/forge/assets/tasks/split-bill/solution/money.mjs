export const toCents = (text) => Math.round(Number(text) * 100)

/** Shares in cents that add up to the whole. The first shares take the odd cents. */
export function split(amount, people) {
  const cents = toCents(amount)
  return Array.from({ length: people }, (_, place) => Math.floor(cents / people) + (place < cents % people ? 1 : 0))
}
