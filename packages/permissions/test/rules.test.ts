import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { isReadDenied, listRuleGlobs } from '../src/rules/file-access.ts'
import { listProtectedPaths } from '../src/files/protected-paths.ts'
import { isHostExplicitlyAllowed } from '../src/rules/domains.ts'
import { isToolDenied } from '../src/rules/policy.ts'
import { createSettingsFile, createTestProject, expectDecisions } from './support.ts'

test('a decision names the matching rule and its file', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({ allow: ['Bash(git *)'] }),
    '~/managed/managed-settings.json': { permissions: { deny: ['Bash(git push *)'] } },
  })
  const project = createTestProject(testEnv, { allowedTools: ['Bash'] })
  expect(await explainCall(project, 'Bash(ls && git push)')).toMatchObject({
    kind: 'deny',
    reason: `\`git push\` matches the deny rule Bash(git push *) from ${testEnv.resolvePath('~/managed/managed-settings.json')}.`,
  })
  expect((await explainCall(project, 'Bash(git fetch)')).rule.source.name).toBe(
    testEnv.resolvePath('.claude/settings.json'),
  )
})

test('managed settings can ignore other allow rules and disable bypass mode', async () => {
  const permissions = { allow: ['Bash(make *)'], disableBypassPermissionsMode: 'disable' }
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({
      allow: ['Bash(deploy *)'],
      deny: ['Bash(make clean)'],
      disableBypassPermissionsMode: false,
    }),
    '~/managed/managed-settings.json': { allowManagedPermissionRulesOnly: true, permissions },
  })
  const project = createTestProject(testEnv, { allowedTools: ['Bash'], permissionMode: 'bypassPermissions' })
  await expectDecisions(project, { allow: ['Bash(make)'], ask: ['Bash(deploy)'], deny: ['Bash(make clean)'] })
  expect(project.diagnostics[0].message).toMatch(/bypassPermissions is disabled/)
})

test('matches rules for domains, MCP servers, agents and skills', async () => {
  const allow = [
    'WebFetch(domain:*.example.com)',
    'WebFetch(domain:docs.*)',
    'WebFetch(domain:localhost)',
    'mcp__db',
    'mcp__git__get_*',
    '*',
  ]
  const deny = ['WebFetch(domain:Bad.example.com.)', 'mcp__db__drop', 'Task(Explore)', 'Skill(ship)', 'mcp__mail__*']
  using testEnv = await createTestEnvironment(createSettingsFile({ allow, deny }))
  const project = createTestProject(testEnv)
  await expectDecisions(project, {
    allow: [
      'WebFetch(a.b.example.com)',
      'WebFetch(docs.rs)',
      'mcp__db__query',
      'mcp__git__get_log',
      'Agent(Plan)',
      'Skill(shipping)',
    ],
    ask: [
      'WebFetch(example.com)',
      'WebFetch(docs.evil.com)',
      'WebFetch(https://a.example.com@evil.com)',
      'mcp__dbx__query',
      'mcp__git__push',
    ],
    deny: [
      'WebFetch(https://BAD.example.com./a)',
      'mcp__db__drop',
      'Agent(Explore)',
      'Skill(ship now)',
      'mcp__mail__send',
    ],
  })
  expect(['mcp__mail__send', 'Agent'].map((tool) => isToolDenied(project, tool))).toEqual([true, false])
  expect(['localhost', 'a.example.com'].map((host) => isHostExplicitlyAllowed(project, host))).toEqual([true, false])
})

test('an unparsable deny rule is reported, matches as literal text and does not affect other rules', async () => {
  const deny = [
    'Bash(deploy prod',
    7,
    'Read(.env',
    'Bash(command:kill *)',
    'WebFetch(https://bad.example/*)',
    'Bash(halt)',
    'bash(x)',
  ]
  using testEnv = await createTestEnvironment(
    createSettingsFile({ allow: ['Bash', 'WebFetch', 'Edit:*', 'Write(src/**)'], deny }),
  )
  const project = createTestProject(testEnv)
  await expectDecisions(project, {
    allow: ['Bash(deploy staging)'],
    ask: ['Write(src/a)'],
    deny: [
      'Bash(ls; deploy prod)',
      'Read(.env)',
      'Bash(cat .e"nv")',
      'Bash(kill 1)',
      'WebFetch(bad.example)',
      'Bash(halt)',
    ],
  })
  const { stderr } = await testEnv.runPrompt()
  expect(stderr).toMatch(
    /settings\.json:\d+: The deny rule "Bash\(deploy prod" cannot be parsed, so it is matched as literal/,
  )
  expect(stderr).toContain('"bash(x)" names no known tool. Write "Bash".')
  expect(stderr).not.toContain('Edit:*')
  expect((await testEnv.run(['doctor'])).stdout).toMatch(
    /"Edit:\*" cannot be parsed[^]*Write it as "Edit\(src\/\*\*\)"/,
  )
})

test('path rules resolve against their settings file, and only deny rules follow symlinks', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({
      allow: ['Edit(/)', 'Edit(../lib/**)'],
      deny: ['Read(.env.*)', 'Read(!.env.example)', 'Read(~/.ssh/**)', 'Edit(/app/gen/)'],
    }),
    '~/.claude/settings.json': {
      permissions: { deny: ['Read(/private/**)', 'Read(*.pem)'], allow: ['Read(~/a \\[1\\].txt)'] },
    },
    '~/dotfiles/ssh/id': '',
    'app/a': '',
  })
  testEnv.runShell('ln -s dotfiles/ssh ~/.ssh; ln -s loop loop; ln -s ~/new.txt app/dangling')
  const project = createTestProject(testEnv, { cwd: 'app' })
  await expectDecisions(project, {
    allow: ['Read(.env.example)', 'Read(private/a)', 'Write(../top.txt)', 'Write(../../lib/a)', 'Read(~/a [1].txt)'],
    ask: ['Write(~/a.txt)', 'Write(dangling)'],
    deny: [
      'Read(.env.local)',
      'Read(../a.pem)',
      'Read(~/dotfiles/ssh/id)',
      'Read(~/.claude/private/a)',
      'Write(gen/a)',
      'Write(a.pem)',
    ],
  })
  expect(isReadDenied(project, testEnv.resolvePath('loop'))).toBe(false)
  expect(listRuleGlobs(project, 'deny', 'Read')).toEqual(
    expect.arrayContaining([
      testEnv.resolvePath('**/.env.*'),
      testEnv.resolvePath('~/dotfiles/ssh'),
      testEnv.resolvePath('~/.reins/credentials.json'),
    ]),
  )
})

test('protected paths and their symlink targets ask regardless of allow rules', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({ allow: ['Edit', 'Bash'] }),
    'shared/skills/a/SKILL.md': '',
    'team.json': '{}',
  })
  testEnv.runShell('ln -s ../shared/skills .claude/skills; ln -s "$PWD/bashrc" ~/.bashrc')
  const project = createTestProject(testEnv, { permissionMode: 'acceptEdits', settings: 'team.json' })
  const asked = [
    '.git/config',
    '.GIT/config',
    'sub/.vscode/a',
    '.agents/skills/a',
    '.codex/hooks.json',
    '~/.reins/trust.json',
  ]
  const linked = [
    'shared/skills/a/SKILL.md',
    'bashrc',
    'team.json',
    '~/managed/managed-settings.json',
    '~/.claude.json',
  ]
  const nested = ['.claude/worktrees/a/.claude/settings.json', '.claude/agents/.claude/worktrees/a.md']
  const table = {
    allow: ['.gitignore', 'shared/a', '.claude/worktrees/a/src/b.js'],
    ask: [...asked, ...linked, ...nested],
  }
  await expectDecisions(project, table, (path) => `Write(${path})`)
  await expectDecisions(project, table, (path) => `Bash(echo x > ${path})`)
  const paths = listProtectedPaths(project)
  expect(paths).toEqual(
    expect.arrayContaining(
      ['.git/hooks', '.git/config', '.claude', 'shared/skills', '~/.reins'].map((path) => testEnv.resolvePath(path)),
    ),
  )
  expect(paths).not.toContain(testEnv.resolvePath('.git'))
})

test.each([
  ['default', 'allow allow ask ask ask'],
  ['manual', 'allow allow ask ask ask'],
  ['acceptEdits', 'allow allow allow ask ask'],
  ['plan', 'allow ask deny ask deny'],
  ['auto', 'allow allow allow review ask'],
  ['dontAsk', 'allow allow deny deny deny'],
  ['bypassPermissions', 'allow allow allow allow allow'],
])('decides calls in the mode %s', async (permissionMode, expected) => {
  using testEnv = await createTestEnvironment(
    createSettingsFile({ allow: ['Bash(make *)'], ask: ['Bash(git push *)'], deny: ['Bash(halt)'] }),
  )
  const project = createTestProject(testEnv, { permissionMode })
  const calls = ['Bash(ls)', 'Bash(make)', 'Write(a)', 'Bash(deploy)', 'Write(.git/a)', 'Bash(git push)', 'Bash(halt)']
  const decisions = await Promise.all(calls.map((call) => explainCall(project, call)))
  expect(decisions.map(({ kind }) => kind).join(' ')).toBe(
    `${expected} ${permissionMode === 'dontAsk' ? 'deny' : 'ask'} deny`,
  )
})

test('auto mode ignores rules that allow arbitrary code', async () => {
  const allow = ['Bash', 'Bash(python3 *)', 'Bash(npm run *)', 'Bash(npm test)']
  using testEnv = await createTestEnvironment(createSettingsFile({ allow }))
  await expectDecisions(createTestProject(testEnv, { permissionMode: 'auto' }), {
    allow: ['Bash(npm test)'],
    review: ['Bash(make)', 'Bash(python3 a.py)', 'Bash(npm run x)'],
  })
})

test('a project cannot enable auto mode', async () => {
  using testEnv = await createTestEnvironment(createSettingsFile({ defaultMode: 'auto' }))
  await expectDecisions(createTestProject(testEnv), { ask: ['Write(a)'] })
})

test.each([
  ['Bash(git status && npm test -- --watch)', { rules: ['Bash(npm test *)'] }],
  ['Bash(timeout 5 npm run build; make -j4)', { rules: ['Bash(npm run build *)', 'Bash(make -j4)'] }],
  ['Bash(python3 check.py)', { rules: ['Bash(python3 check.py)'] }],
  ['Bash(git push origin main)', { rules: ['Bash(git push origin main)'] }],
  ['Bash(FOO=1 make all)', { rules: ['Bash(FOO=1 make all)'] }],
  ['Bash(python3 *.py)', undefined],
  ['Bash($X)', undefined],
  ['Write(.git/config)', undefined],
  ['Write(a.txt)', { mode: 'acceptEdits' }],
  ['WebFetch(https://example.com/a)', { rules: ['WebFetch(domain:example.com)'] }],
  ['mcp__db__query', { rules: ['mcp__db__query'] }],
])('the "always" suggestion for %s is narrow and allows the call', async (call, always) => {
  using testEnv = await createTestEnvironment()
  expect((await explainCall(createTestProject(testEnv), call)).always).toEqual(always)
  const after = createTestProject(testEnv, { allowedTools: always?.rules, permissionMode: always?.mode })
  expect((await explainCall(after, call)).kind).toBe(always ? 'allow' : 'ask')
})
