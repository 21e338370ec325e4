import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { mockText, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { startSdkHost } from '../../plugins/forge/test/support.ts'
import { createStoredEnvironment, listFilesRecursively, UNFINISHED } from './stored-environment.ts'

test.for(readdirSync(UNFINISHED))('the unfinished work %s has its plan, its workflow and its rename', async (name) => {
  using testEnv = await createStoredEnvironment()
  cpSync(join(UNFINISHED, name), testEnv.root, { recursive: true })
  const host = startSdkHost(testEnv, ['--resume', 'planned'], { env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' } })

  const script = listFilesRecursively(testEnv.root).find((file) => /workflows\/.*\.js$/.test(file))
  const rerun = () => {
    testEnv.model.addScript('Count the names', [mockText('Still two.')])
    return mockToolCall('Workflow', { scriptPath: `/stored/${script}` })
  }
  const { text, lastResult } = await host.runSteps(rerun)
  expect(text).toMatch(/Two names\.[^]*An interrupted rename across 2 files was rolled back/)
  expect([testEnv.read('a.fake'), testEnv.read('b.fake')]).toEqual(['old\n', 'old\n'])
  expect(testEnv.runShell('find . -name "*.tmp"')).toBe('')
  expect(lastResult.text).toContain('Still two.')

  testEnv.model.addScript('', [mockText('<summary>The work is planned.</summary>')])
  await host.submitPrompt('/compact')
  expect((await host.runSteps()).text).toContain(
    'The plan that the user approved is saved in /stored/home/.reins/plans/',
  )
  await host.submitPrompt('/plan')
  expect(await host.submitPrompt('/plan')).toContain('Call it fresh.')
  await host.end()
})
