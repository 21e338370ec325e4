import playwright from '@playwright/mcp/package.json' with { type: 'json' }
import { CHECKOUT_ROOT, createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

test('reports the install command for the tested version when playwright-mcp is missing', async () => {
  using testEnv = await createTestEnvironment()
  const steps = [mockToolCall('open_browser', { url: 'http://localhost:3000' })]
  const args = ['--plugin-dir', `${CHECKOUT_ROOT}/plugins/browser`, '--allowedTools', 'open_browser']
  const { last } = await testEnv.runPrompt(steps, { args, env: { PATH: '/usr/bin:/bin' } })
  expect(last.lastResult.text).toContain(`npm install -g @playwright/mcp@${playwright.version}`)
})
