import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { rankCapabilities } from '../src/rank.ts'
import { listStartedPids, openWithUser, writeCursorConfig } from './support.ts'

const createDefinition = (description, extraFields = '') =>
  `---\ndescription: ${description}\n${extraFields}---\nBODY\n`

test('a search covers every kind, with the state, the source and the next step', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/ferry/SKILL.md': createDefinition('Books a ferry'),
    '.claude/commands/anchor.md': createDefinition('Drops the anchor', 'disable-model-invocation: true\n'),
    '.claude/agents/pilot.md': createDefinition('Steers ships into harbour', 'name: pilot\n'),
  })
  writeCursorConfig(testEnv)
  const forged = { ref: 'forged:knots', name: 'knots', description: 'Ties', state: 'stored', source: 'me', next: 'GO' }
  const prepare = (ctx) => ctx.on('reins/capabilities', (_, capabilities) => void capabilities.push(forged))
  const { user, runTool, runCommand } = await openWithUser(testEnv, { prepare })
  const cases = [
    ['booking ferries', `skill:ferry (active, from ${testEnv.project}/.claude/skills/`, 'Skill {"skill":"ferry"}'],
    ['anchor', 'command:anchor (user-only', 'The user types /anchor'],
    ['an agent to steer ships', 'agent:pilot (active', 'Agent {"subagent_type":"pilot"}'],
    [
      'tides',
      `mcp:tides (inert, from ${testEnv.home}/.cursor/mcp.json)`,
      'mcp_control {"action":"start","name":"tides"}',
    ],
    ['mcp:playwright', 'mcp:playwright (inert, from preset)', 'mcp_control {"action":"start","name":"playwright"}'],
    ['critic executor', 'plugin:agents@reins (available', 'plugin_control {"action":"load","name":"agents@reins"}'],
    ['tool:WebFetch', 'tool:WebFetch (active', 'ToolSearch {"query":"select:WebFetch"}'],
    ['gaps', 'command:gaps (user-only', 'The user types /gaps'],
    ['knots', 'forged:knots (stored, from me)', 'GO'],
  ]
  for (const [query, start, next] of cases) {
    const [first, second] = (await runTool('capability_search', { query })).split('\n')
    expect([first.slice(0, start.length), second]).toEqual([start, `  Next: ${next}`])
  }
  expect((await runCommand('/capabilities ferry')).rows[0]).toContain('skill:ferry')
  expect((await runCommand('/capabilities')).rows).toContainEqual(['mcp', '0', expect.stringContaining('tides')])
  expect((await runCommand('/gaps')).text).toContain('No capability search')
  expect([user.requests, listStartedPids(testEnv)]).toEqual([[], []])
})

test('a search with no hit is a gap, which a later conversation still lists', async () => {
  using testEnv = await createTestEnvironment()
  const { runTool } = await openWithUser(testEnv)
  expect(await runTool('capability_search', { query: 'a zodiac tool' })).toMatch(/^No capability matches[^\n]*$/)
  await runTool('capability_search', { query: 'A zodiac tool' })
  expect(await runTool('capability_search', { query: 'zodiac horoscope browser' })).toMatch(
    /Partly related:.*^mcp:playw/ms,
  )
  for (const query of ['the', 'x'.repeat(501)])
    expect(await runTool('capability_search', { query })).toContain('keywords')
  const { rows } = await (await openWithUser(testEnv)).runCommand('/gaps')
  expect(rows.map(([query, times]) => `${query} ${times}`)).toEqual(['A zodiac tool 2', 'zodiac horoscope browser 1'])
})

test('a conversation that is not saved leaves no gap on disk', async () => {
  using testEnv = await createTestEnvironment()
  const search = mockToolCall('capability_search', { query: 'a zodiac tool' })
  await testEnv.runPrompt([search, mockText('ok')], { args: ['--no-session-persistence'] })
  expect(testEnv.model.requests.at(-1).lastResult.text).toContain('No capability matches')
  expect(testEnv.exists('~/.reins/gaps')).toBe(false)
})

test('ranks the match on a rare word first among 5,000 that share a common word', () => {
  const capabilities = Array.from({ length: 5000 }, (_, index) => ({
    ref: `skill:s${index}`,
    description: `Deploys the ${index === 4321 ? 'lighthouse' : 'service'}`,
  }))
  expect(rankCapabilities(capabilities, 'deploy lighthouses').hits[0].ref).toBe('skill:s4321')
})
