/** Converts a value of `OLLAMA_HOST`, in which the scheme, host and port are each optional, to a base URL. */
export function parseOllamaHost(value: string | undefined): string | undefined {
  if (value === undefined) return undefined
  const host = value
    .replace(/^["']|["']$/g, '')
    .replace(/^ollama\.com$/, 'https://$&')
    // The server's wildcard bind address is reachable through loopback.
    .replace(/^(\w+:\/\/)?(?:0\.0\.0\.0|\[::\]|::$|(?=:\d))/, '$1127.0.0.1')
    .replace(/\/+$/, '')
  if (host.includes('://')) return `${host}/v1`
  return `http://${host.replace(/^([^/:]+|\[[^\]]+\])(?=\/|$)/, '$1:11434')}/v1`
}
