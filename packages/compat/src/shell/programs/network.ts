import { UNKNOWN } from '../../rules/index.ts'
import { getProgramName, ParsedOptions } from '../options.ts'

const CURL_VALUED = `-A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -U -w -x -X -y -Y -z --data --data-raw --data-binary
  --data-urlencode --json --form --header --output --request --user --user-agent --cookie --max-time --connect-timeout
  --retry --retry-delay --write-out --upload-file`
const WGET_VALUED = `-a -e -i -o -O -P -t -T -U -w --output-document --header --post-data --timeout --tries`

/** These flags read the URL from another source or redirect the request. */
const REROUTING_FLAGS = {
  curl: '-K -x --config --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --resolve --connect-to --doh-url',
  wget: '-i -e --input-file --execute --config',
}

const LOCAL_HOST =
  /^(?:(?:.*\.)?localhost|0\.0\.0\.0|(?:127|10|192\.168|172\.(?:1[6-9]|2\d|3[01]))(?:\.\d+)+|\[::1\]|)$/

/**
 * Returns the public hosts that a `curl` or `wget` command would contact, with `UNKNOWN` for any that cannot be
 * determined.
 */
export function listContactedHosts(words: string[]): string[] {
  const program = getProgramName(words)
  if (program !== 'curl' && program !== 'wget') return []
  const options = new ParsedOptions(words.slice(1), { valued: program === 'curl' ? CURL_VALUED : WGET_VALUED })
  const hosts = [...options.operands, ...options.getValues('--url')].map((operand) => {
    const url = operand.includes('://') ? operand : `http://${operand}`
    // curl expands braces and brackets, and parses a backslash differently from browsers.
    const isAmbiguous = /^[^/]*\/\/(?!\[::1\])[^/]*[\0{[\\]/.test(url)
    return isAmbiguous ? UNKNOWN : (URL.parse(url)?.hostname ?? UNKNOWN)
  })
  return [...hosts, ...(options.has(REROUTING_FLAGS[program]) ? [UNKNOWN] : [])].filter(
    (host) => !LOCAL_HOST.test(host),
  )
}
