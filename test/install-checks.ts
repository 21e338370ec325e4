import { mockText, mockToolCalls } from '@reins/testkit'
import { expect } from 'vitest'
import { expectWorkingScaffold, runTypeScript } from '../packages/marketplace/test/scaffold-checks.ts'
import { startWebServer } from '../packages/web/test/support.ts'

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
)

/** Exercises what an installation could lack: native modules, a lazy chunk, the web app, types and bundled assets. */
export async function expectWorkingReins(testEnv) {
  testEnv.write({ 'pixel.png': PIXEL, 'notes.txt': 'a needle\n' })
  const toolCalls = mockToolCalls(
    ['Read', { file_path: testEnv.resolvePath('pixel.png') }],
    ['Grep', { pattern: 'needle' }],
    ['Bash', { command: 'echo "$((6 * 7)) apples"' }],
  )
  const turn = await testEnv.runPrompt([toolCalls, mockText('seen')], { args: ['--allowedTools', 'Bash'] })
  expect(turn).toMatchObject({ code: 0, stdout: 'seen\n', stderr: '' })
  const sent = JSON.stringify(turn.last.body.messages.at(-1))
  expect(sent).toContain('"type":"image"')
  expect(sent).toContain('notes.txt')
  expect(sent).toContain('42 apples')

  expect(await testEnv.run(['plugin', 'init', '../my-kit'])).toMatchObject({ code: 0 })
  expect(await testEnv.run(['plugin', 'validate', '../my-kit', '--strict'])).toMatchObject({ code: 0 })
  expect(runTypeScript(testEnv.resolvePath('../my-kit'))).toEqual({ status: 0, stdout: '' })
  await expectWorkingScaffold(testEnv, ['--plugin-dir', '../my-kit'])

  const web = await startWebServer(testEnv)
  const id = await web.start(testEnv.project)
  testEnv.model.addScript('IN THE BROWSER', [mockText('served')])
  await web.prompt(id, 'IN THE BROWSER')
  await web.waitForText(id, 'served')
  const headers = { cookie: web.cookie }
  const page = await (await fetch(web.origin, { headers })).text()
  const scripts = [...page.matchAll(/"(\/(?:plugins|assets)\/[^"]+\.js)/g)].map(([, path]) => path)
  expect(scripts).toContain('/plugins/@reins/web/client.js')
  for (const path of scripts) {
    expect((await fetch(web.origin + path, { headers })).headers.get('content-type'), path).toContain('javascript')
  }

  expect(await testEnv.run(['demo'], { env: { TMPDIR: testEnv.root } })).toMatchObject({ code: 0 })
}
