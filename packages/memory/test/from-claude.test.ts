import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'
import { createVendorEnvironment } from '../../models/test/support.ts'
import { startVendor } from '../../models/test/vendors/vendor.ts'
import { createCall, createPrompt, createReply, createTranscript, LIMIT_ERROR } from './transcript-support.ts'

const args = ['--from-claude']
const createTask = (id, subject, status = 'pending', blockedBy = []) => ({ id, subject, status, blockedBy })

test('continues the latest conversation after a plan limit, without a prompt', async () => {
  using testEnv = await createTestEnvironment()
  const options = { claudeHome: '~/other-claude' }
  const unanswered = createCall('Bash', { command: 'touch ran' }, '')[0]
  createTranscript(testEnv, [createPrompt('OLDER')], { ...options, ageSeconds: 20 })
  createTranscript(testEnv, [createPrompt('LATEST'), unanswered, LIMIT_ERROR], { ...options, ageSeconds: 10 })
  for (const lines of [
    [],
    [{ type: 'summary', summary: 'A title' }],
    [createPrompt('SUBAGENT', { isSidechain: true })],
    [createPrompt('<command-name>/model</command-name><command-args>opus</command-args>')],
    [createPrompt('NAMESAKE', { cwd: testEnv.project.replace(/\/project$/, '-project') })],
  ])
    createTranscript(testEnv, lines, options)
  const requests = testEnv.model.addScript('')
  await testEnv.run(['-p', ...args], { env: { CLAUDE_CONFIG_DIR: testEnv.resolvePath('~/other-claude') } })
  expect(requests[0].text.match(/OLDER|LATEST|LIMIT-REACHED|Continue the work/g)).toEqual([
    'LATEST',
    'Continue the work',
  ])
  expect([requests[0].lastResult.isError, testEnv.exists('ran')]).toEqual([true, false])
})

test('names the directories that it searched if there is no conversation', async () => {
  using testEnv = await createTestEnvironment()
  const { code, stderr } = await testEnv.runPrompt([], { args })
  expect([code, stderr]).toEqual([1, expect.stringContaining(`${testEnv.project} in ${testEnv.home}/.claude`)])
})

test('a second run merges the tasks that each program changed', async () => {
  using testEnv = await createTestEnvironment()
  const { id, append } = createTranscript(testEnv, [createPrompt('FIRST')])
  const writeTasks = (...tasks) =>
    testEnv.write(Object.fromEntries(tasks.map((task) => [`~/.claude/tasks/${id}/${task.id}.json`, task])))
  writeTasks(createTask('1', 'one', 'in_progress'), createTask('2', 'two', 'pending', ['1']))
  testEnv.write({ [`~/.claude/tasks/${id}/.highwatermark`]: '3' })
  const first = await testEnv.runPrompt(
    [
      mockToolCall('TaskUpdate', { taskId: '1', status: 'completed' }),
      mockToolCall('TaskCreate', { subject: 'from Reins', description: '' }),
    ],
    { args },
  )
  expect(first.requests[0].text).toContain('#2 [pending, blocked by 1] two')

  writeTasks(createTask('2', 'two', 'in_progress', ['1']), createTask('4', 'from Claude Code'))
  append(createPrompt('SECOND'))
  const { last } = await testEnv.runPrompt([mockToolCall('TaskList')], { args })
  expect(last.lastResult.text.split('\n')).toEqual([
    '#1 [completed] one',
    '#2 [in_progress] two',
    '#4 [pending] from Claude Code',
    '#5 [pending] from Reins',
  ])
})

test('the terminal shows the checklist from before a compaction, and prefers an interactive conversation', async () => {
  using testEnv = await createTestEnvironment()
  const todos = [{ content: 'OPEN-ITEM', status: 'in_progress' }]
  const lines = [
    createPrompt('FIRST'),
    ...createCall('TodoWrite', { todos }, 'ok'),
    { type: 'system', parentUuid: null },
    createPrompt('SUMMARY', { isCompactSummary: true }),
    createReply('AFTER-SUMMARY'),
  ]
  createTranscript(testEnv, lines, { ageSeconds: 10 })
  createTranscript(testEnv, [createPrompt('SCRIPTED', { entrypoint: 'sdk-cli' })])
  using terminal = await openTerminal(testEnv, args)
  await terminal.waitForText('OPEN-ITEM')
  expect(terminal.text).toContain('AFTER-SUMMARY')
})

test('compacts a history of several context windows before the first request', async () => {
  const contextWindow = 16_000
  const summarize = ({ tools }) => mockText(tools ? 'done' : '<summary>NOTES</summary>')
  const vendor = await startVendor('openai', Array(40).fill(summarize))
  using testEnv = await createVendorEnvironment(
    { small: vendor },
    { model: 'sonnet', models: { m: { contextWindow } } },
  )
  const exchanges = Array.from({ length: 40 }, (_, index) => [
    createPrompt(`QUESTION-${index}`),
    createReply('many words '.repeat(600)),
  ])
  createTranscript(testEnv, exchanges.flat())
  const { stdout } = await testEnv.run(['-p', 'NEXT', ...args, '--model', 'small/m'])
  const bodies = vendor.requests.map(({ raw }) => raw)
  expect(Math.max(...bodies.map(({ length }) => length)) / 4).toBeLessThan(contextWindow)
  expect(new Set(bodies.join().match(/QUESTION-\d+/g)).size).toBe(40)
  expect([stdout, bodies.at(-1)]).toEqual(['done\n', expect.stringMatching(/NOTES.*NEXT/s)])
})
