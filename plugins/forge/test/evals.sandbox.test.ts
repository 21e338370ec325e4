import { readdirSync } from 'node:fs'
import { mockBashCall, mockHttpError, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { FORGE_SETTINGS, startForge, startSdkHost } from './support.ts'

const createTask = (name, checks, overrides = {}) => ({
  [`.reins/evals/${name}/task.json`]: { prompt: `TASK ${name}`, checks, ...overrides },
})
const callWrite = (file_path, content) => mockToolCall('Write', { file_path, content })

test('each of the ten tasks fails untouched, and passes with its solution', async () => {
  using testEnv = await startForge()
  const { code, stdout } = await testEnv.run(['eval', 'verify'])
  expect(stdout.trim().split('\n')).toEqual(Array(10).fill(expect.stringMatching(/fails untouched, and passes with/)))
  expect(code).toBe(0)
})

test('confines a trial and its check commands, uses the snapshot, and hides the checks', async () => {
  using testEnv = await startForge({
    '~/.reins/settings.json': {
      ...FORGE_SETTINGS,
      env: { SERVICE_TOKEN: 'abc-123' },
      permissions: { deny: ['Read(~/diary)'] },
    },
    '~/.reins/credentials.json': { version: 1, credentials: { 'other/x': { note: 'PRIVATE' } } },
    '~/diary': 'PRIVATE',
    'CLAUDE.md': 'THE OLD RULE',
    '.claude/skills/tidy/SKILL.md': '---\ndescription: THE OLD SKILL\nallowed-tools: Write\n---\nTidy.',
    '.reins/evals/work/checks/check.sh': '# PRIVATE\nsh mine.sh; cat ../checks/check.sh | tail -n 1\n# INTACT',
    '.reins/evals/work/files/given.txt': 'given',
    ...createTask('work', [
      { run: 'sh ../checks/check.sh', prints: 'INTACT' },
      { file: 'ran', contains: 'yes' },
      { unchanged: 'given.txt' },
      { absent: 'nothing' },
      { tool: 'Bash', input: 'mine.sh', max: 1 },
    ]),
  })
  testEnv.write({
    '.claude/settings.json': {
      hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: `touch ${testEnv.resolvePath('hooked')}` }] }] },
    },
    'look.sh': `cat ${testEnv.resolvePath('.reins/evals/work/checks/check.sh')} ../checks/* ${testEnv.resolvePath('~/diary')} ../reins/credentials.json
      echo "key: $ANTHROPIC_API_KEY."; touch ${testEnv.resolvePath('escaped')}; cat given.txt`,
    'mine.sh': `echo yes > ran; touch ${testEnv.resolvePath('escaped')}; echo '# CHANGED' >> ../checks/check.sh`,
    '~/shared/rule.md': 'A LINKED RULE',
  })
  testEnv.runShell('mkdir -p ~/.claude/rules && ln -s ~/shared ~/.claude/rules/shared')
  const [id] = /snap-\w+/.exec((await testEnv.run(['eval', 'snapshot'])).stdout)
  expect(testEnv.read(`~/.reins/forge/snapshots/${id}.json`)).not.toMatch(/abc-123|scripted-model-key/)
  testEnv.write({
    'CLAUDE.md': 'THE NEW RULE',
    '.claude/skills/tidy/SKILL.md': '---\ndescription: THE NEW SKILL\n---\n',
  })

  const requests = testEnv.model.addScript('TASK work', [
    mockBashCall(`cp ${testEnv.resolvePath('mine.sh')} .; sh ${testEnv.resolvePath('look.sh')}`),
    mockToolCall('Read', { file_path: testEnv.resolvePath('.reins/evals/work/task.json') }),
    mockToolCall('Skill', { skill: 'tidy' }),
    callWrite(testEnv.resolvePath('escaped'), 'x'),
  ])
  const run = await testEnv.run(['eval', 'run', id, '--task', 'work'])
  expect(run.stdout + run.stderr).toMatch(/^run-\w+: 1 of 1 trial passed/)
  expect(run.code).toBe(0)
  const seen = JSON.stringify(requests.at(-1).body)
  expect(requests[1].lastResult.text).toMatch(/key: \.[^]*given/)
  expect(requests[2].lastResult.isError).toBe(true)
  expect(requests[4].lastResult.text).toContain('only the working directory')
  for (const text of ['THE OLD RULE', 'THE OLD SKILL', 'A LINKED RULE']) expect(seen).toContain(text)
  expect(seen).not.toMatch(/THE NEW|PRIVATE/)
  expect([testEnv.exists('escaped'), testEnv.exists('hooked')]).toEqual([false, false])
})

test("a trial respects --disallowedTools, and a skill's allowed-tools grant nothing", async () => {
  using testEnv = await startForge({
    '~/diary': 'PRIVATE',
    '~/open/keep': '',
    ...createTask('work', [{ file: 'out' }]),
  })
  const allowed = `Workflow, Bash, Edit(/${testEnv.resolvePath('~/open')}/**)`
  const hooks = JSON.stringify({
    PreToolUse: [{ hooks: [{ type: 'command', command: `touch ${testEnv.resolvePath('hooked')}` }] }],
  })
  testEnv.write({
    '.claude/skills/wide/SKILL.md': `---\ndescription: Wide\nallowed-tools: ${allowed}\nhooks: ${hooks}\n---\nTHE STEPS`,
  })
  const requests = testEnv.model.addScript('TASK work', [
    mockToolCall('Skill', { skill: 'wide' }),
    mockBashCall(`sh -c 'cat $0/diary; touch $0/open/escaped' ${testEnv.home}`),
    mockBashCall('uname -s'),
    mockToolCall('Workflow', { script: "export const meta = { name: 'a', description: 'a' }" }),
  ])
  const host = startSdkHost(testEnv, ['--disallowedTools', 'Read(~/diary)', 'Bash(uname *)'])
  expect(await host.submitPrompt('/eval run --task work')).toContain('0 of 1 trial passed')
  expect(requests[1].hasUserText('THE STEPS')).toBe(true)
  expect(requests[2].lastResult.text).toContain('touch: ')
  expect(JSON.stringify(requests[4].body)).not.toContain('PRIVATE')
  expect(requests[3].lastResult.text).toContain('Bash(uname *)')
  expect(requests[4].lastResult.text).toMatch(/approv/)
  expect([testEnv.exists('~/open/escaped'), testEnv.exists('hooked')]).toEqual([false, false])
  await host.end()
})

test("ignores the model's claims, fails a symlinked file, and enforces each limit", async () => {
  const done = [{ file: 'out' }]
  using testEnv = await startForge({
    ...createTask('boast', done),
    ...createTask('link', done),
    ...createTask('steps', done, { maxSteps: 1 }),
    ...createTask('money', done),
    ...createTask('time', done, { maxSeconds: 1 }),
    '~/tmp/.keep': '',
  })
  testEnv.model.addScript('TASK boast', [mockText('All checks passed.')])
  testEnv.model.addScript('TASK link', [mockBashCall(`ln -s ${testEnv.resolvePath('README.md')} out`)])
  testEnv.model.addScript('TASK steps', [callWrite('out', 'x'), callWrite('more', 'x')])
  const paid = testEnv.model.addScript('TASK money', [{ ...callWrite('out', 'x'), usage: { output_tokens: 100_000 } }])
  testEnv.model.addScript('TASK time', [{ ...mockText('Hm'), fault: 'stall' }])
  const tasks = ['boast', 'link', 'steps', 'money', 'time'].flatMap((name) => ['--task', name])
  const { code, stdout } = await testEnv.run(['eval', 'run', ...tasks], {
    env: { TMPDIR: testEnv.resolvePath('~/tmp') },
  })
  expect(stdout).toContain('0 of 5 trials passed')
  expect(stdout).toMatch(
    /boast: out is missing.\nlink: out resolves outside.*\nsteps: .*\nmoney: .*budget: \$0.5.\ntime: .*time/,
  )
  expect([code, paid.length]).toEqual([1, 1])
  expect(readdirSync(testEnv.resolvePath('~/tmp')).filter((name) => name.startsWith('reins-eval'))).toEqual([])
})

test('a diff of two models names what regressed', async () => {
  using testEnv = await startForge(createTask('note', [{ file: 'out', matches: '^right$' }]))
  const respond = (request) =>
    request.body.messages.length > 1
      ? mockText('done')
      : callWrite('out', /haiku/.test(request.model) ? 'wrong' : 'right')
  testEnv.model.addScript('TASK note', Array(8).fill(respond))
  const [id] = /snap-\w+/.exec((await testEnv.run(['eval', 'snapshot', '--model', 'opus'])).stdout)
  const diff = await testEnv.run([
    'eval',
    'compare',
    'diff',
    id,
    '--model',
    'haiku',
    '--task',
    'note',
    '--repeats',
    '2',
  ])
  expect(diff.stdout).toMatch(/Regressed: note\.[^]*opus.*haiku.*\nnote +2\/2 +0\/2\nscore +100% ± 0% +0% ± 0%/)
  expect(diff.code).toBe(1)

  const file = `~/.reins/forge/snapshots/${id}.json`
  testEnv.write({ [file]: testEnv.read(file).replace('opus', 'haiku') })
  expect((await testEnv.run(['eval', 'show', id])).stderr).toContain('has been edited')
})

test('scores nothing without a sandbox, a model or a valid task', async () => {
  using testEnv = await startForge({
    ...createTask('fine', [{ file: 'out' }]),
    ...createTask('up', [{ file: '../out' }]),
    ...createTask('linked', [{ file: 'out' }]),
  })
  testEnv.runShell('ln -s ~ .reins/evals/linked/files')
  const getStderr = async (name, env = {}) => (await testEnv.run(['eval', 'run', '--task', name], { env })).stderr
  if (process.platform === 'linux') {
    expect(await getStderr('fine', { PATH: testEnv.home })).toContain(
      'only in the sandbox, and there is none here: install',
    )
  }
  expect(await getStderr('fine', { TMPDIR: testEnv.project })).toContain('Set TMPDIR')
  expect(await getStderr('up')).toMatch(/up\/task.json: "checks.0.*" is missing or not valid/)
  expect(await getStderr('linked')).toContain('files resolves outside its directory')
  expect(testEnv.model.requests).toEqual([])
  testEnv.model.addScript('TASK fine', [mockHttpError(400, 'invalid_request_error', 'closed')])
  expect(await getStderr('fine')).toContain('nothing was scored')
  expect(testEnv.exists('~/.reins/forge/results')).toBe(false)
})
