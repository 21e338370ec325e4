import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { CHECKOUT_ROOT, createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'

const PLUGIN_DIRECTORY = `${CHECKOUT_ROOT}/plugins/browser`
const PATH = `${PLUGIN_DIRECTORY}/node_modules/.bin:${process.env.PATH}`

/** Also blocks the background requests of newer Chromium versions. */
const OFFLINE = { '~/.claude/settings.json': { permissions: { deny: ['WebFetch(domain:*.com)'] } } }

async function startSite(handler) {
  const server = createServer(handler)
  const site = { connections: 0, sockets: 0, host: '' }
  server.on('connection', () => site.connections++)
  server.on('upgrade', (_, socket) => (site.sockets++, socket.destroy()))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return Object.assign(site, { host: `127.0.0.1:${server.address().port}` })
}

test('Chromium navigates an approved local server and cannot reach any other', async () => {
  const other = await startSite((_, response) => response.end('Private'))
  const seen = []
  const site = await startSite(({ url, method, headers }, response) => {
    seen.push(url, ...Object.keys(headers))
    if (url === '/locked') return response.writeHead(401, { 'www-authenticate': 'Basic realm="Reins"' }).end()
    if (url === '/worker.js')
      return response.writeHead(200, { 'content-type': 'text/javascript' }).end("fetch('/worked')")
    if (url === '/away') return response.writeHead(302, { location: `http://${other.host}/` }).end()
    const pages = {
      'GET /': `<img src="http://${other.host}/a.png">
        <script>for (const host of ['${other.host}', location.host]) new WebSocket('ws://' + host)</script>
        <script>navigator.serviceWorker.register('/worker.js')</script>
        <form method="post" action="/order"><input name="a"><button>Order</button></form>`,
      'POST /order': '<h1>Thank you</h1>',
    }
    response.writeHead(200, { 'content-type': 'text/html' }).end(pages[`${method} ${url}`])
  })
  using testEnv = await createTestEnvironment({ ...OFFLINE, '.env': 'KEY=1' })
  const args = [
    '--plugin-dir',
    PLUGIN_DIRECTORY,
    '--disallowedTools',
    'Read(.env)',
    'WebFetch(domain:denied.localhost)',
  ]
  args.push('--allowedTools', `open_browser(${site.host})`, 'mcp__playwright')
  let screenshot
  const runSteps = async ({ callTool, sendReply, firstRequest }) => {
    const callBrowserTool = async (tool, input = {}) => (await callTool(`mcp__playwright__browser_${tool}`, input)).text
    const url = `http://${site.host}/`
    expect(JSON.stringify(firstRequest.body)).not.toContain('mcp__playwright')
    expect((await callTool('open_browser', { url: `http://${other.host}` })).text).toContain('needs approval')
    expect((await callTool('open_browser', { url, profile: '~' })).text).toContain('only the user can approve')
    expect((await callTool('open_browser', { url })).text).toContain('throwaway profile')

    await callBrowserTool('evaluate', { function: `() => { location = 'file://${testEnv.resolvePath('.env')}' }` })
    expect(await callBrowserTool('snapshot')).not.toContain('KEY=1')
    await callBrowserTool('navigate', { url })
    await expect.poll(() => site.sockets).toBe(1)
    await expect.poll(() => seen).toContain('/worked')
    const [, target] = /button "Order" \[ref=(\w+)\]/.exec(await callBrowserTool('snapshot'))
    await callBrowserTool('click', { target })
    await callBrowserTool('wait_for', { text: 'Thank you' })
    expect(await callBrowserTool('snapshot')).toContain('heading "Thank you"')
    const screenshotRequest = await sendReply(
      mockToolCall('mcp__playwright__browser_take_screenshot', { scale: 'css' }),
    )
    expect(screenshotRequest.lastResult.blocks.map(({ type }) => type)).toContain('image')
    ;[screenshot] = /\/[^\s()]+\.png/.exec(screenshotRequest.lastResult.text)
    expect(existsSync(screenshot)).toBe(true)

    await callBrowserTool('navigate', { url: `${url}locked` })
    expect(seen.filter((word) => /locked|authorization/.test(word))).toEqual(['/locked'])
    await callBrowserTool('navigate', { url: `${url}away` })
    expect(await callBrowserTool('snapshot')).toContain('Ask for it with open_browser')
    expect(await callBrowserTool('navigate', { url: `http://${other.host}` })).toContain('Ask for it with open_browser')
    expect(await callBrowserTool('navigate', { url: 'http://denied.localhost' })).toContain(
      'WebFetch(domain:denied.localhost)',
    )
    expect(await callBrowserTool('navigate', { url: `file://${testEnv.resolvePath('.env')}` })).toContain(
      'opens only URLs',
    )
    expect(await callBrowserTool('file_upload', { paths: [testEnv.resolvePath('.env')] })).toContain(
      'may be read without approval',
    )
    expect(await callBrowserTool('snapshot', { filename: 'README.md' })).toContain('Leave out filename')
    expect((await callTool('mcp__playwright__browser_run_code_unsafe', { code: '() => 1' })).isError).toBe(true)
  }
  const { code } = await runScriptedTurn(testEnv, args, runSteps, {
    env: { PATH, PLAYWRIGHT_MCP_USER_DATA_DIR: testEnv.resolvePath('~/mine') },
  })
  expect([code, other.connections, existsSync(screenshot), testEnv.exists('~/mine')]).toEqual([0, 0, false, false])
  expect(testEnv.runShell('git status --porcelain')).toBe('?? .env\n')
})

test("uses the user's own profile after the proposal is approved", async () => {
  const site = await startSite((_, response) => response.end('Hello'))
  using testEnv = await createTestEnvironment({ ...OFFLINE, '~/mine/note': '' })
  testEnv.env.PATH = PATH
  const approvalPreviews = []
  const conversation = await openInProcess(testEnv, {
    pluginDirs: [PLUGIN_DIRECTORY],
    allowedTools: ['open_browser', 'mcp__playwright'],
    host: { approve: async (request) => (approvalPreviews.push(request.preview.text), { kind: 'allow' }) },
  })
  const runTool = (tool, input) => conversation.tools.call(tool, input, new AbortController().signal)
  const url = `http://${site.host}/`
  expect((await runTool('open_browser', { url, profile: '~/mine' })).content).toContain(testEnv.resolvePath('~/mine'))
  await runTool('mcp__playwright__browser_navigate', { url })
  expect(site.connections).toBeGreaterThan(0)
  expect(approvalPreviews).toEqual([expect.stringContaining('act as you on every site')])
  expect(testEnv.exists('~/mine/Default')).toBe(true)
  await conversation.close()
})
