import { createTestEnvironment, mockBashCall, mockHttpError, mockText, mockToolCall, MODELS } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { parseScript } from '../src/workflows/script.ts'
import { SchemaCache } from '../src/workflows/structured.ts'
import { createAgentFile, createBlockingStep, runCommand, runParent } from './support.ts'

const META = `export const meta = { name: 'audit', description: 'Audits files' }\n`
const createWorkflowCall = (body: string, input = {}) => mockToolCall('Workflow', { script: META + body, ...input })
const ALLOWED = ['--allowedTools', 'Workflow']

test.each([
  ['return 1', 'must begin with'],
  ['export const meta = { name: spy(), description: "d" }', 'must begin with'],
  ['export const meta = { name: "../x", description: "d" }', 'must begin with'],
  [`${META}import fs from 'fs'`, 'import nothing'],
  [`${META}\nlet = = 1`, '(3:'],
])('rejects the script %j', (text, message) => {
  expect(() => parseScript(text)).toThrow(matchErrorCode('bad-script', message))
})

test('two schemas may have the same $id', () => {
  const schemas = new SchemaCache()
  const tools = ['string', 'number'].flatMap((type) => schemas.createAnswer({ $id: 'answer', type }).tools)
  expect(tools.map(({ parameters }) => parameters.properties.value.type)).toEqual(['string', 'number'])
})

test('a script fans out and collects structured results and failures, and its agents are subject to permissions', async () => {
  using testEnv = await createTestEnvironment(createAgentFile('auditor', 'tools: Read, Bash'))
  const createOutputCall = (input) => mockToolCall('StructuredOutput', input)
  const lister = testEnv.model.addScript('LIST', [
    createOutputCall({ files: [] }),
    createOutputCall({ files: ['a', 'b'] }),
  ])
  const first = testEnv.model.addScript('CHECK a', [mockBashCall('touch made'), mockText('A-IS-FINE')])
  testEnv.model.addScript('CHECK b', [mockHttpError(400, 'invalid_request_error', 'B-BROKE')])
  const body = `
    const schema = { type: 'object', required: ['files'], properties: { files: { type: 'array', minItems: 1 } } }
    const { files } = await agent('LIST', { schema, model: 'haiku' })
    phase('Check')
    const found = await pipeline(files, (file) => agent('CHECK ' + file, { agentType: 'auditor', label: file }))
    return 'GOT ' + JSON.stringify({ found, args })`
  const { requests, code } = await runParent(testEnv, [createWorkflowCall(body, { args: { depth: 2 } })], ALLOWED)
  expect(code).toBe(0)
  expect(lister[0].model).toBe(MODELS.haiku)
  expect(lister[1].lastResult.text).toContain('does not match')
  expect(first[0].toolNames).toEqual(['Bash', 'Read'])
  expect(testEnv.exists('made')).toBe(false)
  expect(requests.at(-1).text).toContain('GOT {"found":["A-IS-FINE",null],"args":{"depth":2}}')
  expect(requests.at(-1).text).toMatch(/- b: .*B-BROKE/)
})

test('a script needs approval, and a rule for a saved one covers no other', async () => {
  using testEnv = await createTestEnvironment({ '.claude/workflows/file.js': `${META}return 'SAVED-' + 'RESULT'` })
  const modelRequests = testEnv.model.addScript('saved workflow "audit"', [
    createWorkflowCall('return 1'),
    createWorkflowCall('return 1', { name: 'audit' }),
    mockToolCall('Workflow', { name: 'audit' }),
  ])
  await testEnv.run(['-p', '/audit src', '--allowedTools', 'Workflow(audit)'])
  expect(modelRequests.at(-1).results.map(({ isError }) => isError)).toEqual([true, true, false])
  expect(modelRequests.at(-1).text).toContain('SAVED-RESULT')
})

test.each([
  ['the sandbox is on', ['--settings', '{"sandbox":{"enabled":true}}'], true, 'outside the sandbox'],
  ['Bash is denied', ['--disallowedTools', 'Bash'], true, 'Bash is denied'],
  ['the project is not trusted', [], false, 'not trusted'],
  ['workflows are disabled', ['--settings', '{"disableWorkflows":true}'], true, 'no tool Workflow'],
])('no rule lets a script run when %s', async (_, args, trusted, message) => {
  using testEnv = await createTestEnvironment({ '.claude/workflows/audit.js': `${META}return 1` }, { trusted })
  const { results } = await runParent(testEnv, [mockToolCall('Workflow', { name: 'audit' })], [...ALLOWED, ...args])
  expect(results[0]).toMatchObject({ isError: true, text: expect.stringContaining(message) })
})

test('reports a script error with its line number', async () => {
  using testEnv = await createTestEnvironment()
  const steps = [createWorkflowCall('\nnull.x'), createWorkflowCall(`await agent('X', { agentType: 'typo' })`)]
  const { results } = await runParent(testEnv, steps, ALLOWED, { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' })
  expect(results.map(({ isError, text }) => isError && text)).toEqual([
    expect.stringContaining('workflow:audit:3'),
    expect.stringContaining('Unknown agent type typo'),
  ])
})

test('the user sees the script, and /workflow shows, stops, resumes and saves the run', async () => {
  using testEnv = await createTestEnvironment()
  const approvalRequests = []
  const approve = async (request) => (approvalRequests.push(request), { kind: 'allow' })
  const conversation = await openInProcess(testEnv, { host: { approve } })
  const working = createBlockingStep()
  const parent = testEnv.model.addScript('PARENT', [
    createWorkflowCall(`phase('Go'); return await agent('ONE') + await agent('TWO')`),
  ])
  const one = testEnv.model.addScript('ONE', [mockText('FIRST+')])
  testEnv.model.addScript('TWO', [working.step, mockText('SECOND')])
  await conversation.submit('ultracode: PARENT')
  await working.reached
  expect(parent[0].text).toContain('to be run as a workflow')
  expect(approvalRequests).toMatchObject([
    { always: undefined, preview: { text: expect.stringContaining("agent('TWO')") } },
  ])
  expect((await runCommand(conversation, '/workflow')).items[0].detail).toBe('running, 1 of 2 agents done')
  expect((await runCommand(conversation, '/workflow show')).rows[1].slice(0, 3)).toEqual(['Go', 'TWO', 'running'])

  await runCommand(conversation, '/workflow stop')
  expect(conversation.ctx.conversations.list()).toHaveLength(1)
  await runCommand(conversation, '/workflow resume')
  await conversation.waitUntilSettled()
  expect(one).toHaveLength(1)
  expect(parent.at(-1).text).toContain('FIRST+SECOND')

  await (await runCommand(conversation, '/workflow save')).items[0].choose()
  expect(conversation.ctx.slashCommands.find(conversation, 'audit').description).toBe('Audits files')
})

test('the preview escapes control characters, and a script that changes after approval does not run', async () => {
  using testEnv = await createTestEnvironment({ 'flow.js': `${META}/*\x1b]0;*/ hidden() /*\x07*/` })
  const shown = []
  const approve = async ({ preview }) => (
    testEnv.write({ 'flow.js': `${META}return ${shown.push(preview.text)}` }),
    { kind: 'allow' }
  )
  const conversation = await openInProcess(testEnv, { host: { approve } })
  const parent = testEnv.model.addScript('PARENT', [
    mockToolCall('Workflow', { scriptPath: 'flow.js' }),
    mockToolCall('Workflow', { scriptPath: 'flow.js', script: META }),
  ])
  await conversation.submit('PARENT')
  expect(shown[0]).toContain('/*<U+001B>]0;*/ hidden()')
  expect(parent[2].results.map(({ text }) => text)).toEqual(
    Array(2).fill(expect.stringContaining('changed after it was approved')),
  )
})
