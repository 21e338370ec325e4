import { readdirSync, statSync, truncateSync, utimesSync } from 'node:fs'
import { createTestEnvironment } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { saveOutput } from '../src/outputs/store.ts'

const STORE = '~/.reins/outputs/v1'

const retrieveOutput = async (conversation, input) =>
  (await conversation.tools.call('context_retrieve', input, new AbortController().signal)).content

/** Follows the continuation hints from page to page, as a model would. */
async function retrieveAll(conversation, id, limit) {
  const lines = []
  for (let position = {}; position;) {
    const page = await retrieveOutput(conversation, { id, limit, ...position })
    const [note = '', offset, column] =
      /\n\[There is more\. Continue with offset=(\d+)(?: column=(\d+))?\.\]$/.exec(page) ?? []
    for (const row of page.slice(0, page.length - note.length).split('\n')) {
      const [, number, text] = /^(\d+)\t(.*)$/s.exec(row)
      lines[number - 1] = (lines[number - 1] ?? '') + text
    }
    position = offset && { offset: Number(offset), column: Number(column ?? 1) }
  }
  return lines
}

test('retrieval returns the original text, in full or by any range', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv)
  const word = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('', '\r', '\t', '\0', '7\tx', '😀'))
  const line = fc.tuple(word, fc.constantFrom(1, 1, 1, 40, 9000)).map(([text, times]) => text.repeat(times))
  const chunkSize = fc.integer({ min: 3000, max: 70_000 })
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { minLength: 1 }),
      chunkSize,
      fc.nat(8),
      fc.nat(),
      async (lines, size, limit, seed) => {
        const chunks = `${lines.join('\n')}\n`.match(new RegExp(`.{1,${size}}`, 'gs'))
        const id = await saveOutput(main, chunks)
        expect(await retrieveAll(main, id, limit)).toEqual(lines)
        const index = seed % lines.length
        expect(await retrieveOutput(main, { id, offset: index + 1, limit: 1 })).toContain(
          `${index + 1}\t${lines[index].slice(0, 20_000)}`,
        )
      },
    ),
    { seed: 1, numRuns: 40 },
  )
  await main.close()
})

test('a search returns matching lines, and the column in a very long line', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openInProcess(testEnv)
  const long = `${'.'.repeat(16_380)}NEEDLE${'.'.repeat(50_000)}needle`
  const id = await saveOutput(main, [`main(a)\n\u001B[31mred\u001B[0m alert\n${long}\n`])
  expect(await retrieveOutput(main, { id, pattern: 'main(' })).toBe('1\tmain(a)')
  expect(await retrieveOutput(main, { id, pattern: '^RED alert|^main', offset: 2 })).toBe('2\tred alert')
  expect(await retrieveOutput(main, { id, pattern: 'needle' })).toMatch(
    /^3, column 16185\t\.+NEEDLE\.{200}\n3, column 66187\t\.{200}needle$/,
  )
  expect(await retrieveOutput(main, { id, pattern: 'absent' })).toBe('[Nothing matches.]')
  expect(await retrieveOutput(main, { id, offset: 9 })).toContain('ends at line 3')
  expect(await retrieveOutput(main, { id: '../../trust.json' })).toContain('No stored output')
  expect(await retrieveOutput(main, { id, pattern: '(\\.+)+x' })).toContain('takes too long')
  await main.close()
})

test('the store is private, masks an API key that spans two chunks, and evicts the least recently used output', async () => {
  using testEnv = await createTestEnvironment({ [`${STORE}/old`]: '', [`${STORE}/recent`]: '' })
  for (const [age, name] of ['recent', 'old'].entries()) {
    truncateSync(testEnv.resolvePath(`${STORE}/${name}`), 300 * 1024 * 1024)
    utimesSync(testEnv.resolvePath(`${STORE}/${name}`), 1000 - age, 1000 - age)
  }
  const main = await openInProcess(testEnv)
  const id = await saveOutput(main, [`${' '.repeat(20_000)}scripted-`, 'model-key'])
  expect(testEnv.read(`${STORE}/${id}`).trim()).toMatch(/^\[masked key \w+\]$/)
  expect(statSync(testEnv.resolvePath(`${STORE}/${id}`)).mode & 0o777).toBe(0o600)
  expect(readdirSync(testEnv.resolvePath(STORE)).toSorted()).toEqual([id, 'recent'])

  const unsaved = await main.ctx.conversations.open({ project: main.project, ephemeral: true })
  const ephemeralId = await saveOutput(unsaved, ['for now'])
  expect(await retrieveOutput(unsaved, { id: ephemeralId })).toBe('1\tfor now')
  expect(testEnv.exists(`${STORE}/${ephemeralId}`)).toBe(false)
  await unsaved.close()
  await main.close()
})
