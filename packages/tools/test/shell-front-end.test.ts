import { canSendToBackground, runUserCommand, sendToBackground } from '@reins/runtime'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'

/** Opens a conversation as a front end does. */
async function openConversation(testEnv) {
  const conversation = await openInProcess(testEnv)
  const events = []
  conversation.on((event) => events.push(event))
  const { signal } = new AbortController()
  return {
    conversation,
    events,
    type: (command) => runUserCommand(conversation, { callId: 'c', command, signal }),
    getLastReminder: () => conversation.listReminders().at(-1),
  }
}

test("a user's shell command bypasses rules, and the model receives its masked output", async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { permissions: { deny: ['Bash'] } } })
  testEnv.write({ key: testEnv.env.ANTHROPIC_API_KEY })
  const { type, getLastReminder } = await openConversation(testEnv)
  const { content } = await type('echo key $(cat key)')
  expect(content).toMatch(/^key \S/)
  expect(content).not.toContain(testEnv.env.ANTHROPIC_API_KEY)
  expect(getLastReminder()).toBe(`The user ran a command themselves.\n$ echo key $(cat key)\n${content}`)
})

test('a running command streams, moves to the background, survives compaction and is stopped in /tasks', async () => {
  using testEnv = await createTestEnvironment()
  const { conversation, type, events, getLastReminder } = await openConversation(testEnv)
  const running = type('echo live; sleep 60')
  await waitUntil(() => events.some(({ text }) => text === 'live\n'), 'live output')
  sendToBackground(conversation)
  expect((await running).response).toMatchObject({ stdout: 'live', backgroundedByUser: true })
  expect(canSendToBackground(conversation)).toBe(false)

  const [{ id }] = conversation.jobs.list()
  await conversation.ctx.serial('reins/compacted', conversation)
  expect(conversation.listReminders().join()).toContain(`still running:\n- ${id} (echo live; sleep 60)`)

  const [item] = (await conversation.submit('/tasks')).result.items
  expect([item.detail, item.preview()]).toEqual(['running', '    live'])
  expect((await item.choose().items[1].choose()).text).toContain('stopped')
  expect(getLastReminder()).toContain(`The user stopped the background task ${id}`)
  expect(events.filter((event) => event.type === 'job').map(({ state }) => state)).toEqual(['running', 'stopped'])
})
