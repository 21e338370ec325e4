import { createTestEnvironment, mockHttpError, mockText } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createVendorEnvironment, openConversation, READ, SETTINGS } from './support.ts'
import { startVendor } from './vendors/vendor.ts'

const CLAUDE_SETTINGS = '~/.claude/settings.json'
const OPUS = 'claude-opus-5-6'
const setForOpus = (values) => ({ modelSettings: { [OPUS]: values } })

test.each([
  [OPUS, {}, {}, 'medium'],
  ['claude-opus-4-7', {}, {}, 'xhigh'],
  ['claude-fable-5-1', {}, {}, 'high'],
  ['claude-sonnet-4-5', {}, {}, undefined],
  ['openai/gpt-5.4', {}, {}, 'medium'],
  ['openai/gpt-4.1', {}, {}, undefined],
  ['deepseek/deepseek-flash', {}, {}, undefined],
  [OPUS, {}, { env: { CLAUDE_CODE_EFFORT_LEVEL: 'unset' } }, undefined],
  [`us.anthropic.${OPUS}-20261201-v1:0`, { [CLAUDE_SETTINGS]: setForOpus({ effortLevel: 'low' }) }, {}, 'low'],
  ['claude-opus-5-5', { [CLAUDE_SETTINGS]: setForOpus({ effortLevel: 'low' }) }, {}, 'medium'],
  [OPUS, { [CLAUDE_SETTINGS]: { effortLevel: 'low' } }, {}, 'medium'],
  ['claude-opus-5', { [CLAUDE_SETTINGS]: { effortLevel: 'low' } }, {}, 'low'],
  [OPUS, { [SETTINGS]: { effortLevel: 'high', ...setForOpus({ effortLevel: 'low' }) } }, {}, 'low'],
  [
    OPUS,
    { [SETTINGS]: setForOpus({ effortLevel: 'low' }), '.claude/settings.json': { effortLevel: 'high' } },
    {},
    'high',
  ],
  [OPUS, { [SETTINGS]: setForOpus({ effortLevel: 'loud', maxEffortLevel: 'low' }) }, {}, 'low'],
  [OPUS, { [SETTINGS]: { maxEffortLevel: 'high' } }, { env: { CLAUDE_CODE_EFFORT_LEVEL: 'max' } }, 'high'],
  [OPUS, { [SETTINGS]: { maxEffortLevel: 'low', ...setForOpus({ maxEffortLevel: 'max' }) } }, { effort: 'max' }, 'max'],
  [
    OPUS,
    { [CLAUDE_SETTINGS]: { maxEffortLevel: 'low' }, [SETTINGS]: setForOpus({ maxEffortLevel: 'max' }) },
    {},
    'low',
  ],
  ['deepseek/deepseek-flash', { [SETTINGS]: { maxEffortLevel: 'low' } }, {}, 'low'],
])('%s with %j and %j runs at effort %s', async (model, files, options, expected) => {
  using testEnv = await createTestEnvironment(files)
  await using reins = await openConversation(testEnv, { model, ...options })
  expect(reins.conversation.route.effort).toBe(expected)
})

test('maxEffortLevel caps /effort and side calls', async () => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: { maxEffortLevel: 'medium' } })
  await using reins = await openConversation(testEnv, { model: OPUS })
  expect((await reins.send('/effort max')).text).toMatch(/now medium.*maxEffortLevel/)
  await reins.ctx.models.complete(reins.conversation, { prompt: 'go', effort: 'high' })
  expect(testEnv.model.requests[0].body.output_config).toEqual({ effort: 'medium' })
})

test("/effort auto removes the model's saved level, and keeps the other models' levels", async () => {
  const modelSettings = { 'Claude-Opus-5.6': { effortLevel: 'low' }, other: { effortLevel: 'high' } }
  using testEnv = await createTestEnvironment({ [SETTINGS]: { modelSettings } })
  await using reins = await openConversation(testEnv, { model: OPUS, host: { ask: () => {} } })
  expect((await reins.send('/effort auto')).text).toBe(`Effort is now auto, which is medium on ${OPUS}.`)
  expect(JSON.parse(testEnv.read(SETTINGS)).modelSettings).toEqual({ ...modelSettings, 'Claude-Opus-5.6': {} })
})

const listEfforts = ({ body }) => [
  body.output_config.effort,
  ...body.messages.flatMap(({ output_config: config }, index) => (config ? `${index}:${config.effort}` : [])),
]

test('a change of effort extends the previous request, also after a resume', async () => {
  using testEnv = await createTestEnvironment()
  for (const [index, effort] of ['low', 'high', 'high', 'max'].entries())
    await testEnv.run(['-p', 'go', '--model', OPUS, '--effort', effort, ...(index > 0 ? ['--continue'] : [])])
  const { requests } = testEnv.model
  expect(requests.map(listEfforts)).toEqual([['low'], ['low', '3:high'], ['low', '3:high'], ['low', '3:high', '8:max']])
  expect(requests[1].headers['anthropic-beta']).toContain('mid-conversation-output-config')
})

test('a change of effort in a tool loop follows user text, and stays in place', async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, { model: OPUS })
  const raiseEffort = () => (reins.ctx.models.setEffort(reins.conversation, 'high'), READ)
  const requests = testEnv.model.addScript('go', [raiseEffort, READ, READ, READ, READ])
  await reins.send('go')
  expect(requests[1].body.messages[2].content.map(({ type }) => type)).toEqual(['tool_result', 'text'])
  expect(listEfforts(requests.at(-1))).toEqual(['medium', '3:high'])
  expect((await reins.send('/cost')).footer).not.toContain('invalidated')
})

test("the request's own effort changes if a gateway rejects the update", async () => {
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, { model: OPUS })
  const rejection = mockHttpError(400, 'invalid_request_error', 'messages: Unexpected role "system"')
  testEnv.model.addScript('go', [mockText('one'), rejection, mockText('two')])
  await reins.send('go')
  await reins.send('/effort high')
  expect(await reins.send('go')).toMatchObject({ text: 'two' })
  expect(testEnv.model.requests.map(listEfforts)).toEqual([['medium'], ['medium', '3:high'], ['high']])
})

test.each([
  ['gpt-6.2-sol', 'medium', [{ type: 'configuration_update', reasoning: { effort: 'high' } }]],
  ['gpt-5.4', 'high', []],
])('after a change of effort, %s gets the effort %s and the updates %j', async (model, effort, updates) => {
  const vendor = await startVendor('openai-responses')
  using testEnv = await createVendorEnvironment({ vendor }, { model: `vendor/${model}` })
  await using reins = await openConversation(testEnv)
  for (const text of ['go', '/effort high', 'go']) await reins.send(text)
  const { reasoning, input } = vendor.requests[1].body
  expect([reasoning.effort, input.filter(({ type }) => type === 'configuration_update')]).toEqual([effort, updates])
})
