import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockToolCall, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

const ALLOW = ['--allowedTools', 'Bash,mcp__shop']
const parseOutputId = (text) => /context_retrieve id (\w+)/.exec(text)[1]

/** Prints `$1` passing lines before and after a failure that contains an API key, then exits with 3. */
const TEST_SCRIPT = `#!/bin/sh
seq -f 'PASS src/before-%.0f.test.ts' "$1"
echo 'FAIL src/cart.test.ts:12 with scripted-model-key'
seq -f 'PASS src/after-%.0f.test.ts' "$1"
exit 3`

const SERVER = `
const rows = Array.from({ length: 300 }, (_, id) => ({ id, status: id === 150 ? 'lost' : 'shipped' }))
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'shop', version: '1' } },
    'tools/list': { tools: ['orders', 'read_file'].map((name) => ({ name, inputSchema: { type: 'object' } })) },
    'tools/call': { content: [{ type: 'text', text: JSON.stringify(rows) }] },
  }[method]
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
})`

test('shortens long output once, and keeps the original for hooks and context_retrieve, also after a resume', async () => {
  const hooks = { PostToolUseFailure: [{ hooks: [{ type: 'command', command: 'cat > seen-by-hook' }] }] }
  const mcpServers = { shop: { command: 'node', args: ['server.cjs'] } }
  using testEnv = await createTestEnvironment({
    tests: TEST_SCRIPT,
    'server.cjs': SERVER,
    '.claude/settings.json': { hooks },
  })
  let id
  await runScriptedTurn(testEnv, ['--mcp-config', JSON.stringify({ mcpServers }), ...ALLOW], async ({ callTool }) => {
    const { text, isError } = await callTool('Bash', { command: './tests 200' })
    expect(text).toMatch(/FAIL src\/cart.test.ts:12 with \[masked key \w+\][^]*Exit code 3$/)
    expect([isError, text.length < 800]).toEqual([true, true])
    expect(testEnv.read('seen-by-hook')).toContain('before-100.test')

    // Bash itself truncates this output, including the failure.
    const truncated = await callTool('Bash', { command: './tests 20000' })
    expect(truncated.text).toMatch(/FAIL src\/cart.test.ts:12 with \[masked key \w+\]/)
    id = parseOutputId(truncated.text)

    expect((await callTool('Bash', { command: './tests 20' })).text).toContain('before-10.test')
    expect((await callTool('Bash', { command: './tests 200 > log; cat log' })).text).toContain('before-100.test')
    expect((await callTool('Read', { file_path: 'log' })).text).toContain('before-100.test')
    expect((await callTool('mcp__shop__orders', {})).text).toMatch(
      /^\[table of 300.*\n(\d+,"\w+"\n){300}\]\n\[Shortened/,
    )
    expect((await callTool('mcp__shop__read_file', {})).text).not.toContain('Shortened')
  })
  const store = '~/.reins/outputs/v1'
  expect(readdirSync(testEnv.resolvePath(store))).toHaveLength(3)
  expect(testEnv.read(`${store}/${id}`)).not.toContain('scripted-model-key')
  const { last } = await testEnv.runPrompt([mockToolCall('context_retrieve', { id, offset: 12_345, limit: 1 })], {
    args: ['--continue'],
  })
  expect(last.lastResult.text).toMatch(/^12345\tPASS src\/before-12345.test.ts\n/)
})

test('does not restore text that a hook removed from the output file', async () => {
  const output = { hookSpecificOutput: { hookEventName: 'PostToolUse', updatedToolOutput: 'clean 1\n'.repeat(2000) } }
  const hooks = { PostToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'cat output.json' }] }] }
  using testEnv = await createTestEnvironment({
    tests: TEST_SCRIPT,
    'output.json': output,
    '.claude/settings.json': { hooks },
  })
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    const { text } = await callTool('Bash', { command: './tests 5000; true' })
    expect(text).not.toContain('FAIL')
    expect((await callTool('context_retrieve', { id: parseOutputId(text), pattern: 'FAIL' })).text).toBe(
      '[Nothing matches.]',
    )
  })
})

test.each([
  ['./tests 200', false],
  ['./tests 200 > log; cat log', true],
])('the output of the background command %s is verbatim: %s', async (command, isVerbatim) => {
  using testEnv = await createTestEnvironment({ tests: TEST_SCRIPT })
  await runScriptedTurn(testEnv, ALLOW, async ({ callTool }) => {
    const started = await callTool('Bash', { command, run_in_background: true })
    const { text } = await callTool('TaskOutput', { task_id: /task (\w+)/.exec(started.text)[1] })
    expect([text.includes('FAIL'), text.includes('after-100.test')]).toEqual([true, isVerbatim])
  })
})

test.each([
  ['an agent lacks context_retrieve', ['--tools', 'Bash']],
  ['the plugin is disabled', ['--settings', '{"enabledPlugins":{"crusher@reins":false}}']],
])('shortens nothing when %s', async (_, args) => {
  using testEnv = await createTestEnvironment({ tests: TEST_SCRIPT })
  const { last } = await testEnv.runPrompt([mockToolCall('Bash', { command: './tests 200' })], {
    args: [...args, ...ALLOW],
  })
  expect(last.lastResult.text).toContain('before-100.test')
})
