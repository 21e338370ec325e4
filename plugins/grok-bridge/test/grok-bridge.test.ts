import { readFileSync } from 'node:fs'
import { CHECKOUT_ROOT, createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'

const PLUGIN_DIRECTORY = `${CHECKOUT_ROOT}/plugins/grok-bridge`

test('pre-approves the command from the skill and the README, but not a broader one', async () => {
  using testEnv = await createTestEnvironment({ '~/bin/grok': '#!/bin/bash\necho "Got <${@: -1}>"\n' })
  const runSteps = async ({ callTool }) => {
    const runShell = async (command) => (await callTool('Bash', { command })).text
    for (const file of ['skills/ask-grok/SKILL.md', 'README.md']) {
      const [form] = /grok .*(?='PROMPT'$)/m.exec(readFileSync(`${PLUGIN_DIRECTORY}/${file}`, 'utf8'))
      expect(await runShell(`${form}'--always-approve $HOME'`)).toBe('Got <--single=--always-approve $HOME>')
      expect(await runShell(`${form}'Why?' --always-approve`)).toContain('needs approval')
      expect(await runShell(`${form.replace('list_dir', 'list_dir,bash')}'Why?'`)).toContain('needs approval')
    }
  }
  await runScriptedTurn(testEnv, ['--plugin-dir', PLUGIN_DIRECTORY], runSteps, {
    env: { PATH: `${testEnv.resolvePath('~/bin')}:/usr/bin:/bin` },
  })
})
