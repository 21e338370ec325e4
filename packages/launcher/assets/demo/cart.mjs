/** What a cart costs, in cents. */
export function total(items, percentOff = 0) {
  const sum = items.reduce((cents, item) => cents + item.cents * item.quantity, 0)
  return sum - percentOff
}
