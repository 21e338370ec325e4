import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { collectPermissionChecks } from '../src/checks.ts'
import { decidePermission } from '../src/decision.ts'
import { createSettingsFile, createTestProject } from './support.ts'

test.each([
  ['inside', 'default', 'make > out; $TOOL_DIR/x 2> /dev/null || true', 'ask'],
  ['inside', 'default', 'make > out && grep -r KEY . && cat "$FILE"', 'allow'],
  ['inside', 'dontAsk', 'make', 'allow'],
  ['inside', 'plan', 'make', 'ask'],
  ['inside', 'default', 'git push', 'ask'],
  ['inside', 'default', 'halt', 'deny'],
  ['inside', 'default', 'git show HEAD:.env', 'deny'],
  ['inside', 'default', 'rm -rf .', 'ask'],
  ['escape', 'default', 'make', 'ask'],
  ['escape', 'auto', 'ls', 'ask'],
  [undefined, 'default', 'ls', 'ask'],
])('with the sandbox %s, in the mode %s, %s gets %s', async (sandbox, mode, command, expected) => {
  const ask = ['Bash(git push *)', ...(sandbox === 'escape' ? [] : ['Bash'])]
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({ allow: ['Bash(make)'], ask, deny: ['Bash(halt)', 'Read(.env)'] }),
    '.env': 'KEY',
  })
  const request = { tool: 'Bash', input: { command }, access: { kind: 'shell', command, sandbox } }
  expect(decidePermission(await collectPermissionChecks(request, createTestProject(testEnv), mode), mode).kind).toBe(
    expected,
  )
})
