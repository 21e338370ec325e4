import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, MODELS, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import { connectEventSocket, startWebServer } from './support.ts'

const createHookConfig = (command) => [{ hooks: [{ type: 'command', command }] }]
const isLocked = (testEnv, id) => readdirSync(testEnv.resolvePath('~/.reins/locks')).some((name) => name.startsWith(id))

test("a project's instructions, commands, skills, subagents and rules work, and a subagent's approval reaches the page", async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'HOUSE RULE',
    '.claude/commands/ship/It.md': 'SHIP $ARGUMENTS',
    '.claude/skills/tidy/SKILL.md': '---\ndescription: Tidies\n---\nTIDY STEPS',
    '.claude/agents/helper.md': '---\nname: helper\ndescription: Helps\n---\nYou help.',
    '.claude/settings.json': { permissions: { deny: ['Bash(rm *)'], allow: ['Skill'] } },
  })
  const web = await startWebServer(testEnv)
  const page = await connectEventSocket(web)
  const id = await web.start(testEnv.project)
  const child = testEnv.model.addScript('DELEGATED', [mockBashCall('touch by-child'), mockText('child done')])
  const requests = testEnv.model.addScript('SHIP now', [
    mockToolCall('Skill', { skill: 'tidy' }),
    mockBashCall('rm README.md'),
    mockToolCall('Agent', {
      subagent_type: 'helper',
      description: 'help',
      prompt: 'DELEGATED',
      run_in_background: false,
    }),
    mockText('shipped'),
  ])
  expect(await web.call('commands', { id })).toContainEqual(expect.objectContaining({ name: 'ship:It' }))
  await web.prompt(id, '/ship:It now')

  const card = await page.waitForCard(id, 'approval')
  expect(card).toMatchObject({ tool: 'Bash', agent: 'helper', verbatim: 'touch by-child' })
  await web.call('answer', { id, card: card.id, answer: { kind: 'deny', message: 'NOT THERE' } })
  await expect(web.call('answer', { id, card: card.id, answer: { kind: 'allow' } })).rejects.toThrow('answered')
  await web.waitForText(id, 'shipped')
  expect(child.at(-1).lastResult.text).toContain('NOT THERE')
  expect(JSON.stringify(requests.at(-1).body)).toMatch(/HOUSE RULE.*TIDY STEPS.*child done/)
  expect([testEnv.exists('README.md'), testEnv.exists('by-child')]).toEqual([true, false])

  // No title request was sent, and no dsh tool was offered.
  expect(testEnv.model.requests).toHaveLength(requests.length + child.length)
  const interactiveTools = /^(AskUserQuestion|(Enter|Exit)PlanMode)$/
  const { last } = await testEnv.runPrompt()
  expect(requests[0].toolNames.filter((name) => !interactiveTools.test(name))).toEqual(last.toolNames)
})

test('a conversation moves from the terminal to the web and back, and is never written by both', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { SessionEnd: createHookConfig('echo >> ended') } },
  })
  const first = await testEnv.runPrompt([mockText('FROM TERMINAL')], {
    prompt: 'the first prompt',
    args: ['--output-format', 'json'],
  })
  const id = JSON.parse(first.stdout).session_id
  const web = await startWebServer(testEnv)
  const { items } = await web.api('session.list')
  expect(items.find(({ sessionId }) => sessionId === id).projections.values.title).toBe('the first prompt')
  expect((await web.api('workspace.list')).items[0].sessionIds).toContain(id)
  await web.waitForText(id, 'FROM TERMINAL')
  expect(isLocked(testEnv, id)).toBe(false)

  const page = await connectEventSocket(web)
  const requests = testEnv.model.addScript('second prompt', [mockText('FROM WEB')])
  await web.prompt(id, 'second prompt')
  await web.waitForText(id, 'FROM WEB')
  expect(JSON.stringify(requests[0].body)).toContain('FROM TERMINAL')
  await web.api('session.rename', { sessionId: id, title: 'renamed' })
  expect((await testEnv.runPrompt([], { args: ['--resume', id] })).stderr).toContain('is open elsewhere')

  await web.call('setMode', { id, mode: 'plan' })
  page.close()
  await waitUntil(() => !isLocked(testEnv, id), 'the release')
  const back = await testEnv.runPrompt([mockText('TERMINAL AGAIN')], { args: ['--resume', id] })
  expect(back).toMatchObject({ code: 0, stderr: '' })
  expect(JSON.stringify(back.last.body)).toContain('FROM WEB')

  const again = testEnv.model.addScript('last prompt', [mockText('WEB AGAIN')])
  await web.prompt(id, 'last prompt')
  await web.waitForText(id, 'WEB AGAIN')
  expect(JSON.stringify(again[0].body)).toMatch(/TERMINAL AGAIN.*plan mode/i)

  const fork = await web.api('session.fork', { sessionId: id, atSeq: 3 })
  const forked = JSON.stringify(await web.api('session.history', fork))
  expect([forked.includes('FROM TERMINAL'), forked.includes('FROM WEB')]).toEqual([true, false])

  const ends = testEnv.read('ended').length
  web.child.kill('SIGINT')
  expect(await web.done).toMatchObject({ code: 130, stderr: '' })
  expect(testEnv.read('ended').length).toBeGreaterThan(ends)
  expect(readdirSync(testEnv.resolvePath('~/.reins/locks'))).toEqual([])
})

test('the page shows what Claude Code added to an imported conversation', async () => {
  using testEnv = await createTestEnvironment()
  const id = crypto.randomUUID()
  const transcript = `~/.claude/projects/${testEnv.project.replace(/[^a-zA-Z0-9]/g, '-')}/${id}.jsonl`
  const formatLine = (uuid, parentUuid) =>
    `${JSON.stringify({ type: 'user', uuid, parentUuid, message: { content: uuid } })}\n`
  testEnv.write({ [transcript]: formatLine('FIRST') })
  await testEnv.runPrompt([], { args: ['--resume', id] })
  testEnv.write({ [transcript]: formatLine('FIRST') + formatLine('ADDED', 'FIRST') })
  const web = await startWebServer(testEnv)
  await web.api('session.list')
  await web.waitForText(id, 'ADDED')
  const requests = testEnv.model.addScript('NEXT', [mockText('FROM WEB')])
  await web.prompt(id, 'NEXT')
  await web.waitForText(id, 'FROM WEB')
  expect(JSON.stringify(requests[0].body).match(/FIRST|ADDED/g)).toEqual(['FIRST', 'ADDED'])
})

test('a conversation that a terminal has locked continues as a fork', async () => {
  using testEnv = await createTestEnvironment()
  const id = crypto.randomUUID()
  await testEnv.runPrompt([mockText('EARLIER')], { args: ['--session-id', id] })
  const stalledRequests = testEnv.model.addScript('HOLD', [() => new Promise(() => {})])
  testEnv.spawn(['-p', 'HOLD', '--resume', id]).child.stdin.end()
  await waitUntil(() => stalledRequests.length, 'the terminal')
  const web = await startWebServer(testEnv)
  const page = await connectEventSocket(web)
  const requests = testEnv.model.addScript('FROM THE PAGE', [mockText('in the fork')])
  await web.prompt(id, 'FROM THE PAGE')
  const { to } = await waitUntil(() => page.events.find(({ type }) => type === 'moved'), 'the move')
  await web.waitForText(to, 'in the fork')
  await page.waitForCard(to, 'notice', 'is open elsewhere')
  expect(to).not.toBe(id)
  expect(JSON.stringify(requests[0].body)).toContain('EARLIER')
})

test('the page can read history that a compaction removed from memory', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('', [
    { ...mockText(`EARLY\n${'line\n'.repeat(520)}`), lineDelayMs: 0 },
    mockText('<summary>SHORT</summary>'),
  ])
  const web = await startWebServer(testEnv)
  const id = await web.start(testEnv.project)
  await web.prompt(id, 'go')
  await web.waitForText(id, 'EARLY')
  const getHistory = async () => (await web.api('session.history', { sessionId: id })).events
  const before = await getHistory()
  await web.call('run', { id, line: '/compact' })
  const after = await waitUntil(
    () => getHistory().then((events) => events.some(({ event }) => event.type === 'compaction/end') && events),
    'the summary',
  )
  await web.prompt(id, 'AGAIN')
  await web.waitForText(id, 'AGAIN')
  expect((await getHistory()).slice(0, after.length)).toEqual(after)
  expect(after.slice(0, before.length)).toEqual(before)
})

test('reports why a project cannot be opened, and other projects still work', async () => {
  using testEnv = await createTestEnvironment({ '~/b/README.md': '' })
  const web = await startWebServer(testEnv, ['--mcp-config', 'absent.json'])
  expect(await web.api('session.list')).toEqual({ items: [] })
  const page = await connectEventSocket(web)
  const { text } = await waitUntil(() => page.events.find(({ type }) => type === 'problem'), 'the problem')
  expect(text).toContain('absent.json')
  const id = await web.start(testEnv.resolvePath('~/b'))
  expect((await web.api('workspace.list')).items).toContainEqual(expect.objectContaining({ sessionIds: [id] }))
})

test("a project's MCP servers are listed, start once trusted, survive /clear, and stop when trust is revoked", async () => {
  const mcpServers = { tracker: { command: 'sh', args: ['-c', 'echo $$ >> pids; exec cat > /dev/null'] } }
  using testEnv = await createTestEnvironment({ '.mcp.json': { mcpServers } }, { trusted: false })
  const web = await startWebServer(testEnv)
  const page = await connectEventSocket(web)
  const waitForNextSession = async (id) =>
    (await waitUntil(() => page.events.find(({ from }) => from === id), 'the next one')).to
  const first = await web.start(testEnv.project)
  const question = await page.waitForCard(first, 'trust')
  expect(question.pendingTrust).toEqual([
    { file: testEnv.resolvePath('.mcp.json'), text: expect.stringContaining('exec cat') },
  ])
  await web.call('answer', { id: first, card: question.id, answer: { kind: 'allow' } })
  const second = await waitForNextSession(first)
  const pids = await waitUntil(() => testEnv.exists('pids') && testEnv.read('pids'), 'the server')

  await web.call('run', { id: second, line: '/clear' })
  const id = await waitForNextSession(second)
  await web.call('settings', { id, topic: 'trust' })
  const menu = await page.waitForCard(id, 'picker', 'Revoke trust')
  await web.call('answer', { id, card: menu.id, answer: { kind: 'choose', index: 0 } })
  await waitForNextSession(id)
  expect(testEnv.read('pids')).toBe(pids)
  expect(() => process.kill(Number(pids), 0)).toThrow(matchErrorCode('ESRCH'))
})

test('two projects share no settings, environment, working directory, trust or approvals', async () => {
  const createSettings = (name) => ({
    env: { [name]: 'set' },
    hooks: { SessionStart: createHookConfig('touch started') },
  })
  using testEnv = await createTestEnvironment(
    { '.claude/settings.json': createSettings('ONLY_A'), '~/b/.claude/settings.json': createSettings('ONLY_B') },
    { trusted: false },
  )
  const web = await startWebServer(testEnv, ['--trust-project', '--allowed-tools', 'Bash(mkdir *)'])
  const page = await connectEventSocket(web)
  const a = await web.start(testEnv.project)
  const untrusted = await web.start(testEnv.resolvePath('~/b'))
  const question = await page.waitForCard(untrusted, 'trust', 'touch started')
  expect([testEnv.exists('started'), testEnv.exists('~/b/started')]).toEqual([true, false])
  await web.call('answer', { id: untrusted, card: question.id, answer: { kind: 'allow' } })
  const { to: b } = await waitUntil(() => page.events.find(({ type }) => type === 'moved'), 'the move')
  expect(testEnv.exists('~/b/started')).toBe(true)
  expect((await testEnv.run(['trust', 'list'])).stdout).toBe(`${testEnv.resolvePath('~/b')}\n`)

  for (const file of ['show.sh', '~/b/show.sh']) testEnv.write({ [file]: 'echo "$PWD a=$ONLY_A b=$ONLY_B"' })
  const createSteps = (last) => [mockBashCall('sh show.sh'), mockBashCall('mkdir made'), mockText(last)]
  const [inA, inB] = [
    testEnv.model.addScript('TASK A', createSteps('end of a')),
    testEnv.model.addScript('TASK B', createSteps('end of b')),
  ]
  await web.prompt(a, 'TASK A')
  await web.call('answer', {
    id: a,
    card: (await page.waitForCard(a, 'approval')).id,
    answer: { kind: 'allow', always: true },
  })
  await web.waitForText(a, 'end of a')
  await web.prompt(b, 'TASK B')
  await web.call('answer', { id: b, card: (await page.waitForCard(b, 'approval')).id, answer: { kind: 'allow' } })
  await page.waitForCard(b, 'approval', 'mkdir made')
  await web.api('session.cancel', { sessionId: b })
  await waitUntil(() => page.getView(b).cards.every(({ kind }) => kind !== 'approval'), 'the question to be withdrawn')

  expect(inA[1].lastResult.text).toContain(`${testEnv.project} a=set b=`)
  expect(inB[1].lastResult.text).toContain(`${testEnv.resolvePath('~/b')} a= b=set`)
  expect(testEnv.read('.claude/settings.local.json')).toContain('show.sh')
  expect([
    testEnv.exists('made'),
    testEnv.exists('~/b/made'),
    testEnv.exists('~/b/.claude/settings.local.json'),
  ]).toEqual([true, false, false])
})

test('the settings tab enables and changes tiers, and the next request uses them', async () => {
  using testEnv = await createTestEnvironment()
  const web = await startWebServer(testEnv)
  const page = await connectEventSocket(web)
  const id = await web.start(testEnv.project)
  const choose = async (label) => {
    await web.call('settings', { id, topic: 'tiers' })
    const { id: card, choices } = await page.waitForCard(id, 'picker', `"${label}"`)
    await web.call('answer', {
      id,
      card,
      answer: { kind: 'choose', index: choices.findIndex((one) => one.label === label) },
    })
  }
  await choose('Enable tiers')
  await page.waitForCard(id, 'text', 'tiers@reins')
  await choose('strong')
  await page.waitForCard(id, 'text', 'Tiers: strong')
  const requests = testEnv.model.addScript('THE TASK', [mockText('thought through')])
  await web.prompt(id, 'THE TASK')
  await web.waitForText(id, 'thought through')
  expect(requests[0].model).toBe(MODELS.opus)
})

/**
 * Steers `DRAFT` into a running turn and edits it to `text` while it is queued. Returns the request that delivers it.
 */
async function editSteeredPrompt(testEnv, text) {
  const reply = Promise.withResolvers()
  const requests = testEnv.model.addScript('FIRST', [() => reply.promise])
  const web = await startWebServer(testEnv)
  const sessionId = await web.start(testEnv.project)
  await web.prompt(sessionId, 'FIRST')
  await waitUntil(() => requests.length > 0, 'the first request')
  await web.api('session.prompt', { sessionId, mode: 'steer', content: [{ type: 'text', text: 'DRAFT' }] })
  const { events } = await web.api('session.history', { sessionId })
  const itemId = events.flatMap(({ event }) => event.data?.inserted ?? []).at(-1).id
  await web.api('session.updateQueue', {
    sessionId,
    itemId,
    action: { kind: 'edit', content: [{ type: 'text', text }] },
  })
  reply.resolve(mockText('ok'))
  return waitUntil(() => requests[1], 'the second request')
}

test('a UserPromptSubmit hook receives the edited text of a queued prompt', async () => {
  const hooks = { UserPromptSubmit: createHookConfig('cat > prompt.json') }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  expect((await editSteeredPrompt(testEnv, 'EDITED')).text).toContain('EDITED')
  expect(JSON.parse(testEnv.read('prompt.json')).prompt).toBe('EDITED')
})

test('an API key in the edited text of a queued prompt is masked', async () => {
  using testEnv = await createTestEnvironment()
  const request = await editSteeredPrompt(testEnv, `EDITED ${testEnv.env.ANTHROPIC_API_KEY}`)
  expect(request.text).toContain('EDITED [masked key')
})
