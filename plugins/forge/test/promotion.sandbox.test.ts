import { readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { applyLastProposal, SHOUT, startForge, startSdkHost } from './support.ts'

const TASK = { '.reins/evals/loud/task.json': { prompt: 'TASK loud', checks: [{ file: 'out', contains: 'HELLO' }] } }
const callWrite = (content) => mockToolCall('Write', { file_path: 'out', content })

test('a forged plugin is promoted only on evidence, which the bandit learns from', async () => {
  using testEnv = await startForge(TASK)
  const respond = (request) => {
    const { toolNames, body } = request
    if (!toolNames.includes('Shout') || body.messages.length > 3) return mockText('done')
    return body.messages.length === 1 ? mockToolCall('Shout', { text: 'hello' }) : callWrite(request.lastResult.text)
  }
  testEnv.model.addScript('TASK loud', Array(40).fill(respond))
  const host = startSdkHost(testEnv)
  expect(await host.submitPrompt('/opt')).toContain('Suggestion: nothing.')
  await host.runTool('capability_search', { query: 'capitals' })
  expect(await host.submitPrompt('/opt')).toContain('Suggestion: forge. A search for "capitals"')
  await host.runTool('capability_search', { query: 'zeppelin' })
  const [baseline] = /snap-\w+/.exec(await host.submitPrompt('/eval snapshot'))
  await host.forgePlugin(SHOUT)
  expect(await host.submitPrompt('/forged promote shout')).toMatch(/needs a diff[^]*needs an ablation/)

  const diff = await host.runTool('eval_control', { action: 'compare', baseline, tasks: ['loud'] })
  expect(host.questions.at(-1).tool_name).toBe('eval_control')
  expect(diff).toMatch(/Nothing regressed[^]*loud +0\/3 +3\/3/)
  expect(await host.submitPrompt('/forged promote shout')).toMatch(/yet\.\nIt needs an ablation/)
  expect(await host.submitPrompt('/eval compare ablate forged:shout --task loud')).toContain(
    'forged:shout shows a gain',
  )
  expect(await host.submitPrompt('/opt show')).toMatch(/promote +0 +1\/1 .*\nforge +1 +1\/1 .*\nunload +0 +0\/1/)
  expect(await host.runTool('opt_control', { action: 'suggest' })).toContain('Suggestion: promote')
  expect(testEnv.exists('~/.reins/forge/drafts')).toBe(false)

  const [, file] = /Wrote (\S+),/.exec(await host.runTool('plugin_forge', { action: 'promote', name: 'shout' }))
  const draft = testEnv.read(file)
  for (const part of [SHOUT.source, 'shows a gain', 'Nothing regressed', '| 1 | 0 |', '1 × capitals']) {
    expect(draft).toContain(part)
  }
  expect(draft).not.toContain('zeppelin')
  await host.forgePlugin({ ...SHOUT, source: `${SHOUT.source}// changed\n` })
  expect(await host.submitPrompt('/forged promote shout')).toContain('shout@2 cannot be promoted yet')
  await host.end()

  expect(readdirSync(testEnv.resolvePath('~/.reins'))).not.toContain('plugins')
  const args = ['--plugin-dir', join(dirname(file), 'shout'), '--allowedTools', 'Shout']
  expect((await testEnv.runPrompt([mockToolCall('Shout', { text: 'a' })], { args })).last.lastResult.text).toBe('A')
})

test('a skill is changed only after the change has won an ablation', async () => {
  const file = '.claude/skills/greet/SKILL.md'
  using testEnv = await startForge({ ...TASK, [file]: '---\ndescription: Greets quietly\n---\nSay hello.\n' })
  const respond = ({ body }) =>
    body.messages.length > 1
      ? mockText('done')
      : callWrite(JSON.stringify(body).includes('Greets loudly') ? 'HELLO' : 'hello')
  testEnv.model.addScript('TASK loud', Array(20).fill(respond))
  const host = startSdkHost(testEnv)
  const change = {
    name: 'greet',
    scope: 'project',
    description: 'Greets loudly',
    instructions: 'Say HELLO.',
    verified_by: 'echo HELLO',
  }
  await host.runTool('Bash', { command: 'echo HELLO' })
  expect(await host.runTool('skill_control', change)).toContain('needs an ablation that shows a gain')
  expect(await host.submitPrompt('/eval compare ablate skill:greet --task loud')).toContain(
    'the change to skill:greet shows a gain',
  )
  expect(await host.runTool('skill_control', { ...change, instructions: 'Untried.' })).toContain('needs an ablation')
  await host.runSteps(mockToolCall('skill_control', change), applyLastProposal)
  expect(testEnv.read(file)).toContain('Say HELLO.')
  await host.end()
})
