import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

const parseJsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))

test('hooks, scripts and the next request see the repaired call', async () => {
  const hooks = { PreToolUse: [{ matcher: 'Write', hooks: [{ type: 'command', command: 'cat > hook.json' }] }] }
  using testEnv = await createTestEnvironment({ '~/.claude/settings.json': JSON.stringify({ hooks }) })
  const { stdout, last } = await testEnv.runPrompt([mockToolCall('functions.write', { path: 'a.txt', text: 7 })], {
    args: ['--allowedTools', 'Write', '--output-format', 'stream-json', '--include-partial-messages'],
  })
  const repaired = { name: 'Write', input: { file_path: 'a.txt', content: '7' } }
  expect(testEnv.read('a.txt')).toBe('7')
  expect(JSON.parse(testEnv.read('hook.json'))).toMatchObject({ tool_name: 'Write', tool_input: { content: '7' } })
  expect(parseJsonLines(stdout).find(({ type }) => type === 'assistant').message.content).toMatchObject([repaired])
  expect(stdout).not.toContain('functions.write')
  expect(last.body.messages.find(({ role }) => role === 'assistant').content).toMatchObject([repaired])
})

test.for([
  ['a deny rule', ['--allowedTools', 'Bash', '--disallowedTools', 'Bash(touch *)']],
  ['a deny rule with the sent name', ['--allowedTools', 'Bash', '--disallowedTools', 'shell']],
  ['--tools', ['--allowedTools', 'Bash', '--tools', 'Read']],
])('a repaired name does not evade %s', async ([, args]) => {
  using testEnv = await createTestEnvironment()
  const { last } = await testEnv.runPrompt([mockToolCall('shell', { cmd: 'touch marker' })], { args })
  expect(last.lastResult).toMatchObject({ isError: true, text: expect.stringMatching(/Denied|There is no tool/) })
  expect(testEnv.exists('marker')).toBe(false)
})

test('an ambiguous call is returned with the cause and a bounded excerpt', async () => {
  using testEnv = await createTestEnvironment()
  const { last } = await testEnv.runPrompt([
    mockToolCall('Write', { path: 'a', file_path: 'b', content: 'x'.repeat(9000) }),
    mockToolCall('Write', '{"file_path":"a","content":"FIRST-LINE'),
    mockToolCall('Writ', {}),
    mockToolCall('CallTool', { input: { a: 'SENT' } }),
  ])
  const [conflict, truncated, unknown, unnamed] = last.results.map(({ text }) => text)
  expect(conflict).toMatch(/path and file_path name the same parameter.*You sent: \{"path":"a".{300,400}$/s)
  expect(truncated).toMatch(/incomplete.*FIRST-LINE/s)
  expect(unnamed).toMatch(/no tool name.*SENT/s)
  expect(unknown).toContain('Did you mean Write?')
})

test("/cost counts a subagent's repairs too, after a resume, and the debug log lists them", async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('CHILD', [mockToolCall('glob', { glob: '*' }), mockText('REPORT')])
  testEnv.model.addScript('PARENT', [
    mockToolCall('Task', { description: 'look', prompt: 'CHILD', run_in_background: false }),
  ])
  await testEnv.run(['-p', 'PARENT', '--debug=repair', '--debug-file', 'debug.jsonl'])
  const { stdout } = await testEnv.run(['-p', '/cost', '--continue'])
  expect(stdout).toMatch(/Repairs for \S+\/\S+: tool-name 2, parameter-name 1\./)
  expect(parseJsonLines(testEnv.read('debug.jsonl'))[0]).toMatchObject({
    kind: 'tool-name',
    detail: 'Agent: Task → Agent',
  })
})

const ECHO_SERVER = `
  require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method } = JSON.parse(line)
    const result = {
      initialize: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo: { name: 'db', version: '1' } },
      'tools/list': { tools: [{ name: 'get', inputSchema: { properties: { id: { type: 'integer' } } } }] },
      'tools/call': { content: [{ type: 'text', text: line }] },
    }[method]
    const body = result ? { result } : { error: { code: -32601, message: method } }
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }))
  })`

test.for([
  ['mcp__db__get', { id: '9007199254740993', note: '' }],
  ['CallTool', '{"name":"mcp__db__get","input":{"id":9007199254740993,"note":""}}'],
])(
  'through %s, an MCP server receives every digit of a 64-bit integer, and its undeclared fields',
  async ([name, input]) => {
    using testEnv = await createTestEnvironment({ 'server.cjs': ECHO_SERVER })
    const config = { mcpServers: { db: { command: process.execPath, args: ['server.cjs'] } } }
    const { last } = await testEnv.runPrompt([mockToolCall(name, input)], {
      args: ['--mcp-config', JSON.stringify(config), '--allowedTools', 'mcp__db'],
    })
    expect(last.lastResult.text).toContain('{"id":9007199254740993,"note":""}')
  },
)
