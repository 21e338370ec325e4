import { linkSync, symlinkSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, mockToolCall, mockToolCalls } from '@reins/testkit'

const repeatLine = (line, times) => `${line}\n`.repeat(times)

/** Each file's content before and after the task. An edit that ran twice would produce different content. */
export const FILES = {
  'plain.txt': ['one\n', 'one more\n'],
  'src/created.txt': [undefined, repeatLine('created', 2000)],
  'large.txt': [
    `head\n${repeatLine('a line of a large file', 40_000)}`,
    `head more\n${repeatLine('a line of a large file', 40_000)}`,
  ],
  'linked.txt': [repeatLine('old and linked', 500), repeatLine('new, longer and linked', 500)],
  'target.txt': ['aim\n', 'aim more\n'],
  'of-helper.txt': [undefined, repeatLine('helper', 2000)],
  'of-watcher.txt': ['seen\n', 'seen more\n'],
}

const createReadCall = (file_path) => ['Read', { file_path, limit: 1000 }]
const mockEditCall = (file_path, word) =>
  mockToolCall('Edit', { file_path, old_string: word, new_string: `${word} more` })
const mockWriteCall = (file_path) => mockToolCall('Write', { file_path, content: FILES[file_path][1] })
const mockTallyCall = (name) => mockBashCall(`echo ${name} >> ~/tally`)
const mockAgentCall = (name, run_in_background) =>
  mockToolCall('Agent', { name, description: name, prompt: `You are the ${name}.`, run_in_background })

const SCRIPTS = {
  main: [
    mockToolCalls(...['plain.txt', 'large.txt', 'linked.txt', 'symlink.txt'].map(createReadCall)),
    mockToolCall('Bash', { command: 'sleep 600', run_in_background: true }),
    mockEditCall('plain.txt', 'one'),
    mockWriteCall('src/created.txt'),
    mockAgentCall('watcher', true),
    mockEditCall('large.txt', 'head'),
    mockTallyCall('first'),
    mockWriteCall('linked.txt'),
    // Fills the context window, which triggers compaction.
    { ...mockAgentCall('helper', false), usage: { input_tokens: 190_000 } },
    mockToolCall('TaskCreate', { subject: 'Finish', description: 'Soon' }),
    mockToolCall(...createReadCall('symlink.txt')),
    mockEditCall('symlink.txt', 'aim'),
    mockTallyCall('last'),
  ],
  helper: [mockWriteCall('of-helper.txt'), mockTallyCall('helper')],
  watcher: [
    mockToolCall(...createReadCall('of-watcher.txt')),
    mockEditCall('of-watcher.txt', 'seen'),
    mockTallyCall('watcher'),
  ],
}

export const SUMMARY = 'The work is half done.'

function identifyRequester(request) {
  if (request.hasUserText('about to be replaced by your summary')) return 'summary'
  return ['helper', 'watcher'].find((name) => request.hasUserText(`You are the ${name}.`)) ?? 'main'
}

/** Creates a project and a model that returns each scripted reply once, across process restarts. */
export async function startTask() {
  const testEnv = await createTestEnvironment(
    Object.fromEntries(Object.entries(FILES).flatMap(([name, [old]]) => (old ? [[name, old]] : []))),
  )
  linkSync(testEnv.resolvePath('linked.txt'), testEnv.resolvePath('twin.txt'))
  symlinkSync('target.txt', testEnv.resolvePath('symlink.txt'))
  testEnv.write({ '~/tally': '' })
  const task = {
    testEnv,
    /** The remaining replies. */
    scripts: structuredClone(SCRIPTS),
    requests: [],
    onRequest: () => {},
    [Symbol.dispose]: () => testEnv[Symbol.dispose](),
  }
  const answer = (request) => {
    const requester = identifyRequester(request)
    task.requests.push({ requester, request })
    task.onRequest()
    return requester === 'summary'
      ? mockText(`<summary>${SUMMARY}</summary>`)
      : (task.scripts[requester].shift() ?? mockText('Done.'))
  }
  testEnv.model.addScript('', Array(100).fill(answer))
  return task
}
