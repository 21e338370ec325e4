import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { createServer } from 'node:net'
import { createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import { callToolText, createHook, createMcpArgs, createMcpOptions } from './support.ts'

const require = createRequire(import.meta.url)
const EVERYTHING = require.resolve('@modelcontextprotocol/server-everything/dist/index.js')
const FILESYSTEM = require.resolve('@modelcontextprotocol/server-filesystem/dist/index.js')

const createStdioConfig = (program: string) => ({ command: process.execPath, args: [program] })

/** The server would listen on every interface, so it is restricted to loopback. */
const ON_LOOPBACK = `data:text/javascript,import { Server } from 'node:net'; const { listen } = Server.prototype;
  Server.prototype.listen = function (port, done) { return listen.call(this, port, '127.0.0.1', done) }`

async function startServer(mode: string) {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  const child = spawn(process.execPath, ['--import', ON_LOOPBACK, EVERYTHING, mode], {
    env: { PORT: String(port) },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  onTestFinished(() => void child.kill('SIGKILL'))
  await new Promise((resolve) =>
    child.stderr.on('data', (text) => String(text).includes(String(port)) && resolve(undefined)),
  )
  return { origin: `http://127.0.0.1:${port}`, child }
}

test('server-everything and server-filesystem work over stdio', async () => {
  const answer = { hookSpecificOutput: { hookEventName: 'Elicitation', action: 'accept', content: { name: 'Ada' } } }
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { hooks: { Elicitation: createHook(`echo '${JSON.stringify(answer)}'`) } },
  })
  const { stderr } = await runScriptedTurn(
    testEnv,
    createMcpArgs({ all: createStdioConfig(EVERYTHING), fs: createStdioConfig(FILESYSTEM) }),
    async ({ firstRequest, callTool }) => {
      const text = async (tool: string, input?: object) => (await callTool(tool, input)).text
      expect(firstRequest.text).toContain('The MCP server all says this')
      expect(await text('mcp__all__get-sum', { a: 2, b: 3 })).toContain('5')
      expect((await callTool('mcp__all__get-tiny-image')).blocks.map(({ type }) => type)).toContain('image')
      expect(await text('mcp__all__get-structured-content', { location: 'Chicago' })).toContain('temperature')
      expect(await text('mcp__all__get-resource-links', { count: 1 })).toContain('demo://')
      expect(await text('mcp__all__trigger-long-running-operation', { duration: 0.1, steps: 2 })).toContain('completed')
      expect(await text('mcp__all__trigger-elicitation-request')).toContain('Ada')
      expect(await text('mcp__all__get-roots-list')).toContain(testEnv.project)
      expect(await text('mcp__all__simulate-research-query', { topic: 'reins' })).toContain('Research Report')
      expect(await text('ListMcpResourcesTool')).toContain('uriTemplate')
      expect(await text('ReadMcpResourceTool', { server: 'all', uri: 'demo://resource/dynamic/text/1' })).toContain(
        'Resource 1',
      )
      await callTool('mcp__fs__write_file', { path: testEnv.resolvePath('note.txt'), content: 'kept' })
      expect(await text('mcp__fs__read_text_file', { path: testEnv.resolvePath('note.txt') })).toBe('kept')
      expect((await callTool('mcp__fs__read_text_file', { path: testEnv.resolvePath('~/.gitconfig') })).isError).toBe(
        true,
      )
    },
  )
  expect(stderr).toBe('')
})

test('server-everything works over streamable HTTP and SSE, and killing it fails a running call', async () => {
  using testEnv = await createTestEnvironment()
  const [http, sse] = await Promise.all([startServer('streamableHttp'), startServer('sse')])
  const servers = {
    a: { type: 'streamable-http', url: `${http.origin}/mcp` },
    b: { type: 'sse', url: `${sse.origin}/sse` },
    c: { url: `${sse.origin}/sse` },
  }
  const { code } = await runScriptedTurn(testEnv, createMcpArgs(servers), async ({ callTool }) => {
    for (const name of Object.keys(servers))
      expect((await callTool(`mcp__${name}__echo`, { message: name })).text).toBe(`Echo: ${name}`)
  })
  expect(code).toBe(0)

  const main = await openInProcess(testEnv, createMcpOptions(servers))
  for (const [name, { child }] of Object.entries({ a: http, b: sse })) {
    const stopListening = main.on(({ type }) => type === 'tool-output' && child.kill('SIGKILL'))
    const result = await callToolText(main, `mcp__${name}__trigger-long-running-operation`, {
      duration: 100,
      steps: 1000,
    })
    expect(result).toContain(`The MCP server ${name} failed`)
    stopListening()
  }
})
