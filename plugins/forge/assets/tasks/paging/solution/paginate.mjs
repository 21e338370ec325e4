export function paginate(items, page, size) {
  const pages = Math.max(1, Math.ceil(items.length / size))
  const start = (page - 1) * size
  return { items: items.slice(start, start + size), pages, hasNext: page < pages }
}
