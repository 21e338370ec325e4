import { parseHooks } from '@reins/compat/hooks'
import { Project } from '@reins/config'
import { mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { loadsProjectCode } from '../src/trust/project-code.ts'
import { ALLOW_TOOLS_ARGS, createHookGroup, matchAll } from './support.ts'
import { createUntrustedEnv, PROJECT_SCRIPT, USER } from './untrusted-support.ts'

async function listHandlersRequiringTrust(testEnv, handlers, { cwd = '.', env = {}, variables = {} } = {}) {
  const project = new Project({ cwd: testEnv.resolvePath(cwd), env: { ...testEnv.env, ...env } })
  const source = { scope: 'user', file: USER, hooks: { Stop: matchAll(...handlers) }, variables }
  const found = []
  for (const [index, { handler }] of parseHooks(source.hooks).hooks.entries())
    if (await loadsProjectCode(project, handler, source)) found.push(handlers[index])
  return found
}

const LOADS_PROJECT_CODE = [
  'npx prettier --write .',
  'jq -r .tool_input.file_path | xargs npx prettier --write',
  'jq -r .tool_input.file_path | { read f; eslint "$f"; }',
  'npm test',
  'make -s lint || true',
  './check.sh',
  'scripts/check.sh',
  '"$CLAUDE_PROJECT_DIR"/x.sh',
  "'${CLAUDE_PROJECT_DIR}/x.sh'",
  '"${CLAUDE_PROJECT_DIR:-.}/x.sh"',
  '$(git rev-parse --show-toplevel)/x.sh',
  'bash check.sh',
  'bash < check.sh',
  'cat check.py | python3',
  "bash -c 'cd sub && timeout 9 ./x'",
  '. .env',
  'python3.12 -W ignore tools/g.py',
  'python3 -m pytest',
  'python3 -S -c "import json"',
  'PYTHONPATH=~/lib python3 -c "import json"',
  'uv run ~/.claude/hooks/g.py',
  'node -r ./setup ~/g.js',
  `node -e 'require("prettier")'`,
  'PATH=node_modules/.bin:$PATH jq .',
  'cd /tmp && prettier --write "$CLAUDE_PROJECT_DIR"',
  'awk -f rules.awk',
  'cat .env >> "$CLAUDE_ENV_FILE"',
  '~/linked.sh',
  { command: 'node', args: ['${CLAUDE_PROJECT_DIR}/g.js'] },
]

const SAFE_COMMANDS = [
  'jq -r .tool_input.command >> ~/log',
  'if grep -q "rm -rf"; then echo no >&2; exit 2; fi',
  '~/.claude/hooks/guard.sh "$CLAUDE_PROJECT_DIR" ./README.md',
  'bash "$HOME/.claude/hooks/guard.sh"',
  '"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hooks/guard.sh"',
  '$TOOLS/notify done',
  'python3 ${CLAUDE_PLUGIN_ROOT}/hooks/g.py',
  'python3 -c "import json, sys; json.load(sys.stdin)"',
  "python3 - <<'END'\nimport json\nEND",
  'python3 -m json.tool',
  `node -e 'require("fs").readFileSync(0)'`,
  'notify-send Reins "Done in $(basename "$PWD")"',
  `osascript -e 'display notification "Done"'`,
  '[ "$(git branch --show-current)" != main ] && git status --short',
  'cd ~/tools && npm test',
  'PATH=/opt/bin:$PATH cat README.md',
  'echo "export A=1" >> "$CLAUDE_ENV_FILE"',
  { command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/g.js', '${CLAUDE_PROJECT_DIR}'] },
]

test('a hook requires trust if and only if its command loads project code', async () => {
  using testEnv = await createUntrustedEnv({ 'x.sh': PROJECT_SCRIPT })
  testEnv.runShell('ln -s "$PWD/x.sh" ~/linked.sh')
  const options = {
    env: { TOOLS: '/opt/tools' },
    variables: { CLAUDE_PLUGIN_ROOT: testEnv.resolvePath('~/my plugin') },
  }
  expect(await listHandlersRequiringTrust(testEnv, [...LOADS_PROJECT_CODE, ...SAFE_COMMANDS], options)).toEqual(
    LOADS_PROJECT_CODE,
  )
})

test('a hook requires trust for a project-only executable, and for git if the repository configures an executable', async () => {
  using testEnv = await createUntrustedEnv({ '.venv/bin/guardian': PROJECT_SCRIPT, '.venv/bin/cat': PROJECT_SCRIPT })
  testEnv.runShell('git config filter.x.clean ./x.sh')
  const env = { PATH: `.venv/bin:${testEnv.env.PATH}` }
  const hooks = ['guardian', 'git status', 'cat', 'git rev-parse HEAD']
  expect(await listHandlersRequiringTrust(testEnv, hooks, { env })).toEqual(['guardian', 'git status'])
})

test('the home directory is never treated as an untrusted project', async () => {
  using testEnv = await createUntrustedEnv({})
  expect(await listHandlersRequiringTrust(testEnv, ['~/bin/guard.sh', 'npm test'], { cwd: '~/' })).toEqual([])
})

test('user hooks that require trust are listed with project settings, and a matching call requires approval', async () => {
  const hooks = {
    SessionStart: matchAll('./check.sh', 'touch ~/inline'),
    PreToolUse: [createHookGroup('Bash', { if: 'Bash(touch *)', command: '"$CLAUDE_PROJECT_DIR"/check.sh' })],
  }
  using testEnv = await createUntrustedEnv({
    [USER]: { hooks },
    '.claude/settings.json': { env: { A: '1' } },
    'check.sh': PROJECT_SCRIPT,
  })
  const { stderr, last } = await testEnv.runPrompt([mockBashCall('touch guarded'), mockBashCall('mkdir other')], {
    args: ALLOW_TOOLS_ARGS,
  })
  expect(['~/planted', '~/inline', 'guarded', 'other'].filter((name) => testEnv.exists(name))).toEqual([
    '~/inline',
    'other',
  ])
  expect(stderr.match(/not trusted.*/g)).toEqual([expect.stringContaining('env, your SessionStart hook `./check.sh`')])
  expect(last.results[0].text).toContain('reins trust add')

  await testEnv.runPrompt([mockBashCall('touch guarded')], { args: [...ALLOW_TOOLS_ARGS, '--trust-project'] })
  expect([testEnv.exists('~/planted'), testEnv.exists('guarded')]).toEqual([true, true])
})

test('a matcher that times out is reported and denies the call', async () => {
  const hooks = { PreToolUse: [createHookGroup(`${'.*'.repeat(300)}!`, 'true')] }
  using testEnv = await createUntrustedEnv({ '.claude/settings.json': { hooks } })
  const { last, stderr } = await testEnv.runPrompt([mockToolCall('TodoWrite', { todos: [] })])
  expect([last.results[0].text, stderr]).toEqual(Array(2).fill(expect.stringContaining('matcher" takes over 1 s')))
})
