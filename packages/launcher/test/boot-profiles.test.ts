import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

/** A plugin that prints its config as it starts. */
const ECHO = 'export function apply(ctx, config) { console.error(`echo: ${config.text}`) }'
const addEcho = (text) => `- insert:\n    - { id: echo, name: ./echo.mjs, config: { text: ${text} } }\n`
const setEcho = (text) => `- { id: echo, config: { text: ${text} } }\n`

test('layers apply in order: built-in, profile, home, then each --patch', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/profiles/headless/echo.mjs': ECHO,
    '~/.reins/profiles/headless/cordis.patch.yml': `${addEcho('profile')}- { id: reins-shell, disabled: true }\n`,
    '~/.reins/cordis.patch.yml': `\uFEFF${setEcho('home').replace('\n', '\r\n')}`,
    'first.yml': setEcho('first'),
    'second.yml': setEcho('!!js "`second ${1 + 1}`"'),
    'comments.yml': '# nothing yet\n',
  })
  const plain = await testEnv.runPrompt()
  expect(plain.stderr).toBe('echo: home\n')
  expect(plain.last.toolNames).toContain('Read')
  expect(plain.last.toolNames).not.toContain('Bash')

  const args = ['--patch', 'first.yml', '--patch', 'second.yml', '--patch', 'comments.yml']
  expect((await testEnv.runPrompt([], { args })).stderr).toBe('echo: second 2\n')
})

test('a user profile applies the bundles installed in its directory, then its own patch', async () => {
  const bundle = '~/.reins/profiles/work/node_modules/echo-bundle'
  using testEnv = await createTestEnvironment({
    '~/.reins/profiles/work/package.json': { dsh: { profile: { bundles: ['echo-bundle'] } } },
    '~/.reins/profiles/work/cordis.patch.yml': setEcho('work'),
    [`${bundle}/package.json`]: {
      name: 'echo-bundle',
      exports: { import: './echo.mjs' },
      dsh: { bundle: { patch: './rows.yml' } },
    },
    [`${bundle}/rows.yml`]: '- insert: [{ id: echo, name: echo-bundle }]',
    [`${bundle}/echo.mjs`]: ECHO,
  })
  expect(await testEnv.runPrompt([], { args: ['--profile', 'work'] })).toMatchObject({
    code: 0,
    stderr: 'echo: work\n',
  })
  expect(await testEnv.runPrompt()).toMatchObject({ code: 0, stderr: '' })

  const unknown = await testEnv.runPrompt([], { args: ['--profile', 'wrok'] })
  expect(unknown.code).toBe(1)
  expect(unknown.stderr).toContain('Unknown profile "wrok". Use one of headless, tui, web, work,')
})

test('an external plugin shares the bundled Cordis, dsh and core, even if it has its own copy', async () => {
  using testEnv = await createTestEnvironment({
    'add.yml': '- insert: [{ name: ./plugin/index.ts }]',
    'plugin/node_modules/@deepseek-ai/cordis/index.js': 'throw new Error("a second Cordis")',
    'plugin/index.ts': `
      import { Context, Service } from '@deepseek-ai/cordis'
      import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
      import Tools from '@deepseek-ai/dsh-tools'
      import Schema from '@deepseek-ai/schemastery'
      import { defineTool, registerTools } from '@reins/core'

      export const inject = ['tools', 'conversations']
      export const Config = Schema.object({ word: Schema.string().default('shared') })
      export function apply(ctx: Context, { word }: { word: string }) {
        const facts = [word, ctx instanceof Context, ctx.tools instanceof Service, ctx.tools instanceof Tools]
        registerTools(ctx, defineTool({
          name: 'Facts', description: 'Facts.', parameters: {},
          access: () => ({ kind: 'none' }), summary: () => '',
          run: () => ({ content: [...facts, dshHomePath()].join(' ') }),
        }))
      }`,
  })
  const run = await testEnv.runPrompt([mockToolCall('Facts')], { args: ['--patch', 'add.yml'] })
  expect(run).toMatchObject({ code: 0, stderr: '' })
  expect(run.last.lastResult.text).toBe(`shared true true true ${testEnv.resolvePath('~/.reins')}`)
})

test.for([
  ['bad YAML', '- id: a\n  config: [\n- b: : c', /bad\.yml:3: /],
  ['no list', 'id: a', /bad\.yml: expected one YAML list/],
  ['no id', '- disabled: true', /bad\.yml: entry 1 requires the "id"/],
  ['an entry without a name', '- insert: [{ id: a }, null]', /bad\.yml: each inserted plugin entry requires a "name"/],
  ['a duplicate ID', '- insert: [{ id: tools, name: x }]', /bad\.yml: duplicate plugin entry "tools"/],
  [
    'a missing package',
    '- insert: [{ id: a, name: no-such-plugin }]',
    /plugin entry a .*Cannot find package 'no-such-plugin'/,
  ],
  ['a plugin that throws', '- insert: [{ id: a, name: ./throws.mjs }]', /plugin entry a .*throws\.mjs.*: out of order/],
  [
    'a plugin that imports an internal package',
    '- insert: [{ id: a, name: ./internal.mjs }]',
    /internal\.mjs imports @reins\/runtime, which is internal to Reins/,
  ],
  ['a missing service', '- { id: llm, disabled: true }', /needs llm, which no entry provides/],
  ['a missing file', undefined, /bad\.yml: file not found/],
])('a patch with %s fails with a one-line error', async ([, patch, line]) => {
  using testEnv = await createTestEnvironment({
    ...(patch && { 'bad.yml': patch }),
    'throws.mjs': 'export function apply() { throw new Error("out of order") }',
    'internal.mjs': "import '@reins/runtime'\nexport function apply() {}",
  })
  const run = await testEnv.runPrompt([], { args: ['--patch', 'bad.yml'] })
  expect(run).toMatchObject({ code: 1, stdout: '', requests: [] })
  expect(run.stderr.trim().split('\n')).toEqual([expect.stringMatching(line)])
})

test('warns about a patch for an unknown plugin entry and continues', async () => {
  using testEnv = await createTestEnvironment({ '~/.reins/cordis.patch.yml': '- { id: reins-shel, disabled: true }' })
  const run = await testEnv.runPrompt()
  expect(run.code).toBe(0)
  expect(run.stderr).toBe(`${testEnv.resolvePath('~/.reins/cordis.patch.yml')}: patch: entry "reins-shel" not found\n`)
})

test('config dumps name the layer of each plugin entry and evaluate no code', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/cordis.patch.yml': '- { id: reins-shell, disabled: !!js process.exit(7) }',
    'add.yml': addEcho('hello'),
  })
  const full = await testEnv.run(['--dump-config', '--patch', 'add.yml'])
  expect(full).toMatchObject({ code: 0, stderr: '' })
  expect(full.stdout).toContain(`patched by ${testEnv.resolvePath('~/.reins/cordis.patch.yml')}\n- id: reins-shell`)
  expect(full.stdout).toContain('disabled: !!js process.exit(7)')
  expect(full.stdout).toContain(`# == ${testEnv.resolvePath('add.yml')}\n- id: echo`)

  const defaults = await testEnv.run(['--dump-default-config'])
  expect(defaults.stdout).toContain('- id: reins-shell')
  expect(defaults.stdout).not.toContain('patched by /')
})

test("the harness uses REINS_HOME and leaves the user's DSH_HOME unchanged", async () => {
  using testEnv = await createTestEnvironment()
  const getDshHomeOutput = async (env) => {
    const run = await testEnv.runPrompt([mockBashCall('echo "[$DSH_HOME]"')], { env, args: ['--allowedTools', 'Bash'] })
    return run.last.lastResult.text
  }
  expect(await getDshHomeOutput({ REINS_HOME: testEnv.resolvePath('~/moved') })).toContain('[]')
  expect(testEnv.exists('~/moved/sessions')).toBe(true)
  expect(testEnv.exists('~/.reins/sessions')).toBe(false)

  expect(await getDshHomeOutput({ DSH_HOME: testEnv.resolvePath('~/theirs') })).toContain(
    `[${testEnv.resolvePath('~/theirs')}]`,
  )
  expect(testEnv.exists('~/.reins/sessions')).toBe(true)
  expect([testEnv.exists('~/theirs'), testEnv.exists('~/.dsh')]).toEqual([false, false])
})

test('instructions precede the other reminders of the first message', async () => {
  using testEnv = await createTestEnvironment({ 'CLAUDE.md': 'PROJECT-RULE' })
  const { last } = await testEnv.runPrompt()
  expect(last.body.messages[0].content[0].text).toContain('PROJECT-RULE')
})

test('a profile without the permission service does not start', async () => {
  using testEnv = await createTestEnvironment({ 'off.yml': '- { id: reins-permission-service, disabled: true }' })
  expect(await testEnv.runPrompt([], { args: ['--patch', 'off.yml'] })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs permissions'),
    requests: [],
  })
})
