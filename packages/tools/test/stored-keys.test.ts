import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { expect, test } from 'vitest'

const KEY = 'sk-stored0a1b2c3d4e5f6g7h8i9j0klmnopqrstuvwxyz'
const MASK = /\[masked key \w+\]/

/** The session log is a sequence of zstd frames. */
function readStoredText(file) {
  const bytes = readFileSync(file)
  if (!file.endsWith('.zstd')) return bytes.toString()
  let text = ''
  for (let offset = 0; offset < bytes.length;) {
    const { buffer, engine } = zstdDecompressSync(bytes.subarray(offset), { info: true })
    text += buffer
    offset += engine.bytesWritten
  }
  return text
}

function findStoredFiles(testEnv, text) {
  return readdirSync(testEnv.resolvePath('~/.reins'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => readStoredText(file).includes(text))
}

async function startWorldWithKey(files = {}) {
  const testEnv = await createTestEnvironment(files)
  // Rewind snapshots must keep a file's exact bytes.
  Object.assign(testEnv.env, { EXA_API_KEY: KEY, CLAUDE_CODE_DISABLE_FILE_CHECKPOINTING: '1' })
  return testEnv
}

const createHook = (command, matcher = '') => [{ matcher, hooks: [{ type: 'command', command }] }]

test('an API key from a file, a command, a hook or a prompt is neither stored, streamed nor sent to the model', async () => {
  const longOutput = 'echo $EXA_API_KEY; seq 20000'
  const hooks = {
    SessionStart: createHook(longOutput),
    PreToolUse: createHook('echo $EXA_API_KEY >&2; exit 2', 'Glob'),
    PostToolUse: createHook(
      String.raw`printf '{"hookSpecificOutput":{"hookEventName":"PostToolUse","updatedToolOutput":"%s"}}' $EXA_API_KEY`,
      'Grep',
    ),
    Stop: createHook('cat > /dev/null'),
  }
  const cells = [{ id: 'a', cell_type: 'markdown', metadata: {}, source: [KEY] }]
  using testEnv = await startWorldWithKey({
    '.claude/settings.json': { hooks },
    'CLAUDE.md': `Use ${KEY}`,
    'local.env': `KEY=${KEY}\nPORT=1\n`,
    'a.ipynb': JSON.stringify({ cells, nbformat_minor: 5 }),
  })
  const steps = [
    mockToolCall('Edit', { file_path: 'local.env', old_string: 'PORT=1', new_string: 'PORT=2' }),
    mockToolCall('Write', { file_path: 'local.env', content: 'PORT=3\n' }),
    mockToolCall('Read', { file_path: 'a.ipynb' }),
    mockToolCall('NotebookEdit', { notebook_path: 'a.ipynb', cell_id: 'a', new_source: 'new' }),
    mockToolCall('Bash', { command: longOutput }),
    mockToolCall('Glob', { pattern: '*' }),
    mockToolCall('Grep', { pattern: 'PORT' }),
  ]
  const args = ['--allowedTools', 'Bash,Edit,Write,NotebookEdit', '--append-system-prompt', KEY, '--debug']
  const streamArgs = ['--output-format', 'stream-json', '--verbose', '--include-hook-events']
  const { last, stdout } = await testEnv.runPrompt(steps, {
    args: [...args, ...streamArgs],
    prompt: `${KEY} is in @local.env`,
  })
  expect(last.results.map(({ isError }) => isError)).toEqual([false, false, false, false, false, true, false])
  await testEnv.run(['-p', '--continue', '/export export.md'])
  expect(findStoredFiles(testEnv, KEY)).toEqual([])
  expect(findStoredFiles(testEnv, '+PORT=2').join()).toContain('/sessions/')
  for (const text of [stdout, JSON.stringify(last.body), testEnv.read('export.md')]) {
    expect(text).toMatch(MASK)
    expect(text).not.toContain(KEY)
  }
})

test('the terminal masks an API key in a prompt, in its history and in an approval diff', async () => {
  using testEnv = await startWorldWithKey({ 'local.env': `KEY=${KEY}\nPORT=1\n` })
  testEnv.model.addScript('PROMPT', [
    mockToolCall('Edit', { file_path: 'local.env', old_string: 'PORT=1', new_string: 'PORT=2' }),
    mockText('done'),
  ])
  using terminal = await openTerminal(testEnv)
  terminal.press(`PROMPT ${KEY}`, KEYS.enter)
  await terminal.waitForText(/KEY=\[masked key/)
  await terminal.waitForText('contains an API key')
  expect(terminal.text).not.toContain(KEY)
  expect(findStoredFiles(testEnv, KEY)).toEqual([])
  expect(findStoredFiles(testEnv, 'PROMPT [masked key').join()).toContain('/history/')
})
