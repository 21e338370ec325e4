import { createTestEnvironment, mockBashCall, mockText, mockToolCall, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'

const createMarkdown = (frontMatter, body = 'BODY') => `---\n${frontMatter}\n---\n${body}\n`
const openSubagent = (parent, prepare) => parent.ctx.conversations.open({ project: parent.project, parent, prepare })

test('a forked skill runs in a subagent, and its rules apply only there', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/dig/SKILL.md': createMarkdown(
      'context: fork\nallowed-tools: Bash(git tag *)\ndescription: d',
      'DIG $0',
    ),
  })
  const main = await openInProcess(testEnv, { allowedTools: ['Skill'] })
  main.ctx.skillForkService.forkSkill = async (parent, { prompt, prepare }) => {
    const child = await openSubagent(parent, prepare)
    const { outcome } = await child.submit(prompt)
    await child.close()
    return outcome.text
  }
  const requests = testEnv.model.addScript('PROMPT', [
    mockToolCall('Skill', { skill: 'dig', args: 'here' }),
    mockBashCall('git tag parent'),
  ])
  testEnv.model.addScript('DIG here', [mockBashCall('git tag child'), mockText('FINDINGS'), mockText('MORE')])
  await main.submit('PROMPT')
  expect([requests[1].lastResult.text, requests[1].hasUserText('DIG'), testEnv.runShell('git tag')]).toEqual([
    'FINDINGS',
    false,
    'child\n',
  ])
  expect((await main.submit('/dig here')).result.text).toBe('MORE')
  await main.close()
})

test('preloads skills into a subagent, without their permission rules', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/api/SKILL.md': createMarkdown('description: d\nallowed-tools: Bash', 'API-STEPS'),
  })
  const main = await openInProcess(testEnv)
  const child = await openSubagent(main)
  await main.ctx.skillService.preloadSkills(child, ['missing', 'api'], new AbortController().signal)
  const requests = testEnv.model.addScript('SUBTASK', [mockBashCall('git tag a')])
  await child.submit('SUBTASK')
  expect([requests[0].hasUserText('API-STEPS'), testEnv.runShell('git tag')]).toEqual([true, ''])
  await Promise.all([child.close(), main.close()])
})

test('lists agents if the Agent tool is available, and keeps the request small with 350 definitions', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/agents/hidden.md': createMarkdown('name: hidden'),
    '.claude/agents/z.md': createMarkdown('name: tuner\ndescription: Tunes Postgres'),
  })
  const createDefinitionText = (name) =>
    createMarkdown(
      `name: ${name}\ndescription: Handles ${name}, when the user asks to review or explain that part of billing.`,
    )
  for (let i = 0; i < 175; i++)
    testEnv.write({
      [`.claude/agents/${i}.md`]: createDefinitionText(`agent-${i}`),
      [`.claude/commands/c${i}.md`]: createDefinitionText(`c${i}`),
    })
  const main = await openInProcess(testEnv, { disallowedTools: ['Agent(hidden)'] })
  const requests = testEnv.model.addScript('', [mockToolCall('CatalogSearch', { query: 'hidden tuner' })])
  await main.submit('explain why billing is slow on postgres')
  expect(requests[0].bytes).toBeLessThan(25_000)
  expect(requests[0].text).toMatch(
    /Agent types \(truncated.*\nagent-0, [^]*may fit this prompt:\n- tuner: Tunes Postgres/,
  )
  expect(requests[1].lastResult.text).toBe('Agent types:\n- tuner: Tunes Postgres')
  await main.close()
})

test('after a compaction, re-sends the listing and the invoked skills, and runs no command twice', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/commands/go.md': createMarkdown('description: GOES\nallowed-tools: Bash', 'STEPS !`echo . >> runs`'),
  })
  const main = await openInProcess(testEnv)
  await main.submit('/go')
  await main.close()
  const resumed = await main.ctx.conversations.open({ project: main.project, resume: main.id })
  await resumed.submit('/compact')
  await resumed.submit('NEXT')
  const { text } = testEnv.model.requests.at(-1)
  expect([text.split('STEPS').length - 1, text.split('go: GOES').length - 1]).toEqual([1, 1])
  expect(resumed.listReminders().join()).toContain('STEPS')
  expect(testEnv.read('runs')).toBe('.\n')
  await resumed.close()
})

test('a command created during a conversation can be invoked, and is announced to the model', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv, { host: {} })
  await main.submit('PROMPT')
  testEnv.write({ '.claude/commands/fresh.md': createMarkdown('description: BRAND-NEW') })
  await waitUntil(() => main.ctx.slashCommands.find(main, 'fresh'), 'the new command')
  await main.submit('/fresh')
  expect(testEnv.model.requests.at(-1).text).toContain('Skills, new or changed:\n- fresh: BRAND-NEW')
  await main.close()
})

test("a SessionStart hook's reloadSkills makes the skill that it installed available to the first prompt", async () => {
  const output = JSON.stringify({ hookSpecificOutput: { hookEventName: 'SessionStart', reloadSkills: true } })
  const command = `mkdir -p .claude/skills && mv staged .claude/skills/installed && echo '${output}'`
  using testEnv = await createTestEnvironment({
    'staged/SKILL.md': 'INSTALLED BODY',
    '~/.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }),
  })
  const main = await openInProcess(testEnv)
  const requests = testEnv.model.addScript('', [mockText('done')])
  await main.submit('/installed')
  expect(requests[0].text).toContain('INSTALLED BODY')
  await main.close()
})
