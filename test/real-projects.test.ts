// First-use scenarios in a project that was set up for Claude Code.
import { createTestEnvironment, mockBashCall, mockText, MODELS } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { KEYS, openTerminal, TestTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'

const createMcpConfig = (...names) => ({
  '.mcp.json': { mcpServers: Object.fromEntries(names.map((name) => [name, { command: 'false' }])) },
})

test('without an API key, Reins starts onboarding even if the project defines /onboard, and so does /login', async () => {
  using testEnv = await createTestEnvironment({ '.claude/commands/onboard.md': 'Show a new colleague round.' })
  using terminal = new TestTerminal(testEnv, [], {
    env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined },
  })
  await terminal.waitForDialog('Connect a model')
  terminal.press(KEYS.escape)
  await terminal.waitForTextGone('Connect a model')
  terminal.submitLine('/login')
  expect(await terminal.waitForDialog('Connect a model')).not.toContain('No model is set up')
})

test('a conversation keeps its model and effort when another terminal changes the defaults', async () => {
  using testEnv = await createTestEnvironment()
  const open = await openInProcess(testEnv)
  const { models, conversations } = open.ctx
  testEnv.write({ '~/.reins/settings.json': { model: 'opus', effortLevel: 'low' } })
  open.project.reload()
  expect(models.routeOf(open)).toMatchObject({ model: MODELS.sonnet, effort: undefined })
  const next = await conversations.open({ project: open.project })
  expect(models.routeOf(next)).toMatchObject({ model: MODELS.opus, effort: 'low' })
  await next.close()
})

test('--continue in the terminal skips later scripted conversations, and @ completes agents', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/agents/proofreader.md': '---\nname: proofreader\ndescription: Reads\n---\nRead.',
  })
  testEnv.model.addScript('my own work', [mockText('the answer to mine')])
  {
    using terminal = await openTerminal(testEnv, ['my own work'])
    await terminal.waitForText('the answer to mine')
    await terminal.waitForIdle()
    terminal.submitLine('/exit')
    await terminal.exited
  }
  await testEnv.run(['-p', 'write a commit message'])
  using terminal = await openTerminal(testEnv, ['--continue'])
  expect(await terminal.waitForText('Resumed')).toContain('the answer to mine')
  terminal.press('@proof')
  await terminal.waitForText('› agent-proofreader')
  terminal.press(KEYS.ctrl('u'))
  terminal.submitLine('/resume')
  await terminal.waitForDialog(/write a commit message.*print mode/)
})

test('doctor lists the servers still pending approval after `trust add`, and one command approves them', async () => {
  using testEnv = await createTestEnvironment(createMcpConfig('tickets', 'chat'))
  const { stdout } = await testEnv.run(['doctor'])
  expect(stdout).toMatch(/"tickets" requires your approval[^]*"chat" requires[^]*reins mcp approve --all/)
  expect((await testEnv.run(['mcp', 'approve', '--all'])).stdout).toBe(
    'Approved tickets: false\nApproved chat: false\n',
  )
  expect((await testEnv.run(['mcp', 'approve', '--all'])).stdout).toBe('No server is pending approval.\n')
})

test('/mcp approves all pending servers, and does not list them again after each answer', async () => {
  using testEnv = await createTestEnvironment(createMcpConfig('tickets', 'chat', 'wiki', 'unwanted'))
  const main = await openInProcess(testEnv)
  const notices = []
  main.on((event) => event.type === 'notice' && notices.push(event.text))
  await main.submit('/mcp reject unwanted')
  const { items } = (await main.submit('/mcp')).result
  const { text } = await items.find(({ label }) => label === 'Approve all').choose()
  expect(text.match(/^\w+(?=: failed)/gm)).toEqual(['tickets', 'chat', 'wiki'])
  expect(notices.filter((notice) => notice.includes('require your approval'))).toHaveLength(1)
})

test("a denial names the hook as its source, and quotes the command's arguments", async () => {
  const command = '! grep -q deploy || { echo \'{"block": true}\' >&2; exit 2; }'
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
  })
  const requests = testEnv.model.addScript('go', [
    mockBashCall('make deploy'),
    mockBashCall('git commit -m "two words"'),
  ])
  await testEnv.run(['-p', 'go'])
  const [blocked, unapproved] = requests.at(-1).results
  expect(blocked.text).toContain('Blocked by a hook: {"block": true}')
  expect(unapproved.text).toContain('`git commit -m "two words"`')
})

test('the terminal shows the worktree that it started in', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openTerminal(testEnv, ['-w', 'login'], { columns: 160 })
  expect(await terminal.waitForText('Working in')).toContain(testEnv.resolvePath('.claude/worktrees/login'))
})
