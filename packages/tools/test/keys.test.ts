import { createTestEnvironment, getFuzzOptions, runScriptedTurn, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, onTestFinished, test } from 'vitest'
import * as fc from 'fast-check'

const KEY = 'sk-FIRST0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPLAST'
const PART = /FIRST|LAST/

/** Returns a line in which truncation at `column` removes only the end of the API key. */
const createLineSplitAt = (column) => `${'find '.repeat(column / 5 - 12)}${KEY} ${'more '.repeat(20)}\n`

test('no API key reaches the model or a saved output, wherever a tool truncates its text', async () => {
  using testEnv = await createTestEnvironment({
    read: createLineSplitAt(10_000),
    grep: createLineSplitAt(500),
    miss: createLineSplitAt(300),
    bash: createLineSplitAt(15_000) + 'x'.repeat(20_000) + KEY + ' '.repeat(14_940) + 'end',
    coloured: `error: ${KEY.replace('-', '-\x1B[m')}\n${'PASS a.test.ts\n'.repeat(3000)}`,
    slow: `#!/bin/sh\nprintf ${KEY.slice(0, 20)}; touch begun; until [ -e go ]; do sleep 0.05; done; echo ${KEY.slice(20)}`,
    noisy: '#!/bin/sh\ncat coloured',
  })
  const runTurns = async ({ callTool: use }) => {
    const results = [
      await use('Read', { file_path: 'read' }),
      await use('Grep', { pattern: 'find', path: 'grep', output_mode: 'content' }),
      await use('Edit', { file_path: 'miss', old_string: `find ${KEY.slice(9, 40)} lost`, new_string: '' }),
      await use('Read', { file_path: 'coloured', limit: 1 }),
      await use('Bash', { command: './noisy' }),
      await use('Bash', { command: 'cat bash' }),
    ]
    for (const { text } of results)
      expect([text.includes('[masked key'), PART.test(text)], text.slice(-300)).toEqual([true, false])
    expect(testEnv.read(/Grep (\S+)/.exec(results.at(-1).text)[1])).not.toMatch(PART)
    await use('Bash', { command: 'grep --color=always -h FIRST01 bash' })
    expect(testEnv.runShell('grep -rlE "FIRST0123|OPLAST" ~/.reins --exclude=*.jsonl* || true')).toBe('')

    const { text } = await use('Bash', { command: './slow', run_in_background: true })
    const task_id = /task (\w+)/.exec(text)[1]
    await waitUntil(() => testEnv.exists('begun'), 'the start of the key')
    expect((await use('TaskOutput', { task_id, block: false })).text).not.toMatch(PART)
    testEnv.write({ go: '' })
    expect((await use('TaskOutput', { task_id })).text).toContain('[masked key')
    expect(testEnv.read(/Output file: (\S+)/.exec(text)[1])).toMatch(/^\[masked key \w+\]\n$/)
  }
  await runScriptedTurn(testEnv, ['--allowedTools', 'Bash,Edit'], runTurns, { env: { EXA_API_KEY: KEY } })
})

async function openConversation(testEnv) {
  testEnv.env.EXA_API_KEY = KEY
  const conversation = await openInProcess(testEnv, { allowedTools: ['Bash'] })
  onTestFinished(() => conversation.close())
  return conversation
}

test("an interrupted call's result is masked too", async () => {
  using testEnv = await createTestEnvironment({ coloured: KEY.replace('-', '-\x1B[m') })
  const interrupt = new AbortController()
  const command = 'cat coloured; touch begun; sleep 60'
  const result = (await openConversation(testEnv)).tools.call('Bash', { command }, interrupt.signal)
  await waitUntil(() => testEnv.exists('begun'), 'the command to print')
  interrupt.abort()
  expect((await result).content).toMatch(/^\[masked key \w+\]\nInterrupted/)
})

test('masking is independent of chunk boundaries', async () => {
  using testEnv = await createTestEnvironment()
  const { ctx, project } = await openConversation(testEnv)
  const piece = fc.constantFrom(KEY, KEY.slice(0, 40), KEY.slice(0, 9), testEnv.env.ANTHROPIC_API_KEY, 's', ' ', '\n')
  const property = fc.property(fc.array(piece), fc.integer({ min: 1, max: 70 }), (pieces, size) => {
    const text = pieces.join('')
    const masker = ctx.models.masker(project)
    const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? []
    expect(chunks.map((chunk) => masker.add(chunk)).join('') + masker.end()).toBe(ctx.models.mask(project, text))
  })
  await fc.assert(property, getFuzzOptions(200))
})

test('an API key is masked regardless of ANSI colours and chunk boundaries', async () => {
  using testEnv = await createTestEnvironment()
  const { ctx, project } = await openConversation(testEnv)
  const colour = fc.constantFrom('', '', '', '\x1B[m\x1B[K', '\x1B[38;2;1;22;255m', '\x1B(B\x1B[m')
  const colours = fc.array(colour, { minLength: KEY.length, maxLength: KEY.length })
  const property = fc.property(colours, fc.integer({ min: 1, max: 70 }), (before, size) => {
    const text = `\x1B[1mkey=${Array.from(KEY, (character, index) => (index ? before[index] : '') + character).join('')}\x1B[0m s\x1B[`
    const masker = ctx.models.masker(project)
    const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'))
    const expected = `\x1B[1mkey=${ctx.models.mask(project, KEY)}\x1B[0m s\x1B[`
    expect(chunks.map((chunk) => masker.add(chunk)).join('') + masker.end()).toBe(expected)
    expect(ctx.models.mask(project, text)).toBe(expected)
  })
  await fc.assert(property, getFuzzOptions(100))
})
