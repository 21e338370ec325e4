import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createProbeArgs, PROBE_FILES, readProbeLog } from '../files/probe.ts'

const createTaskCall = (subject) => mockToolCall('TaskCreate', { subject, description: `About ${subject}` })
const updateTaskCall = (taskId, changes) => mockToolCall('TaskUpdate', { taskId, ...changes })

test('task dependencies are enforced and survive a resume', async () => {
  using testEnv = await createTestEnvironment()
  const first = await testEnv.runPrompt([
    ...['plan', 'build', 'ship'].map(createTaskCall),
    updateTaskCall('2', { addBlockedBy: ['1'], addBlocks: ['3'], owner: 'main', metadata: { a: 1, b: 2 } }),
    updateTaskCall('1', { subject: 'never', addBlockedBy: ['3'] }),
    updateTaskCall('1', { subject: 'never', addBlocks: ['9'] }),
    mockToolCall('TaskList'),
  ])
  expect(first.last.results.slice(-3).map(({ text }) => text)).toEqual([
    'Task 1 would wait for itself.',
    'Unknown task ID 9. TaskList shows the existing tasks.',
    '#1 [pending] plan\n#2 [pending, blocked by 1] build (main)\n#3 [pending, blocked by 2] ship',
  ])
  const steps = [
    updateTaskCall('1', { status: 'completed' }),
    updateTaskCall('2', { status: 'in_progress', metadata: { a: null } }),
    mockToolCall('TaskGet', { taskId: '2' }),
    updateTaskCall('3', { status: 'deleted' }),
    createTaskCall('again'),
  ]
  const { last } = await testEnv.runPrompt(steps, { args: ['--continue'] })
  expect(last.results.at(-3)?.text).toBe('#2 [in_progress] build (main)\nAbout build\nBlocks 3\n{"b":2}')
  expect(last.lastResult.text).toBe('Created task #4')
})

test('hooks can block the creation and the completion of a task', async () => {
  const createHook = (command) => [{ hooks: [{ type: 'command', command }] }]
  const hooks = {
    TaskCreated: createHook('! grep -q sloppy || { echo NAME-IT >&2; exit 2; }'),
    TaskCompleted: createHook('echo RED >&2; exit 2'),
  }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  const { last } = await testEnv.runPrompt([
    createTaskCall('fine'),
    createTaskCall('sloppy'),
    updateTaskCall('1', { status: 'completed' }),
    mockToolCall('TaskList'),
  ])
  expect(last.results.slice(1)).toMatchObject([
    { isError: true, text: expect.stringContaining('NAME-IT') },
    { isError: true, text: expect.stringContaining('RED') },
    { text: '#1 [pending] fine' },
  ])
})

test('TodoWrite always works, and replaces the task tools on request', async () => {
  using testEnv = await createTestEnvironment()
  const steps = [
    mockToolCall('TodoWrite', { todos: [{ id: '1', content: 'Fix', status: 'pending', priority: 'high' }] }),
  ]
  const defaultRun = await testEnv.runPrompt(steps)
  expect(defaultRun.last.lastResult.isError).toBe(false)
  expect(defaultRun.last.toolNames).not.toContain('TodoWrite')
  const { requests } = await testEnv.runPrompt(steps, { env: { CLAUDE_CODE_ENABLE_TASKS: '0' } })
  expect(requests[0].toolNames).toContain('TodoWrite')
  expect(requests[0].text).not.toContain('TaskCreate')
})

test('Sleep waits, within its limit', async () => {
  using testEnv = await createTestEnvironment()
  const { last, requests } = await testEnv.runPrompt([
    mockToolCall('Sleep', { seconds: 0.3 }),
    mockToolCall('Sleep', { seconds: 1e6 }),
  ])
  expect(requests[1].receivedAtMs - requests[0].receivedAtMs).toBeGreaterThanOrEqual(300)
  expect(last.lastResult.text).toMatch(/from 0 to 3600/)
})

test('a subagent shares the tasks, open tasks are restated after compaction, and a message interrupts Sleep', async () => {
  using testEnv = await createTestEnvironment(PROBE_FILES)
  testEnv.model.addScript('CHILD', [updateTaskCall('1', { status: 'completed' }), createTaskCall('build')])
  const [delegate, compact] = ['delegate', 'compact'].map((file_path) => mockToolCall('Read', { file_path }))
  const taskRequests = testEnv.model.addScript('PROMPT', [
    createTaskCall('plan'),
    delegate,
    compact,
    mockToolCall('Sleep', { seconds: 3600 }),
  ])
  await testEnv.run(['-p', 'PROMPT', ...createProbeArgs(testEnv)])
  expect(taskRequests[3].text).toContain('The open tasks:\n#2 [pending] build\n<')
  expect(taskRequests[4].lastResult.text).toMatch(/Woke early/)
  expect(readProbeLog(testEnv)[0]).toEqual({
    display: { kind: 'tasks', tasks: [{ id: '1', subject: 'plan', status: 'pending' }] },
  })
})
