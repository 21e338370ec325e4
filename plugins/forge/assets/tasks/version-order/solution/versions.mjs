const isNumber = (part) => /^\d+$/.test(part)

function compareParts(left, right) {
  for (const [index, a] of left.entries()) {
    const b = right[index]
    if (b === undefined) return 1
    if (a === b) continue
    if (isNumber(a) && isNumber(b)) return a - b
    if (isNumber(a) !== isNumber(b)) return isNumber(a) ? -1 : 1
    return a < b ? -1 : 1
  }
  return left.length - right.length
}

function compare(left, right) {
  const [a, b] = [left, right].map((version) => /^([^-+]+)(?:-([^+]+))?/.exec(version))
  const order = compareParts(a[1].split('.'), b[1].split('.'))
  if (order !== 0) return order
  return a[2] && b[2] ? compareParts(a[2].split('.'), b[2].split('.')) : Boolean(b[2]) - Boolean(a[2])
}

export const sortVersions = (versions) => versions.toSorted(compare)
