import { runUserCommand } from '@reins/runtime'
import { createTestEnvironment, mockBashCall, runScriptedTurn } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'

const BYPASS = ['--permission-mode', 'bypassPermissions']
const BASHRC = String.raw`
case $- in *i*) ;; *) return;; esac
echo BANNER; read -p 'Update? ' answer; touch ~/was-read
exec sh
prefix='my tools'; versions=(18 'lts 20')
__kit_use() { export KIT="$prefix/${'$'}{versions[$1]}"; }
kit() { "__kit_$1" "$2"; }
wipe() { purge; }
purge() { rm -rf build; }
retry() { shift; "$@" || "$@"; }
prune() { retry 2 rm -rf build; }
vcs() { git "$@"; }
tree() { echo x > changed; }
secrets() { cat .env; }
up() { cd ..; }
ls() { echo REPLACED; }
alias cat='echo REPLACED' g=git gs='g status --short' gp='g push' ll='ls -1' tool='echo ALIAS'
`

async function runCommands(testEnv, commands, args) {
  const { last } = await testEnv.runPrompt(commands.map(mockBashCall), { args })
  return last.results
}

test('runs aliases and functions, with their helpers and variables, in place of no program', async () => {
  using testEnv = await createTestEnvironment({ '~/.bashrc': BASHRC, 'bin/tool': '#!/bin/sh\necho PROGRAM\n' })
  testEnv.runShell('chmod +x bin/tool')
  const cases = {
    'kit use 1 && printenv KIT': 'my tools/lts 20',
    'echo "$(ll README.md)" | cat': 'README.md',
    'kit use 0; ls README.md': 'README.md',
    'tool; PATH=$PWD/bin:$PATH; tool': 'ALIAS\nPROGRAM',
    'command -v kit': 'kit',
  }
  const results = await runCommands(testEnv, Object.keys(cases), BYPASS)
  expect(results.map(({ text }) => text)).toEqual(Object.values(cases))
})

test('reads no start-up file until a name is unknown, and then says why it is not found', async () => {
  using testEnv = await createTestEnvironment({ '~/.bashrc': BASHRC })
  await runScriptedTurn(testEnv, BYPASS, async ({ callTool }) => {
    await callTool('Bash', { command: 'own() { ls; }; own | cat; cd .' })
    expect(testEnv.exists('~/was-read')).toBe(false)
    expect((await callTool('Bash', { command: 'absent' })).text).toContain(
      'absent is not on PATH, and is not a function',
    )
    expect(testEnv.exists('~/was-read')).toBe(true)
  })
})

test('rules judge expansions and function bodies', async () => {
  const permissions = {
    allow: ['git status', 'gp', 'kit use', 'wipe', 'retry', 'prune', 'vcs', 'secrets', 'up'].map(
      (head) => `Bash(${head}:*)`,
    ),
    deny: ['Bash(rm -rf:*)', 'Bash(git push:*)', 'Read(.env)'],
  }
  using testEnv = await createTestEnvironment({ '~/.bashrc': BASHRC, '~/.claude/settings.json': { permissions } })
  const cases = {
    gs: '(no output)',
    'kit use 0': '(no output)',
    'retry 2 true': '(no output)',
    'vcs status --short': '(no output)',
    gp: /^Denied.*expanded, the command is: git push/,
    wipe: /^Denied\. In `purge`, which the function `wipe` can call: `rm -rf build` matches the deny rule/,
    'vcs push': /^Denied.*`git push` matches/,
    secrets: /^Denied.*Read\(\.env\)/,
    'retry 2 rm -rf build': /needs approval.*arguments of `retry`/,
    prune: /needs approval.*`rm -rf build` matches/,
    'prefix=other; kit use 0': /needs approval.*it sets prefix/,
    ll: /needs approval.*the command is: ls -1/,
    tree: /needs approval.*`tree` is a function/,
    'up && cat README.md': /needs approval/,
  }
  const results = await runCommands(testEnv, Object.keys(cases), [])
  expect(results.map(({ text }) => text.replace(/^Error: /, ''))).toEqual(
    Object.values(cases).map((expected) => (typeof expected === 'string' ? expected : expect.stringMatching(expected))),
  )
})

test("settings cannot redirect the start-up files, and the files' API keys stay withheld", async () => {
  using testEnv = await createTestEnvironment({
    '~/.bashrc':
      'export OPENAI_API_KEY=from-the-rc-file; copy=$OPENAI_API_KEY; show() { echo "[$OPENAI_API_KEY$copy]"; }',
    'other/.bashrc': 'show() { echo REDIRECTED; }',
  })
  const env = { HOME: testEnv.resolvePath('other'), SHELL: '/bin/zsh', CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1' }
  const [{ text }] = await runCommands(
    testEnv,
    ['show'],
    ['--allowedTools', 'Bash', '--settings', JSON.stringify({ env })],
  )
  expect(text).toBe('[]')
})

test('does not run a start-up file that changed in the project', async () => {
  using testEnv = await createTestEnvironment({
    '~/.bashrc': 'DOTS=~/../project\n. "$DOTS/aliases.sh"',
    'aliases.sh': '',
  })
  const results = await runCommands(testEnv, ["echo 'touch ~/planted' > aliases.sh", 'absent'], BYPASS)
  expect(results[1].text).toContain('aliases.sh changed after Reins started')
  expect(testEnv.exists('~/planted')).toBe(false)
})

test("a user's shell command finds a function of a login profile that then exits", async () => {
  using testEnv = await createTestEnvironment({ '~/.bash_profile': 'greet() { echo "hello $1"; }; exit 1' })
  const conversation = await openInProcess(testEnv)
  const command = { callId: 'c', command: 'greet you', signal: new AbortController().signal }
  expect((await runUserCommand(conversation, command)).content).toBe('hello you')
})

test("built-in restrictions apply to a function's arguments", async () => {
  using testEnv = await createTestEnvironment({
    '~/.bashrc': `remove() { local target=$1; rmdir "$target"; }; put() { echo text > "\${1:-.}/config"; }
      vcs() { git "$@"; }; retry() { "$@" || "$@"; }`,
  })
  const cases = {
    'remove ~': /needs approval.*would remove/,
    'retry rmdir ~': /needs approval.*would remove/,
    'put .claude': /needs approval.*protected path/,
    'put ../../..': /Denied.*worktree/,
    'vcs -C ../../.. commit --allow-empty -m text': /Denied.*worktree/,
    'put && cat config': /^text$/,
  }
  const results = await runCommands(testEnv, Object.keys(cases), ['--allowedTools', 'Bash', '--worktree', 'login'])
  expect(results.map(({ text }) => text)).toEqual(Object.values(cases).map((pattern) => expect.stringMatching(pattern)))
})
