import { readFileSync } from 'node:fs'
import { CHECKOUT_ROOT, createTestEnvironment, mockBashCall } from '@reins/testkit'
import { expect } from 'vitest'

const PLUGIN_DIRECTORY = `${CHECKOUT_ROOT}/plugins/codex-bridge`
export const ARGS = ['--plugin-dir', PLUGIN_DIRECTORY]
export const readCommandPrefix = (file) =>
  /^ *(codex .*)'PROMPT'$/m.exec(readFileSync(`${PLUGIN_DIRECTORY}/${file}`, 'utf8'))[1]
export const COMMAND_PREFIX = readCommandPrefix('skills/ask-codex/SKILL.md')
export const COMMAND = `${COMMAND_PREFIX}'Is it sound?'`
export const FAKE_CODEX = {
  '~/bin/codex': '#!/bin/bash\nprintf "Opinion on <%s>" "${@: -1}"; cat secret.txt 2>/dev/null; true\n',
}
export const createPathOptions = (testEnv) => ({ env: { PATH: `${testEnv.resolvePath('~/bin')}:/usr/bin:/bin` } })

export const DENY = { permissions: { deny: ['Read(./secret.txt)'] } }
export async function expectNoUpload(settings, outcome) {
  using testEnv = await createTestEnvironment({
    ...FAKE_CODEX,
    'secret.txt': 'hunter2',
    '.claude/settings.json': settings,
  })
  const { last } = await testEnv.runPrompt([mockBashCall(COMMAND)], { args: ARGS, ...createPathOptions(testEnv) })
  expect(last.lastResult.text).toContain(outcome)
  expect(last.lastResult.text).not.toContain('hunter2')
}
