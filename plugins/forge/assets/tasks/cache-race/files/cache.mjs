export function cached(load) {
  const values = {}
  return async (key) => {
    if (!values[key]) values[key] = await load(key)
    return values[key]
  }
}
