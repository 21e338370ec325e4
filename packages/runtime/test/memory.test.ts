import { readdirSync } from 'node:fs'
import { createTestEnvironment, mockText, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { spillToDisk } from '../../base/src/util/spill.ts'
import { getResidentEvents } from '../src/harness/paged-event-log.ts'

/** Each line is streamed as a chunk, and so becomes one log entry. */
const mockLongReply = (word) => ({ ...mockText(`${word}\n`.repeat(550)), lineDelayMs: 0 })

test('compaction evicts old entries from memory, and the full log is still readable', async () => {
  using testEnv = await createTestEnvironment({ 'a.txt': 'alpha' })
  const requests = testEnv.model.addScript('', [
    mockToolCall('Read', { file_path: 'a.txt' }),
    mockLongReply('first'),
    mockLongReply('second'),
    mockText('<summary>SUMMARY</summary>'),
    mockText('third'),
  ])
  const conversation = await openInProcess(testEnv)
  const { session } = conversation.agent
  await conversation.submit('one')
  await conversation.submit('two')
  const [entries, history] = [session.events, conversation.getHistory()]
  await conversation.submit('/compact')

  expect(getResidentEvents(session).length).toBeLessThan(entries.length - 990)
  expect(session.events.slice(0, entries.length)).toEqual(entries)
  expect(Object.isFrozen(session.events[10].data)).toBe(true)
  expect(conversation.getHistory().slice(0, history.length)).toEqual(history)
  expect(conversation.iterateHistoryInReverse().toArray()).toEqual(conversation.getHistory().toReversed())
  expect(readdirSync(testEnv.resolvePath('~/.reins')).join()).not.toContain('stowed')

  await conversation.submit('three')
  expect(requests.at(-1).text).toMatch(/SUMMARY[^]*three/)
  expect(conversation.listPrompts().map(({ text }) => text)).toEqual(['one', 'two', 'three'])

  // A fork of an open conversation is seeded from memory.
  const { ctx, project, id } = conversation
  const forkAt = entries.findLast(({ type }) => type === 'turn/start').seq
  const fork = await ctx.conversations.open({ project, resume: id, fork: true, forkAt })
  await fork.submit('instead')
  expect(requests.at(-1).text).toMatch(/alpha[^]*first[^]*instead/)
  expect(requests.at(-1).text).not.toContain('second\n')

  const fullHistory = conversation.getHistory()
  await conversation.close()
  expect((await ctx.conversations.open({ project, resume: id })).getHistory()).toEqual(fullHistory)
})

test('keeps all running jobs and only the most recent finished ones', async () => {
  using testEnv = await createTestEnvironment()
  const conversation = await openInProcess(testEnv)
  const startShellJob = (id) => {
    const { promise: done, resolve } = Promise.withResolvers()
    const stop = () => resolve({ status: 'stopped' })
    return conversation.jobs.start({ kind: 'shell', id, title: id, done, stop, read: () => '', peek: () => '' })
  }
  startShellJob('server')
  for (let index = 1; index <= 60; index++) await startShellJob(`job ${index}`).stop()
  const ids = conversation.jobs.list().map(({ id }) => id)
  expect([ids.length, ...ids.slice(0, 2)]).toEqual([52, 'server', 'job 10'])
})

test('spillToDisk keeps data in memory without a writable directory', () => {
  const value = { text: 'lone \ud800 half', list: [1, null] }
  for (const directory of [undefined, '/no/such/folder']) expect(spillToDisk(value, directory)()).toEqual(value)
})
