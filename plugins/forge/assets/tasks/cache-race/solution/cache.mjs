export function cached(load) {
  const loads = new Map()
  return async (key) => {
    if (!loads.has(key)) {
      const loading = Promise.resolve(load(key))
      loads.set(key, loading)
      loading.catch(() => loads.delete(key))
    }
    return loads.get(key)
  }
}
