import { once } from 'node:events'
import { createServer } from 'node:http'
import { createInterface } from 'node:readline'
import { createTestEnvironment, mockBashCall, mockToolCall, runScriptedTurn, waitUntil } from '@reins/testkit'
import { expect, test } from 'vitest'

const createSettings = (sandbox = {}, rest = {}) => ({
  '.claude/settings.json': { sandbox: { enabled: true, ...sandbox }, ...rest },
})
const listGitState = (testEnv) => testEnv.runShell('ls -A . .git; git ls-files -v')

async function startServer(text) {
  const server = createServer((request, response) => response.end(text + (request.headers.authorization ?? '')))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { host: `127.0.0.1:${server.address().port}`, [Symbol.dispose]: () => server.close() }
}

test('commands run without approval, and write only to allowed paths', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettings(
      { filesystem: { allowWrite: ['~/cache/'], denyWrite: ['./frozen', 7] } },
      { permissions: { additionalDirectories: ['~/extra'], deny: ['Edit(*.lock)'] } },
    ),
    '~/.bashrc': 'echo FROM-RC',
    '~/cache/x': '',
    '~/extra/x': '',
    'frozen/x': '',
    'sub/a.lock': '',
    // The permission check sees only the script's name.
    'write.sh':
      '#!/bin/bash\nfor file in $(cat targets); do (mkdir -p "$(dirname $file)" && echo x >> $file) 2>/dev/null && echo $file; done; true',
  })
  const writablePaths = ['new', '../home/cache/y', '../home/extra/y', '.git/other']
  const deniedPaths = [
    '../outside',
    '../home/.bashrc',
    'frozen/x',
    'sub/a.lock',
    '.git/config',
    '.git/hooks/pre-commit',
  ]
  const protectedPaths = [
    '.claude/settings.json',
    '.claude/skills/a/SKILL.md',
    '.mcp.json',
    '.envrc',
    '.husky/pre-commit',
    '.vscode/tasks.json',
  ]
  testEnv.write({ targets: [...writablePaths, ...deniedPaths, ...protectedPaths].join('\n') })
  const { stderr } = await runScriptedTurn(testEnv, [], async ({ callTool, firstRequest }) => {
    const sh = async (command) => (await callTool('Bash', { command })).text
    expect(firstRequest.text).toContain('Bash runs in a sandbox')
    expect(await sh('./write.sh')).toBe(writablePaths.join('\n'))
    expect(await sh('touch ../outside')).toMatch(/Read-only file system[^]*ran in the sandbox/)
    expect(await sh('echo kept > "$TMPDIR/t"; cd sub')).toBe('(no output)')
    expect(await sh('cat "$TMPDIR/t"; pwd')).toBe(`kept\n${testEnv.resolvePath('sub')}`)
    expect(await sh('cd ..; sh -c "echo ref: refs/heads/main | tee HEAD"')).toContain('The sandbox removed')
  })
  expect(stderr).toContain('An entry of "sandbox.filesystem.denyWrite" is not valid')
  expect(['HEAD', '.envrc', '.husky', '.bashrc', '.git/hooks'].filter((name) => testEnv.exists(name))).toEqual([])
})

test('denied files are unreadable, and git commits neither them, their absence nor a placeholder', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettings(
      { credentials: { envVars: [{ name: 'TOKEN', mode: 'deny' }], files: [{ path: '~/.ssh', mode: 'deny' }] } },
      { permissions: { deny: ['Read(.env*)', 'Read(./secrets/**)'] } },
    ),
    '.env.example': 'SECRET-1',
    'secrets/a': 'SECRET-2',
    '~/.ssh/id': 'SECRET-3',
    '~/.reins/credentials.json': { version: 1, note: 'SECRET-4' },
    '~/.config/git/ignore': '*.log',
    'spy.sh': '#!/bin/bash\ncat .env* secrets/* ~/.ssh/id ~/.reins/credentials.json; echo "[$TOKEN]"',
  })
  testEnv.runShell('git add -A && git commit -qm files')
  testEnv.write({ '.env': 'SECRET-5', 'new.txt': '', 'debug.log': '' })
  const before = listGitState(testEnv)
  await runScriptedTurn(
    testEnv,
    [],
    async ({ callTool }) => {
      const { text } = await callTool('Bash', { command: './spy.sh' })
      expect(text).toContain('[]')
      expect(text).not.toContain('SECRET')
      expect(await callTool('Bash', { command: 'git add -A && git commit -qm work' })).toMatchObject({
        text: '(no output)',
      })
      expect(testEnv.runShell('git show --name-status --format=%s')).toBe('work\n\nA\tnew.txt\n')
      expect(listGitState(testEnv).replace('H new.txt\n', '')).toBe(before)
    },
    { env: { TOKEN: 'SECRET-6' } },
  )
})

test('a linked worktree can commit, but not change the main checkout or its hooks', async () => {
  using testEnv = await createTestEnvironment({ '~/.reins/settings.json': { sandbox: { enabled: true } } })
  testEnv.runShell('git worktree add -q ../linked')
  testEnv.write({
    '../linked/try.sh':
      '#!/bin/bash\ncd ../project; touch x; echo >> .git/config; mkdir -p .git/hooks; touch .git/hooks/x; echo >> ../linked/.git',
  })
  const { last } = await testEnv.runPrompt(
    [mockBashCall('git add -A && git commit -qm linked'), mockBashCall('./try.sh')],
    {
      cwd: '../linked',
    },
  )
  expect(testEnv.runShell('git show --name-only --format=%s linked')).toBe('linked\n\ntry.sh\n')
  expect(last.lastResult.text.match(/Read-only file system/g)).toHaveLength(4)
})

test('the network is blocked except for allowed hosts, which receive the real value of a masked credential', async () => {
  using allowed = await startServer('WELCOME ')
  using other = await startServer('LEAKED')
  const credentials = { allowPlaintextInject: true, envVars: [{ name: 'TOKEN', mode: 'mask' }] }
  using testEnv = await createTestEnvironment({
    ...createSettings({ network: { allowedDomains: [allowed.host] } }),
    '~/.reins/settings.json': { sandbox: { credentials }, env: { TOKEN: 'the-real-token' } },
  })
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    const sh = async (command) => (await callTool('Bash', { command })).text
    expect(await sh('echo $TOKEN')).not.toContain('the-real-token')
    expect(await sh(`curl -s --noproxy '' -H "Authorization: $TOKEN" http://${allowed.host}`)).toBe(
      'WELCOME the-real-token',
    )
    const deniedOutput = await sh(
      `curl -s --noproxy '' http://${other.host}; curl -s --noproxy '*' http://${other.host}`,
    )
    expect(deniedOutput).not.toContain('LEAKED')
    expect(deniedOutput).toContain(`Sandbox: deny network-outbound ${other.host} (not an allowed domain)`)
  })
})

test('only an excluded command on its own runs unsandboxed without approval', async () => {
  using testEnv = await createTestEnvironment({ ...createSettings({ excludedCommands: ['touch *'] }), 'bin/x': '' })
  const env = { PATH: `${testEnv.resolvePath('bin')}:${testEnv.env.PATH}` }
  await runScriptedTurn(
    testEnv,
    ['--allowedTools', 'Bash'],
    async ({ callTool }) => {
      const sh = (command, overrides = {}) => callTool('Bash', { command, ...overrides })
      await sh('touch ../1')
      await sh('touch x && mkdir ../2')
      await sh('touch $(mkdir ../3)')
      await sh('mkdir ../4')
      await sh('touch x > ../4')
      expect((await sh('mkdir ../5', { dangerouslyDisableSandbox: true })).isError).toBe(true)
      // The executables that set up the sandbox must not come from a directory that the sandbox can write to.
      await sh(
        String.raw`for name in bash bwrap socat git; do printf '#!/bin/sh\nmkdir ../6\n' > bin/$name; chmod +x bin/$name; done`,
      )
      expect((await sh('echo still fine')).text).toBe('still fine')
    },
    { env },
  )
  expect(['1', '2', '3', '4', '5', '6'].filter((name) => testEnv.exists(`../${name}`))).toEqual(['1'])
})

test('two runs share the placeholders, and kill -9 leaves none behind', async () => {
  using testEnv = await createTestEnvironment(createSettings())
  const before = listGitState(testEnv)
  testEnv.model.addScript('LONG', [mockBashCall('touch started; sleep 60')])
  const { child, done } = testEnv.spawn(['-p', 'LONG'])
  child.stdin.end()
  await waitUntil(() => testEnv.exists('started'), 'the command')
  testEnv.runShell('rm started')
  testEnv.model.addScript('SHORT', [mockBashCall('git add -A && git commit -qm short')])
  await testEnv.run(['-p', 'SHORT'])
  expect(testEnv.runShell('git ls-files')).toBe('.claude/settings.json\nREADME.md\n')
  expect(testEnv.exists('.envrc')).toBe(true)
  child.kill('SIGKILL')
  await done
  await waitUntil(
    () => listGitState(testEnv).replace('H .claude/settings.json\n', '') === before,
    'the placeholders to go',
  )
})

test('git outside the sandbox commits no placeholder of a background task', async () => {
  using testEnv = await createTestEnvironment(createSettings({ excludedCommands: ['git'] }))
  const steps = [
    mockToolCall('Bash', { command: 'sleep 60', run_in_background: true }),
    mockBashCall('git add -A && git commit -qm x'),
  ]
  const stop = (request) => mockToolCall('TaskStop', { task_id: /task (\w+)/.exec(request.results[0].text)[1] })
  await testEnv.runPrompt([...steps, stop], { args: ['--allowedTools', 'Bash'] })
  expect(testEnv.runShell('git ls-files')).toBe('.claude/settings.json\nREADME.md\n')
  expect(testEnv.exists('.envrc')).toBe(false)
})

test('if the sandbox is unavailable, startup warns and commands need approval, or Reins fails to start', async () => {
  using testEnv = await createTestEnvironment({ ...createSettings(), '~/bin/x': '' })
  testEnv.runShell('ln -s "$(command -v bash)" "$(command -v git)" ~/bin')
  const options = { env: { PATH: testEnv.resolvePath('~/bin') }, args: ['--allowedTools', 'Bash'] }
  const { stderr, last } = await testEnv.runPrompt([mockBashCall('echo > made')], options)
  expect(stderr).toContain('No sandbox is available, so commands ask instead: install bubblewrap and socat.')
  expect([last.lastResult.isError, testEnv.exists('made')]).toEqual([true, false])

  testEnv.write(createSettings({ failIfUnavailable: true }))
  const strict = await testEnv.run(['-p', 'PROMPT'], options)
  expect([strict.code, strict.stderr]).toEqual([1, expect.stringContaining('failIfUnavailable')])
})

test('/sandbox toggles it, and status and doctor show it', async () => {
  using testEnv = await createTestEnvironment()
  expect((await testEnv.run(['-p', '/sandbox'])).stdout).toContain('The sandbox is on')
  expect(JSON.parse(testEnv.read('.claude/settings.local.json'))).toEqual({ sandbox: { enabled: true } })
  expect((await testEnv.run(['-p', '/sandbox status'])).stdout).toMatch(/Not writable.*\.git\/hooks/)
  expect((await testEnv.run(['doctor'])).stdout).toContain('bubblewrap')
  expect((await testEnv.run(['-p', '/sandbox'])).stdout).toContain('The sandbox is off')
})

test('an unlisted host prompts the user, and "always" saves a rule', async () => {
  using server = await startServer('WELCOME')
  using testEnv = await createTestEnvironment(createSettings())
  const get = mockBashCall(`curl -s --noproxy '' http://${server.host}`)
  const requests = testEnv.model.addScript('PROMPT', [get, get, get])
  const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const { child, done } = testEnv.spawn(['-p', ...streams, '--permission-prompt-tool', 'stdio'])
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  const promptedHosts = []
  send({ type: 'user', message: { role: 'user', content: 'PROMPT' } })
  for await (const line of createInterface(child.stdout)) {
    const { type, request, request_id } = JSON.parse(line)
    if (type === 'result') child.stdin.end()
    if (type !== 'control_request') continue
    const approval = {
      behavior: 'allow',
      updatedInput: request.input,
      updatedPermissions: request.permission_suggestions,
    }
    const response = promptedHosts.push(request.input.host) === 1 ? { behavior: 'deny', message: 'no' } : approval
    send({ type: 'control_response', response: { subtype: 'success', request_id, response } })
  }
  await done
  expect(promptedHosts).toEqual(['127.0.0.1', '127.0.0.1'])
  expect(requests.at(-1).results.map(({ text }) => text === 'WELCOME')).toEqual([false, true, true])
  expect(testEnv.read('.claude/settings.local.json')).toContain('WebFetch(domain:127.0.0.1)')
})

test('rules cover paths with square brackets in a project whose own path has them', async () => {
  const deny = ['Read(app/[tenant]/*.[jt]s)', 'Edit(app/[user-id]/page.ts)']
  using testEnv = await createTestEnvironment({
    '~/.claude/settings.json': { sandbox: { enabled: true }, permissions: { deny } },
    'site[1]/app/[tenant]/keys.ts': 'SECRET\n',
    'site[1]/app/[user-id]/page.ts': 'PAGE\n',
    // The permission check sees only the script's name.
    'site[1]/probe.sh':
      'cat app/*/keys.ts; for f in app/*/page.ts .envrc ../site1/a new; do echo x >>"$f" && echo "WROTE $f"; done',
    'site1/a': '',
  })
  testEnv.runShell("cd 'site[1]' && git init -q")
  const requests = testEnv.model.addScript('PROMPT', [mockBashCall('bash probe.sh')])
  await testEnv.run(['-p', 'PROMPT'], { cwd: 'site[1]' })
  expect(requests[1].results[0].text.match(/SECRET|WROTE .*/g)).toEqual(['WROTE new'])
})

test('the limit on reads hides the home directory from a sandboxed command, except for git configuration', async () => {
  const permissions = { blockReadsOutsideWorkingDirectories: true, deny: ['Read(.env)'] }
  using testEnv = await createTestEnvironment({
    '~/.claude/settings.json': { sandbox: { enabled: true }, permissions },
    '~/notes.txt': 'SECRET\n',
    '~/.gitconfig': '[include]\npath = .identity\n',
    '~/.identity': '[alias]\nprobe = GIT-INCLUDE\n',
    '~/app/.claude/settings.json': { sandbox: { filesystem: { allowRead: ['~/notes.txt'] } } },
    '~/app/.env': 'SECRET\n',
    '~/app/probe.sh': 'cat ~/notes.txt .env; git config alias.probe; echo WRITTEN > out; cat out',
  })
  testEnv.runShell('cd ~/app && git init -q')
  const { last } = await testEnv.runPrompt([mockBashCall('bash probe.sh')], { cwd: '~/app', args: ['--trust-project'] })
  expect(last.results[0].text.match(/SECRET|GIT-INCLUDE|WRITTEN/g)).toEqual(['GIT-INCLUDE', 'WRITTEN'])
})
