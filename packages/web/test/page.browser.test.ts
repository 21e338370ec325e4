import { once } from 'node:events'
import { createServer } from 'node:http'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { getStatus, launchBrowser, SOCKETS, startWebServer, UPGRADE } from './support.ts'

const MARKUP = '<img src=x onerror=document.title=1>'

let browser
beforeAll(async () => void (browser = await launchBrowser()))
afterAll(() => browser.close())

/** Creates a browser context with an empty profile, and records what its pages send, receive and throw. */
async function createBrowserUser() {
  const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, reducedMotion: 'reduce' })
  const recorded = { origins: new Set(), received: [], errors: [] }
  context.on('weberror', (thrown) => recorded.errors.push(thrown.error().message))
  // A request that the page's CSP blocks never leaves the browser.
  context.on(
    'requestfailed',
    (sent) => sent.failure().errorText === 'csp' || recorded.origins.add(new URL(sent.url()).origin),
  )
  context.on('response', async (response) => {
    recorded.origins.add(new URL(response.url()).origin)
    if (response.request().method() === 'POST') recorded.received.push(await response.text().catch(() => ''))
  })
  const openPage = async (url) => {
    const page = await context.newPage()
    page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => recorded.received.push(payload)))
    await page.goto(url)
    return page
  }
  onTestFinished(() => context.close())
  return { openPage, recorded }
}

const clickButton = (page, name) => page.getByRole('button', { name }).click()

async function sendPrompt(page, text) {
  await page.getByLabel('Permission mode').waitFor()
  await page.locator('textarea').fill(text)
  await page.keyboard.press('Enter')
}

test('runs a task in the page: sign-in, trust, approvals, a blocking hook, a reload and a closed tab', async () => {
  const toolHook = {
    matcher: 'Bash',
    hooks: [{ type: 'command', command: '! grep -q publish || { echo NO RELEASES >&2; exit 2; }' }],
  }
  const promptHook = { hooks: [{ type: 'command', command: '! grep -q password || { echo NO SECRETS >&2; exit 2; }' }] }
  const file = `${MARKUP}.txt`
  using testEnv = await createTestEnvironment(
    {
      [file]: 'old line\n',
      '.claude/settings.json': { hooks: { PreToolUse: [toolHook], UserPromptSubmit: [promptHook] } },
    },
    { trusted: false },
  )
  const reloaded = Promise.withResolvers()
  const requests = testEnv.model.addScript('THE TASK', [
    mockToolCall('Read', { file_path: testEnv.resolvePath(file) }),
    mockToolCall('Edit', { file_path: testEnv.resolvePath(file), old_string: 'old line', new_string: MARKUP }),
    mockBashCall('npm publish'),
    () => reloaded.promise.then(() => mockBashCall(`touch made; echo '${MARKUP}'; false`)),
    mockText(`Finished. ${MARKUP} ![picture](http://pictures.test/a.png)`),
  ])
  const web = await startWebServer(testEnv)
  const user = await createBrowserUser()
  let page = await user.openPage(web.origin)
  await page.getByText('You are not signed in').waitFor()
  await page.goto(web.signInUrl)
  await page.locator('[data-kind=trust]').getByText('NO RELEASES').waitFor()
  expect(page.url()).not.toContain('token')
  expect(await page.title()).toBe('Reins')
  await clickButton(page, 'Trust this project')
  await waitUntil(
    async () => (await web.api('session.list')).items.length === 1 && testEnv.exists('~/.reins/trust.json'),
    'trust',
  )
  await page.getByText('is not trusted').waitFor({ state: 'detached' })

  await sendPrompt(page, 'THE TASK in @README.md please')
  await page.locator('[data-kind=approval] [data-line=added]').getByText(MARKUP).waitFor()
  const sentence = await page.locator(':has(> [data-ref-chip])').boundingBox()
  expect(sentence.height, 'a mention stays on the line of its sentence').toBeLessThan(60)
  expect(testEnv.read(file)).toBe('old line\n')
  await clickButton(page, 'Allow once')
  await page.locator('[data-state=failed]').getByText('NO RELEASES').waitFor()
  expect(testEnv.read(file)).toBe(`${MARKUP}\n`)

  await waitUntil(() => requests.length === 4, 'the request that waits')
  await page.reload()
  await page.locator('.reins-call [data-line=removed]').getByText('old line').waitFor()
  reloaded.resolve()
  await page.locator('[data-kind=approval]').getByText('touch made').waitFor()
  await page.close()

  page = await user.openPage(web.origin)
  await page.locator('[data-kind=approval]').getByText('touch made').waitFor()
  expect(testEnv.exists('made')).toBe(false)
  await clickButton(page, 'Allow once')
  await page.getByText(`Finished. ${MARKUP}`).waitFor()
  expect(testEnv.exists('made')).toBe(true)
  expect(await page.locator('img[src=x]').count()).toBe(0)

  await sendPrompt(page, 'my password is hunter2')
  await page.getByRole('status').getByText('NO SECRETS').waitFor()
  expect(requests).toHaveLength(5)
  await sendPrompt(page, '/clear ')
  await page.getByPlaceholder('Describe what you want to build').waitFor()
  await page.getByRole('treeitem').getByText('THE TASK').click()
  await page.getByText('Finished.').waitFor()

  expect(user.recorded).toMatchObject({ origins: new Set([web.origin]), errors: [] })
})

test('requests that the browser sends to another loopback port get 401 when replayed to Reins', async () => {
  const recorded = []
  const otherServer = createServer(({ url, headers }, response) => {
    recorded.push({ url, headers })
    response.writeHead(200, { 'content-type': 'text/html', connection: 'close' })
    response.end(`<script>fetch('/storage?' + new URLSearchParams({ ...localStorage }))</script>`)
  })
  await once(otherServer.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void otherServer.close().closeAllConnections())
  using testEnv = await createTestEnvironment()
  const { signInUrl, origin } = await startWebServer(testEnv)
  const page = await (await createBrowserUser()).openPage(signInUrl)
  await page.getByLabel('Permission mode').waitFor()
  await page.evaluate((url) => void location.assign(url), `http://127.0.0.1:${otherServer.address().port}/`)
  await waitUntil(() => recorded.some(({ url }) => url.startsWith('/storage')), "the other server's script")
  expect(recorded[0].headers.cookie).toMatch(/^reins-/)

  const body = JSON.stringify({ type: 'client-request', rpcId: '1', method: 'session.list', payload: {} })
  for (const { url, headers: recordedHeaders } of recorded) {
    const { search } = new URL(url, origin)
    const { host } = new URL(origin)
    const headers = { ...recordedHeaders, host, origin, 'sec-fetch-site': 'same-origin' }
    const jsonHeaders = { ...headers, 'content-type': 'application/json' }
    const statuses = await Promise.all([
      getStatus(`${origin}/api/session.list${search}`, jsonHeaders, body),
      getStatus(`${origin}/reins/run${search}`, jsonHeaders, body),
      getStatus(`${origin}/api/session.export${search}`, headers),
      ...SOCKETS.map((path) => getStatus(origin + path + search, { ...headers, ...UPGRADE })),
    ])
    expect(statuses, url).toEqual([401, 401, 401, 401, 401, 401])
  }

  // The cookie does load the page's HTML, which therefore must not contain the session secret.
  await page.goto(origin)
  const secret = await page.evaluate(() => localStorage.getItem('x-reins-secret'))
  expect(secret).toHaveLength(43)
  const html = await (await fetch(origin, { headers: { cookie: recorded[0].headers.cookie } })).text()
  expect(html + JSON.stringify(recorded)).not.toContain(secret)
})

test('the settings tab edits providers, routes and plugins, and never sends an API key back', async () => {
  const KEY = 'typed-into-the-page-0123456789'
  using testEnv = await createTestEnvironment({ '.claude/commands/provider.md': 'Opening the tab must not send this.' })
  const local = { api: 'anthropic', baseUrl: testEnv.model.url, models: { small: {} } }
  testEnv.write({ '~/.reins/settings.json': { providers: { local } } })
  const readSettings = () => JSON.parse(testEnv.read('~/.reins/settings.json'))
  const web = await startWebServer(testEnv)
  const user = await createBrowserUser()
  const page = await user.openPage(web.signInUrl)
  const selectTopic = (name) => page.getByRole('tab', { name }).click()
  await page.getByLabel('Permission mode').selectOption('plan')
  await clickButton(page, 'Settings')

  await clickButton(page, /^local/)
  await clickButton(page, 'Change its API key')
  await page.getByLabel('API key').fill(KEY)
  await clickButton(page, 'Submit')
  await page.locator('[data-kind=text]').waitFor()
  await selectTopic('providers')
  await page.getByRole('button', { name: /^local/ }).waitFor()

  const setRoute = async (model) => {
    await selectTopic('routes')
    await clickButton(page, /^sonnet/)
    await page.getByLabel('Model', { exact: true }).fill(model)
    await clickButton(page, 'Submit')
  }
  await setRoute('nowhere/small')
  await page.getByText('names no provider').waitFor()
  expect(readSettings().routes).toBeUndefined()
  await setRoute('local/small')
  await page.getByRole('button', { name: 'sonnet local/small' }).waitFor()
  expect(readSettings().routes).toEqual({ sonnet: 'local/small' })

  await selectTopic('plugins')
  await clickButton(page, /^agents@reins/)
  await page.locator('.reins-choice').first().click()
  await waitUntil(() => readSettings().enabledPlugins?.['agents@reins'], 'the plugin')
  await page.locator('.reins-settings [data-kind=text]').waitFor()

  await page.keyboard.press('Escape')
  const colours = { question: 'Which colour?', header: 'Colour', multiSelect: false }
  const options = ['Red', 'Blue'].map((label) => ({ label, description: label }))
  const requests = testEnv.model.addScript('ASK ME', [
    mockToolCall('AskUserQuestion', { questions: [{ ...colours, options }] }),
    mockText('Noted.'),
  ])
  await sendPrompt(page, 'ASK ME')
  await page.getByRole('radio', { name: /Blue/ }).check()
  await clickButton(page, 'Submit')
  await page.getByText('Noted.').waitFor()
  expect(requests[1].lastResult.text).toContain('Blue')
  expect(requests[0].model).toBe('small')
  expect(JSON.stringify(requests[0].headers)).toContain(KEY)
  expect(JSON.stringify(requests[0].body)).toMatch(/plan mode/i)

  const received = user.recorded.received.join('\n')
  expect(received).toContain('local/small')
  for (const key of [KEY, testEnv.env.ANTHROPIC_API_KEY]) expect(received).not.toContain(key)
  expect(user.recorded).toMatchObject({ origins: new Set([web.origin]), errors: [] })
})
