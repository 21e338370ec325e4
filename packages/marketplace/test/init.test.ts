import { cpSync, existsSync, readdirSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { expectWorkingScaffold, runTypeScript } from './scaffold-checks.ts'
import { runFailingPlugin, runPlugin, writeMarketplace } from './support.ts'

test('a scaffolded plugin runs with --plugin-dir', async () => {
  using testEnv = await createTestEnvironment()
  expect(await runPlugin(testEnv, 'init', '../my-kit')).toContain('reins --plugin-dir .')
  await expectWorkingScaffold(testEnv, ['--plugin-dir', '../my-kit'])
})

test('a scaffolded plugin runs after it is installed from a marketplace', async () => {
  using testEnv = await createTestEnvironment()
  await runPlugin(testEnv, 'init', '../shop/plugins/my-kit')
  await runPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, { 'my-kit': {} }))
  await runPlugin(testEnv, 'install', 'my-kit', '--yes')
  await expectWorkingScaffold(testEnv, [])
})

const TYPE_ASSERTIONS = `
import { type Context, type ConversationEvent, defineSetting, defineTool } from '@reins/core'
import * as z from 'zod'

export function apply(ctx: Context) {
  ctx.on('reins/open', (conversation) => {
    conversation.project.settings.get(defineSetting('kit.size', z.number()))?.toFixed()
    // @ts-expect-error
    conversation.remind(1)
  })
  // @ts-expect-error
  ctx.on('reins/unknown', () => {})
  // @ts-expect-error
  ctx.slashCommands.register({ name: 'incomplete' })
  // @ts-expect-error
  ctx.models.unknown()
  // Another module adds this event type by augmentation.
  'job' satisfies ConversationEvent['type']
  defineTool({
    name: 'Count',
    description: '',
    parameters: { count: { type: 'number', required: true } },
    access: () => ({ kind: 'none' }),
    summary: ({ count }) => count.toFixed(),
    // @ts-expect-error
    run: ({ input }) => ({ content: input.count }),
  })
}
`

test('the declarations are self-contained, and reject type errors', async () => {
  using testEnv = await createTestEnvironment()
  await runPlugin(testEnv, 'init', 'my-kit')
  testEnv.write({ 'my-kit/assertions.ts': TYPE_ASSERTIONS })
  cpSync(
    realpathSync(join(CHECKOUT_ROOT, 'packages/config/node_modules/zod')),
    testEnv.resolvePath('my-kit/node_modules/zod'),
    { recursive: true },
  )
  expect(runTypeScript(testEnv.resolvePath('my-kit'), '--skipLibCheck', 'false')).toEqual({ status: 0, stdout: '' })
})

test("init accepts Claude Code's options, and every component is valid", async () => {
  using testEnv = await createTestEnvironment()
  const author = ['--author', 'A "B"', '--author-email', 'a@example.com']
  const components = ['skills', 'agents', 'hooks', 'mcp', 'lsp', 'output-style']
  await runPlugin(testEnv, 'new', 'kit', '--description', 'Kit', ...author, '--with', ...components)
  expect(JSON.parse(testEnv.read('kit/.claude-plugin/plugin.json'))).toMatchObject({
    description: 'Kit',
    author: { name: 'A "B"', email: 'a@example.com' },
  })
  expect(await runPlugin(testEnv, 'validate', 'kit', '--strict')).toBe('0 errors, 0 warnings.\n')
})

test.each([
  ['kit/index.ts', 'kit/index.ts already exists'],
  ['kit/.claude-plugin', 'kit/.claude-plugin already exists'],
])('init writes nothing if %s exists', async (file, expected) => {
  using testEnv = await createTestEnvironment({ [file]: 'original' })
  expect(await runFailingPlugin(testEnv, 'init', 'kit', '--force')).toContain(expected)
  expect(readdirSync(testEnv.resolvePath('kit'))).toHaveLength(1)
  expect(testEnv.read(file)).toBe('original')
})

test('init uses the working directory by default, and keeps its .gitignore', async () => {
  using testEnv = await createTestEnvironment({ '.gitignore': 'original' })
  await runPlugin(testEnv, 'init')
  expect(existsSync(testEnv.resolvePath('index.ts'))).toBe(true)
  expect(testEnv.read('.gitignore')).toBe('original')
})

test('init rejects an invalid name', async () => {
  using testEnv = await createTestEnvironment()
  expect(await runFailingPlugin(testEnv, 'init', 'my kit')).toContain('Invalid plugin name "my kit"')
  expect(existsSync(testEnv.resolvePath('my kit'))).toBe(false)
})

test('types replaces outdated declarations', async () => {
  using testEnv = await createTestEnvironment({ 'cordis.patch.yml': '', '.reins-types/outdated.d.ts': '' })
  await runPlugin(testEnv, 'types')
  expect(existsSync(testEnv.resolvePath('.reins-types/outdated.d.ts'))).toBe(false)
  expect(testEnv.read('.reins-types/THIRD-PARTY-LICENCES.txt')).toContain('== @deepseek-ai/cordis ')
})
