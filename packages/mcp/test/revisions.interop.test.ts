import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createTestEnvironment, runScriptedTurn, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { describe, expect, onTestFinished, test } from 'vitest'
import { callToolText, createHook, createMcpArgs, createMcpOptions } from './support.ts'

const SERVER = join(import.meta.dirname, 'fixtures/sdk-server.mjs')
const ANSWER = { hookSpecificOutput: { hookEventName: 'Elicitation', action: 'accept', content: { name: 'Ada' } } }
const FILES = { '.claude/settings.json': { hooks: { Elicitation: createHook(`echo '${JSON.stringify(ANSWER)}'`) } } }

async function startServer(transport: string, legacy: string) {
  const args = [SERVER, transport, legacy]
  if (transport === 'stdio') return { sdk: { command: process.execPath, args } }
  const child = spawn(process.execPath, args, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  return { sdk: { url: String(await once(child.stdout, 'data')).trim() } }
}

describe.each([
  ['stdio', 'serve'],
  ['stdio', 'reject'],
  ['http', 'serve'],
  ['http', 'reject'],
])("the SDK's %s server with legacy: %s", (transport, legacy) => {
  test('serves tools, input requests and resources with revision 2026-07-28', async () => {
    using testEnv = await createTestEnvironment(FILES)
    const args = createMcpArgs(await startServer(transport, legacy))
    const { stderr } = await runScriptedTurn(testEnv, args, async ({ firstRequest, callTool }) => {
      const getText = async (tool: string, input?: object) => (await callTool(tool, input)).text
      expect(firstRequest.text).toContain('SDK-INSTRUCTIONS')
      expect(await getText('mcp__sdk__get_era')).toBe('modern')
      expect(await getText('mcp__sdk__greet')).toBe('Hello, Ada')
      expect(await getText('mcp__sdk__list_roots')).toContain(testEnv.project)
      for (const region of ['us-west1', '東京\nwest', '=?base64?x?='])
        expect(await getText('mcp__sdk__echo_region', { region })).toBe(region)
      expect(await getText('ListMcpResourcesTool')).toContain('note://one')
      expect(await getText('ReadMcpResourceTool', { server: 'sdk', uri: 'note://one' })).toContain('NOTE-BODY')
    })
    expect(stderr).toBe('')
  })

  test('delivers progress, cancellation, list changes and prompts', async () => {
    using testEnv = await createTestEnvironment(FILES)
    const main = await openInProcess(testEnv, createMcpOptions(await startServer(transport, legacy)))
    const controller = new AbortController()
    main.on(({ type }) => type === 'tool-output' && controller.abort())
    await Promise.allSettled([callToolText(main, 'mcp__sdk__hang', {}, controller.signal)])
    expect(await callToolText(main, 'mcp__sdk__wait_for_cancellation')).toBe('CANCELLED')
    await callToolText(main, 'mcp__sdk__add_tool')
    await waitUntil(() => main.tools.has('mcp__sdk__extra'), 'the added tool')
    const requests = testEnv.model.addScript('WELCOME Ada', [])
    await main.submit('/mcp__sdk__welcome')
    expect(requests).toHaveLength(1)
  })
})

test('MCP_PROTOCOL_NEGOTIATION=legacy keeps a server on the earlier revision', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { env: { MCP_PROTOCOL_NEGOTIATION: 'legacy' } },
  })
  const main = await openInProcess(testEnv, createMcpOptions(await startServer('stdio', 'serve')))
  expect(await callToolText(main, 'mcp__sdk__get_era')).toBe('legacy')
})
