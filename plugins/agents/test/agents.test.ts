import { createTestEnvironment, mockText, mockToolCall, MODELS } from '@reins/testkit'
import { expect, test } from 'vitest'

const SERENA_SERVER_SOURCE = `
const tools = ['find_symbol', 'list_dir', 'replace_symbol_body'].map((name) => ({ name, inputSchema: { type: 'object' } }))
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 's', version: '1' } },
    'tools/list': { tools },
    'tools/call': { content: [{ type: 'text', text: 'RAN ' + params?.name }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} }))
})`

const ENABLED_SETTINGS = { '~/.reins/settings.json': { enabledPlugins: { 'agents@reins': true } } }
const createSerenaConfig = (command: string) => ({
  '~/.claude.json': { mcpServers: { serena: { command, args: ['serena.cjs'] } } },
})
const callAgent = (subagent_type: string, prompt: string) =>
  mockToolCall('Agent', { description: 'task', subagent_type, prompt })

test('installs offline and runs each agent on its configured model', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.env['ANTHROPIC_DEFAULT_FABLE_MODEL'] = 'claude-fable-5'
  expect((await testEnv.runPrompt()).last.text).not.toContain('agents:critic')
  expect((await testEnv.run(['plugin', 'install', 'agents@reins'])).stdout).toContain('Installed agents@reins')

  const names = ['critic', 'executor', 'marathon']
  const parent = testEnv.model.addScript(
    'PROMPT',
    names.map((name) => callAgent(name, `FOR-${name}`)),
  )
  const children = names.map((name) => testEnv.model.addScript(`FOR-${name}`))
  await testEnv.run(['-p', 'PROMPT'])
  expect(parent[0]?.text).toMatch(/agents:data-analysis[^]*agents:orchestrate/)
  expect(children.map(([first]) => first?.body.model)).toEqual([MODELS.opus, MODELS.sonnet, 'claude-fable-5'])
  expect(children[0]?.[0]?.toolNames.toSorted()).toEqual(['Bash', 'Glob', 'Grep', 'Read'])
})

test("restricts Explore to Serena's read-only tools", async () => {
  using testEnv = await createTestEnvironment({
    ...ENABLED_SETTINGS,
    ...createSerenaConfig('node'),
    'serena.cjs': SERENA_SERVER_SOURCE,
  })
  const edit = mockToolCall('mcp__serena__replace_symbol_body', {})
  const parent = testEnv.model.addScript('PROMPT', [callAgent('Explore', 'LOOK'), edit])
  const child = testEnv.model.addScript('LOOK', [mockToolCall('mcp__serena__find_symbol', {}), edit, mockText('found')])
  await testEnv.run(['-p', 'PROMPT', '--allowedTools', 'mcp__serena'])
  expect(child[0]?.toolNames.filter((name) => name.startsWith('mcp__'))).toEqual(['mcp__serena__find_symbol'])
  expect(child[1]?.lastResult.text).toBe('RAN find_symbol')
  expect(child[2]?.lastResult.isError).toBe(true)
  expect(parent[2]?.lastResult.text).toBe('RAN replace_symbol_body')
})

test('doctor checks that Serena can start', async () => {
  using testEnv = await createTestEnvironment({ ...ENABLED_SETTINGS, ...createSerenaConfig('node') })
  expect((await testEnv.run(['doctor'])).stdout).toContain('Explore gets its read-only tools')
  testEnv.write(createSerenaConfig('no-such-uvx'))
  expect((await testEnv.run(['doctor'])).stdout).toContain(
    'Explore cannot use Serena, because no-such-uvx was not found',
  )
})
