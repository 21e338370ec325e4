const FIELD = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n|$)/gy

export function parseCsv(text) {
  const rows = []
  let row = []
  for (const { 1: quoted, 2: plain, 3: end, index } of text.matchAll(FIELD)) {
    if (index === text.length && row.length === 0) break
    row.push(quoted?.replaceAll('""', '"') ?? plain)
    if (end === ',') continue
    rows.push(row)
    row = []
  }
  return rows
}
