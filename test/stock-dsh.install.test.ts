import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }
import { STOCK_ROWS } from '../packages/web/src/harness/stock-rows.ts'
import { launchBrowser, signIn } from '../packages/web/test/support.ts'
import { PNPM } from '../scripts/checkout.js'
import { registrySettings, runInShellEnvironment } from './support.ts'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'reins-stock-')))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

/** Follows the steps in docs/web.md. Returns the directory that contains `dsh` and `pnpm`. */
async function installDsh() {
  const pins = readFileSync(join(CHECKOUT_ROOT, 'pnpm-workspace.yaml'), 'utf8').match(/^ +'@deepseek-ai\/.*': \d.*/gm)
  const settings = ['nodeLinker: hoisted', 'strictDepBuilds: false', 'overrides:']
  writeFileSync(join(scratch, 'pnpm-workspace.yaml'), [...settings, ...pins].join('\n'))
  writeFileSync(join(scratch, 'package.json'), '{}')
  const dsh = `@deepseek-ai/dsh@${manifest.devDependencies['@deepseek-ai/dsh-app-boot']}`
  await runInShellEnvironment('npx', ['--yes', PNPM, 'add', '--prefer-offline', dsh, PNPM], scratch)
  return join(scratch, 'node_modules/.bin')
}

test('added to the web profile of a stock dsh, the bundle makes it Reins', { timeout: 480_000 }, async () => {
  const [bin, built] = await Promise.all([
    installDsh(),
    runInShellEnvironment(process.execPath, ['scripts/bundle.ts', scratch], CHECKOUT_ROOT),
  ])
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'HOUSE RULE',
    '.env': 'ANTHROPIC_MODEL=from-the-project\n',
  })
  const reins = testEnv.command
  testEnv.command = [join(bin, 'dsh')]
  const stock = await testEnv.run(['--profile', 'web', '--dump-config'])
  expect([...stock.stdout.matchAll(/^- id: (.*)/gm)].map(([, id]) => id)).toEqual(STOCK_ROWS)

  const env = { ...registrySettings, PATH: [bin, testEnv.env.PATH].join(delimiter) }
  const added = await testEnv.run(['plugin', '--profile', 'web', 'add', '--prefer-offline', `file:${built.trim()}`], {
    env,
  })
  expect(added).toMatchObject({ code: 0 })
  const dsh = testEnv.spawn(['web', '--no-open', '--port', '0'])
  const { signInUrl, origin } = await signIn(dsh)
  expect((await fetch(`${origin}/api/session.list`, { method: 'POST' })).status).toBe(401)

  const write = mockToolCall('Write', { file_path: testEnv.resolvePath('new.txt'), content: 'written\n' })
  const requests = testEnv.model.addScript('THE TASK', [write, mockText('It is written.')])
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ reducedMotion: 'reduce' })
  await page.goto(signInUrl)
  await page.getByLabel('Permission mode').waitFor()
  await page.locator('textarea').fill('THE TASK')
  await page.keyboard.press('Enter')
  await page.getByRole('button', { name: 'Allow once' }).click()
  await page.getByText('It is written.').waitFor()
  // A plugin that failed to start would have left a warning.
  expect(await page.locator('.reins-card').allTextContents()).toEqual([])
  expect(testEnv.read('new.txt')).toBe('written\n')
  expect(testEnv.model.requests).toHaveLength(2)
  expect(requests[0].text).toContain('HOUSE RULE')
  expect(requests[0].model).not.toBe('from-the-project')
  dsh.child.kill('SIGTERM')
  expect(await dsh.done).toMatchObject({ stderr: '' })

  testEnv.command = reins
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(JSON.stringify(last.body)).toContain('It is written.')
  expect(requests[0].toolNames).toEqual(expect.arrayContaining(last.toolNames))
})
