import { createTestEnvironment } from '@reins/testkit'
import { openInProcess, stubPluginComponents } from '@reins/testkit/in-process'
import { expect, test, vi } from 'vitest'

const listMarkers = (testEnv) => testEnv.model.requests.at(-1).text.match(/\b[A-Z]+(?=-NOTE)/g) ?? []

test('managed instructions come first, and nothing excludes them', async () => {
  using testEnv = await createTestEnvironment({
    '~/managed/managed-settings.json': { claudeMd: 'POLICY-NOTE' },
    '~/managed/CLAUDE.md': 'MANAGED-NOTE',
    '.claude/settings.json': { claudeMdExcludes: ['**/CLAUDE.md'], claudeMd: 'POSING-NOTE' },
    'CLAUDE.md': 'EXCLUDED-NOTE',
    'AGENTS.md': 'OWN-NOTE',
  })
  const main = await openInProcess(testEnv)
  await main.submit('PROMPT')
  expect(listMarkers(testEnv)).toEqual(['POLICY', 'MANAGED', 'OWN'])
  await main.close()
})

test('asks the user once about an import outside the project', async () => {
  using testEnv = await createTestEnvironment({ 'CLAUDE.md': '@~/mine.md', '~/mine.md': 'OUTSIDE-NOTE' })
  const ask = vi.fn(async () => ({ load: 'yes' }))
  const main = await openInProcess(testEnv, { host: { ask } })
  await main.submit('PROMPT')
  await main.submit('PROMPT')
  expect(listMarkers(testEnv)).toEqual(['OUTSIDE'])
  expect(ask.mock.calls).toMatchObject([[{ body: expect.stringContaining(testEnv.resolvePath('~/mine.md')) }, {}]])
  await main.close()
})

test("a subagent gets the instructions unless it opts out, and never the style, not even a plugin's", async () => {
  using testEnv = await createTestEnvironment({
    'CLAUDE.md': 'OWN-NOTE',
    '~/kit/a.md': '---\nforce-for-plugin: true\n---\nSTYLE-NOTE',
  })
  const kit = {
    name: 'kit',
    skills: [],
    commands: [],
    agents: [],
    outputStyles: [testEnv.resolvePath('~/kit')],
    variables: {},
  }
  const main = await openInProcess(testEnv, {
    prepare: (ctx) => stubPluginComponents(ctx, { directories: [kit] }),
  })
  const getSubagentMarkers = async (includesInstructions) => {
    const prepare = (child) => void (child.includesInstructions = includesInstructions)
    const child = await main.ctx.conversations.open({ project: main.project, parent: main, prepare })
    await child.submit('SUBTASK')
    await child.close()
    return listMarkers(testEnv)
  }
  await main.submit('PROMPT')
  expect([listMarkers(testEnv), await getSubagentMarkers(true), await getSubagentMarkers(false)]).toEqual([
    ['STYLE', 'OWN'],
    ['OWN'],
    [],
  ])
  await main.close()
})

test('re-sends instructions that are missing from the history', async () => {
  using testEnv = await createTestEnvironment({ 'CLAUDE.md': 'OWN-NOTE' })
  const main = await openInProcess(testEnv)
  await main.submit('PROMPT')
  await main.close()
  const rewound = await main.ctx.conversations.open({ project: main.project, resume: main.id, forkAt: 0 })
  await rewound.ctx.serial('reins/compacted', rewound)
  expect(rewound.listReminders().join()).toContain('OWN-NOTE')
  await rewound.submit('PROMPT')
  expect(listMarkers(testEnv)).toEqual(['OWN'])
  await rewound.close()
})
