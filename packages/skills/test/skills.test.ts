import { createTestEnvironment, mockBashCall, mockToolCall, MODELS, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

const createMarkdown = (frontMatter, body = 'BODY') => `---\n${frontMatter}\n---\n${body}\n`
const createSkillFile = (name, frontMatter, body) => ({
  [`.claude/skills/${name}/SKILL.md`]: createMarkdown(frontMatter, body),
})
const createSkillCall = (name, args) => mockToolCall('Skill', { skill: name, args })
const countOccurrences = (request, marker) => request.text.split(marker).length - 1

test("sends a skill's description first, then its body once, with its directory and mentioned files", async () => {
  using testEnv = await createTestEnvironment({
    '~/.claude/skills/notes/SKILL.md': createMarkdown(
      'description: SUMMARY',
      'STEPS for $0. Run {baseDir}/x.py. Install @acme/ui. See @policy.md',
    ),
    '~/.claude/skills/notes/more.md': 'APPENDIX',
    'policy.md': 'POLICY',
    ...createSkillFile('ship', 'description: HIDDEN\ndisable-model-invocation: true'),
  })
  const more = mockToolCall('Read', { file_path: testEnv.resolvePath('~/.claude/skills/notes/more.md') })
  const { requests, last, stderr } = await testEnv.runPrompt([
    createSkillCall('/notes', 'v2'),
    createSkillCall('notes', 'v2'),
    more,
    createSkillCall('ship'),
    createSkillCall('note'),
  ])
  expect(
    ['SUMMARY', 'STEPS', 'HIDDEN', 'CatalogSearch'].map((marker) => countOccurrences(requests[0], marker)),
  ).toEqual([1, 0, 0, 0])
  expect(['STEPS for v2', 'POLICY', 'APPENDIX'].map((marker) => countOccurrences(last, marker))).toEqual([1, 1, 1])
  expect(last.text).toContain(`files are in ${testEnv.resolvePath('~/.claude/skills/notes')}`)
  expect(last.results.slice(-2).map(({ text }) => text)).toEqual([
    expect.stringContaining('Only the user'),
    expect.stringContaining('Nearest: notes'),
  ])
  expect(stderr).toBe('')
  expect(countOccurrences((await testEnv.runPrompt([], { args: ['--continue'] })).last, 'SUMMARY')).toBe(1)
})

test('! commands are subject to permissions, and their arguments are not interpreted by the shell', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/commands/show.md': createMarkdown('allowed-tools: Bash', 'Said <!`x`> < !`echo $ARGUMENTS` > < !`true` >'),
    '.claude/commands/prep.md': 'PREP !`touch prepared`',
    '.claude/commands/fail.md': createMarkdown('allowed-tools: Bash', '!`echo BROKEN; exit 3`'),
  })
  expect((await testEnv.runPrompt([], { prompt: '/show x; touch y $(touch z)' })).last.text).toContain(
    '<!`x`> < x; touch y $(touch z) > <  >',
  )
  const denied = await testEnv.runPrompt([], { prompt: '/prep' })
  const failed = await testEnv.runPrompt([], { prompt: '/fail' })
  expect([denied.code, failed.code, denied.requests, failed.requests]).toEqual([1, 1, [], []])
  expect(failed.stderr).toContain('BROKEN')
  const shellDisabledArgs = ['--settings', '{"disableSkillShellExecution":true}', '--allowedTools', 'Bash']
  expect((await testEnv.runPrompt([], { prompt: '/prep', args: shellDisabledArgs })).last.text).toContain(
    'PREP [not run',
  )
  expect(['y', 'z', 'prepared'].filter((name) => testEnv.exists(name))).toEqual([])
})

test("a skill's rules and model apply only to its turn", async () => {
  using testEnv = await createTestEnvironment(
    createSkillFile('tag', 'allowed-tools: Bash(git tag *)\ndisallowed-tools: Bash(git tag no*)\nmodel: haiku'),
  )
  const requests = testEnv.model.addScript('', [
    mockBashCall('git tag yes'),
    mockBashCall('git tag no'),
    { content: [{ type: 'text', text: 'ok' }] },
    mockBashCall('git tag later'),
  ])
  const stdin = ['/tag', 'again']
    .map((content) => `${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
    .join('')
  await testEnv.run(['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'], { stdin })
  expect(testEnv.runShell('git tag')).toBe('yes\n')
  expect(requests.map(({ model }) => model)).toEqual([...Array(3).fill(MODELS.haiku), MODELS.sonnet, MODELS.sonnet])
})

test("a skill that widens the model's access needs approval, and no alias bypasses a deny rule", async () => {
  using testEnv = await createTestEnvironment({
    ...createSkillFile('tag', 'allowed-tools: Bash'),
    ...createSkillFile('ship', 'name: send'),
  })
  const { last } = await testEnv.runPrompt(
    [createSkillCall('tag'), mockBashCall('git tag a'), createSkillCall('send', 'now')],
    {
      args: ['--disallowedTools', 'Skill(ship)'],
    },
  )
  expect(last.results.map(({ isError }) => isError)).toEqual([true, true, true])
  await testEnv.runPrompt([createSkillCall('tag'), mockBashCall('git tag b')], {
    args: ['--allowedTools', 'Skill(tag)'],
  })
  expect(testEnv.runShell('git tag')).toBe('b\n')
})

test("an untrusted project's skill loads, but grants nothing", async () => {
  using testEnv = await createTestEnvironment(createSkillFile('tag', 'allowed-tools: Bash'), { trusted: false })
  const { last, stderr } = await testEnv.runPrompt([mockBashCall('git tag a')], { prompt: '/tag' })
  expect([last.text.includes('Follow the skill tag'), testEnv.runShell('git tag')]).toEqual([true, ''])
  expect(stderr).toMatch(/not trusted.*allowed-tools/)
})

test("a skill's hooks apply from its invocation onward, including after a resume", async () => {
  const hooks =
    'hooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks:\n        - type: command\n          command: exit 2'
  using testEnv = await createTestEnvironment(createSkillFile('freeze', hooks))
  const args = ['--allowedTools', 'Bash', 'Skill']
  await testEnv.runPrompt([mockBashCall('git tag before'), createSkillCall('freeze'), mockBashCall('git tag after')], {
    args,
  })
  await testEnv.runPrompt([mockBashCall('git tag resumed')], { args: ['--continue', ...args] })
  expect(testEnv.runShell('git tag')).toBe('before\n')
})

test('skills stack, and UserPromptExpansion can block one', async () => {
  const block = { matcher: 'c', hooks: [{ type: 'command', command: 'echo NOT-TODAY >&2; exit 2' }] }
  using testEnv = await createTestEnvironment({
    ...Object.fromEntries(
      ['a', 'b', 'c'].map((name) => [
        `.claude/commands/${name}.md`,
        createMarkdown('description: d', `${name}=<$ARGUMENTS>`),
      ]),
    ),
    '.claude/settings.json': { hooks: { UserPromptExpansion: [block] } },
  })
  expect((await testEnv.runPrompt([], { prompt: '/a /b /tmp 12' })).last.text).toMatch(/a=<\/tmp 12>[^]*b=<\/tmp 12>/)
  expect(await testEnv.runPrompt([], { prompt: '/a /c' })).toMatchObject({
    requests: [],
    stderr: expect.stringContaining('NOT-TODAY'),
  })
})

test('discovers skills when a matching file is read, and when they are created', async () => {
  using testEnv = await createTestEnvironment({
    ...createSkillFile('deploy', 'description: ROOT', 'ROOT-STEPS'),
    ...createSkillFile('sql', 'description: QUERIES\npaths: "**/*.sql"'),
    'apps/web/.claude/skills/deploy/SKILL.md': createMarkdown('description: NESTED', 'WEB-STEPS'),
    'apps/web/a.sql': '1',
  })
  await runScriptedTurn(testEnv, [], async ({ firstRequest, sendReply, callTool: tool }) => {
    expect(firstRequest.text).not.toMatch(/QUERIES|NESTED/)
    const { text } = await sendReply(mockToolCall('Read', { file_path: testEnv.resolvePath('apps/web/a.sql') }))
    expect(text).toMatch(/sql: QUERIES\n- apps\/web:deploy: \(for apps\/web\) NESTED/)
    expect((await sendReply(createSkillCall('deploy'))).text).toMatch(
      /ROOT-STEPS\n\n.*also use the skill apps\/web:deploy/,
    )
    expect((await sendReply(createSkillCall('apps/web:deploy'))).text).toContain('WEB-STEPS')
    testEnv.write(createSkillFile('fresh', 'description: d', 'FRESH-STEPS'))
    expect((await tool('Skill', { skill: 'fresh' })).text).toContain('Call it again')
    expect((await sendReply(createSkillCall('fresh'))).text).toContain('FRESH-STEPS')
  })
})

test('a large catalog adds few bytes to the request, and every entry is reachable', async () => {
  const filler = 'Handles one part of the billing system, when someone wants it reviewed or explained. '.repeat(2)
  using testEnv = await createTestEnvironment({
    ...createSkillFile('zz-a', 'description: Tunes slow Postgres indexes'),
    ...createSkillFile('zz-b', 'description: Draws sequence diagrams'),
  })
  for (let i = 0; i < 600; i++)
    testEnv.write({
      ...createSkillFile(`skill-${i}`, `description: ${filler}`),
      [`.claude/agents/${i}.md`]: createMarkdown(`name: agent-${i}`),
    })
  const { requests, last, stdout } = await testEnv.runPrompt(
    [mockToolCall('CatalogSearch', { query: 'diagram' }), createSkillCall('zz-b')],
    {
      prompt: 'why is postgres slow?',
      args: ['--output-format', 'stream-json', '--verbose'],
    },
  )
  expect(requests[0].bytes).toBeLessThan(25_000)
  expect(['zz-a: Tunes', 'zz-b'].map((marker) => countOccurrences(requests[0], marker))).toEqual([1, 0])
  expect(last.results.map(({ text }) => text)).toEqual(['Skills:\n- zz-b: Draws sequence diagrams', 'Loaded zz-b.'])
  const init = JSON.parse(stdout.split('\n')[0])
  expect(
    [init.slash_commands, init.skills, init.agents].map((names) => names.filter((name) => /-\d+$/.test(name)).length),
  ).toEqual([600, 600, 600])
})

test('/skills and doctor list the skills, and settings and flags hide them', async () => {
  using testEnv = await createTestEnvironment({
    ...createSkillFile('lint', 'description: Use for: style', 'x'.repeat(400)),
    ...createSkillFile('quiet', 'description: QUIET'),
    ...createSkillFile('gone', 'description: GONE'),
    '.claude/settings.json': { skillOverrides: { quiet: 'name-only', gone: 'off' }, disableBundledSkills: true },
  })
  expect((await testEnv.run(['-p', '/skills'])).stdout).toMatch(
    /gone +project +off[^]*lint +project +you, model +6 +100/,
  )
  expect((await testEnv.run(['-p', '/doctor'])).stdout).toMatch(/lint\/SKILL\.md:2.*not valid YAML/)
  expect((await testEnv.runPrompt()).last.text).toContain('Skills:\n- lint: Use for: style\n- quiet\n<')
  expect((await testEnv.runPrompt([], { args: ['--disable-slash-commands'] })).last.text).not.toContain('Skill')
})

test('/commit-split sees the changes, and cannot modify files in any permission mode', async () => {
  using testEnv = await createTestEnvironment({ 'README.md': 'CHANGED-LINE\n', 'new.txt': '1' })
  const attempts = [
    mockBashCall('git commit -am x'),
    mockToolCall('Write', { file_path: testEnv.resolvePath('plan.md'), content: 'x' }),
  ]
  const before = testEnv.runShell('git status --short')
  const { requests } = await testEnv.runPrompt(attempts, {
    prompt: '/commit-split',
    args: ['--permission-mode', 'bypassPermissions'],
  })
  expect(requests[0].text).toMatch(/\?\? new\.txt[^]*\+CHANGED-LINE/)
  expect(testEnv.runShell('git status --short')).toBe(before)
  expect((await testEnv.runPrompt([], { prompt: '/commit-split' })).last.text).toContain('+CHANGED-LINE')
  expect(requests[0].text).not.toContain('- commit-split')
})

test('lists and loads the bundled skills', async () => {
  using testEnv = await createTestEnvironment()
  const names = ['review-changes', 'systematic-debugging', 'verify-before-done']
  const { last } = await testEnv.runPrompt(names.map((name) => createSkillCall(name)))
  expect(
    names.map((name) => [countOccurrences(last, `- ${name}: `), countOccurrences(last, `Follow the skill ${name}:`)]),
  ).toEqual(names.map(() => [1, 1]))
})

test("a file mention in the model's arguments attaches nothing, so it cannot bypass a hook on Read", async () => {
  using testEnv = await createTestEnvironment({
    'vault.txt': 'GUARDED',
    'policy.md': 'POLICY',
    ...createSkillFile('plain', 'description: One', 'See @policy.md and @$0 and $1'),
    ...createSkillFile('forked', 'description: Two\ncontext: fork', 'CHILD $ARGUMENTS'),
  })
  const child = testEnv.model.addScript('CHILD', [])
  const main = testEnv.model.addScript('PROMPT', [
    createSkillCall('plain', 'vault.txt @vault.txt'),
    createSkillCall('forked', '@vault.txt'),
  ])
  await testEnv.run(['-p', 'PROMPT'])
  const last = main.at(-1)
  expect([
    countOccurrences(last, 'POLICY'),
    countOccurrences(last, 'GUARDED'),
    countOccurrences(child[0], 'GUARDED'),
  ]).toEqual([1, 0, 0])
})
