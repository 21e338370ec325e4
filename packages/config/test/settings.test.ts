import { statSync } from 'node:fs'
import { createTestEnvironment, mockBashCall } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { childEnvironment } from '../src/project/child-environment.ts'
import { resolveAppPaths } from '../src/project/paths.ts'
import { Project } from '../src/project/project.ts'
import { editSettings } from '../src/settings/load.ts'
import { defineSetting } from '../src/settings/settings.ts'

function createProject(testEnv, { cwd = '.', ...flags } = {}) {
  const options = { cwd: testEnv.resolvePath(cwd), env: testEnv.env, ...flags }
  return new Project(options, { ...resolveAppPaths(options), managed: testEnv.resolvePath('../managed') })
}

test('each settings source overrides the previous one', async () => {
  using testEnv = await createTestEnvironment()
  const files = [
    '~/.claude/settings.json',
    '~/.reins/settings.json',
    '.claude/settings.json',
    '.claude/settings.local.json',
  ]
  for (const file of files) {
    testEnv.write({ [file]: { model: file } })
    expect(createProject(testEnv).settings.get('model')).toBe(file)
  }
  const settings = '{"model": "flag"}'
  expect(createProject(testEnv, { settings }).settings.get('model')).toBe('flag')
  for (const file of ['../managed/managed-settings.json', '../managed/managed-settings.d/10-team.json']) {
    testEnv.write({ [file]: { model: file } })
    expect(createProject(testEnv, { settings, settingSources: [] }).settings.get('model')).toBe(file)
  }
})

test('arrays are concatenated and env is merged, from the repository root down to the launch directory', async () => {
  using testEnv = await createTestEnvironment({
    '~/.claude/settings.json': { permissions: { deny: ['A'] }, env: { X: 'user', Y: 'user' } },
    '.claude/settings.json': { permissions: { deny: ['B', 'A'] }, env: { Y: 1 } },
    'app/.claude/settings.json': { permissions: { deny: ['C'] } },
  })
  const project = createProject(testEnv, { cwd: 'app' })
  expect(project.settings.get('permissions.deny')).toEqual(['A', 'B', 'C'])
  expect(project.env).toMatchObject({ X: 'user', Y: '1', HOME: testEnv.home })
})

test('comments, trailing commas, a byte order mark and CRLF read like a clean file', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': '\uFEFF{\r\n  // why\r\n  "permissions": { "deny": ["A",], /* more */ },\r\n}\r\n',
    '.claude/settings.local.json': '',
  })
  const project = createProject(testEnv)
  expect([project.settings.get('permissions.deny'), project.diagnostics]).toEqual([['A'], []])
})

test('an invalid file produces one warning, keeps its deny rules, allows nothing and does not affect other files', async () => {
  const broken = '{\n"permissions": { "deny": ["Read(.env)"], "allow": ["Bash"] }\n"model": "x"\n}'
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': broken,
    '~/.claude/settings.json': { model: 'kept' },
  })
  const { settings } = createProject(testEnv)
  expect([settings.get('permissions.deny'), settings.get('permissions.allow'), settings.get('model')]).toEqual([
    ['Read(.env)'],
    [],
    'kept',
  ])

  const { stderr, code } = await testEnv.runPrompt()
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining(`${testEnv.resolvePath('.claude/settings.json')}:3: Not valid JSON`),
  ])
  expect([code, testEnv.read('.claude/settings.json')]).toEqual([0, broken])
})

test('a value of the wrong type is reported with its line, and the lower-precedence value applies', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': '{\n\n"model": 4 }',
    '~/.claude/settings.json': { model: 'kept' },
  })
  const project = createProject(testEnv)
  expect(project.settings.get('model')).toBe('kept')
  expect(project.diagnostics).toMatchObject([{ kind: 'broken', line: 3, message: expect.stringContaining('string') }])
})

test('a named pipe or an oversized settings file is skipped without reading it', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.runShell(
    'mkdir .claude && mkfifo .claude/settings.json && dd if=/dev/null of=.claude/settings.local.json bs=1024k seek=2048',
  )
  expect(createProject(testEnv).diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining('not a regular file'),
    expect.stringContaining('the limit is'),
  ])
})

test('concurrent edits are all saved, and keep comments', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': '{\n  // ours\n  "model": "a"\n}\n',
  })
  const project = createProject(testEnv)
  await Promise.all(['A', 'B', 'C'].map((name) => editSettings(project, 'project', () => [[['env', name], 'set']])))
  expect(project.env).toMatchObject({ A: 'set', B: 'set', C: 'set' })
  expect(testEnv.read('.claude/settings.json')).toContain('// ours')
})

test('an edit leaves an invalid file unchanged', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.local.json': '{ oops' })
  const project = createProject(testEnv)
  await expect(editSettings(project, 'local', () => [[['model'], 'b']])).rejects.toThrow(
    matchErrorCode('broken-json', 'settings.local.json:1'),
  )
  expect(testEnv.read('.claude/settings.local.json')).toBe('{ oops')
})

test('an edit preserves the mode of a group-writable file', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': {} })
  testEnv.runShell('chmod 666 .claude/settings.json')
  await editSettings(createProject(testEnv), 'project', () => [[['model'], 'opus']])
  expect(statSync(testEnv.resolvePath('.claude/settings.json')).mode & 0o777).toBe(0o666)
})

test('environment scrubbing removes the API key of a custom provider', async () => {
  using testEnv = await createTestEnvironment({
    '~/.reins/settings.json': { providers: { local: { apiKeyEnv: 'LOCAL_KEY' } } },
  })
  const env = { ...testEnv.env, CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1', LOCAL_KEY: 'secret', OTHER: 'plain' }
  const { LOCAL_KEY, OTHER } = childEnvironment({ project: createProject(testEnv, { env }) })
  expect([LOCAL_KEY, OTHER]).toEqual([undefined, 'plain'])
})

test('an invalid environment variable is reported without its value, and the rest apply', async () => {
  const env = { NUL: 'SECRET\0', 'A=SECRET': '1', '': '1', LONG: 'SECRET'.repeat(30_000), GOOD: 'good' }
  using testEnv = await createTestEnvironment({
    '.claude/settings.json': { env },
    '~/.claude/settings.json': { env: { NUL: 'weaker' } },
  })
  const { last, stderr } = await testEnv.runPrompt([mockBashCall('echo $GOOD $NUL $A')], {
    args: ['--allowedTools', 'Bash'],
  })
  expect(last.lastResult.text.trim()).toBe('good weaker')
  expect(stderr.match(/settings\.json:\d+: The environment variable/g)).toHaveLength(4)
  expect(stderr).not.toContain('SECRET')
})

test("a NUL in a server's or a hook's variables or arguments is reported without the value", async () => {
  const servers = {
    variable: { command: 'sh', args: ['-c', 'echo $GOOD > started'], env: { BAD: 'SECRET\0', GOOD: 'good' } },
    argument: { command: 'sh', args: ['SECRET\0'] },
  }
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'echo', args: ['\0'] }] }] }
  using testEnv = await createTestEnvironment({
    'servers.json': { mcpServers: servers },
    '.claude/settings.json': { hooks },
  })
  const { code, stderr } = await testEnv.runPrompt([], { args: ['--mcp-config', 'servers.json'] })
  expect([code, testEnv.read('started')]).toEqual([0, 'good\n'])
  for (const subject of ['variable "BAD"', 'Argument 1 of sh', 'Argument 1 of echo'])
    expect(stderr).toContain(`${subject} contains a NUL character`)
  expect(stderr).not.toContain('SECRET')
})

test('an invalid value is reported, and the default applies', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { skillListingMaxDescChars: 'many' } })
  const project = createProject(testEnv)
  expect(project.settings.get('skillListingMaxDescChars')).toBe(1536)
  expect(project.diagnostics).toMatchObject([{ kind: 'broken', line: 2 }])
})

test.each([
  [true, 'project'],
  [false, 'user'],
])(
  'a key outside the registry is readable; in a project with trusted=%j it comes from the %s file',
  async (trusted, expected) => {
    using testEnv = await createTestEnvironment(
      {
        '~/.reins/settings.json': { dice: { label: 'user' } },
        '.claude/settings.json': { dice: { label: 'project' } },
      },
      { trusted },
    )
    expect(createProject(testEnv).settings.get(defineSetting('dice.label', z.string()))).toBe(expected)
  },
)

test.each([
  [true, 'broken'],
  [false, 'unsupported'],
])('doctor reports an invalid key of an official plugin with enabled=%j as %s', async (enabled, kind) => {
  const settings = { enabledPlugins: { 'shunt@reins': enabled }, shunt: { thresholdBytes: 0 } }
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': settings })
  const { diagnostics } = JSON.parse((await testEnv.run(['doctor', '--json'])).stdout)
  expect(diagnostics).toMatchObject([{ kind, message: expect.stringContaining('"shunt') }])
})
