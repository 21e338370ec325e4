/**
 * Redirects stderr to `onText`, because a warning from Node or a plugin would shift the live rows. Returns a function
 * that restores stderr.
 */
export function redirectStderr(onText: (text: string) => void): () => void {
  const { stderr } = process
  const write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    onText(Buffer.from(chunk).toString())
    const callback = rest.at(-1)
    if (typeof callback === 'function') queueMicrotask(() => callback())
    return true
  }
  if (stderr.isTTY) Object.assign(stderr, { write })
  return () => void Reflect.deleteProperty(stderr, 'write')
}
