import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { mockBashCall, mockText, mockToolCall } from '@reins/testkit'
import { openTerminal } from '@reins/testkit/terminal'
import { SHOUT, startSdkHost } from '../../plugins/forge/test/support.ts'
import { HOME } from './stored-environment.ts'

export const KEY = 'not-a-real-key-0123456789'
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='
const OFFICIAL = ['code-intel', 'evidence', 'forge', 'red-green', 'writing']
const SKIP_PERMISSIONS = ['--dangerously-skip-permissions']

/** Uses Reins until it has stored at least one file of every format. */
export async function fillHome(testEnv) {
  await configure(testEnv)
  await addProvider(testEnv)
  await runConversation(testEnv)
  await installPlugins(testEnv)
  await useOfficialPlugins(testEnv)
}

async function runSuccessfully(testEnv, args, options?) {
  const { code, stdout, stderr } = await testEnv.run(args, options)
  assert.equal(code, 0, `reins ${args.join(' ')}: ${stdout}${stderr}`)
}

function assertNoToolErrors({ results }) {
  assert.deepEqual(
    results.filter(({ isError }) => isError),
    [],
  )
}

async function configure(testEnv) {
  testEnv.write({
    'CLAUDE.md': 'Follow @~/house-style.md\n',
    '~/house-style.md': 'Indent with tabs.\n',
    '~/.reins/settings.json': { permissions: { deny: ['Bash(shred *)'] } },
  })
  await runSuccessfully(testEnv, ['trust', 'add'])
  await runSuccessfully(testEnv, ['-p', '/instructions allow'])
}

async function addProvider(testEnv) {
  const listing = JSON.stringify({ data: [{ id: 'tiny', context_length: 12_345 }] })
  await using server = createServer((_, response) => response.end(listing)).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const address = `http://127.0.0.1:${server.address().port}/v1`
  await runSuccessfully(testEnv, ['provider', 'add', 'box', '--base-url', address], { stdin: KEY })
  await runSuccessfully(testEnv, ['provider', 'key', 'box'], { stdin: KEY })
  await runSuccessfully(testEnv, ['provider', 'refresh', 'box'])
}

async function runConversation(testEnv) {
  testEnv.write({ 'greeting.txt': 'hello\n', 'dot.png': Buffer.from(PIXEL, 'base64') })
  const host = startSdkHost(testEnv, [...SKIP_PERMISSIONS, '--name', 'greeting'])
  const runSteps = async (...steps) => assertNoToolErrors(await host.runSteps(...steps))
  await runSteps(
    mockToolCall('TaskCreate', { subject: 'Reword the greeting', description: 'Make it warmer' }),
    mockBashCall('yes "a noisy line" | head -n 900; echo needle'),
    mockToolCall('capability_search', { query: 'zeppelin' }),
    mockToolCall('Remember', { name: 'tone', text: 'The user likes warm greetings.' }),
  )
  testEnv.model.addScript('', [mockText('<summary>SUMMARY: the greeting is to be reworded.</summary>')])
  await host.submitPrompt('/compact')
  const scout = () => {
    testEnv.model.addScript('Count the greetings', [mockText('There is one greeting.')])
    return mockToolCall('Agent', {
      name: 'scout',
      description: 'Count',
      prompt: 'Count the greetings',
      run_in_background: false,
    })
  }
  await runSteps(
    mockToolCall('Read', { file_path: 'dot.png' }),
    mockToolCall('Read', { file_path: 'greeting.txt' }),
    mockToolCall('Edit', { file_path: 'greeting.txt', old_string: 'hello', new_string: 'welcome' }),
    mockBashCall('echo made > made.txt'),
    scout,
    mockToolCall('TaskCreate', { subject: 'Tell the team', description: 'Afterwards' }),
    {
      content: [{ type: 'thinking', thinking: 'That is all.', signature: 'signed' }, ...mockText('Reworded.').content],
    },
  )
  await host.end()

  using terminal = await openTerminal(testEnv)
  terminal.submitLine('/remember Typed in the terminal.')
  await terminal.waitForText(/Saved|Remembered/)
}

async function installPlugins(testEnv) {
  testEnv.write({
    '~/shop/.claude-plugin/marketplace.json': {
      name: 'shop',
      owner: { name: 'Example' },
      plugins: [{ name: 'polite', source: './polite' }],
    },
    '~/shop/polite/.claude-plugin/plugin.json': { name: 'polite', version: '1.2.3' },
    '~/shop/polite/commands/thank.md': '---\ndescription: Says thanks\n---\nThank the reviewer.\n',
  })
  testEnv.runShell('git init -q --template= && git add . && git commit -qm init', '~/shop')
  await runSuccessfully(testEnv, ['plugin', 'marketplace', 'add', `file://${HOME}/shop`])
  await runSuccessfully(testEnv, ['plugin', 'install', 'polite@shop', '--yes'])
  for (const name of OFFICIAL) await runSuccessfully(testEnv, ['plugin', 'install', `${name}@reins`])
}

async function useOfficialPlugins(testEnv) {
  testEnv.write({
    'article.md': 'Pain fell by 12%.\n',
    'notes.txt': 'Pain fell by 12%.\n',
    'add.sh': 'add() { echo $(($1 - $2)); }\n',
    'tests/add.sh': '. ./add.sh; [ "$(add 2 2)" = 4 ]\n',
    'sum.js': 'export function sumPrices(prices) {}\n',
    '.reins/evals/idle/task.json': { prompt: 'Do nothing', checks: [{ absent: 'out' }] },
  })
  const host = startSdkHost(testEnv, [...SKIP_PERMISSIONS, '--name', 'plugins'])
  await host.submitPrompt('/evidence init article.md')
  const excerpts = [{ id: 'fall', source: 'notes.txt', quote: 'Pain fell by 12%' }]
  const claims = [{ id: 'pain', text: 'Pain fell', supports: ['fall'], passages: ['Pain fell'] }]
  const runTest = mockToolCall('run_test', { command: 'sh tests/add.sh', test_file: 'tests/add.sh' })
  const fix = [runTest, mockBashCall('sed -i s/-/+/ add.sh'), runTest]
  const work = await host.runSteps(
    mockToolCall('evidence_record', { document: 'article.md', excerpts, claims }),
    mockToolCall('writing_run', { article: 'article.md', task: 'edit', language: 'en', genre: 'analysis' }),
    mockToolCall('semantic_search', { query: 'sum prices' }),
    ...fix,
  )
  assertNoToolErrors(work)
  // A file is fragile from its second fix on.
  testEnv.runShell('sed -i s/+/-/ add.sh')
  assertNoToolErrors(await host.runSteps(...fix))
  await host.forgePlugin(SHOUT)
  assert.match(await host.submitPrompt('/eval compare ablate forged:shout --task idle'), /forged:shout/)
  await host.end()
  await runSuccessfully(testEnv, ['mcp', 'add', '--scope', 'user', 'tracker', '-e', 'BOARD=main', '--', 'false'])
}
