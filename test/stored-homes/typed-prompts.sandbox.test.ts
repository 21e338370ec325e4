import { appendFileSync, cpSync, globSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { createTestEnvironment } from '@reins/testkit'
import { openTerminal } from '@reins/testkit/terminal'
import { describe, expect, test } from 'vitest'
import { startWebServer } from '../../packages/web/test/support.ts'
import { startSdkHost } from '../../plugins/forge/test/support.ts'
import { createStoredEnvironment, PROMPT_FIXTURES } from './stored-environment.ts'
import { typePrompts } from './type-prompts.ts'

async function openFixture(name) {
  const testEnv = await createStoredEnvironment()
  cpSync(join(PROMPT_FIXTURES, name), testEnv.root, { recursive: true })
  return testEnv
}

async function listExportedPrompts(testEnv) {
  await testEnv.run(['-p', '/export exported.md', '--continue'])
  return testEnv.read('exported.md').match(/(?<=## You\n\n).*/g)
}

function readLog(path) {
  let text = ''
  for (let rest = readFileSync(path); rest.length > 0;) {
    const { buffer, engine } = zstdDecompressSync(rest, { info: true })
    text += buffer
    rest = rest.subarray(engine.bytesWritten)
  }
  return text
}

// Fixture 1 has the typed text in dsh's log, as Reins 0.1.0 wrote it. Fixture 2 has it beside the record.
describe.each(readdirSync(PROMPT_FIXTURES))('the typed text in fixture %s', (name) => {
  test('is exported', async () => {
    using testEnv = await openFixture(name)
    expect(await listExportedPrompts(testEnv)).toEqual(['/greet Ada', '/greet Grace'])
  })

  test('is shown in the terminal history and as rewind points', async () => {
    using testEnv = await openFixture(name)
    using terminal = await openTerminal(testEnv, ['--continue'])
    expect(await terminal.waitForText(/\/greet Ada[^]*\/greet Grace/)).not.toContain('Write a greeting')
    terminal.submitLine('/rewind')
    await terminal.waitForText(/2\. \/greet Grace[^]*1\. \/greet Ada/)
  })

  test('is kept by a rewind, up to the rewind point', async () => {
    using testEnv = await openFixture(name)
    const host = startSdkHost(testEnv, ['--continue'])
    await host.submitPrompt('/rewind 2 conversation')
    await host.end()
    expect(await listExportedPrompts(testEnv)).toEqual(['/greet Ada'])
  })

  test('is the title in the browser, also after another prompt', async () => {
    using testEnv = await openFixture(name)
    const web = await startWebServer(testEnv)
    const getSession = async () => (await web.api('session.list')).items.find(({ blank }) => !blank)
    const { sessionId, projections } = await getSession()
    expect(projections.values.title).toBe('/greet Ada')
    testEnv.model.addScript('Go on')
    await web.prompt(sessionId, 'Go on')
    await web.waitForText(sessionId, 'session/title')
    expect((await getSession()).projections.values.title).toBe('/greet Ada')
  })
})

test("a prompt's source in dsh's log has only the kind field", async () => {
  using testEnv = await createTestEnvironment()
  await typePrompts(testEnv)
  const logs = globSync(testEnv.resolvePath('~/.reins/sessions/*/*/*.zstd')).map(readLog)
  expect(logs).toHaveLength(2)
  expect(new Set(logs.join('').match(/\{"kind":"user".*?\}/g))).toEqual(new Set(['{"kind":"user"}']))
})

test('a truncated line of typed text does not hide a later prompt', async () => {
  using testEnv = await createTestEnvironment()
  await typePrompts(testEnv)
  appendFileSync(globSync(testEnv.resolvePath('~/.reins/conversations/*/*/typed-prompts.v1'))[0], '\n["id","/gre')
  await testEnv.runPrompt([], { prompt: '/greet Edsger', args: ['--continue'] })
  expect(await listExportedPrompts(testEnv)).toEqual(['/greet Ada', '/greet Grace', '/greet Edsger'])
})
