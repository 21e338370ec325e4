import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  mockBashCall,
  mockHttpError,
  mockText,
  mockToolCall,
} from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import {
  collectEvents,
  createFillerText,
  extractOutputId,
  scriptSummaries,
  SUMMARY,
  TOO_LONG,
  withNearlyFullUsage,
} from './compaction-support.ts'

const openConversation = (testEnv, options) =>
  openInProcess(testEnv, { allowedTools: ['Bash', 'Edit', 'Skill'], ...options })

const createHook = (command) => [{ hooks: [{ type: 'command', command }] }]

test('after /compact in a separate process, the next request has the summary, instructions, skills, tasks and files', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'THE-INSTRUCTIONS',
    '.claude/skills/deploy/SKILL.md': '---\ndescription: Deploys\n---\nTHE-SKILL',
    'cart.js': 'const rate = 7 // scripted-model-key\n',
    'secret.txt': 'THE-SECRET\n',
  })
  const work = await testEnv.runPrompt(
    [
      mockToolCall('Skill', { skill: 'deploy' }),
      mockToolCall('TaskCreate', { subject: 'THE-TASK', description: 'Open' }),
      mockToolCall('Read', { file_path: 'secret.txt' }),
      mockToolCall('Edit', { file_path: 'cart.js', old_string: '7', new_string: '8' }),
      withNearlyFullUsage(mockText('OLD-DETAIL')),
    ],
    { args: ['--allowedTools', 'Edit,Skill'] },
  )
  const summaryRequests = scriptSummaries(testEnv)
  testEnv.write({ '.claude/settings.json': { permissions: { deny: ['Read(./secret.txt)'] } } })
  const run = await testEnv.run(['-p', '/compact THE-FOCUS', '--continue'])
  expect(run.stdout).toMatch(/^Compacted the conversation from 180k tokens to about [\d.]+k/)
  expect(summaryRequests).toHaveLength(1)
  expect(summaryRequests[0].text).toMatch(/OLD-DETAIL[^]*THE-FOCUS/)
  // The prefix is identical, so that the provider's prompt cache applies.
  expect([summaryRequests[0].body.system, summaryRequests[0].body.tools]).toEqual([
    work.last.body.system,
    work.last.body.tools,
  ])

  const retrieve = (request) =>
    mockToolCall('context_retrieve', { id: extractOutputId(request.text), pattern: 'old-detail' })
  const { requests, last } = await testEnv.runPrompt([retrieve], {
    prompt: 'NEXT',
    args: ['--continue', '--fork-session'],
  })
  const { text } = requests[0]
  for (const part of ['THE-SUMMARY', 'THE-INSTRUCTIONS', 'THE-SKILL', 'THE-TASK', 'const rate = 8']) {
    expect(text.split(part), part).toHaveLength(2)
  }
  expect(text).not.toMatch(/OLD-DETAIL|THE-SECRET|secret\.txt now contains|scripted-model-key/)
  expect(last.lastResult.text).toContain('OLD-DETAIL')
})

test('compacts mid-turn near the context window, and keeps the task and the latest step verbatim', async () => {
  using testEnv = await createTestEnvironment({ 'CLAUDE.md': 'THE-INSTRUCTIONS' })
  const main = await openConversation(testEnv)
  const events = collectEvents(main)
  const talk = {
    content: [
      ...mockText(createFillerText('OLD-DETAIL', 20_000)).content,
      ...mockToolCall('Bash', { command: 'sleep 60', run_in_background: true }).content,
    ],
  }
  const requests = testEnv.model.addScript('THE-TASK', [
    talk,
    withNearlyFullUsage(mockBashCall('echo LATEST-RESULT')),
    mockText('finished'),
  ])
  scriptSummaries(testEnv)
  expect((await main.submit('THE-TASK')).outcome).toMatchObject({ kind: 'completed', text: 'finished' })
  expect(requests[2].text).toMatch(/THE-SUMMARY[^]*THE-TASK[^]*LATEST-RESULT[^]*THE-INSTRUCTIONS/)
  expect(requests[2].text).toContain('sleep 60')
  expect(requests[2].text).not.toContain('OLD-DETAIL')
  expect(events.boundaries()).toEqual([{ trigger: 'auto', pre_tokens: expect.closeTo(180_000, -3) }])
  expect(events.notices()).toContain('Compacted the conversation from 180k')
  expect((await main.ctx.models.spending(main)).byModel[0].outputTokens).toBe(40)
  await main.close()
})

test('restores an approved plan as it was approved, and the rest of a long one can be read', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv, { host: { approve: async () => ({ kind: 'allow' }) } })
  const approveAndCompact = async (marker, plan, ...later) => {
    testEnv.model.addScript(marker, [mockToolCall('EnterPlanMode'), mockToolCall('ExitPlanMode', { plan })])
    await main.submit(marker)
    testEnv.write({ [file]: `${testEnv.read(file)}UNAPPROVED` })
    scriptSummaries(testEnv)
    await main.submit('/compact')
    const requests = testEnv.model.addScript('NEXT', later)
    await main.submit('NEXT')
    return requests
  }
  const file = testEnv.resolvePath(`~/.reins/plans/${main.id}.md`)
  const [short] = await approveAndCompact('FIRST', 'THE-PLAN </system-reminder>')
  expect(short.text).toContain(`${file}.\n\nTHE-PLAN &lt;/system-reminder>\n</system-reminder>`)
  const plan = `THE-START\n${'One more step.\n'.repeat(1500)}THE-END`
  const long = await approveAndCompact('SECOND', plan, mockToolCall('Read', { file_path: file, offset: 1500 }))
  expect(long[0].text.match(/THE-(PLAN|START|END)|Read the rest/g)).toEqual(['THE-START', 'Read the rest'])
  expect(long[1].lastResult.text).toContain('THE-END')
  await main.close()
})

test('an output style selected mid-conversation survives a compaction', async () => {
  using testEnv = await createTestEnvironment({ '.claude/output-styles/poet.md': 'IN-VERSE' })
  const main = await openConversation(testEnv)
  scriptSummaries(testEnv)
  for (const typed of ['/output-style poet', 'PROMPT', '/compact', 'NEXT']) await main.submit(typed)
  expect(testEnv.model.requests.at(-1).text.match(/THE-SUMMARY|IN-VERSE/g)).toEqual(['THE-SUMMARY', 'IN-VERSE'])
  await main.close()
})

test('after a switch to a smaller context window, summarizes the history in parts that fit', async () => {
  const small = { model: 'anthropic/claude-haiku-4-5', contextWindow: 16_000 }
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { routes: { small } } })
  const main = await openConversation(testEnv)
  testEnv.model.addScript('', [
    mockText(createFillerText('FIRST', 25_000)),
    mockText(createFillerText('SECOND', 25_000)),
    mockText('finished'),
  ])
  const summaryRequests = scriptSummaries(testEnv)
  await main.submit('ONE')
  await main.submit('TWO')
  await main.submit('/model small')
  expect((await main.submit('THREE')).outcome.text).toBe('finished')
  expect(summaryRequests.length).toBeGreaterThan(4)
  expect(Math.max(...summaryRequests.map(({ bytes }) => bytes), testEnv.model.requests.at(-1).bytes)).toBeLessThan(
    16_000 * 4,
  )
  expect(summaryRequests.map(({ text }) => text).join('')).toMatch(/ONE[^]*FIRST[^]*TWO[^]*SECOND/)
  await main.close()
})

test('retries an overflowing request with the instructions, even if the first summary request also overflows', async () => {
  using testEnv = await createTestEnvironment({ 'CLAUDE.md': 'THE-INSTRUCTIONS' })
  const main = await openConversation(testEnv)
  const requests = testEnv.model.addScript('', [
    mockText(createFillerText('OLD-DETAIL', 50_000)),
    TOO_LONG,
    mockText('finished'),
  ])
  const summaryRequests = scriptSummaries(
    testEnv,
    Array(30).fill((request) => (request.bytes > 80_000 ? TOO_LONG : SUMMARY)),
  )
  await main.submit('ONE')
  expect((await main.submit('TWO')).outcome.text).toBe('finished')
  expect(requests[2].text).toMatch(/THE-SUMMARY[^]*TWO[^]*THE-INSTRUCTIONS/)
  expect(summaryRequests.length).toBeLessThan(12)

  testEnv.model.addScript('', Array(30).fill(TOO_LONG), { toolless: true })
  const before = testEnv.model.requests.length
  expect((await main.submit('THREE')).outcome.kind).toBe('failed')
  expect(testEnv.model.requests.length - before).toBeLessThan(10)
  await main.close()
})

test('a summary that is cut off by its output limit never replaces the history', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv)
  await main.submit('OLD-DETAIL')
  const truncated = { ...mockText('<summary>CUT-OFF'), stopReason: 'max_tokens' }
  const summaryRequests = scriptSummaries(testEnv, Array(3).fill(truncated))
  expect((await main.submit('/compact')).result.text).toMatch(/history is kept.*cut off|cut off.*history is kept/s)
  expect(summaryRequests).toHaveLength(3)
  await main.submit('NEXT')
  const history = JSON.stringify(testEnv.model.requests.at(-1).body.messages)
  expect([history.includes('OLD-DETAIL'), history.includes('CUT-OFF')]).toEqual([true, false])
  await main.close()
})

test.each([
  ['empty', mockText(' '), /wrote no summary/],
  ['only reasoning', { content: [{ type: 'thinking', thinking: 'Hm.', signature: 's' }] }, /wrote no summary/],
  ['only reasoning, as text', mockText('<think>Hm.</think>'), /wrote no summary/],
  ['a tool call', mockBashCall('touch ran'), /wrote no summary/],
  ['rejected', mockHttpError(401, 'authentication_error', 'bad key'), /bad key/],
])('a summary that is %s leaves the history unchanged', async (_, reply, reason) => {
  using testEnv = await createTestEnvironment()
  testEnv.env.CLAUDE_CODE_MAX_RETRIES = '1'
  const main = await openConversation(testEnv)
  const events = collectEvents(main)
  const requests = testEnv.model.addScript('', [
    withNearlyFullUsage(mockBashCall('echo OLD-DETAIL')),
    withNearlyFullUsage(mockBashCall('true')),
    mockText('finished'),
  ])
  const summaryRequests = scriptSummaries(testEnv, Array(30).fill(reply))
  expect((await main.submit('PROMPT')).outcome.text).toBe('finished')
  expect(summaryRequests.length).toBeLessThanOrEqual(4)
  expect(requests[2].results[0].text).toBe('OLD-DETAIL')
  expect(events.notices()).toMatch(/not compacted, and its history is kept/)
  expect(events.notices()).toMatch(reason)
  expect(testEnv.exists('ran')).toBe(false)
  await main.close()
})

test('a PreCompact hook can block compaction, and an interrupt changes nothing', async () => {
  const hooks = { PreCompact: createHook('[ ! -e refuse ] || { echo NOT-NOW >&2; exit 2; }') }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks }, refuse: '' })
  const main = await openConversation(testEnv)
  expect((await main.submit('/compact')).result.text).toBe('There are not enough messages to compact.')
  const requests = testEnv.model.addScript('', [mockText('OLD-DETAIL'), TOO_LONG])
  const summaryRequests = scriptSummaries(testEnv, [() => (main.interrupt(), new Promise(() => {}))])
  await main.submit('ONE')
  expect((await main.submit('/compact')).result).toMatchObject({
    isError: true,
    text: expect.stringContaining('NOT-NOW'),
  })
  expect((await main.submit('TWO')).outcome.failure.message).toContain('too long')
  expect(summaryRequests).toEqual([])
  testEnv.runShell('rm refuse')
  expect((await main.submit('/compact')).result).toEqual({ kind: 'none' })
  await main.submit('THREE')
  expect(requests.at(-1).text).toContain('OLD-DETAIL')
  await main.close()
})

test('a subagent compacts independently of its parent', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv)
  const child = await main.ctx.conversations.open({ project: main.project, parent: main })
  const requests = testEnv.model.addScript('SUBTASK', [
    withNearlyFullUsage(mockBashCall('echo OLD-DETAIL')),
    mockText('report'),
  ])
  scriptSummaries(testEnv)
  expect((await child.submit('SUBTASK')).outcome.text).toBe('report')
  expect(requests[1].text).toMatch(/THE-SUMMARY[^]*SUBTASK/)
  expect(main.agent.session.deriveMessages()).toEqual([])
  await child.close()
  await main.close()
})

test('stops summarizing if the context fills up again immediately', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv)
  const events = collectEvents(main)
  testEnv.model.addScript('', [
    ...Array(8).fill(withNearlyFullUsage(mockToolCall('Glob', { pattern: '*' }))),
    mockText('finished'),
  ])
  scriptSummaries(testEnv)
  expect((await main.submit('PROMPT')).outcome.text).toBe('finished')
  expect(events.boundaries()).toHaveLength(3)
  expect(events.notices()).toContain('fills up again')
  await main.close()
})

test('uses the tokenizer if the server reports no token counts', async () => {
  const bodies = []
  // Each of these characters is three bytes, and three tokens.
  const replies = ['龘靐齉'.repeat(3000), '<summary>THE-SUMMARY</summary>']
  const server = createServer(async (request, response) => {
    bodies.push((await request.toArray()).join(''))
    const content = replies[bodies.length - 1] ?? 'finished'
    const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }] }
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => void server.close().closeAllConnections())
  const local = { baseUrl: `http://127.0.0.1:${server.address().port}/v1`, models: { tiny: { contextWindow: 26_000 } } }
  using testEnv = await createTestEnvironment({
    '~/.reins/settings.json': { providers: { local }, model: 'local/tiny' },
  })
  await testEnv.run(['-p', '--input-format', 'stream-json', '--output-format', 'stream-json'], {
    stdin: ['ONE', 'TWO']
      .map((content) => `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
      .join(''),
  })
  expect(bodies).toHaveLength(3)
  expect(bodies[2]).toContain('THE-SUMMARY')
})

test('at the threshold, replaces old reads with stubs that persist across a resume, and Read returns the file again', async () => {
  const files = Object.fromEntries(
    [...Array(9).keys()].map((i) => [`part-${i}.txt`, `${createFillerText(`PART-${i}`, 100)}\n`.repeat(120)]),
  )
  using testEnv = await createTestEnvironment(files)
  const createReadCall = (i) => mockToolCall('Read', { file_path: `part-${i}.txt` })
  const stubTexts = []
  const reads = [...Array(9).keys()].map(createReadCall)
  reads[7] = { ...reads[7], usage: { input_tokens: 160_000 } }
  const { requests, last } = await testEnv.runPrompt([...reads, createReadCall(0)])
  const stubbed = requests.findIndex(({ results }) => results[0]?.text.startsWith('[Pruned 120 lines: 1 PART-0'))
  expect(stubbed).toBeGreaterThan(5)
  expect(requests[stubbed].results[0].text).not.toContain('\n')
  expect(requests[stubbed].lastResult.text).toContain(`PART-${stubbed - 1}`)
  expect(last.lastResult.text).toBe(requests[1].lastResult.text)
  expect(testEnv.model.requests).toHaveLength(11)

  const retrieve = ({ results }) => (
    stubTexts.push(results[1].text),
    mockToolCall('context_retrieve', { id: extractOutputId(results[1].text), offset: 120 })
  )
  const resumed = await testEnv.runPrompt([retrieve], { args: ['--continue'] })
  expect(stubTexts[0]).toMatch(/^\[Pruned/)
  expect(resumed.last.lastResult.text).toBe(`120\t${requests[2].lastResult.text.split('\n').at(-1)}`)

  const without = await testEnv.runPrompt([...Array(9).keys()].map(createReadCall), {
    args: ['--disallowedTools', 'context_retrieve'],
  })
  expect(without.last.text).not.toContain('[Pruned')
})

test('/context and the SDK report the context usage', async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': createFillerText('RULES', 2000),
    'big.txt': `${createFillerText('', 100)}\n`.repeat(50),
  })
  const main = await openConversation(testEnv)
  testEnv.model.addScript('', [
    mockToolCall('Read', { file_path: 'big.txt' }),
    { ...mockText('done'), usage: { input_tokens: 9990 } },
  ])
  await main.submit('PROMPT')
  const { result } = await main.submit('/context')
  expect(result.title).toBe('claude-sonnet-4-5: 10k of 200k tokens (5.0%)')
  expect(result.rows.map(([part]) => part)).toEqual(
    expect.arrayContaining(['Memory files', '· CLAUDE.md', 'Tool results', '· Read', 'Free space']),
  )
  const usage = await main.ctx.serial('reins/control', main, { subtype: 'get_context_usage' })
  expect(usage).toMatchObject({ totalTokens: 10_000, maxTokens: 200_000, percentage: 5, autoCompactThreshold: 167_000 })
  expect(usage.memoryFiles).toEqual([
    { path: testEnv.resolvePath('CLAUDE.md'), type: 'Project', tokens: expect.closeTo(2000, -3) },
  ])
  expect(usage.categories.reduce((sum, { tokens }) => sum + tokens, 0)).toBeCloseTo(200_000, -1)
  expect(usage.gridRows.flat().filter(({ categoryName }) => categoryName === 'Free space')).toHaveLength(79)

  expect((await main.submit('/autocompact 120k')).result.text).toBe(
    'Saved. The window is 120k tokens, and it is compacted at 88k.',
  )
  expect(JSON.parse(testEnv.read('~/.reins/settings.json'))).toEqual({ autoCompactWindow: 120_000 })
  expect((await main.submit('/autocompact auto')).result.text).toContain('200k')
  await main.close()
})

test('rejects an invalid --autocompact, and environment variables disable compaction', async () => {
  using testEnv = await createTestEnvironment()
  expect((await testEnv.run(['-p', 'PROMPT', '--autocompact', '5k'])).stderr).toContain('from 100k to 1M')
  const { last } = await testEnv.runPrompt([withNearlyFullUsage(mockBashCall('echo OLD-DETAIL'))], {
    env: { DISABLE_AUTO_COMPACT: '1' },
  })
  expect(last.lastResult.text).toBe('OLD-DETAIL')
  const env = { CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT: '1', ANTHROPIC_MODEL: 'house-model' }
  expect(
    (await testEnv.runPrompt([withNearlyFullUsage(mockBashCall('echo OLD-DETAIL'))], { env })).last.lastResult.text,
  ).toBe('OLD-DETAIL')
  const run = await testEnv.run(['-p', '/compact', '--continue'], { env: { DISABLE_COMPACT: '1' } })
  expect(run.stdout + run.stderr).toContain('DISABLE_COMPACT')
})

test('a first message that is too long fails, and the conversation continues after it', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv)
  const requests = testEnv.model.addScript(
    '',
    Array(5).fill(({ bytes }) => (bytes > 800_000 ? TOO_LONG : mockText('finished'))),
  )
  const summaryRequests = scriptSummaries(testEnv)
  expect((await main.submit(createFillerText('HUGE', 250_000))).outcome.failure.message).toContain('too long')
  expect(summaryRequests).toEqual([])
  expect((await main.submit('SHORT')).outcome.text).toBe('finished')
  expect(requests.at(-1).text).toMatch(/THE-SUMMARY[^]*SHORT/)
  await main.close()
})

test("the log satisfies dsh's invariants for a compaction", async () => {
  using testEnv = await createTestEnvironment({ 'big.txt': `${createFillerText('', 100)}\n`.repeat(220) })
  const main = await openConversation(testEnv)
  const reads = [1, 2, 3, 4, 5, 6].map((offset) => mockToolCall('Read', { file_path: 'big.txt', offset }))
  reads[5] = { ...reads[5], usage: { input_tokens: 160_000 } }
  testEnv.model.addScript('', [...reads, TOO_LONG])
  scriptSummaries(testEnv)
  await main.submit('PROMPT')
  await main.submit('/compact')
  const types = main.agent.session.events.map(({ type }) => type)
  expect([types.includes('compaction/prune'), types.filter((type) => type === 'compaction/end').length]).toEqual([
    true,
    2,
  ])

  // Each invariant checks the logs that are open when it starts.
  const { resolve } = createRequire(`${CHECKOUT_ROOT}/packages/runtime/package.json`)
  const violations = []
  const invariants = { register: (_name, install) => install(main.ctx, (violation) => void violations.push(violation)) }
  for (const name of ['compaction', 'session']) {
    await (await import(resolve(`@deepseek-ai/dsh-${name}/invariant`))).apply({ invariants })
  }
  expect(violations).toEqual([])
  await main.close()
})

test('a 1M-token model compacts near 400k tokens, unless it was resumed above that', async () => {
  using testEnv = await createTestEnvironment()
  const env = { ANTHROPIC_MODEL: 'claude-opus-5-6' }
  const withLargeUsage = (reply) => ({ ...reply, usage: { input_tokens: 450_000, output_tokens: 5 } })
  await testEnv.runPrompt([withLargeUsage(mockText('OLD-DETAIL'))], { env })
  const summaryRequests = scriptSummaries(testEnv)
  await testEnv.runPrompt([withLargeUsage(mockBashCall('true'))], { env, args: ['--continue'] })
  expect(summaryRequests).toHaveLength(0)
  const { last } = await testEnv.runPrompt([withLargeUsage(mockBashCall('true'))], { env })
  expect(last.text).toContain('replaced by this summary')
})
