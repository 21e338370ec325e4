import { once } from 'node:events'
import { createServer } from 'node:http'
import { text as readBodyText } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { getUrlHost } from '@reins/base'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { checkHost } from '../src/web/address-guard.ts'
import { downloadPage } from '../src/web/download.ts'
import { convertHtmlToMarkdown } from '../src/web/markdown.ts'

/** Starts a loopback server. `routes` maps each path to `[status, headers, body]`. */
async function startServer(routes) {
  const requests = []
  const handleRequest = async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await readBodyText(request) })
    const route = routes[new URL(request.url, 'http://mock').pathname] ?? [404, {}, 'no such page']
    const [status, headers, body] = typeof route === 'function' ? route() : route
    response.writeHead(status, headers).end(body)
  }
  const server = createServer((request, response) => void handleRequest(request, response))
  // As a proxy, it opens no connection and responds on behalf of the requested host.
  server.on('connect', (request, socket) => {
    requests.push({ url: request.url })
    socket.write('HTTP/1.1 200 OK\r\n\r\n')
    server.emit('connection', socket)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    seen: requests,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  }
}

const createHtmlRoute = (body, charset = 'utf-8') => [200, { 'content-type': `text/html; charset=${charset}` }, body]
const createJsonRoute = (value) => [200, { 'content-type': 'application/json' }, JSON.stringify(value)]
const createRedirectRoute = (location) => [302, { location }]

const downloadWithResolver = (url, resolveHost, { env = {}, isExplicitlyAllowed = () => false } = {}) =>
  downloadPage(new URL(url), {
    env,
    isExplicitlyAllowed,
    resolve: async () => resolveHost().map((address) => ({ address, family: 4 })),
    signal: AbortSignal.timeout(30_000),
  })

test.each(
  `127.0.0.1 2130706433 0x7f.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16
  [::1] [::] [::ffff:127.0.0.1] [::127.0.0.1] [64:ff9b::a00:1] [2002:7f00:1::] [fd00:ec2::254] [fe80::1]
  localhost localhost. app.localhost metadata.google.internal intranet`.split(/\s+/),
)('the address check, which opens no connection, rejects %s', async (host) => {
  await expect(checkHost(getUrlHost(new URL(`http://${host}/`)))).rejects.toThrow(matchErrorCode('private-address'))
})

test.each(['93.184.216.34', '[2606:4700::1111]', 'example.com'])('the address check passes %s', async (host) => {
  await expect(checkHost(getUrlHost(new URL(`http://${host}/`)))).resolves.toBeUndefined()
})

test('a name that resolves to a private address is rejected at connect time, unless a rule allows it', async () => {
  using server = await startServer({ '/': createHtmlRoute('inside') })
  const url = `http://site.test:${server.port}/`
  await expect(downloadWithResolver(url, () => ['127.0.0.1'])).rejects.toThrow(
    matchErrorCode('private-address', 'WebFetch(domain:site.test)'),
  )
  expect(server.seen).toEqual([])
  expect(String((await downloadWithResolver(url, () => ['127.0.0.1'], { isExplicitlyAllowed: () => true })).body)).toBe(
    'inside',
  )
})

test('uses a proxy, and applies the address guard to every redirect behind it', async () => {
  using inside = await startServer({})
  using proxy = await startServer({
    '/': createHtmlRoute('outside'),
    '/again': createRedirectRoute('/'),
    '/in': createRedirectRoute(inside.url),
  })
  const options = { env: { HTTP_PROXY: `127.0.0.1:${proxy.port}` } }
  const unresolved = () => []
  expect(String((await downloadWithResolver('http://site.test:8080/again', unresolved, options)).body)).toBe('outside')
  await expect(downloadWithResolver('http://site.test:8080/in', unresolved, options)).rejects.toThrow(
    matchErrorCode('private-address'),
  )
  const answers = [[], ['127.0.0.1']]
  await expect(downloadWithResolver('http://site.test:8080/again', () => answers.shift(), options)).rejects.toThrow(
    matchErrorCode('private-address'),
  )
  await expect(downloadWithResolver('http://site.test/', unresolved, options)).rejects.toThrow(
    matchErrorCode('unreachable'),
  )
  expect(proxy.seen.at(-1).url).toBe('site.test:443')
  expect(inside.seen).toEqual([])
})

test('an explicitly allowed local server bypasses the proxy', async () => {
  using inside = await startServer({ '/': createHtmlRoute('inside') })
  using proxy = await startServer({})
  const options = { env: { HTTP_PROXY: proxy.url }, isExplicitlyAllowed: () => true }
  expect(String((await downloadWithResolver(inside.url, () => [], options)).body)).toBe('inside')
})

test('falls back to plain text when the conversion times out', () => {
  const page = `<script>hidden</script>${'<b>word</b>'.repeat(50_000)}`
  expect(convertHtmlToMarkdown(page, new URL('https://site.test'), 1)).toBe(Array(50_000).fill('word').join(' '))
})

test('WebFetch returns bounded Markdown, and follows redirects only on the same host', async () => {
  using other = await startServer({})
  using site = await startServer({
    '/': createHtmlRoute(
      '<style>p{}</style><script>x()</script><h1>Title</h1><p>See <a href="/next">more</a></p><table><tr><th>A</th></tr><tr><td>1</td></tr></table>',
    ),
    '/latin': createHtmlRoute(Buffer.from('<p>café</p>', 'latin1'), 'iso-8859-1'),
    '/long': createHtmlRoute(`${'<p>word word word</p>'.repeat(2000)}<h2>Last part</h2>`),
    '/bomb': [200, { 'content-type': 'text/plain', 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(30e6, 'word '))],
    '/image': [200, { 'content-type': 'image/png' }, 'PNG'],
    '/here': createRedirectRoute('/latin'),
    '/loop': createRedirectRoute('/loop'),
    '/away': createRedirectRoute(`http://localhost:${other.port}/`),
    '/port': createRedirectRoute(other.url),
  })
  using testEnv = await createTestEnvironment()
  await runScriptedTurn(
    testEnv,
    ['--allowedTools', 'WebFetch', 'WebFetch(domain:127.0.0.1)'],
    async ({ callTool, firstRequest }) => {
      const get = async (path) => (await callTool('WebFetch', { url: site.url + path, prompt: 'all' })).text
      expect(firstRequest.toolNames).not.toContain('WebFetch')
      expect(await get('/')).toMatch(new RegExp(String.raw`^# Title\n\nSee \[more\]\(${site.url}/next\)\s+\| A +\|`))
      expect(await get('/here')).toBe('café')
      const long = await get('/long')
      expect(long).toMatch(/Truncated at line[^]*\n4001: ## Last part$/)
      expect((await callTool('Read', { file_path: /Grep (\S+)/.exec(long)[1], offset: 4001 })).text).toContain(
        'Last part',
      )
      expect(testEnv.read(/Grep (\S+)/.exec(await get('/bomb'))[1]).slice(-50)).toContain('continues past 10 MB')
      expect(await get('/image')).toMatch(/saved as \S+\.png/)
      expect(await get('/missing')).toMatch(/returned 404 Not Found\nno such page/)
      expect(await get('/loop')).toContain('more than 10 times')
      expect(await get('/away')).toContain('localhost is a local or private address')
      expect(await get('/port')).toContain(`redirects to ${other.url}`)
      expect((await callTool('WebFetch', { url: `http://localhost:${other.port}` })).text).toContain('local or private')
      expect((await callTool('WebFetch', { url: `file://${testEnv.resolvePath('README.md')}` })).text).toContain(
        'not an absolute http',
      )
    },
  )
  expect(other.seen).toEqual([])
})

const PAGES = [
  { url: 'https://docs.site.test/a', title: 'Kept' },
  { url: 'https://spam.test/b', title: 'Blocked' },
]
const MESSAGE = createJsonRoute({
  usage: { input_tokens: 9000, output_tokens: 200, server_tool_use: { web_search_requests: 2 } },
  content: [
    { type: 'web_search_tool_result', content: PAGES.map((page) => ({ type: 'web_search_result', ...page })) },
    { type: 'text', text: 'So.', citations: [{ url: PAGES[0].url, cited_text: 'Excerpt' }] },
  ],
})
const SEARCH = mockToolCall('WebSearch', { query: 'reins', blocked_domains: ['spam.test'] })
const FOUND = 'Kept\nhttps://docs.site.test/a\nExcerpt'

test.each([
  [
    'EXA',
    '/search',
    createJsonRoute({ results: PAGES.map((page) => ({ ...page, highlights: ['Excerpt'] })) }),
    { query: 'reins', excludeDomains: ['spam.test'] },
  ],
  [
    'PERPLEXITY',
    '/search',
    createJsonRoute({ results: PAGES.map((page) => ({ ...page, snippet: 'Excerpt' })) }),
    { query: 'reins', search_domain_filter: ['-spam.test'] },
  ],
])(
  'WebSearch uses %s with only its own API key, retries when it is busy, and stops at the limit',
  async (vendor, path, answer, expectedBody) => {
    const answers = [[429, {}, ''], answer]
    using mock = await startServer({ [path]: () => answers.shift() })
    using testEnv = await createTestEnvironment()
    const env = {
      [`${vendor}_API_KEY`]: 'vendor-key',
      [`${vendor}_BASE_URL`]: mock.url,
      CLAUDE_CODE_MAX_WEB_SEARCHES_PER_SESSION: '1',
    }
    const { last } = await testEnv.runPrompt([SEARCH, SEARCH], { env, args: ['--allowedTools', 'WebSearch'] })
    expect(last.results.map(({ text }) => text)).toEqual([FOUND, expect.stringContaining('used up')])
    expect(JSON.parse(mock.seen[1].body)).toMatchObject(expectedBody)
    expect(mock.seen[1].headers.authorization).toBe('Bearer vendor-key')
    expect(JSON.stringify(mock.seen)).not.toContain(testEnv.env.ANTHROPIC_API_KEY)
  },
)

test('a search through Anthropic adds its tokens and its fee to the cost', async () => {
  using mock = await startServer({ '/v1/messages': MESSAGE })
  using testEnv = await createTestEnvironment()
  const models = { free: { price: { input: 0, output: 0 } } }
  const providers = { local: { api: 'anthropic', baseUrl: testEnv.model.url, models } }
  testEnv.write({
    '~/.reins/settings.json': { model: 'local/free', routes: { haiku: 'anthropic/claude-haiku-4-5' }, providers },
  })
  const args = ['--allowedTools', 'WebSearch', '--output-format', 'json']
  const { stdout } = await testEnv.runPrompt([SEARCH], { env: { ANTHROPIC_BASE_URL: mock.url }, args })
  expect(JSON.parse(stdout).total_cost_usd).toBeCloseTo(0.009 + 0.001 + 0.02, 6)
})

test('WebSearch uses the search of Anthropic or DeepSeek, and names the variables to set when there is no API key', async () => {
  using mock = await startServer({ '/v1/messages': MESSAGE, '/anthropic/v1/messages': MESSAGE })
  using testEnv = await createTestEnvironment()
  const local = { api: 'anthropic', baseUrl: testEnv.model.url, apiKeyEnv: 'LOCAL_KEY', models: { small: {} } }
  testEnv.write({ '~/.reins/settings.json': { model: 'local/small', providers: { local } } })
  const search = async (keys) => {
    const env = {
      LOCAL_KEY: 'local-key',
      ANTHROPIC_BASE_URL: mock.url,
      DEEPSEEK_BASE_URL: mock.url,
      ANTHROPIC_API_KEY: undefined,
      ...keys,
    }
    return (await testEnv.runPrompt([SEARCH], { env, args: ['--allowedTools', 'WebSearch'] })).last.lastResult.text
  }
  expect(await search({ ANTHROPIC_API_KEY: 'a-key' })).toBe(FOUND)
  expect(await search({ DEEPSEEK_API_KEY: 'd-key' })).toBe(FOUND)
  expect(await search({})).toContain('set EXA_API_KEY, PERPLEXITY_API_KEY, DEEPSEEK_API_KEY or ANTHROPIC_API_KEY')
  expect(mock.seen.map(({ url, headers }) => [url, headers['x-api-key']])).toEqual([
    ['/v1/messages', 'a-key'],
    ['/anthropic/v1/messages', 'd-key'],
  ])
  expect(JSON.parse(mock.seen[0].body).tools).toMatchObject([
    { type: 'web_search_20250305', blocked_domains: ['spam.test'] },
  ])
})
