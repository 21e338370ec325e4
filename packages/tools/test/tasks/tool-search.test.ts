import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { formatToolListing } from '../../src/tasks/deferred-tools.ts'

const createSearchCall = (query, max_results?) => mockToolCall('ToolSearch', { query, max_results })

test('deferred tools are named once, and load by name or keyword', async () => {
  using testEnv = await createTestEnvironment()
  const { requests, last } = await testEnv.runPrompt([
    createSearchCall('select:sleep, Nothing'),
    createSearchCall('jupyter notebok', 1),
    createSearchCall('+todo checklist'),
    createSearchCall('select:TaskCreate'),
    createSearchCall('zebra'),
  ])
  expect(requests[0].toolNames).not.toContain('Sleep')
  expect(requests[0].text).toMatch(/to load with ToolSearch:\n.*NotebookEdit.*Sleep/)
  expect(last.text.match(/^(Ready to call|No tool matches).*(\nNot found.*)?/gm)).toEqual([
    'Ready to call: Sleep\nNot found: Nothing',
    'Ready to call: NotebookEdit',
    'Ready to call: TodoWrite',
    'Ready to call: TaskCreate, TaskUpdate, TaskGet, TaskList',
    'No tool matches. Try other keywords.',
  ])
  const resumed = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(resumed.last.toolNames).toEqual(expect.arrayContaining(['Sleep', 'NotebookEdit', 'TaskGet']))
  expect(resumed.last.text.match(/to load with ToolSearch/g)).toHaveLength(1)
})

test('without ToolSearch every tool is available, and none is announced', async () => {
  using testEnv = await createTestEnvironment()
  const { last } = await testEnv.runPrompt([], { env: { ENABLE_TOOL_SEARCH: 'false' } })
  expect(last.toolNames).toContain('Sleep')
  expect(last.text).not.toContain('ToolSearch')
})

test('a server is named once, and a large one is only counted', () => {
  const large = Array.from({ length: 300 }, (_, index) => `mcp__cloud__tool${index}`)
  expect(
    formatToolListing(['Sleep', 'mcp__my_db__query', 'mcp__my_db__list_tables', 'mcp__one__only', ...large]),
  ).toEqual([
    'Sleep',
    'mcp__my_db__{query,list_tables}',
    'mcp__one__only',
    'mcp__cloud__* (300 tools; search by keyword)',
  ])
})
