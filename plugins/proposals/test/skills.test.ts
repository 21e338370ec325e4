import { symlinkSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { formatSkillFile } from '../src/skill-file.ts'
import { APPLY, approveAsSdk, openWithUser } from './support.ts'

const FILE = '.claude/skills/release/SKILL.md'
const SKILL = { name: 'release', description: 'Cuts a release', instructions: 'STEP ONE', verified_by: 'echo ok' }

async function openAfterCommands(testEnv, options = {}) {
  const session = await openWithUser(testEnv, { allowedTools: ['Bash'], ...options })
  testEnv.model.addScript('', [mockBashCall('echo ok'), mockBashCall('ls missing')])
  await session.conversation.submit('work')
  return session
}

test.each([
  ['', '---\nname: "a"\ndescription: "x allowed-tools: $&"\n---\n\nBODY\n'],
  ['no front matter', '---\nname: "a"\ndescription: "x allowed-tools: $&"\n---\n\nBODY\n'],
  ['---\n---\nold\n---\n', '---\nname: "a"\ndescription: "x allowed-tools: $&"\n---\n\nBODY\n'],
  [
    '---\r\ndescription: >\r\n  old\r\n\r\n  text\r\nmodel: haiku\r\n---\r\nold',
    '---\r\ndescription: "x allowed-tools: $&"\r\nmodel: haiku\r\n---\r\n\r\nBODY\r\n',
  ],
  ...[
    '\n---\n"description": old\nmodel: haiku\n---\nold',
    '--- yaml\ndescription: old\nmodel: haiku\n...\nold',
    '---\ndescription: old\nmodel: haiku\n----\nold',
    '---\ndescription: old\nmodel: haiku\n\nold',
  ].map((loose) => [loose, '---\ndescription: "x allowed-tools: $&"\nmodel: haiku\n---\n\nBODY\n']),
  [
    '---\n  description: old\n  model: haiku\n---\n',
    '---\n  description: "x allowed-tools: $&"\n  model: haiku\n---\n\nBODY\n',
  ],
  ['---\nA rule above\n---\n', '---\nname: "a"\ndescription: "x allowed-tools: $&"\n---\n\nBODY\n'],
])('the skill that replaces %j keeps its other keys and gains none', (before, after) => {
  expect(formatSkillFile('a', 'x\nallowed-tools: $&', 'BODY', before)).toBe(after)
})

test('/distill saves a skill that the same turn can use', async () => {
  using testEnv = await createTestEnvironment()
  expect((await (await openWithUser(testEnv)).runCommand('/distill')).text).toContain('Nothing has been run')
  const { conversation, user, proposeAndApply } = await openAfterCommands(testEnv)
  const requests = testEnv.model.addScript('', [
    mockToolCall('skill_control', SKILL),
    APPLY,
    mockToolCall('Skill', { skill: 'release' }),
  ])
  await conversation.submit('/distill the release')
  expect(requests[0].hasUserText('Focus: the release')).toBe(true)
  expect(requests[0].toolNames).toContain('skill_control')
  expect(requests[3].lastResult.text).toContain('Loaded release')
  expect(requests[3].hasUserText('STEP ONE')).toBe(true)
  expect(user.requests[0].preview.text).toContain(testEnv.read(FILE))

  await proposeAndApply('skill_control', { ...SKILL, name: 'mine', scope: 'user', instructions: 'Today is !`date`' })
  expect(testEnv.read('~/.reins/skills/mine/SKILL.md')).toContain('Today is')
  expect(user.requests[1].preview.text).toContain('It runs the commands')
})

test('a change shows its diff, can be denied by a plugin, and never overwrites a newer edit', async () => {
  using testEnv = await createTestEnvironment({ [FILE]: '---\ndescription: Old\n---\n\nOLD STEP\n' })
  const prepare = (ctx) =>
    ctx.on('reins/skill-change', (_, { content }) => (content.includes('WORSE') ? 'UNPROVEN' : undefined))
  const { user, runTool, applyPrepared, proposeAndApply } = await openAfterCommands(testEnv, { prepare })
  expect(await runTool('skill_control', { ...SKILL, instructions: 'WORSE' })).toContain('UNPROVEN')
  const prepared = await runTool('skill_control', SKILL)
  testEnv.write({ [FILE]: '---\ndescription: Old\n---\n\nMY STEP\n' })
  expect(await applyPrepared(prepared)).toContain('is stale')
  expect(await proposeAndApply('skill_control', SKILL)).toContain('can be used now')
  expect(user.requests[0].preview.text).toContain('-MY STEP\n+STEP ONE')
  expect(testEnv.runShell('ls -A .claude/skills/release')).toBe('SKILL.md\n')
})

test("shows both texts for an oversized diff, shows a symlink's target, and rejects an identical skill", async () => {
  using testEnv = await createTestEnvironment({
    'docs/release/SKILL.md': 'a\n'.repeat(60_000),
    '.claude/skills/keep': '',
  })
  symlinkSync(testEnv.resolvePath('docs/release'), testEnv.resolvePath('.claude/skills/release'))
  const { user, runTool, proposeAndApply } = await openAfterCommands(testEnv)
  const change = { ...SKILL, instructions: `b${'\n'.repeat(65_000)}b` }
  expect(await proposeAndApply('skill_control', change)).toContain('can be used now')
  expect(user.requests[0].preview.text).toContain('What it replaces (60000 lines)')
  expect(user.requests[0].preview.text).toContain(`is ${testEnv.resolvePath('docs/release/SKILL.md')}\n`)
  expect(await runTool('skill_control', change)).toContain('has that text already')
})

test('rejects a skill that is unverified, escapes its scope or uses a taken name', async () => {
  using testEnv = await createTestEnvironment({
    '.claude/skills/file/keep': '',
    '~/.claude/skills/theirs/SKILL.md': 'Theirs',
  })
  symlinkSync(testEnv.home, testEnv.resolvePath('.claude/skills/out'))
  symlinkSync(testEnv.resolvePath('README.md'), testEnv.resolvePath('.claude/skills/file/SKILL.md'))
  symlinkSync(testEnv.resolvePath('~/.claude/skills'), testEnv.resolvePath('~/.reins/skills'))
  const { runTool } = await openAfterCommands(testEnv)
  const cases = [
    [{ verified_by: 'npm test' }, 'has not run'],
    [{ verified_by: 'Bash' }, 'has not run'],
    [{ verified_by: 'ls missing' }, 'failed the last time'],
    [{ name: '../../x' }, 'cannot name a skill'],
    [{ name: 'out' }, 'A symlink redirects'],
    [{ name: 'file' }, 'A symlink redirects'],
    [{ scope: 'user' }, 'A symlink redirects'],
    [{ name: 'theirs' }, 'is taken by'],
    [{ name: 'permissions' }, 'is taken by a command'],
    [{ description: ' ' }, 'needs a description'],
    [{ instructions: 'x'.repeat(65_537) }, 'needs instructions'],
  ]
  for (const [change, message] of cases)
    expect(await runTool('skill_control', { ...SKILL, ...change })).toContain(message)
  expect(await runTool('proposal_control', { action: 'list' })).toContain('Nothing has been proposed')
})

test('rolls back a skill that this run would not load', async () => {
  using testEnv = await createTestEnvironment()
  const { proposeAndApply } = await openAfterCommands(testEnv, { settingSources: ['user'] })
  expect(await proposeAndApply('skill_control', SKILL)).toContain('It was rolled back')
  expect(testEnv.exists('.claude/skills/release')).toBe(false)
})

const KILL_IN_MID_WRITE = `
const fs = require('node:fs')
const { writeFileSync } = fs
fs.writeFileSync = (file, content, options) => {
  if (!String(file).includes('skills/release/')) return writeFileSync(file, content, options)
  writeFileSync(file, content.slice(0, 20))
  process.kill(process.pid, 'SIGKILL')
}
require('node:module').syncBuiltinESMExports()`

test('a kill in mid-commit leaves the old skill', async () => {
  const old = '---\ndescription: Old\n---\n\nOLD STEP\n'
  using testEnv = await createTestEnvironment({ [FILE]: old, '~/kill.cjs': KILL_IN_MID_WRITE })
  testEnv.model.addScript('', [mockBashCall('echo ok'), mockToolCall('skill_control', SKILL), APPLY])
  const { done } = await approveAsSdk(testEnv, {
    env: { NODE_OPTIONS: `--require ${testEnv.resolvePath('~/kill.cjs')}` },
  })
  expect([(await done).signal, testEnv.read(FILE)]).toEqual(['SIGKILL', old])
  expect((await testEnv.runPrompt([mockToolCall('Skill', { skill: 'release' })])).last.hasUserText('OLD STEP')).toBe(
    true,
  )
})
