import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { mockText, mockToolCall } from '@reins/testkit'
import { createFakeServerFiles } from '../../plugins/code-intel/test/setup.ts'
import { startSdkHost } from '../../plugins/forge/test/support.ts'
import { spawnWithKillPoint } from '../durability/kill-points.ts'
import { HOME } from './stored-environment.ts'

const WORKFLOW = `export const meta = { name: 'tally', description: 'Counts' }\nreturn await agent('Count the names')`

/** Leaves unfinished work: an approved plan, a workflow script, and a rename interrupted by a kill. */
export async function leaveUnfinished(testEnv) {
  testEnv.write({ '~/.reins/settings.json': { enabledPlugins: { 'code-intel@reins': true } } })
  await testEnv.run(['trust', 'add'])
  const host = startSdkHost(testEnv, ['--name', 'planned', '--permission-mode', 'plan'], {
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' },
  })
  assert.match(await host.runTool('ExitPlanMode', { plan: '# Rename\n\nCall it fresh.' }), /approved/)
  const count = () => {
    testEnv.model.addScript('Count the names', [mockText('Two names.')])
    return mockToolCall('Workflow', { script: WORKFLOW })
  }
  assert.match((await host.runSteps(count)).lastResult.text, /Two names/)
  await host.end()
  await killRename(testEnv)
}

async function killRename(testEnv) {
  const edits = [{ range: { start: { line: 0, character: 0 }, end: { line: 0, character: 3 } }, newText: 'fresh' }]
  const changes = Object.fromEntries(['a', 'b'].map((name) => [`file:///stored/project/${name}.fake`, edits]))
  testEnv.write({
    ...createFakeServerFiles(),
    'a.fake': 'old\n',
    'b.fake': 'old\n',
    '~/script.json': { initialize: { capabilities: { renameProvider: true } }, 'textDocument/rename': { changes } },
  })
  const spawn = (args) => spawnWithKillPoint(testEnv, args, { kind: 'rename project .reins*.tmp', index: 1 })
  const host = startSdkHost({ model: testEnv.model, spawn }, ['--plugin-dir', `${HOME}/fake`])
  const rename = { filePath: 'a.fake', line: 1, symbol: 'old', newName: 'fresh' }
  await assert.rejects(host.runTool('semantic_refactor', rename), /Reins ended/)
  assert.deepEqual([testEnv.read('a.fake'), testEnv.read('b.fake')], ['fresh\n', 'old\n'])
  for (const name of ['fake', 'script.json', 'pids', 'heard', 'changes']) {
    rmSync(testEnv.resolvePath(`~/${name}`), { recursive: true })
  }
}
