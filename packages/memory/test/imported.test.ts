import { appendFileSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { createTestEnvironment, mockText, type TestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'
import { openFrontEnd } from '../../checkpoints/test/support.ts'
import { createImageBlock, PIXEL } from './transcript-support.ts'

const ID = '0b5c1f6e-3c1d-4b7a-9f0e-5a6b7c8d9e0f'

const getTranscriptPath = (testEnv: TestEnvironment) =>
  testEnv.resolvePath(`~/.claude/projects/${testEnv.project.replace(/[^a-zA-Z0-9]/g, '-')}/${ID}.jsonl`)

function saveTranscript(testEnv: TestEnvironment) {
  const messages = [
    ['user', [createImageBlock(PIXEL), createImageBlock('broken'), { type: 'text', text: 'OLD\u2028PROMPT' }]],
    ['assistant', [{ type: 'thinking', thinking: 'OLD-THOUGHT', signature: 'x' }]],
    ['assistant', [{ type: 'tool_use', id: 'old_1', name: 'Read', input: { file_path: 'a' } }]],
    [
      'user',
      [{ type: 'tool_result', tool_use_id: 'old_1', content: `OLD-RESULT scripted-model-key${' '.repeat(200_000)}` }],
    ],
    ['assistant', [{ type: 'text', text: 'OLD-ANSWER' }]],
    ['user', 'OLD-SECOND'],
    ['assistant', [{ type: 'tool_use', id: 'old_2', name: 'Bash', input: { command: 'touch ran' } }]],
  ]
  const lines = messages.map(([type, content], index) => ({
    type,
    uuid: `n${index}`,
    parentUuid: index ? `n${index - 1}` : null,
    message: { role: type, content },
  }))
  const file = getTranscriptPath(testEnv)
  const title = { type: 'custom-title', customTitle: 'old work' }
  testEnv.write({ [file]: `${[...lines, title].map((line) => JSON.stringify(line)).join('\n')}\n{"type":"assis` })
}

test('--resume opens a Claude Code conversation by ID from any directory, and leaves the original unchanged', async () => {
  using testEnv = await createTestEnvironment({ '../other/file': '' })
  saveTranscript(testEnv)
  const listClaudeFiles = () => testEnv.runShell(`find ~/.claude -printf '%p %T@ %s\\n'`)
  const before = listClaudeFiles()
  const unsaved = await testEnv.runPrompt([], { args: ['--resume', ID, '--no-session-persistence'], cwd: '../other' })
  expect([unsaved.last.hasUserText('OLD-SECOND'), testEnv.runShell(`find ~/.reins -name '*${ID}*'`)]).toEqual([
    true,
    '',
  ])

  const { last, stdout } = await testEnv.runPrompt([], {
    prompt: 'NEW',
    args: ['--resume', 'old work', '--output-format', 'json'],
  })
  expect(JSON.parse(stdout).session_id).toBe(ID)
  expect(last.text).toMatch(/image was not imported.*OLD\u2028PROMPT.*OLD-RESULT.*OLD-ANSWER.*OLD-SECOND.*NEW/s)
  expect(last.body.messages[0].content[0].type).toBe('image')
  expect(last.results.map(({ isError }) => isError)).toEqual([false, true])
  expect(JSON.stringify(last.body)).not.toMatch(/OLD-THOUGHT|scripted-model-key/)

  const again = await testEnv.runPrompt([], { args: ['--resume', ID] })
  expect([again.last.hasUserText('NEW'), testEnv.exists('ran'), listClaudeFiles()]).toEqual([true, false, before])
})

test('/resume lists an imported conversation once, and it can be rewound', async () => {
  using testEnv = await createTestEnvironment()
  saveTranscript(testEnv)
  await using ui = await openFrontEnd(testEnv)
  const { items } = await ui.command('/resume')
  expect(items).toMatchObject([{ label: 'old work', detail: expect.stringContaining('Claude Code') }])
  expect(await items[0].preview()).toContain('OLD-ANSWER')
  await ui.command('/resume old work')
  expect(await ui.command('/rewind 2 conversation')).toMatchObject({ draft: 'OLD-SECOND' })
  expect((await ui.prompt('NEW')).text.match(/OLD-[A-Z]+/g)).toEqual(['OLD-RESULT', 'OLD-ANSWER'])
  const listed = await ui.command('/resume')
  expect(listed.items).toMatchObject([{ label: 'old work', detail: expect.not.stringContaining('Claude Code') }])
})

/** Appends a chain of entries under `parentUuid`. A text is also its entry's uuid, and a reply if it ends in "-A". */
function appendEntries(testEnv: TestEnvironment, parentUuid, ...entries) {
  for (const entry of entries) {
    const type = typeof entry === 'string' && entry.endsWith('-A') ? 'assistant' : 'user'
    const line = typeof entry === 'string' ? { type, uuid: entry, message: { content: entry } } : entry
    appendFileSync(getTranscriptPath(testEnv), `${JSON.stringify({ parentUuid, ...line })}\n`)
    parentUuid = line.uuid
  }
}

/** Creates a test environment whose transcript was imported and then continued in Reins. */
async function createImportedEnvironment(...entries) {
  const testEnv = await createTestEnvironment()
  testEnv.write({ [getTranscriptPath(testEnv)]: '' })
  appendEntries(testEnv, null, 'CC1-Q', 'CC1-A', ...entries)
  await testEnv.runPrompt([mockText('REINS-A')], { prompt: 'REINS-Q', args: ['--resume', ID] })
  return testEnv
}

/** Returns the markers that fill an entire line of a message, in order. */
const listMarkers = ({ body }) =>
  body.messages
    .flatMap(({ content }) => [content].flat())
    .flatMap((block) => (block.text ?? '').match(/^(CC\d|REINS)-[QAS]$/gm) ?? [])
    .join(' ')

test.each([[['--resume', ID]], [['--continue']], [['--resume', ID, '--fork-session']]])(
  '%j appends the turns that Claude Code added, once',
  async (args) => {
    using testEnv = await createImportedEnvironment()
    appendEntries(testEnv, 'CC1-A', 'CC2-Q', 'CC2-A')
    const expected = 'CC1-Q CC1-A REINS-Q REINS-A CC2-Q CC2-A'
    expect(listMarkers((await testEnv.runPrompt([], { args })).last)).toBe(expected)
    appendEntries(testEnv, 'CC2-A', 'CC3-Q')
    expect(listMarkers((await testEnv.runPrompt([], { args: ['--resume', ID] })).last)).toBe(`${expected} CC3-Q`)
  },
)

test('a transcript that was compacted since adds its summary and the later turns', async () => {
  using testEnv = await createImportedEnvironment()
  const summary = { type: 'user', uuid: 's', isCompactSummary: true, message: { content: 'CC2-S' } }
  appendEntries(testEnv, null, { type: 'system', uuid: 'boundary' }, summary, 'CC3-Q', 'CC3-A')
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(listMarkers(last)).toBe('CC1-Q CC1-A REINS-Q REINS-A CC2-S CC3-Q CC3-A')
})

test('a transcript that was rewound since adds its new branch, and the model is told where it starts', async () => {
  using testEnv = await createImportedEnvironment('CC2-Q', 'CC2-A')
  appendEntries(testEnv, 'CC1-A', 'CC3-Q', 'CC3-A')
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(listMarkers(last)).toBe('CC1-Q CC1-A CC2-Q CC2-A REINS-Q REINS-A CC3-Q CC3-A')
  expect(last.text).toMatch(/rewound there: they continue from the message .{1,2}CC1-A/)
})

test('a call that was running at the import gets its result, under a new id', async () => {
  const use = { type: 'tool_use', id: 'c1', name: 'Bash', input: { command: 'make' } }
  using testEnv = await createImportedEnvironment('CC2-Q', {
    type: 'assistant',
    uuid: 'call',
    message: { content: [use] },
  })
  const result = { type: 'tool_result', tool_use_id: 'c1', content: 'BUILT' }
  appendEntries(testEnv, 'call', { type: 'user', uuid: 'result', message: { content: [result] } })
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(last.results).toMatchObject([{ isError: true }, { text: 'BUILT' }])
  expect(last.text).not.toContain('rewound')
  expect(new Set(JSON.stringify(last.body).match(/"tool_use_id":"\w+"/g)).size).toBe(2)
})

test('an import by 0.1.0, which stored no transcript ids, is updated too', async () => {
  using testEnv = await createImportedEnvironment()
  const [log] = globSync(testEnv.resolvePath('~/.reins/sessions/*/*/*.zstd'))
  let text = ''
  for (let rest = readFileSync(log); rest.length > 0;) {
    const { buffer, engine } = zstdDecompressSync(rest, { info: true })
    text += buffer.toString().replaceAll('"imported:', '"')
    rest = rest.subarray(engine.bytesWritten)
  }
  writeFileSync(log, Buffer.concat(text.split(/(?<=\n)/).map((line) => zstdCompressSync(line))))
  appendEntries(testEnv, 'CC1-A', 'CC2-Q', 'CC2-A')
  const { last } = await testEnv.runPrompt([], { args: ['--continue'] })
  expect(listMarkers(last)).toBe('CC1-Q CC1-A REINS-Q REINS-A CC2-Q CC2-A')
  expect(last.text).not.toContain('rewound')
})

test('/resume previews and opens the turns that Claude Code added', async () => {
  using testEnv = await createImportedEnvironment()
  appendEntries(testEnv, 'CC1-A', 'CC2-Q', 'CC2-A')
  await using ui = await openFrontEnd(testEnv)
  const { items } = await ui.command('/resume')
  expect(await Promise.all(items.map(({ preview }) => preview()))).toEqual([expect.stringContaining('CC2-A')])
  await ui.command('/resume', 'CC1-Q')
  expect(listMarkers(await ui.prompt('NEXT'))).toBe('CC1-Q CC1-A REINS-Q REINS-A CC2-Q CC2-A')
})
