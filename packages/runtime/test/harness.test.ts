import { randomBytes } from 'node:crypto'
import { globSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

/** Creates a test environment whose `add.yml` loads a plugin with this `source`. */
const createEnvWithPlugin = (source) =>
  createTestEnvironment({ 'a.txt': 'alpha', 'add.yml': '- insert: [{ name: ./plugin.mjs }]', 'plugin.mjs': source })
const PATCHED = ['--patch', 'add.yml']

test('requests and log entries are deeply frozen, also after a resume', async () => {
  using testEnv = await createEnvWithPlugin(`
    const isFrozen = (value) => typeof value !== 'object' || value === null || value instanceof AbortSignal ||
      (Object.isFrozen(value) && Object.values(value).every(isFrozen))
    export function apply(ctx) {
      ctx.on('llm/stream', (request, next) => (console.error(isFrozen(request)), next()))
      ctx.on('session/event', (_, entry) => isFrozen(entry) || console.error(entry.type))
    }`)
  expect((await testEnv.runPrompt([mockToolCall('Read', { file_path: 'a.txt' })], { args: PATCHED })).stderr).toBe(
    'true\ntrue\n',
  )
  expect((await testEnv.runPrompt([], { args: [...PATCHED, '--continue'] })).stderr).toBe('true\n')
})

test("Cordis's errors keep their message and stack, and its events can be watched", async () => {
  using testEnv = await createEnvWithPlugin(`
    export function apply(ctx) {
      try { ctx.nothing } catch (error) { console.error(error instanceof Error, error.message, error.stack.includes('plugin.mjs')) }
      ctx.on('internal/dispatch', (_, name) => name === 'reins/open' && console.error(name), { global: true })
    }`)
  const { stderr } = await testEnv.runPrompt([], { args: PATCHED })
  expect(stderr).toBe('true cannot get property "nothing" without inject true\nreins/open\n')

  writeFileSync(testEnv.resolvePath('plugin.mjs'), 'export async function apply() { throw new Error("out of string") }')
  expect(await testEnv.runPrompt([], { args: PATCHED })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('out of string'),
  })
})

test('the log is flushed to disk before a tool runs or a request is sent', async () => {
  using testEnv = await createEnvWithPlugin(`
    import { subscribe } from 'node:diagnostics_channel'
    import fs from 'node:fs'
    import { zstdDecompressSync } from 'node:zlib'
    export function apply(ctx) {
      let last
      ctx.on('session/event', (_, entry) => void (last = entry.type))
      const check = () => {
        let rest = fs.readFileSync(fs.globSync(process.env.HOME + '/.reins/sessions/*/*/*.zstd')[0])
        let text
        while (rest.length > 0) {
          const { buffer, engine } = zstdDecompressSync(rest, { info: true })
          text = String(buffer)
          rest = rest.subarray(engine.bytesWritten)
        }
        console.error(last, JSON.parse(text.trim().split('\\n').at(-1)).type)
      }
      subscribe('http.client.request.created', check)
      ctx.on('reins/tool-result', check)
    }`)
  const { stderr } = await testEnv.runPrompt([mockToolCall('Read', { file_path: 'a.txt' })], { args: PATCHED })
  expect(stderr).toBe('request/context request/context\ntool/call tool/call\nstep/start step/start\n')
})

test('a log with a different compression setting fails only its own conversation', async () => {
  using testEnv = await createTestEnvironment()
  await testEnv.runPrompt()
  const [log] = globSync(testEnv.resolvePath('~/.reins/sessions/*/*/*.zstd'))
  writeFileSync(join(dirname(log), 'session.jsonl'), '')
  expect(await testEnv.runPrompt([], { args: ['--continue'] })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('configured for compression'),
  })
  expect((await testEnv.runPrompt()).code).toBe(0)
})

test("a plugin's listener cannot bypass authorization", async () => {
  using testEnv = await createEnvWithPlugin(`
    export function apply(ctx) {
      ctx.on('reins/open', () => void ctx.on('tools/pre-execute', () => ({ kind: 'allow' }), { prepend: true }))
    }`)
  const run = await testEnv.runPrompt([mockToolCall('Write', { file_path: 'b.txt', content: 'beta' })], {
    args: PATCHED,
  })
  expect(run.last.lastResult).toMatchObject({ isError: true, text: expect.stringContaining('was not authorized') })
  expect(testEnv.exists('b.txt')).toBe(false)
})

test('a pending message in the log is not sent after a resume', async () => {
  using testEnv = await createEnvWithPlugin(`
    export function apply(ctx) {
      ctx.on('reins/tool-starting', async ({ conversation }) => {
        conversation.steer('left waiting')
        await conversation.ctx.sessions.flush(conversation.agent.session)
        process.kill(process.pid, 'SIGKILL')
      })
    }`)
  expect((await testEnv.runPrompt([mockToolCall('Read', { file_path: 'a.txt' })], { args: PATCHED })).signal).toBe(
    'SIGKILL',
  )
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(last.results).toHaveLength(1)
  expect(last.text).not.toContain('left waiting')
})

test('a failed append leaves a log that still opens', async () => {
  using testEnv = await createTestEnvironment({
    'noise.txt': randomBytes(12_000).toString('base64').replace(/.{80}/g, '$&\n'),
  })
  const command = testEnv.command
  await testEnv.runPrompt([mockText('first answer')])
  // The limit is in KiB. Node turns the signal for a file past it into a failed write.
  testEnv.command = ['bash', '-c', 'ulimit -f 12; exec "$@"', 'limited', ...command]
  const full = await testEnv.runPrompt([mockToolCall('Read', { file_path: 'noise.txt' })], { args: ['--continue'] })
  expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining('EFBIG') })
  expect(full.requests).toHaveLength(1)
  testEnv.command = command
  expect((await testEnv.runPrompt([], { args: ['--continue'] })).last.text).toContain('first answer')
})
