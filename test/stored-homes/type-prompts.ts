import assert from 'node:assert/strict'
import { mockText, mockToolCall } from '@reins/testkit'
import { startSdkHost } from '../../plugins/forge/test/support.ts'

/** Runs a conversation with two slash commands that expand to prompts, and a subagent, whose prompt is verbatim. */
export async function typePrompts(testEnv) {
  testEnv.write({ '~/.claude/commands/greet.md': 'Write a greeting for $ARGUMENTS.\n' })
  await testEnv.run(['trust', 'add'])
  const host = startSdkHost(testEnv)
  const delegate = () => {
    testEnv.model.addScript('Count the greetings', [mockText('There is one.')])
    return mockToolCall('Agent', { description: 'Count', prompt: 'Count the greetings', run_in_background: false })
  }
  testEnv.model.addScript('greeting for Ada', [mockText('Hello, Ada.')])
  assert.equal(await host.submitPrompt('/greet Ada'), 'Hello, Ada.')
  testEnv.model.addScript('greeting for Grace', [delegate, mockText('Hello, Grace.')])
  assert.equal(await host.submitPrompt('/greet Grace'), 'Hello, Grace.')
  await host.end()
}
