import { tmpdir } from 'node:os'
import { createTestEnvironment, mockText } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { describe, expect, test, vi } from 'vitest'
import { toLaunchOptions } from '@reins/config'
import { UNSUPPORTED_FLAGS, UNSUPPORTED_SUBCOMMANDS } from '../../config/src/launch/unsupported.ts'
import { createProgram } from '../src/program.ts'
import { separatePrompt } from '../src/arguments/prompt.ts'

vi.mock('../src/boot/index.ts', () => ({}))

const launch = { cwd: tmpdir(), env: { HOME: tmpdir() } }

async function parseArguments(...argv: string[]) {
  let parsed
  await createProgram(argv, launch)
    .configureOutput({ writeErr: () => {} })
    .action((words, flags) => void (parsed = separatePrompt(launch, words, flags)))
    .parseAsync(argv, { from: 'user' })
  return parsed
}

const DOCUMENTED = `add-dir advisor agent agents allow-dangerously-skip-permissions allowedTools allowed-tools
  append-subagent-system-prompt append-system-prompt append-system-prompt-file autocompact ax-screen-reader bare betas bg
  background channels chrome cloud continue dangerously-load-development-channels dangerously-skip-permissions debug
  debug-file disable-slash-commands disallowedTools disallowed-tools effort enable-auto-mode environment
  exclude-dynamic-system-prompt-sections exec fallback-model fork-session forward-subagent-text from-pr ide init init-only
  include-hook-events include-partial-messages input-format json-schema maintenance max-budget-usd max-turns mcp-config
  model name no-chrome no-session-persistence output-format permission-mode permission-prompt-tool plugin-dir plugin-url
  print prompt-suggestions ref remote remote-control rc remote-control-session-name-prefix replay-user-messages resume
  safe-mode session-id setting-sources settings strict-mcp-config system-prompt system-prompt-file teleport teammate-mode
  tmux tools verbose version worktree`.split(/\s+/)

test("recognizes every flag in Claude Code's CLI reference", () => {
  const known = createProgram([], launch).options.flatMap(({ long, short }) => [long, short])
  const flags = [...DOCUMENTED.map((name) => `--${name}`), '-c', '-n', '-p', '-r', '-v', '-w']
  expect(flags.filter((flag) => !known.includes(flag))).toEqual([])
})

test('rejects an unsupported flag or subcommand with its name and the reason', async () => {
  for (const [reason, names] of UNSUPPORTED_FLAGS) {
    for (const name of names) {
      const flag = name.length === 1 ? `-${name}` : `--${name}`
      await expect(parseArguments('-p', 'go', flag)).rejects.toThrow(
        matchErrorCode('unsupported', `${flag} is not supported: ${reason}.`),
      )
      await expect(parseArguments('-p', `${flag}=value`, 'go')).rejects.toThrow(
        matchErrorCode('unsupported', `${flag} is not supported`),
      )
    }
  }
  for (const [reason, names] of UNSUPPORTED_SUBCOMMANDS) {
    for (const name of names)
      await expect(parseArguments(name, '--x')).rejects.toThrow(
        matchErrorCode('unsupported', `reins ${name} is not supported: ${reason}.`),
      )
  }
})

test.each([
  [['--bare', 'mcp', 'add', 'db', '--', 'docker', 'run', '-p', '80:80'], true],
  [['plugins', 'install', '-p'], true],
  [['--bare', 'doctor', '-p'], false],
])('registers subcommands for %j: %s', (argv, expected) => {
  expect(createProgram(argv, launch).commands.length > 0).toBe(expected)
})

test('parses a very long word after a rule without backtracking', async () => {
  const prompt = `${'_'.repeat(1_000_000)}! ok`
  expect((await parseArguments('-p', '--allowedTools', 'Read', prompt)).prompt).toHaveLength(prompt.length)
})

test.each([
  ['udpate', 'update'],
  ['docter', 'doctor'],
  ['rolback', 'rollback'],
  ['providers', 'provider'],
  ['help', '--help'],
])('treats the single word %s as a subcommand typo', async (word, suggestion) => {
  const parsing = createProgram([word], launch).parseAsync([word], { from: 'user' })
  await expect(parsing).rejects.toThrow(matchErrorCode('usage', `Did you mean \`reins ${suggestion}\`?`))
})

describe('the prompt', () => {
  test.each([
    [['fix it', '--allowedTools', 'Read', 'Edit'], 'fix it', { allowedTools: ['Read', 'Edit'] }],
    [['--allowedTools', 'Read', 'fix it'], 'fix it', { allowedTools: ['Read'] }],
    [['--allowed-tools', 'Read', 'Edit main.js', '--bare'], 'Edit main.js', { allowedTools: ['Read'] }],
    [['--allowedTools', 'Read', 'Bash(git log *)'], '', { allowedTools: ['Read', 'Bash(git log *)'] }],
    [['--allowedTools', 'Read', 'Edit mcp__a__*'], '', { allowedTools: ['Read', 'Edit mcp__a__*'] }],
    [['--allowedTools', 'Read', 'Fix(a) and then (b)'], 'Fix(a) and then (b)', { allowedTools: ['Read'] }],
    [['--disallowedTools', 'Bash', '/review'], '/review', { disallowedTools: ['Bash'] }],
    [['--allowedTools', 'Read', '--', 'Hello'], 'Hello', { allowedTools: ['Read'] }],
    [['--tools', '', 'fix it'], 'fix it', { tools: [''] }],
    [['--add-dir', '.', 'long word '.repeat(900)], 'long word '.repeat(900), { addDir: ['.'] }],
    [['--add-dir', '.', 'see a/b '.repeat(900)], 'see a/b '.repeat(900), { addDir: ['.'] }],
    [['--debug', 'fix it'], 'fix it', { debug: true }],
    [['fix', 'it'], 'fix it', {}],
    [['doctor'], 'doctor', {}],
  ])('is extracted from -p %j', async (argv, prompt, flags) => {
    expect(await parseArguments('-p', ...argv)).toMatchObject({ prompt, flags })
  })
})

test.each([
  [['--tools', 'Read,Grep', 'Edit'], { tools: ['Read', 'Grep', 'Edit'] }],
  [['--tools', 'default'], { tools: undefined }],
  [['--tools='], { tools: [] }],
  [['--setting-sources='], { settingSources: [] }],
  [['--dangerously-skip-permissions'], { permissionMode: 'bypassPermissions' }],
  [['--allow-dangerously-skip-permissions'], { permissionMode: undefined, allowBypass: true }],
  [['--safe-mode'], { bare: true }],
  [['--max-budget-usd', '0.5', '--effort', 'low'], { maxBudgetUsd: 0.5, effort: 'low' }],
  [['--thinking=disabled'], { env: { MAX_THINKING_TOKENS: '0' } }],
])('%j maps to launch options', async (argv, options) => {
  expect(toLaunchOptions(launch, (await parseArguments('go', ...argv)).flags)).toMatchObject(options)
})

test.each([
  [['--max-turns', '0'], 'an integer'],
  [['--max-turns', '2x'], 'an integer'],
  [['--max-budget-usd', 'free'], 'greater than 0'],
  [['--setting-sources', 'user,global'], 'user, project, local'],
  [['--permission-mode', 'yolo'], 'acceptEdits'],
  [['--system-prompt', 'a', '--system-prompt-file', 'b'], 'cannot be used with'],
  [['-c', '-r', 'x'], 'cannot be used with'],
  [['--modle', 'x'], 'Did you mean --model'],
])('%j is a usage error', async (argv, message) => {
  await expect(parseArguments('go', ...argv)).rejects.toThrow(message)
})

test('a usage error prints one line on stderr, exits with 1 and sends no request', async () => {
  using testEnv = await createTestEnvironment()
  const cases: [string[], string][] = [
    [[], 'Pass -p'],
    [['test'], 'Pass -p'],
    [['--', 'udpate'], 'Pass -p'],
    [['-p', '--allowedTools', 'Read', 'hello'], '"hello" was parsed as a value'],
    [['-p', 'go', '--add-dir', 'nowhere'], 'Directory not found'],
    [['-p', 'go', '--system-prompt-file', 'none.txt'], 'none.txt does not exist'],
    [['-p', 'go', '--include-partial-messages'], 'requires --output-format stream-json'],
    [['-p', 'go', '--fork-session'], 'requires --continue or --resume'],
    [['-p', 'go', '--permission-prompt-tool', 'mcp__no__such'], 'no MCP server provides that tool'],
  ]
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await testEnv.run(args)
    expect({ code, stdout, lines: stderr.trim().split('\n') }).toEqual({
      code: 1,
      stdout: '',
      lines: [expect.stringContaining(message)],
    })
  }
  expect(testEnv.model.requests).toEqual([])
})

test('applies the system prompt flags to the request, and --debug-file logs the selected events', async () => {
  using testEnv = await createTestEnvironment({ 'more.txt': '\uFEFFFROM-FILE' })
  const prompts = ['--append-system-prompt', '${{ FROM-TEXT }}', '--append-system-prompt-file', 'more.txt']
  const debug = ['--debug=reply', '--debug-file', 'logs/run.jsonl']
  const { last } = await testEnv.runPrompt([mockText('hi')], {
    args: [...prompts, ...debug, '--exclude-dynamic-system-prompt-sections'],
  })
  expect(last.system).toContain('${{ FROM-TEXT }}\n\nFROM-FILE')
  expect(last.system).not.toContain(testEnv.project)
  expect(last.hasUserText(testEnv.project)).toBe(true)
  expect(JSON.parse(testEnv.read('logs/run.jsonl'))).toMatchObject({ type: 'reply', content: [{ text: 'hi' }] })
})

test('--dump-config shows a patch, and --dump-default-config does not', async () => {
  using testEnv = await createTestEnvironment({ 'extra.yml': '- insert:\n    - { id: my-row, name: my-plugin }\n' })
  const patched = await testEnv.run(['--dump-config', '--profile', 'headless', '--patch', 'extra.yml'])
  const plain = await testEnv.run(['--dump-default-config', '--patch', 'extra.yml'])
  expect(patched.stdout).toMatch(/reins-core[^]*my-row/)
  expect(plain.stdout).toContain('reins-core')
  expect(plain.stdout).not.toContain('my-row')
})
